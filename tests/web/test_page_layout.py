"""What stays in place and in view on the page, in real Chromium."""

import numpy as np
import pytest
from playwright.sync_api import expect

from flowvision.pictures import load_picture
from tests.web.browsing import (
    at_both_sizes,
    button,
    in_editor,
    middle_of,
    network_cut,
    opened,
    pick,
    press,
    says,
    server_suspended,
    tap,
    toggle,
    touch,
    warns,
)
from tests.web.material import SMALL, screenshot

BEHIND_BROWSER_BARS = {"width": 390, "height": 560}


def controls(page):
    """Where each control that can be seen lies on the page, and whether anything covers it."""
    script = """(controls) => controls
        .filter((each) => each.checkVisibility({ visibilityProperty: true }))
        .map((each) => {
            const { x, y, width, height } = each.getBoundingClientRect();
            const top = document.elementFromPoint(x + width / 2, y + height / 2);
            const covered = top !== null && !each.contains(top);
            return [each.id || each.ariaLabel, [x, Math.round(y + scrollY), covered]];
        })"""
    page.locator("#controls").click(trial=True)  # waits until they take taps
    return dict(page.locator("#undo, #solve, #onward").evaluate_all(script))


@at_both_sizes
def test_no_main_control_moves_or_is_covered(page):
    in_editor(page, SMALL)
    at_rest = controls(page)
    assert not any(covered for _, _, covered in at_rest.values())
    touch(page, "r3c1")
    says(page, "has 1 dot")
    with network_cut(page):
        press(page, "More down")
    warns(page, "does not answer")
    assert controls(page) == at_rest
    press(page, "Undo")
    press(page, "Show next step")
    coaching = controls(page)
    with server_suspended(page):
        button(page, "Take this step").click()
        expect(button(page, "Stop")).to_be_visible()
        assert controls(page) == coaching


@pytest.mark.parametrize("size", [(360, 640), (390, 664)])
def test_a_tall_board_a_long_message_and_the_main_button_fit_together(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    doubt = "the picture is hard to make out in this corner, " * 5
    opened(page, f"# doubts: {doubt}\n" + "".join(f"{label}....{label}\n" for label in "ABCDEFGHI"))
    for name in "Show next step", "Take this step":
        says(page, doubt[1:40])
        for part in page.locator("#stage"), page.locator("#status"), button(page, name):
            expect(part).to_be_in_viewport(ratio=0.999)
        words = page.locator("#status-words")
        assert words.evaluate("box => box.scrollHeight - box.clientHeight") <= 1
        assert page.evaluate("scrollY") == 0
        # Just after a change of mode the controls take no taps, and Playwright scrolls to retry.
        expect(page.locator("#controls")).to_have_css("pointer-events", "auto")
        press(page, name)


def test_larger_cells_go_to_the_step(page):
    rows = ["." * 16] * 15
    opened(page, "# fill: false\n" + "\n".join([*rows, "." * 13 + "A.A"]))
    toggle(page, "Larger cells")
    page.evaluate("scrollTo(0, 0)")
    assert page.locator("#frame").evaluate("frame => frame.scrollTop") > 0
    expect(page.locator("#marks .arrow")).to_be_in_viewport()


@pytest.mark.parametrize("zoomed", [False, True])
def test_the_screenshot_lies_exactly_under_the_board(page, zoomed):
    page.set_viewport_size(BEHIND_BROWSER_BARS)
    opened(page, screenshot(), "level.png")
    expect(page.locator("#backdrop")).to_be_visible()
    if zoomed:
        toggle(page, "Larger cells")
        page.evaluate("scrollTo(0, 0)")
    dot = page.locator("[data-dot]").first
    dot.scroll_into_view_if_needed()
    box = dot.bounding_box()
    page.locator("#stage").evaluate("stage => stage.style.opacity = 0")
    beneath = load_picture(page.screenshot(clip=box))
    page.locator("#stage").evaluate("stage => stage.style.opacity = ''")
    colour = list(bytes.fromhex(dot.get_attribute("fill")[1:]))
    spots = np.argwhere(np.abs(beneath.astype(int) - colour).max(axis=2) < 40)
    assert spots.mean(axis=0) + 0.5 == pytest.approx(np.divide(beneath.shape[:2], 2), abs=1.5)


def test_the_signs_stay_in_view_of_the_size_controls(page):
    page.set_viewport_size(BEHIND_BROWSER_BARS)
    pick(page, "notes.txt", b"hello")
    expect(page.locator("#alert")).to_be_in_viewport(ratio=1)
    in_editor(page, SMALL)
    button(page, "More down").evaluate("button => button.scrollIntoView({ block: 'end' })")
    with server_suspended(page):
        tap(page, middle_of(button(page, "More down")))
        expect(button(page, "Stop")).to_be_in_viewport(ratio=1)
    expect(page.locator("#summary")).to_contain_text("4 × 4")
    expect(page.locator("#status")).to_be_in_viewport(ratio=0.99)


def test_a_board_that_opens_while_the_page_is_scrolled_down_comes_into_view(page):
    page.set_viewport_size(BEHIND_BROWSER_BARS)
    opened(page, SMALL)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator("#stage")).not_to_be_in_viewport(ratio=1)
    opened(page, SMALL)
    expect(page.locator("#stage")).to_be_in_viewport(ratio=1)


def test_large_text_leaves_the_buttons_whole(page):
    opened(page, SMALL)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    spilling = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth)"
    assert page.locator("button").evaluate_all(spilling) == []
    controls, heading = (page.locator(part).bounding_box() for part in ("#controls", "#heading"))
    assert controls["y"] + controls["height"] <= heading["y"]
