from dataclasses import replace

import numpy as np
import pytest

from flowvision.drawing.board import draw_board
from flowvision.drawing.overlay import draw_overlay
from flowvision.drawing.routes import cell_span
from flowvision.drawing.scene import Scene
from flowvision.drawing.terminal import render
from samples.screenshot import stage
from solver import parse
from tests.drawing.boards import board_mask, gap, pixel, solved

PUZZLE = parse("A..A\nB..B\nC..C")
ARGUMENT = Scene(ghosts=(("A", (0, 1, 2)),), context=(("B", (4, 5, 6)),), stranded=(9,))
SENTENCE = "Red must go from r1c1 along the edge to r5c1: the dashed way would strand r1c2."


def test_a_ghost_is_dashed_a_stub_faint_and_a_stranded_cell_ringed():
    reading = draw_board(PUZZLE)
    change = gap(draw_overlay(reading, {}, ARGUMENT), reading.picture)
    x, y = reading.layout.centres.round().astype(int).T
    ghost, stub = (change[y[node], x[node] + 3 : x[node + 1] - 3] for node in (1, 5))
    assert ghost.min() == 0 and ghost.max() > 200
    assert 0 < stub.min() <= np.median(stub) < 100
    assert change[y[9], x[9]] == 0 and change[y[9], x[9] : x[10]].max() > 200


def test_the_terminal_marks_them_too_and_says_what_its_marks_mean():
    assert render(PUZZLE, {}, None, False, ARGUMENT).splitlines() == [
        "A ~ ~ A",
        "B : : B",
        "C ? . C",
        "~ dashed way   : faint stub   ? stranded",
    ]


def test_tags_on_a_large_board_can_be_read_and_keep_off_the_dots_signs():
    reading = draw_board(parse("\n".join(["AB" + "." * 13] * 2 + ["." * 15] * 13)))
    change = gap(draw_overlay(reading, {}, Scene(tags={15: "r2c1"})), reading.picture) > 40
    assert np.count_nonzero(change.any(axis=1)) > len(change) / 50
    reach = round(0.25 * cell_span(reading.layout, 0))
    for x, y in reading.layout.centres[[0, 1, 15, 16]].round().astype(int):
        assert not change[y - reach : y + reach, x - reach : x + reach].any()


@pytest.mark.parametrize("has_room", [True, False])
def test_a_caption_lies_whole_below_the_board(has_room):
    reading = stage(solved("square")[0], size=(400, 800))
    foot = int(np.flatnonzero(board_mask(reading).any(axis=1))[-1])
    reading = reading if has_room else replace(reading, picture=reading.picture[: foot + 2])
    picture = draw_overlay(reading, {}, Scene(caption=SENTENCE))
    assert (picture.shape == reading.picture.shape) == has_room
    assert np.array_equal(picture[:foot], reading.picture[:foot])
    band = picture[(picture[:, 0] == 255).all(axis=1)]
    assert band.min() == 0
    assert band[[0, -1]].min() == band[:, [0, -1]].min() == 255


def test_an_erased_pipe_takes_no_tint_from_a_streak_beside_it():
    board = draw_board(parse("\n".join(["A....A", *["......"] * 5])))
    picture, centres = board.picture.copy(), board.layout.centres
    half = cell_span(board.layout, 0) / 2
    picture[round(centres[6, 1] - half) : round(centres[6, 1] + half), :, 0] += 40
    reading = replace(board, picture=picture, played=frozenset(range(6)))
    erased = draw_overlay(reading, {})
    assert {pixel(erased, centre) for centre in centres[1:5]} == {pixel(picture, centres[-1])}
