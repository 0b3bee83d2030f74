"""The page, in real Chromium, at phone and desktop size."""

import base64
import json
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from benchmarks.hard_board import hard_board
from flowvision.pictures import load_picture
from flowvision.web.access import Access
from flowvision.web.service import Uploads
from solver import formats, solve
from tests.web.material import SAMPLES, SMALL, png, staged, with_a_dot_painted_out
from tests.web.serving import running, wait_until

HEAD = "# type: square\n# fill: true\n"


def pick(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True)


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).check()


def touch(page, *cells):
    """A finger or the mouse, on one cell or on the line between two."""
    page.locator("#stage").scroll_into_view_if_needed()
    outlines = page.evaluate(
        """ids => ids.map((id) => {
            const cell = document.querySelector(`[data-cell="${id}"]`);
            const corners = [...cell.points].map((at) => at.matrixTransform(cell.getScreenCTM()));
            return corners.map(({ x, y }) => [x, y]);
        })""",
        cells,
    )
    middles = [np.mean(outline, axis=0) for outline in outlines]
    is_phone = page.viewport_size["width"] < 500
    (page.touchscreen.tap if is_phone else page.mouse.click)(*np.mean(middles, axis=0))


def says(page, words):
    expect(page.locator("#status")).to_contain_text(words)


def holds(page, text):
    button(page, "Edit as text").click()
    expect(page.get_by_label("Board text")).to_have_value(text)
    button(page, "Cancel").click()


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.suggested_filename, Path(download.value.path())


def pipes_drawn(path, truth):
    """The labels whose every cell has its colour in the middle."""
    picture = load_picture(path).astype(int)
    cols, rows = truth.layout.centres.round().astype(int).T
    return {
        label
        for label, nodes in solve(truth.puzzle).paths.items()
        if np.abs(picture[rows, cols][list(nodes)] - truth.colours[label]).max() < 40
    }


def test_a_screenshot_is_solved_whole_pipe_by_pipe_and_animated(page):
    truth = staged("classic")
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a screenshot").click()
    chooser.value.set_files({"name": "my level.png", "mimeType": "", "buffer": png(truth.picture)})
    says(page, "Solved.")
    expect(page.get_by_role("img", name="Solved board").locator("image")).to_be_visible()
    name, path = downloaded(page, "Download")
    assert name == "my level.solved.png"
    assert pipes_drawn(path, truth) == set(truth.puzzle.dots)

    choose(page, "Pipe by pipe")
    button(page, "Next pipe").click()
    expect(page.locator("#pipes")).to_have_text(f"2 of {len(truth.puzzle.dots)} pipes")
    assert len(pipes_drawn(downloaded(page, "Download")[1], truth)) == 2

    choose(page, "Animation")
    name, path = downloaded(page, "Download")
    assert name == "my level.solved.gif"
    with Image.open(path) as animation:
        assert animation.n_frames > 10


def test_a_screenshot_can_be_dropped_or_pasted(page):
    deliver = """([how, name, data]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
        const options = { dataTransfer: transfer, clipboardData: transfer, bubbles: true };
        const Kind = how === "drop" ? DragEvent : ClipboardEvent;
        document.body.dispatchEvent(new Kind(how, options));
    }"""
    for how, name in ("drop", "hex.png"), ("paste", "rings.png"):
        page.evaluate(
            deliver, [how, name, base64.b64encode((SAMPLES / name).read_bytes()).decode()]
        )
        expect(page.locator("#title")).to_have_text(name)
        says(page, "Solved.")


def test_a_doubtful_reading_is_corrected_with_one_tap_and_solved(page):
    picture, lost, kept = with_a_dot_painted_out()
    pick(page, "level.png", picture)
    says(page, "Doubtful reading")
    page.reload()
    says(page, "has 1 dot")
    expect(page.locator(f"[data-doubt={kept}]")).to_be_visible()
    expect(page.locator("#stage .odd")).to_have_count(1)
    expect(page.locator("#stage image")).to_be_visible()
    expect(button(page, "Solve")).to_be_disabled()

    touch(page, lost)
    says(page, "Ready to solve")
    expect(page.locator("#stage .odd, #stage .doubt")).to_have_count(0)
    button(page, "Solve").click()
    says(page, "Solved.")
    truth = staged("classic")
    assert pipes_drawn(downloaded(page, "Download")[1], truth) == set(truth.puzzle.dots)


def test_a_board_is_drawn_with_every_tool(page):
    button(page, "Draw a board").click()
    says(page, "No dots yet")
    expect(button(page, "Solve")).to_be_disabled()
    button(page, "Fewer across").click()
    button(page, "Fewer down").click()
    expect(page.locator("#summary")).to_contain_text("4 × 4")
    for cell in "r1c2", "r3c2", "r2c1", "r2c3":
        touch(page, cell)
    for tool, cells in {"Bridge": ["r2c2"], "Hole": ["r4c4"], "Wall": ["r3c3", "r3c4"]}.items():
        choose(page, tool)
        touch(page, *cells)
    choose(page, "Warp")
    touch(page, "r1c1")
    touch(page, "r1c4")
    page.get_by_label("Fill every cell").click()
    choose(page, "Erase")
    touch(page, "r2c3")
    says(page, "B has 1 dot")
    button(page, "Undo").click()
    says(page, "Ready to solve")
    directives = "# type: square\n# fill: false\n# walls: r3c3-r3c4\n# warps: r1c1-r1c4\n"
    holds(page, directives + ".A..\nB+B.\n.A..\n...#\n")
    button(page, "Solve").click()
    says(page, "Solved.")


