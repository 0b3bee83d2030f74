"""How boards come into the page and leave it, in real Chromium."""

import json
import os
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from flowvision.web.routes import Pictures
from solver import formats
from tests.web.browsing import (
    HEAD,
    apply_text,
    at_both_sizes,
    button,
    choose,
    deliver,
    downloaded,
    drag,
    exported,
    idle,
    in_editor,
    on_a_desktop,
    opened,
    pick,
    pipes_drawn,
    press,
    radio,
    says,
    text_of,
    warns,
)
from tests.web.material import SMALL, ordinary_photo, pages, sample_text, screenshot, staged
from tests.web.serving import PATIENCE, started


@on_a_desktop
def test_a_screenshot_can_be_dropped_or_pasted(page):
    choose(page, "Everything")
    for how, name in ("drop", "hex"), ("paste", "rings"):
        deliver(page, how, {f"{name}.png": screenshot(name)})
        expect(page.locator("#title")).to_have_text(f"{name}.png")
        says(page, "Solved.")


def test_each_of_several_files_is_offered_or_says_why_not(page):
    two = b"3 2\nA.A\nB.B\n\n2 1\nAA\n"
    deliver(page, "drop", {"empty.png": b"", "two.txt": two, "level.png": screenshot()})
    expect(page.locator("#boards button")).to_have_text(
        [re.compile(words) for words in ("empty.png.*is empty", "Board 1", "Board 2", "level.png")]
    )
    page.get_by_role("button", name="level.png").click()
    expect(page.locator("#backdrop")).to_be_visible()
    press(page, "Other boards opened with this")
    page.get_by_role("button", name="Board 2").click()
    expect(page.locator("#title")).to_have_text("two-2")


@on_a_desktop
def test_a_dropped_folder_is_called_a_folder(page, tmp_path):
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for stage in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": stage, "x": 600, "y": 300, "data": data})
    warns(page, "folder")


def test_what_is_no_board_gets_one_line_and_the_level_stays(page):
    opened(page, SMALL)
    notes = b"Shopping list\n2 eggs, milk & bread\nCall the dentist (Tuesday)\n"
    for name, data in ("garden.png", ordinary_photo()), ("notes.txt", notes), (None, None):
        deliver(page, "paste", name and {name: data}, None if name else "hello")
        idle(page)
        warns(page, "screenshot")
        assert "graph JSON" not in page.locator("#alert-text").inner_text()
        assert "\n" not in page.locator("#alert-text").inner_text()
        expect(button(page, "Crop it")).to_have_count(1 if name == "garden.png" else 0)
    assert text_of(page) == HEAD + SMALL


@pytest.mark.parametrize(
    "text",
    ["020 7946 0958\n020 7946 0321\n", "https://puzz.link/p?numlin/5/5/1j2", "?board=A.B-..."],
)
def test_text_that_is_no_whole_level_replaces_none(page, text):
    opened(page, SMALL)
    deliver(page, "paste", text=text)
    idle(page)
    expect(page.locator("#alert")).to_be_visible()
    assert text_of(page) == HEAD + SMALL


def test_an_unfinished_board_opens_for_repair_when_asked(page):
    pick(page, "half.flow", b"A..\n...")
    press(page, "Open anyway")
    says(page, "Blue has 1 dot")


@on_a_desktop
def test_pasted_spreadsheet_cells_are_taken_as_text_and_not_as_their_picture(page):
    deliver(page, "paste", {"image.png": screenshot()}, text="1\t\t1\n2\t\t2\n")
    expect(page.locator("#summary")).to_have_text("3 × 2 · 2 colours")


def test_the_first_screen_takes_a_link_and_promises_only_what_the_back_end_takes(page):
    def without_pdf(route):
        script = route.fetch().text().replace("pdf: true, recordings: true", "pdf: false")
        route.fulfill(body=script, content_type="text/javascript")

    page.route("**/backend.js", without_pdf)
    page.reload()
    expect(page.locator("#other-inputs")).to_have_text("Puzzle files open too.")
    page.get_by_label("Link to a puzzle").fill("https://puzz.link/p?numlin/3/2/1g12g2")
    press(page, "Open")
    expect(page.locator("#summary")).to_have_text("3 × 2 · 2 colours")


