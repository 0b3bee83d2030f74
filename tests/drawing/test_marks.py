from dataclasses import replace

import numpy as np
import pytest

from flowvision.drawing.board import draw_board
from flowvision.drawing.overlay import draw_overlay
from flowvision.drawing.plan import moved
from flowvision.drawing.routes import cell_span
from flowvision.drawing.scene import Scene
from flowvision.drawing.terminal import render
from solver import parse
from tests.drawing.boards import board_mask, gap, pixel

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
        "~ dashed way   : faint stub   ? ringed cell",
    ]


def test_tags_on_a_large_board_can_be_read_and_keep_off_the_dots_signs():
    reading = draw_board(parse("\n".join(["AB" + "." * 13] * 2 + ["." * 15] * 13)))
    change = gap(draw_overlay(reading, {}, Scene(tags={15: "r2c1"})), reading.picture) > 40
    assert np.count_nonzero(change.any(axis=1)) > len(change) / 50
    reach = round(0.25 * cell_span(reading.layout, 0))
    for x, y in reading.layout.centres[[0, 1, 15, 16]].round().astype(int):
        assert not change[y - reach : y + reach, x - reach : x + reach].any()


def with_margins(left=0, top=0, right=0, foot=0, text="A..A\nB..B\nC..C"):
    """A black picture of a board, with margins of so many pixels."""
    board = draw_board(parse(text))
    corners = np.concatenate(board.layout.outlines).round().astype(int)
    (x0, y0), (x1, y1) = corners.min(axis=0), corners.max(axis=0)
    picture = np.zeros((top + y1 - y0 + foot, left + x1 - x0 + right, 3), np.uint8)
    return replace(board, picture=picture, layout=moved(board.layout, 1, (left - x0, top - y0)))


@pytest.mark.parametrize(
    "margins", [{"foot": 200}, {"top": 200}, {"left": 200}, {"right": 200}, {"foot": 45}, {}]
)
def test_a_caption_takes_any_margin_and_only_a_picture_without_one_grows(margins):
    reading = with_margins(**margins)
    picture, height = draw_overlay(reading, {}, Scene(caption=SENTENCE)), len(reading.picture)
    assert (picture.shape == reading.picture.shape) == bool(margins)
    assert not gap(picture[:height], reading.picture)[board_mask(reading)].any()
    rows, columns = np.nonzero((picture == 255).all(axis=2))
    card = picture[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    assert card.min() == 0
    assert card[[0, -1]].min() == card[:, [0, -1]].min() == 255, "the text is cut"


def test_a_caption_leaves_the_mouth_of_a_warp_in_view():
    reading = with_margins(foot=300, text="# warps: r1c1-r3c1\nA.\n..\nA.")
    mouth = reading.layout.centres[4, 1] + cell_span(reading.layout, 4)
    change = gap(draw_overlay(reading, {}, Scene(caption=SENTENCE)), reading.picture)
    assert np.flatnonzero(change.any(axis=1))[0] >= mouth


def test_two_rejected_moves_into_one_cell_do_not_meet():
    reading = draw_board(PUZZLE)
    picture = draw_overlay(reading, {}, Scene(ghosts=(("A", (1, 5)), ("A", (6, 5)))))
    assert gap(picture, reading.picture).any()
    assert pixel(picture, reading.layout.centres[5]) == pixel(
        reading.picture, reading.layout.centres[5]
    )


def test_a_tag_keeps_off_the_ring_next_to_its_cell():
    reading = draw_board(parse("\n".join(["A" + "." * 13 + "A"] + ["." * 15] * 14)))
    ringed, tagged = (
        draw_overlay(reading, {}, Scene(stranded=(97,), tags=tags)) for tags in ({}, {112: "r8c8"})
    )
    rows = np.flatnonzero(gap(tagged, ringed).any(axis=1))
    assert rows[0] > reading.layout.centres[112, 1]


def test_an_erased_pipe_takes_no_tint_from_a_streak_beside_it():
    board = draw_board(parse("\n".join(["A....A", *["......"] * 5])))
    picture, centres = board.picture.copy(), board.layout.centres
    half = cell_span(board.layout, 0) / 2
    picture[round(centres[6, 1] - half) : round(centres[6, 1] + half), :, 0] += 40
    reading = replace(board, picture=picture, played=frozenset(range(6)))
    erased = draw_overlay(reading, {})
    assert {pixel(erased, centre) for centre in centres[1:5]} == {pixel(picture, centres[-1])}
