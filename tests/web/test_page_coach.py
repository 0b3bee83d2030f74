"""What the page shows of a solution, in real Chromium."""

import re
from random import Random

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import flowvision
from benchmarks.hard_board import hard_board
from flowvision.pictures import load_picture
from samples.screenshot import stage
from solver import solve
from tests.web.browsing import (
    ROUTES,
    button,
    choose,
    downloaded,
    draw_pipe,
    idle,
    in_editor,
    middle_of,
    network_cut,
    on_a_desktop,
    opened,
    pick,
    pipes_drawn,
    pipes_of,
    press,
    radio,
    revealed,
    says,
    server_suspended,
    stroke,
    tap,
    toggle,
    touch,
    warns,
)
from tests.web.material import SMALL, png, sample_text, screenshot, staged, with_a_mistake
from tests.web.serving import wait_until

ROWS = "A..A\nB..B\nC..C\n"


def saved(page):
    name, path = downloaded(page, "Download")
    return name, pipes_drawn(path, staged("classic"))


def test_a_newcomer_gets_one_step_and_can_take_it_and_undo_it(page):
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a screenshot").click()
    chooser.value.set_files({"name": "my level.png", "mimeType": "", "buffer": screenshot()})
    first = flowvision.solve(screenshot(), step=True)
    says(page, first.step.reason)
    name, path = downloaded(page, "Download")
    assert name == "my level.step.png"
    assert np.array_equal(load_picture(path), first.picture)

    press(page, "Take this step")
    assert pipes_of(page) == [" ".join(map(first.puzzle.describe, first.step.nodes))]
    expect(page.locator("#status")).not_to_contain_text(first.step.reason)
    press(page, "Undo")
    says(page, first.step.reason)


def test_advice_follows_the_pipes_that_are_drawn_and_steps_lead_to_the_end(page):
    choose(page, "Mistakes")
    opened(page, ROWS)
    says(page, "No pipes are drawn yet")
    stroke(page, "r1c1 r1c2 r2c2")
    says(page, "Blue goes wrong at r2c2")
    expect(page.locator("#marks .cross")).to_have_count(1)
    choose(page, "Next step")
    press(page, "Take this step")
    assert pipes_of(page) == ["r1c1 r1c2"]
    for _ in range(9):
        if button(page, "Take this step").count():
            press(page, "Take this step")
    says(page, "finished")


def test_the_choice_made_first_outlives_a_reload_and_shows_only_mistakes(page):
    picture, cell = with_a_mistake()
    choose(page, "Mistakes")
    page.reload()
    expect(radio(page, "Mistakes")).to_be_checked()
    pick(page, "level.png", picture)
    says(page, f"goes wrong at {cell}")
    touch(page, staged("classic").puzzle.describe(staged("classic").puzzle.dots["D"][0]))
    assert revealed(page) == set()
    assert saved(page) == ("level.mistakes.png", set())


def test_each_view_is_downloaded_as_shown_under_its_own_name(page):
    truth = staged("classic")
    choose(page, "Everything")
    opened(page, screenshot(), "level.png")
    assert len(revealed(page)) == len(truth.puzzle.dots)
    assert saved(page) == ("level.solved.png", set(truth.puzzle.dots))

    choose(page, "Pipe by pipe")
    press(page, "Draw this pipe")
    assert (len(pipes_of(page)), len(revealed(page))) == (1, 1)
    name, pipes = saved(page)
    assert (name, len(pipes)) == ("level.hint-1.png", 2)

    press(page, "Undo")
    touch(page, truth.puzzle.describe(truth.puzzle.dots["D"][0]))
    says(page, "goes like this")
    name, pipes = saved(page)
    assert re.fullmatch(r"level\.pipe-[a-z-]+\.png", name)
    assert pipes == {"D"}


def test_a_hinted_pipe_that_is_drawn_by_hand_brings_up_no_other(page):
    choose(page, "Pipe by pipe")
    opened(page, ROWS)
    assert revealed(page) == {"A"}
    draw_pipe(page, ["0,0", "1,0", "2,0", "3,0"])
    says(page, "You have drawn blue already")
    press(page, "Next pipe")
    assert revealed(page) == {"B"}


def test_letters_and_the_animation_are_downloaded_too(page):
    choose(page, "Everything")
    opened(page, SMALL)
    toggle(page, "Letters")
    picture = load_picture(downloaded(page, "Download")[1])
    assert np.array_equal(picture, flowvision.solve(SMALL.encode(), letters=True).picture)
    assert not np.array_equal(picture, flowvision.solve(SMALL.encode()).picture)

    choose(page, "Pipe by pipe")
    expect(page.locator("#status")).to_contain_text(re.compile(r"\w+ \([AB]\) goes like this"))
    choose(page, "Everything")
    toggle(page, "Animation")
    name, path = downloaded(page, "Download")
    assert name == "level.solved.gif"
    with Image.open(path) as animation:
        assert animation.n_frames > 3


def test_the_next_level_shows_what_the_screen_said_was_chosen(page):
    choose(page, "Everything")
    opened(page, ROWS)
    touch(page, "r1c1")
    expect(radio(page, "Everything")).to_be_checked()
    with server_suspended(page):
        pick(page, "next.flow", SMALL.encode())
        radio(page, "Pipe by pipe").click()
    expect(page.locator("#title")).to_have_text("next.flow")
    assert len(revealed(page)) == 1