def test_typing_another_level_leaves_the_screenshot_and_a_correction_keeps_it(page):
    opened(page, screenshot(), "level.png")
    text = text_of(page)
    apply_text(page, f"# title: Mine\n{text}")
    expect(page.locator("#title")).to_have_text("Mine")
    expect(page.locator("#backdrop")).to_be_visible()
    *head, rows = re.split(r"(?m)(^#.*\n)", text)
    apply_text(page, "".join(head) + "\n".join(row[::-1] for row in rows.split()))
    expect(page.locator("#title")).to_have_text("Untitled board")
    expect(page.locator("#backdrop")).to_be_hidden()


def test_several_typed_boards_are_offered_and_no_programmers_words_are_shown(page):
    opened(page, SMALL)
    apply_text(page, "3 2\nA.A\nB.B\n\n3 2\nAA.\n...\n")
    assert "parse_all" not in page.locator("body").inner_text()
    page.get_by_role("button", name="Board 2").click()
    expect(page.locator("#summary")).to_contain_text("1 colour")
    opened(page, "A..\n...\n.A.", "odd.flow")
    says(page, "No solution")
    assert "fill: false" not in page.locator("#status").inner_text()


@at_both_sizes
def test_after_no_board_a_crop_is_dragged_and_read(page):
    """The first two answers are staged, as the reader finds this board unaided."""
    refusal = {"message": "found no board", "status": "unreadable"}
    page.route("**/api/open*", lambda route: route.fulfill(status=422, json=refusal), times=2)
    truth = staged("classic")
    choose(page, "Everything")
    pick(page, "level.png", screenshot())
    button(page, "Crop it").click()
    corners = np.concatenate(truth.layout.outlines)
    wanted = np.array([corners.min(axis=0) - 4, corners.max(axis=0) + 4])
    box = page.locator("#crop-picture").bounding_box()
    drag(page, *(wanted * box["width"] / truth.picture.shape[1] + (box["x"], box["y"])))
    press(page, "Read this part")
    button(page, "Crop it").click()  # which starts from that box
    with page.expect_request("**/api/open*") as request:
        button(page, "Read this part").click()
    crop = list(map(int, re.search(r"crop=(.*)", request.value.url)[1].split("%2C")))
    assert crop == pytest.approx([*wanted[0], *(wanted[1] - wanted[0])], abs=6)
    says(page, "Solved.")
    assert pipes_drawn(downloaded(page, "Download")[1], truth) == set(truth.puzzle.dots)


@pytest.mark.server_only
def test_one_of_several_boards_is_picked(page, service):
    choose(page, "Everything")
    pick(page, "pack.tiff", pages("hex", "classic"))
    page.get_by_role("button", name="page 2").click()
    says(page, "Solved.")
    service.pictures = Pictures()  # so that its page has to be found again
    name, path = downloaded(page, "Download")
    truth = staged("classic")
    assert (name, pipes_drawn(path, truth)) == ("pack-2.solved.png", set(truth.puzzle.dots))
    button(page, "Other boards opened with this").click()
    page.get_by_role("button", name="page 1").click()
    expect(page.locator("#summary")).to_contain_text("hexagons")


def test_a_file_is_opened_exported_and_opened_again(page):
    original = sample_text("shaped")
    opened(page, original, "shaped.flow")
    for offer, expected in ("Download JSON", "shaped.json"), ("Download .flow", "shaped.flow"):
        name, data = exported(page, offer)
        expect(page.locator("#flow-note")).to_contain_text("will not open in the browser solver")
        expect(page.locator("#export-link")).to_be_disabled()
        assert (name, formats.parse(data)) == (expected, formats.parse(original))
        opened(page, SMALL)
        opened(page, data, name)
        assert text_of(page) == original


def dots_on_screen(page):
    """Each dot's colour, and where it lies among the others, from 0 to 1 each way."""
    idle(page)
    dots = page.locator("[data-dot]").evaluate_all(
        "(dots) => dots.map((dot) => ['fill', 'cx', 'cy'].map((name) => dot.getAttribute(name)))"
    )
    colours, *axes = zip(*dots, strict=True)
    axes = [list(map(float, axis)) for axis in axes]
    return colours, [(at - min(axis)) / (max(axis) - min(axis)) for axis in axes for at in axis]


