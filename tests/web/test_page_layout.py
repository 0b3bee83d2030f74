"""What stays in place and in view on the page, in real Chromium."""

from playwright.sync_api import expect

from tests.web.browsing import (
    at_both_sizes,
    button,
    choose,
    middle_of,
    network_cut,
    opened,
    pick,
    press,
    says,
    server_suspended,
    tap,
    touch,
    warns,
)
from tests.web.material import SMALL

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
    page.locator("#export").click(trial=True)  # waits until the panel takes taps
    return dict(page.locator("#undo, #solve, #export, #more, [data-size]").evaluate_all(script))


@at_both_sizes
def test_no_control_moves_or_is_covered(page):
    opened(page, SMALL)
    at_rest = controls(page)
    assert not any(covered for _, _, covered in at_rest.values())
    touch(page, "r3c1")
    says(page, "has 1 dot")
    with network_cut(page):
        press(page, "More down")
    warns(page, "does not answer")
    assert controls(page) == at_rest
    press(page, "Undo")
    choose(page, "Pipe by pipe")
    press(page, "Solve")
    coaching = controls(page)
    assert coaching["export"] == at_rest["export"]
    with server_suspended(page):
        button(page, "Next pipe").click()
        expect(button(page, "Stop")).to_be_visible()
        assert controls(page) == coaching


def test_the_signs_stay_in_view_of_the_lowest_controls(page):
    page.set_viewport_size(BEHIND_BROWSER_BARS)
    pick(page, "notes.txt", b"hello")
    expect(page.locator("#alert")).to_be_in_viewport(ratio=1)
    opened(page, SMALL)
    button(page, "More down").click(trial=True)  # waits until the panel takes taps
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    spot = middle_of(button(page, "More down"))
    with server_suspended(page):
        tap(page, spot)
        expect(button(page, "Stop")).to_be_in_viewport(ratio=1)
    expect(page.locator("#summary")).to_contain_text("4 × 4")
    expect(page.locator("#status")).to_be_in_viewport(ratio=1)


def test_a_board_that_opens_while_the_page_is_scrolled_down_comes_into_view(page):
    page.set_viewport_size(BEHIND_BROWSER_BARS)
    opened(page, SMALL)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator("#stage")).not_to_be_in_viewport(ratio=1)
    opened(page, SMALL)
    expect(page.locator("#stage")).to_be_in_viewport(ratio=1)


def test_large_text_leaves_the_heading_and_the_buttons_whole(page):
    opened(page, SMALL)
    press(page, "Solve")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    lines = page.locator("h1").evaluate(
        """(heading) => {
            const words = new Range();
            words.selectNode(heading.lastChild);
            return [...words.getClientRects()].map((line) => line.toJSON());
        }"""
    )
    (line,), actions = lines, page.locator("#actions").bounding_box()
    assert line["height"] > 36
    assert line["right"] <= actions["x"] or line["bottom"] <= actions["y"]
    spilling = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth)"
    assert page.locator("#panel button").evaluate_all(spilling) == []
