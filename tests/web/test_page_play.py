"""Drawing pipes on the page, in real Chromium."""

import pytest
from playwright.sync_api import expect

import flowvision
from solver import formats, solve
from solver.generator import REACH
from tests.shared import shared_folder
from tests.web.browsing import (
    at_both_sizes,
    button,
    choose,
    drag,
    draw_pipe,
    network_cut,
    on_a_desktop,
    opened,
    pipes_of,
    press,
    radio,
    says,
    stroke,
    touch,
    where,
)
from tests.web.material import sample_text

OPEN = "A..B\n....\nA..B\n"


@pytest.fixture
def page(page):
    choose(page, "No help")
    return page


def play_to_the_end(page, puzzle):
    for path in solve(puzzle).paths.values():
        expect(page.locator("#status")).not_to_contain_text("finished")
        draw_pipe(page, [puzzle.graph.names[node] for node in path])
    says(page, "The level is finished")


@pytest.mark.parametrize("kind", ["shaped", "bridges", "warps", "hex", "rings", "freeform"])
def test_a_level_of_each_geometry_is_played_to_its_end_by_touch_with_no_back_end(page, kind):
    opened(page, sample_text(kind))
    with network_cut(page):
        play_to_the_end(page, formats.parse(sample_text(kind)))


def test_lanes_that_cross_in_a_screenshot_are_played_too(page):
    picture = min((shared_folder("screenshots") / "crossings").glob("*.png"))
    opened(page, picture.read_bytes(), picture.name)
    play_to_the_end(page, flowvision.read(picture).puzzle)


@at_both_sizes
def test_pipes_follow_the_games_rules(page):
    opened(page, OPEN)
    stroke(page, "r1c1 r1c3 r2c3 r1c3")  # too quick to touch each cell, and one cell back
    assert pipes_of(page) == ["r1c1 r1c2 r1c3"]
    stroke(page, "r3c4 r2c4 r2c2 r1c2 r2c2")  # a pipe that is crossed and left again stays
    assert pipes_of(page) == ["r1c1 r1c2 r1c3", "r3c4 r2c4 r2c3 r2c2"]
    stroke(page, "r1c3 r2c3")
    assert pipes_of(page) == ["r1c1 r1c2 r1c3 r2c3", "r3c4 r2c4"]
    stroke(page, "r2c3 r3c3 r3c4")  # another colour's dot is in the way
    press(page, "Undo")
    assert pipes_of(page) == ["r1c1 r1c2 r1c3 r2c3", "r3c4 r2c4"]
    press(page, "Redo")
    assert pipes_of(page) == ["r1c1 r1c2 r1c3 r2c3 r3c3", "r3c4 r2c4"]
    touch(page, "r1c4")
    assert pipes_of(page) == ["r1c1 r1c2 r1c3 r2c3 r3c3"]


def test_a_pipe_is_drawn_under_the_finger_and_by_taps_and_an_unfilled_board_is_not_finished(page):
    opened(page, OPEN)
    finger = drag(page, where(page, "r1c1"), where(page, "r2c1"), lift=False)
    expect(page.locator("[data-pipe=A]")).to_have_count(1)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    for cell in "r3c1", "r1c4", "r2c4", "r3c4":
        touch(page, cell)
    says(page, "6 more cells")
    expect(page.locator("#progress")).to_have_text("2 of 2 joined")


def test_two_halves_join_where_they_meet(page):
    opened(page, '# drawn_pipes: [["0,0","1,0"],["3,0","2,0"]]\nA..A')
    stroke(page, "r1c2 r1c3")
    says(page, "finished")


@on_a_desktop
@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("# warps: r1c1-r1c3\nA#A\nB.B", "Enter ArrowLeft ArrowDown Enter ArrowLeft ArrowLeft"),
        ("# type: hex\nA.\n.A", "Enter ArrowRight End ArrowRight"),
    ],
)
def test_a_level_is_played_by_keyboard(page, text, keys):
    opened(page, text)
    page.locator("#stage").focus()
    for key in keys.split():
        page.keyboard.press(key)
    says(page, "finished")


def test_a_new_level_is_made_to_be_played_without_help(page):
    choose(page, "Everything")
    press(page, "New level")
    page.get_by_label("Shape").filter(visible=True).select_option("Hexagons")
    page.get_by_label("Size").select_option("5")
    press(page, "Play")
    expect(page.locator("#summary")).to_contain_text("5 × 5 hexagons")
    expect(radio(page, "No help")).to_be_checked()
    expect(button(page, "Download")).to_be_disabled()


def test_a_new_level_is_offered_only_in_sizes_that_can_have_its_difficulty(page):
    press(page, "New level")
    size = page.get_by_label("Size")
    for difficulty, (least, most) in REACH.items():
        page.get_by_label("Difficulty").select_option(difficulty)
        sides = [str(side) for side in range(5, 15) if least <= side**2 <= most]
        expect(size.locator(":enabled")).to_have_text(sides)
    expect(size).to_have_value("9")  # the nearest to 7 for an expert