@pytest.mark.parametrize("loss", ["resize", "export"])
def test_a_hex_board_keeps_its_look_without_its_screenshot(page, loss):
    in_editor(page, screenshot("hex"), "level.png")
    expect(page.locator("#backdrop")).to_be_visible()
    colours, places = dots_on_screen(page)
    cols, rows = map(int, re.findall(r"\d+", page.locator("#summary").inner_text())[:2])
    if loss == "resize":
        press(page, "More down")
        expect(page.locator("#summary")).to_contain_text(f"{cols} × {rows + 1}")
    else:
        pick(page, *exported(page))
    expect(page.locator("#backdrop")).to_be_hidden()
    assert dots_on_screen(page) == (colours, pytest.approx(places, abs=0.02))


def copied_link(page):
    button(page, "Export or link").click()
    button(page, "Copy link").click()
    expect(page.locator("#link-note")).to_have_text("Copied.")
    page.keyboard.press("Escape")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_link_opens_leaves_the_address_and_is_copied_without_a_last_dot(page, url):
    choose(page, "Everything")
    page.goto("./?board=A.B-A%23B-...")
    says(page, "No solution")
    assert page.url == url
    link = copied_link(page)
    assert link == f"{url}?board=A.B-A%23B-..%2E"
    expect(radio(page, "Next step")).to_be_checked()  # the link's reader has not seen the choice

    page.goto("./?board=A.B-..")
    warns(page, "Bad link")
    assert text_of(page) == HEAD + "A.B\nA#B\n...\n"


@pytest.mark.server_only
def test_a_link_of_an_earlier_release_opens(page):
    page.goto("solve/?board=A..B-.B..-...A")
    expect(page.locator("#summary")).to_have_text("4 × 3 · 2 colours")


def test_a_link_is_copied_without_the_clipboard_api(page, url):
    """A phone reaches the server over plain HTTP, where browsers withhold it."""
    opened(page, SMALL)
    page.evaluate("navigator.clipboard.writeText('older')")
    page.evaluate("window.reader = navigator.clipboard; delete Navigator.prototype.clipboard")
    button(page, "Export or link").click()
    button(page, "Copy link").click()
    expect(page.locator("#link-note")).to_have_text("Copied.")
    assert page.evaluate("reader.readText()") == f"{url}?board=A..B-.B..-...A"


def test_titles_names_and_labels_stay_text(page):
    markup = '<img src=x onerror="document.body.remove()"><b>bold</b>'
    pick(page, "a.flow", f"# title: {markup}\n# doubts: {markup}\n{SMALL}".encode())
    expect(page.locator("#title")).to_have_text(markup)
    says(page, markup)
    assert page.title().startswith(markup)
    pick(page, f"{markup}.flow", b"?")
    warns(page, markup)

    nodes = {name: {"pos": [index, 0]} for index, name in enumerate(["<b>", "<i>"])}
    space = {"type": "graph", "nodes": nodes, "edges": [list(nodes)]}
    pick(page, "<b>.json", json.dumps({"space": space, "terminals": {"<u>": ["<b>"]}}).encode())
    press(page, "Open anyway")
    says(page, "<u> has 1 dot")
    expect(page.locator("b, i, u, img[src=x]")).to_have_count(0)


@pytest.mark.server_only
def test_a_chosen_token_works_from_the_printed_address_and_from_a_bookmark(browser):
    environment = {**os.environ, "FLOWVISION_TOKEN": "open; sesame & more+1"}
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        with started(env=environment) as (_, printed):
            home = printed.partition("?")[0]
            assert page.goto(home).status == 403
            page.goto(printed)
            opened(page, SMALL)
            assert page.url == home
            assert downloaded(page, "Download")[1].read_bytes().startswith(b"\x89PNG")
            assert copied_link(page) == f"{home}?board=A..B-.B..-...A"
        (cookie,) = context.cookies()
        assert cookie["httpOnly"]
        assert cookie["expires"] > 0  # it outlives the browser

        with started(re.search(r":(\d+)/", home)[1], env=environment) as (_, again):
            assert again == printed
            page.goto(home)
            expect(page.locator("#title")).to_have_text("level.flow")