def test_hexagons_and_rings_are_edited_too(page):
    page.goto("/solve/?board=A...-....-...A")
    for shape, kind, wall in ("Hexagons", "hex", "r2c1 r3c2"), ("Rings", "circle", "r2c1 r3c1"):
        choose(page, shape)
        expect(page.locator("#summary")).to_contain_text(shape.lower())
        choose(page, "Wall")
        touch(page, *wall.split())
        walls = wall.replace(" ", "-")
        holds(page, f"# type: {kind}\n# fill: true\n# walls: {walls}\nA...\n....\n...A\n")


def test_a_board_is_drawn_and_solved_by_keyboard_alone(page):
    page.goto("/solve/?board=...-...")
    says(page, "No dots yet")
    page.locator("#stage").focus()
    keys = (
        "Enter ArrowRight ArrowRight Space ArrowDown c Delete b ArrowLeft # Control+z ArrowLeft b"
    )
    for key in keys.split():
        page.keyboard.press(key)
    expect(page.locator("#readout")).to_have_text("r2c1, dot B")
    for _ in ("tool", "colour", "undo", "solve"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    says(page, "Solved.")
    expect(page.get_by_role("radio", name="Whole")).to_be_focused()
    holds(page, HEAD + "A.A\nB.B\n")


def test_bad_text_leaves_the_board_and_good_text_replaces_it(page):
    pick(page, "small.flow", SMALL.encode())
    button(page, "Edit as text").click()
    page.get_by_label("Board text").fill("A.7\n..A")
    button(page, "Apply").click()
    expect(page.locator("#text-error")).to_contain_text("line 1, column 3")
    expect(page.get_by_label("Board text")).to_have_value("A.7\n..A")
    expect(page.locator("#summary")).to_have_text("4 × 3 · 2 colours")

    page.get_by_label("Board text").fill("a . a\nb . b")
    button(page, "Apply").click()
    expect(page.locator("#summary")).to_have_text("3 × 2 · 2 colours")
    pick(page, "broken.flow", b"A..\nA.\n")
    expect(page.locator("#alert")).to_contain_text("broken.flow: line 2")
    page.reload()
    holds(page, HEAD + "A.A\nB.B\n")
    page.get_by_label("Letters on dots").check()
    expect(page.locator("#stage .letter")).to_have_text(list("AABB"))


def test_a_file_is_opened_exported_and_opened_again(page):
    original = (SAMPLES / "shaped.flow").read_text()
    pick(page, "shaped.flow", original.encode())
    for offer, expected in ("Download JSON", "shaped.json"), ("Download .flow", "shaped.flow"):
        button(page, "Export or link").click()
        expect(page.locator("#flow-note")).to_contain_text("will not open in the browser solver")
        expect(button(page, "Copy link")).to_be_disabled()
        name, path = downloaded(page, offer)
        assert name == expected
        assert formats.parse(path.read_bytes()) == formats.parse(original)
        page.keyboard.press("Escape")
        button(page, "New").click()
        says(page, "No dots yet")
        pick(page, name, path.read_bytes())
        says(page, "Ready to solve")
        holds(page, original)


def test_a_link_opens_leaves_the_address_and_can_be_copied(page, url):
    link = f"{url}/solve/?board=A.B-.%23.-A.B"
    page.goto(link)
    expect(page.locator("#stage .hole")).to_have_count(1)
    assert page.url == f"{url}/solve/"
    button(page, "Solve").click()
    says(page, "No solution")
    button(page, "Export or link").click()
    expect(page.locator("#flow-note")).to_contain_text("will open in the browser solver")
    button(page, "Copy link").click()
    expect(page.locator("#link-note")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == link

    page.goto("/solve/?board=A.B-..")
    expect(page.locator("#alert")).to_contain_text("Bad link")
    holds(page, HEAD + "A.B\n.#.\nA.B\n")


def test_titles_names_and_labels_stay_text(page):
    markup = '<img src=x onerror="document.body.remove()"><b>bold</b>'
    pick(page, "a.flow", f"# title: {markup}\n{SMALL}".encode())
    expect(page.locator("#title")).to_have_text(markup)
    assert page.title().startswith(markup)
    pick(page, f"{markup}.flow", b"?")
    expect(page.locator("#alert")).to_contain_text(markup)

    nodes = {name: {"pos": [index, 0]} for index, name in enumerate(["<b>", "<i>"])}
    space = {"type": "graph", "nodes": nodes, "edges": [list(nodes)]}
    pick(page, "<b>.json", json.dumps({"space": space, "terminals": {"<u>": ["<b>"]}}).encode())
    says(page, "'<u>' has 1 dot (<b>)")
    expect(page.locator("b, i, u, img[src=x]")).to_have_count(0)


def test_a_long_solve_can_be_stopped(page, service):
    pick(page, "hard.json", hard_board().encode())
    button(page, "Solve").click()
    wait_until(lambda: service.hard_boards.taken == 1)
    button(page, "Stop").click()
    expect(page.locator("#busy")).to_be_hidden()
    wait_until(lambda: service.hard_boards.taken == 0)
    says(page, "Ready to solve")


def test_the_board_outlives_a_screenshot_that_the_server_has_lost(page, service):
    pick(page, "level.png", (SAMPLES / "warps.png").read_bytes())
    says(page, "Solved.")
    service.uploads = Uploads()
    button(page, "Edit board").click()
    expect(page.locator("#alert")).to_contain_text("no longer holds the screenshot")
    button(page, "Solve").click()
    says(page, "Solved.")


def test_the_token_of_the_printed_address_lets_the_page_work(browser):
    with running(access=Access("sesame")) as address, browser.new_page() as page:
        assert page.goto(address).status == 403
        page.goto(f"{address}/?token=sesame")
        button(page, "Draw a board").click()
        says(page, "No dots yet")
        assert page.url == f"{address}/"
        page.reload()
        says(page, "No dots yet")
