"""What the page shows of a solution, in real Chromium."""

import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import flowvision
from benchmarks.hard_board import hard_board
from flowvision.pictures import load_picture
from samples.screenshot import stage
from solver import solve
from tests.web.browsing import (
    HEAD,
    at_both_sizes,
    button,
    choose,
    downloaded,
    idle,
    network_cut,
    opened,
    pick,
    pipes_drawn,
    press,
    radio,
    says,
    server_suspended,
    text_of,
    toggle,
    touch,
    warns,
)
from tests.web.material import SMALL, png, screenshot, staged, with_a_mistake
from tests.web.serving import wait_until


def shown(page):
    name, path = downloaded(page, "Download")
    return name, pipes_drawn(path, staged("classic"))


def test_a_newcomer_gets_one_step_and_can_walk_on(page):
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a screenshot").click()
    chooser.value.set_files({"name": "my level.png", "mimeType": "", "buffer": screenshot()})
    first = flowvision.solve(screenshot(), step=True)
    says(page, first.step.reason)
    name, path = downloaded(page, "Download")
    assert name == "my level.step-1.png"
    assert np.array_equal(load_picture(path), first.picture)

    press(page, "Another step")
    expect(page.locator("#progress")).to_have_text("Step 2")
    expect(page.locator("#status")).not_to_contain_text(first.step.reason)
    page.reload()
    expect(page.locator("#progress")).to_have_text("Step 2")


def test_the_choice_made_first_outlives_a_reload_and_shows_only_mistakes(page):
    picture, cell = with_a_mistake()
    choose(page, "Mistakes")
    page.reload()
    expect(radio(page, "Mistakes")).to_be_checked()
    pick(page, "level.png", picture)
    says(page, f"goes wrong at {cell}")
    assert shown(page) == ("level.mistakes.png", set())


def test_the_choice_and_the_level_outlive_a_reload_that_fails(page):
    choose(page, "Pipe by pipe")
    pick(page, "level.png", screenshot())
    says(page, "newest pipe")
    with network_cut(page):
        for _ in range(2):
            page.reload()
            warns(page, "does not answer")
            expect(radio(page, "Pipe by pipe")).to_be_checked()
    press(page, "Try again")
    expect(page.locator("#progress")).to_have_text("1 of 9 pipes")


@at_both_sizes
def test_each_view_is_downloaded_as_shown_under_its_own_name(page):
    truth = staged("classic")
    choose(page, "Everything")
    pick(page, "level.png", screenshot())
    says(page, "Solved.")
    assert shown(page) == ("level.solved.png", set(truth.puzzle.dots))

    choose(page, "Pipe by pipe")
    press(page, "Next pipe")
    expect(page.locator("#progress")).to_have_text("2 of 9 pipes")
    name, pipes = shown(page)
    assert (name, len(pipes)) == ("level.hint-2.png", 2)

    touch(page, truth.puzzle.describe(truth.puzzle.dots["D"][0]))
    says(page, "goes like this")
    expect(page.locator("#ways :checked")).to_have_count(0)
    name, pipes = shown(page)
    assert re.fullmatch(r"level\.pipe-[a-z-]+\.png", name)
    assert pipes == {"D"}
    touch(page, truth.puzzle.describe(truth.puzzle.dots["D"][1]))
    expect(page.locator("#progress")).to_have_text("2 of 9 pipes")


def test_letters_and_the_animation_are_downloaded_too(page):
    opened(page, SMALL)
    choose(page, "Everything")
    press(page, "Solve")
    toggle(page, "Letters")
    picture = load_picture(downloaded(page, "Download")[1])
    assert np.array_equal(picture, flowvision.solve(SMALL.encode(), letters=True).picture)
    assert not np.array_equal(picture, flowvision.solve(SMALL.encode()).picture)

    toggle(page, "Animation")
    name, path = downloaded(page, "Download")
    assert name == "level.solved.gif"
    with Image.open(path) as animation:
        assert animation.n_frames > 3


def test_the_controls_say_what_is_shown_when_a_request_fails_or_is_stopped(page):
    choose(page, "Everything")
    pick(page, "level.png", screenshot())
    says(page, "Solved.")
    with network_cut(page):
        choose(page, "Pipe by pipe")
        toggle(page, "Letters")
    warns(page, "does not answer")
    expect(radio(page, "Everything")).to_be_checked()
    expect(page.get_by_label("Letters")).not_to_be_checked()
    expect(page.locator("#progress")).to_be_hidden()
    assert shown(page)[0] == "level.solved.png"

    choose(page, "Pipe by pipe")
    with server_suspended(page):
        button(page, "Next pipe").click()
        press(page, "Stop")
    expect(page.locator("#progress")).to_have_text("1 of 9 pipes")
    assert len(shown(page)[1]) == 1
    with network_cut(page):
        press(page, "Next pipe")
    press(page, "Try again")
    expect(page.locator("#progress")).to_have_text("2 of 9 pipes")


def test_a_tap_or_a_reload_while_solving_still_ends_in_the_solution(page):
    opened(page, SMALL)
    choose(page, "Everything")
    with server_suspended(page, "**/api/overlay*"):
        button(page, "Solve").click()
        says(page, "Looking for a solution")
        touch(page, "r1c2")
    says(page, "Solved.")
    assert text_of(page) == HEAD + SMALL

    press(page, "Edit board")
    with server_suspended(page, "**/api/overlay*"):
        button(page, "Solve").click()
        says(page, "Looking for a solution")
        page.reload()
    says(page, "Solved.")


def test_a_look_at_the_text_does_not_stop_the_solving(page):
    opened(page, SMALL)
    with server_suspended(page):
        button(page, "Solve").click()
        button(page, "Edit as text").click()
        button(page, "Cancel").click()
    expect(page.locator("#progress")).to_have_text("Step 1")


def test_a_finished_level_counts_no_steps_or_pipes(page):
    puzzle = staged("classic").puzzle
    pick(page, "done.png", png(stage(puzzle, played=solve(puzzle).paths, size=(720, 1280)).picture))
    for way in "Next step", "Pipe by pipe":
        says(page, "finished")
        choose(page, way)
        expect(page.locator("#progress")).to_have_text("Nothing is left to draw.")


def test_a_long_solve_can_be_stopped(page, service):
    pick(page, "hard.json", hard_board().encode())
    button(page, "Solve").click()
    wait_until(lambda: len(service.requests) == 1)
    button(page, "Stop").click()
    idle(page)
    wait_until(lambda: len(service.requests) == 0)
    says(page, "Ready to solve")