def test_an_earlier_level_takes_the_lit_choice_unless_that_is_everything(page):
    choose(page, "Pipe by pipe")
    opened(page, ROWS)
    touch(page, "r2c1")
    assert revealed(page) == {"B"}
    opened(page, SMALL, "next.flow")
    choose(page, "Mistakes")
    press(page, "Levels")
    page.get_by_role("button", name="level.flow").click()
    expect(page.locator("#title")).to_have_text("level.flow")
    assert revealed(page) == set()

    choose(page, "Everything")
    press(page, "Levels")
    page.get_by_role("button", name="next.flow").click()
    expect(page.locator("#title")).to_have_text("next.flow")
    assert revealed(page) == set()
    expect(radio(page, "Mistakes")).to_be_checked()


@on_a_desktop
def test_arrow_keys_do_not_wrap_round_to_everything(page):
    choose(page, "Mistakes")
    opened(page, SMALL)
    radio(page, "Mistakes").focus()
    for _ in range(3):
        page.keyboard.press("ArrowUp")
    expect(radio(page, "No help")).to_be_checked()
    assert revealed(page) == set()


WATCH = """() => {
    window.sights = new Set();
    window.watcher = new MutationObserver(() => {
        const shown = [...document.querySelectorAll(".pipe.shown")].map((e) => e.dataset.pipe);
        const lit = document.querySelector("#ways :checked").value;
        sights.add(`${lit} ${new Set(shown).size} ${document.querySelectorAll("#marks *").length}`);
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def test_random_taps_under_delayed_replies_never_show_more_than_is_lit(page):
    random, held, levels = Random(1), [], [ROWS, sample_text("classic")]
    opened(page, ROWS)
    ways = [middle_of(label) for label in page.locator("#ways label").all()]
    buttons = [middle_of(page.locator(name)) for name in ("#undo", "#onward")]
    board = page.locator("#stage").bounding_box()
    page.evaluate(WATCH)
    page.route(ROUTES, lambda route: held.append(route))
    for _ in range(60):
        spot = [
            board[at] + random.random() * board[size]
            for at, size in (("x", "width"), ("y", "height"))
        ]
        tap(page, random.choice([*ways, ways[-1], *buttons, spot, spot]))
        if random.random() < 0.1:
            pick(page, "next.flow", random.choice(levels).encode())
        random.shuffle(held)
        while held and random.random() < 0.7:
            held.pop().fallback()
            page.wait_for_timeout(random.choice([0, 60]))
    for route in held:
        route.fallback()
    page.unroute(ROUTES)
    for way in "Everything", "Pipe by pipe":
        page.keyboard.press("Escape")
        choose(page, way)
    sights = [sight.split() for sight in page.evaluate("watcher.disconnect(), [...sights]")]
    allowed = {"none": 0, "mistakes": 0, "step": 1, "pipes": 1, "whole": 9}
    assert all(int(pipes) <= allowed[lit] for lit, pipes, _ in sights)
    assert {marks for lit, _, marks in sights if lit == "none"} == {"0"}
    assert any(int(pipes) > 1 for _, pipes, _ in sights)


def test_a_request_that_fails_or_is_stopped_leaves_no_older_advice_standing(page):
    choose(page, "Mistakes")
    opened(page, ROWS)
    stroke(page, "r1c1 r1c2")
    says(page, "is right")
    with network_cut(page):
        stroke(page, "r1c2 r2c2")
        says(page, "does not answer")
    with server_suspended(page):
        button(page, "Try again").click()
        press(page, "Stop")
    says(page, "Stopped")
    press(page, "Try again")
    says(page, "goes wrong")


def test_the_choice_and_the_level_outlive_a_reload_that_fails(page):
    choose(page, "Pipe by pipe")
    opened(page, SMALL)
    with network_cut(page):
        for _ in range(2):
            page.reload()
            warns(page, "does not answer")
            expect(radio(page, "Pipe by pipe")).to_be_checked()
    press(page, "Try again")
    says(page, "goes like this")


def test_a_reload_or_a_look_at_the_text_while_solving_still_ends_in_the_solution(page):
    choose(page, "Everything")
    in_editor(page, SMALL)
    with server_suspended(page, "**/api/advice*"):
        button(page, "Show everything").click()
        button(page, "Edit as text").click()
        button(page, "Cancel").click()
        page.reload()
    says(page, "Solved.")


def test_a_screenshot_of_a_finished_level_is_said_to_be(page):
    puzzle = staged("classic").puzzle
    pick(page, "done.png", png(stage(puzzle, played=solve(puzzle).paths, size=(720, 1280)).picture))
    says(page, "finished")
    expect(button(page, "New level")).to_be_visible()


@pytest.mark.server_only
def test_a_long_solve_can_be_stopped(page, service):
    pick(page, "hard.json", hard_board().encode())
    expect(page.locator("#busy-text")).to_have_text("Solving…")
    button(page, "Stop").click()
    idle(page)
    says(page, "Stopped")
    wait_until(lambda: not service.requests)
