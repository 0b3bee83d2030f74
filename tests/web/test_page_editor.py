"""Correcting and drawing boards, in real Chromium."""

import re
import time

import numpy as np
from playwright.sync_api import Error as BrowserError
from playwright.sync_api import expect

from flowvision.doubts import Cause, Doubt, with_doubts
from flowvision.pictures import load_picture
from solver import formats
from tests.web.browsing import (
    HEAD,
    apply_text,
    button,
    choose,
    downloaded,
    drag,
    exported,
    idle,
    in_editor,
    middle_of,
    network_cut,
    on_a_desktop,
    opened,
    press,
    says,
    server_suspended,
    tap,
    text_of,
    toggle,
    touch,
    warns,
    where,
)
from tests.web.material import SMALL, png, printed, sample_text, screenshot, staged
from tests.web.serving import wait_until


def test_printed_digits_show_through_the_editors_dots(page):
    in_editor(page, png(printed().picture), "print.png")

    def ink_shows():
        try:
            pixels = load_picture(page.locator("[data-dot]").first.screenshot())
        except BrowserError as error:
            if "not attached" not in str(error):
                raise
            return False  # the dot was redrawn meanwhile, as it is when the screenshot comes
        quarter = len(pixels) // 4
        middle = pixels[quarter:-quarter, quarter:-quarter].mean(axis=2)
        return middle.max() - middle.min() > 50  # grey levels between ink and paper

    wait_until(ink_shows)  # the screenshot comes after the board


def test_a_board_is_drawn_with_every_tool(page):
    press(page, "Draw a board")
    says(page, "No dots yet")
    expect(button(page, "Show next step")).to_be_disabled()
    button(page, "Fewer across").click()
    press(page, "Fewer down")
    for cell in "r1c2", "r3c2", "r2c1", "r2c3":
        touch(page, cell)
    for tool, cells in {"Bridge": ["r2c2"], "Hole": ["r4c4"], "Wall": ["r3c3", "r3c4"]}.items():
        choose(page, tool)
        touch(page, *cells)
    choose(page, "Warp")
    touch(page, "r1c1")
    touch(page, "r1c4")
    toggle(page, "Fill every cell")
    choose(page, "Erase")
    touch(page, "r2c3")
    says(page, "Orange has 1 dot")
    press(page, "Undo")
    directives = "# type: square\n# fill: false\n# walls: r3c3-r3c4\n# warps: r1c1-r1c4\n"
    assert text_of(page) == directives + ".A..\nB+B.\n.A..\n...#\n"


def test_hexagons_and_rings_are_edited_too(page):
    in_editor(page, "A...\n....\n...A")
    for shape, kind, wall in ("Hexagons", "hex", "r2c1 r3c2"), ("Rings", "circle", "r2c1 r3c1"):
        choose(page, shape)
        choose(page, "Wall")
        touch(page, *wall.split())
        head = f"# type: {kind}\n# fill: true\n# walls: {wall.replace(' ', '-')}\n"
        assert text_of(page) == head + "A...\n....\n...A\n"


@on_a_desktop
def test_a_board_is_drawn_and_solved_by_keyboard_alone(page):
    button(page, "Draw a board").press("Enter")
    expect(page.locator("#stage")).to_be_focused()
    keys = (
        "Enter ArrowRight ArrowRight Space ArrowDown c Delete b ArrowLeft # Control+z ArrowLeft b"
    )
    for key in keys.split():
        page.keyboard.press(key)
    expect(page.locator("#readout")).to_have_text("r2c1, orange dot")
    idle(page)
    for _ in ("tool", "colour", "undo", "solve"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    says(page, "No solution")
    expect(page.locator("#stage")).to_be_focused()
    assert text_of(page) == HEAD + "A.A..\nB.B..\n" + ".....\n" * 3


@on_a_desktop
def test_the_palette_keeps_the_keyboards_place_while_it_recolours_a_dot(page):
    in_editor(page, SMALL)
    touch(page, "r1c1")
    page.locator("#palette :checked").press("ArrowRight")
    says(page, "Blue has 1 dot")
    expect(page.locator("#palette [value=B]")).to_be_focused()


@on_a_desktop
def test_a_dot_is_moved_by_two_taps_or_by_the_mouse(page):
    in_editor(page, SMALL)
    touch(page, "r1c1")
    with network_cut(page):
        touch(page, "r2c1")
        warns(page, "does not answer")
    press(page, "Try again")
    assert text_of(page) == HEAD + "...B\nAB..\n...A\n"
    drag(page, where(page, "r3c4"), where(page, "r1c2"))
    expect(page.locator("[data-dot=r1c2]")).to_be_visible()
    drag(page, where(page, "r1c2"), where(page, "r1c4"))
    warns(page, "empty cell only")
    assert text_of(page) == HEAD + ".A.B\nAB..\n....\n"


def test_a_finger_that_starts_on_a_dot_scrolls_the_editor(page):
    in_editor(page, SMALL)
    page.evaluate("scrollTo(0, 0)")
    drag(page, *np.linspace(where(page, "r3c4"), where(page, "r2c4"), 5))
    wait_until(lambda: page.evaluate("scrollY") > 0)
    assert text_of(page) == HEAD + SMALL


def test_the_next_dot_has_the_colour_that_the_player_expects(page):
    in_editor(page, SMALL)
    choose(page, "Erase")
    touch(page, "r2c2")
    choose(page, "Dot")
    with server_suspended(page):
        touch(page, "r2c3")  # the missing colour
        page.locator("#palette [value=E]").click()
    idle(page)
    (x, y), session = where(page, "r3c1").tolist(), page.context.new_cdp_session(page)
    # With the time given, these are a double tap however slowly they are delivered.
    click = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": time.time()}
    for kind in ["mousePressed", "mouseReleased"] * 2:
        session.send("Input.dispatchMouseEvent", {"type": kind, **click})
    session.detach()
    assert text_of(page) == HEAD + "A..B\n..B.\nE..A\n"
    expect(page.locator("#stage .chosen")).to_have_count(0)


def test_a_hole_used_twice_brings_back_the_dot_and_its_wall(page):
    text = HEAD + "# walls: r1c1-r1c2\n" + SMALL
    in_editor(page, text)
    choose(page, "Hole")
    for cell in "r1c1", "r3c1", "r1c1", "r3c1":
        touch(page, cell)
    assert text_of(page) == text


def test_changes_of_size_and_shape_add_up_and_lose_nothing_on_the_way_back(page):
    in_editor(page, screenshot("hex"), "level.png")
    text = text_of(page)
    choose(page, "Squares")
    for _ in range(2):
        press(page, "Fewer down")
    dots = 2 * len(staged("hex").puzzle.dots) - page.locator("[data-dot]").count()
    says(page, f"no longer fits: {dots} dots")
    for _ in range(2):
        press(page, "More down")
    choose(page, "Hexagons")
    assert text_of(page) == text
    expect(page.locator("#backdrop")).to_be_visible()


def test_a_wall_goes_only_where_it_is_tapped(page):
    in_editor(page, "A..\n.#.\nA..")
    choose(page, "Wall")
    touch(page, "r1c2", "r2c2")
    touch(page, "r2c2")
    tap(page, 1.48 * where(page, "r1c2") - 0.48 * where(page, "r2c2"))
    assert text_of(page) == HEAD + "A..\n.#.\nA..\n"


def test_a_warps_number_is_whole_over_a_tightly_cropped_screenshot(page):
    truth = staged("classic")
    corners = truth.layout.outlines
    (left, top), (right, bottom) = corners[0].min(axis=0) - 3, corners[-1].max(axis=0) + 4
    in_editor(page, png(truth.picture[int(top) : int(bottom), int(left) : int(right)]), "tight.png")
    choose(page, "Warp")
    touch(page, "r3c1")
    touch(page, "r3c9")
    expect(page.locator("#stage .warp")).to_have_count(2)
    frame = page.locator("#frame").bounding_box()
    for box in (badge.bounding_box() for badge in page.locator("#stage .warp").all()):
        assert frame["x"] <= box["x"] <= frame["x"] + frame["width"] - box["width"]


def test_two_taps_on_rows_give_two_rows_and_a_new_shape_says_what_it_costs(page):
    in_editor(page, "# fill: false\n# warps: r1c1-r1c3\n.A.\nB+B\n.A.")
    page.locator("#palette [value=E]").click()
    button(page, "More down").scroll_into_view_if_needed()
    spot = middle_of(button(page, "More down"))
    for size in "3 × 4", "3 × 5":
        tap(page, spot)
        expect(page.locator("#summary")).to_contain_text(size)
    expect(page.locator("#palette [value=E]")).to_be_checked()
    choose(page, "Rings")
    says(page, "1 bridge, 1 warp")


def test_a_silent_server_gets_a_sign_and_the_board_can_be_saved(page):
    in_editor(page, SMALL)
    with server_suspended(page):
        touch(page, "r1c2")
        expect(page.locator("#busy")).to_contain_text("Waiting")
        assert downloaded(page, "Save board")[1].read_text() == HEAD + SMALL
        assert exported(page) == ("level.flow", (HEAD + SMALL).encode())
        press(page, "Stop")
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert text_of(page) == HEAD + SMALL


def test_bad_text_is_kept_and_numbered_and_its_short_row_is_named_first(page):
    in_editor(page, SMALL)
    typed = "ABCDEF\nGHIJK.\n....."
    apply_text(page, typed)
    expect(page.locator("#text-error")).to_have_text(re.compile(r"^line 3, .*5 cells"))
    expect(page.locator("#line-numbers")).to_have_text("1 2 3")
    page.keyboard.press("Escape")
    expect(page.locator("#summary")).to_have_text("4 × 3 · 2 colours")
    assert text_of(page) == typed
    assert text_of(page) == HEAD + SMALL  # after Cancel

    apply_text(page, "a . a\nb . b")
    toggle(page, "Letters")
    expect(page.locator("#dots .letter")).to_have_text(list("AABB"))


@on_a_desktop
def test_a_size_is_typed_over_the_old_one(page):
    in_editor(page, SMALL)
    columns = page.get_by_label("Columns")
    columns.click()
    page.keyboard.type("7\n")
    expect(page.locator("#summary")).to_contain_text("7 × 3")
    idle(page)
    page.keyboard.type("5.5\n")
    warns(page, "Columns takes a whole number")
    page.keyboard.press("Control+z")
    idle(page)
    expect(page.locator("#summary")).to_contain_text("7 × 3")


def test_a_free_form_cell_wears_the_name_that_a_doubt_gives_it(page):
    puzzle = formats.parse(sample_text("freeform"))
    doubtful = with_doubts(puzzle, [Doubt(Cause.DOT, (3,))])
    opened(page, formats.write(doubtful), "level.json")
    says(page, f"({puzzle.graph.names[3]})")
    expect(page.locator("#stage .tag")).to_have_text([puzzle.graph.names[3]])


def test_a_colour_is_named_with_its_letter_exactly_where_the_board_shows_that(page):
    alike = '# terminal_colors: {"A":"#800080","B":"#810081","C":"#ff0000"}\nA.A\nB.B\nC.C\n'
    opened(page, f"# doubts: wall: ? (r1c1 r1c2)\n{alike}")
    says(page, "A line may")  # which speaks of no pair A
    expect(page.locator("#stage .letter")).to_have_text(list("AABB"))
    choose(page, "Dot")
    touch(page, "r2c1")
    says(page, "this purple B dot")
    toggle(page, "Letters")
    touch(page, "r3c1")
    says(page, "this red (C) dot")
    opened(page, f"# doubts: wall: ? (r1c1 r1c2)\n{SMALL}", "plain.flow")
    toggle(page, "Letters")
    expect(page.locator("#stage .letter")).to_have_count(0)
