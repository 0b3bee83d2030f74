"""Pictures that tempt a wrong reading. Refusing them is right, and so is seeing through them."""

from itertools import pairwise

import cv2
import numpy as np
import pytest
from sklearn.datasets import load_sample_image

import flowvision
import solver
from flowvision.reading.options import ReadOptions
from flowvision.reading.reader import read_boards
from samples.apps.look import AppLook
from samples.apps.screenshot import stage_app
from samples.effects import photograph
from samples.look import DOT_COLOURS
from samples.screenshot import stage
from tests.reading.levels import essence, level, paint_dot, sample, small, usable_edges

# Its top row is a pair by itself, so the rest is a real level too.
WITH_A_SPARE_ROW = "F...F\nA.B.C\n..D.E\n.....\n.B.C.\n.ADE."


def read_or_none(picture):
    try:
        return essence(flowvision.read(picture).puzzle)
    except flowvision.Unreadable:
        return None


def side_between(truth, first, second):
    gate = np.array(truth.layout.gates[first, second])
    along = (truth.layout.centres[first] - gate)[::-1]
    return [(gate + along * way).round().astype(int).tolist() for way in (-1, 1)]


@pytest.mark.parametrize("shade", [0, 35, 240])
@pytest.mark.parametrize("depth", [0.7, 0.85, 0.9, 0.94, 1.04])
def test_a_banner_over_a_row_of_whole_pairs(depth, shade):
    truth = small(solver.parse(WITH_A_SPARE_ROW))
    top, bottom = np.sort(truth.layout.outlines[0][:, 1])[[0, -1]]
    truth.picture[int(top) - 40 : int(top + depth * (bottom - top))] = shade
    assert read_or_none(truth.picture) is None


def test_a_square_board_needs_no_line_between_itself_and_a_panel():
    puzzle, picture = level("square", 6, 6), np.zeros((480, 700, 3), np.uint8)
    picture[::80, :480] = picture[:, :480:80] = 200
    for ends, colour in zip(puzzle.dots.values(), DOT_COLOURS, strict=False):
        for row, col in (divmod(end, 6) for end in ends):
            cv2.circle(picture, (80 * col + 40, 80 * row + 40), 28, colour, -1)
    cv2.putText(picture, "Moves: 0", (510, 60), cv2.FONT_HERSHEY_SIMPLEX, 0.8, (255,) * 3, 2)
    assert read_or_none(picture) == essence(puzzle)


def test_a_pen_stroke_along_a_side_is_no_wall():
    truth = stage(level("warps"))
    for edge in sorted(set(truth.puzzle.graph.edges) - truth.puzzle.graph.warps)[::16]:
        picture = truth.picture.copy()
        start, end = np.array(side_between(truth, *edge))
        shares = np.linspace(-0.4, 1.3, 12)[:, None]
        stroke = start + shares * (end - start) + 5 * np.sin(9 * shares)
        cv2.polylines(picture, [stroke.astype(np.int32)], False, (255, 40, 40), 7, cv2.LINE_AA)
        assert read_or_none(picture) in (None, essence(truth.puzzle))


@pytest.mark.parametrize("seed", [0, 1])
def test_a_white_stroke_among_coloured_lines_is_no_wall(seed):
    truth = small(level("warps"), seed=seed)
    steps = {step for path in solver.solve(truth.puzzle).paths.values() for step in pairwise(path)}
    unused = [e for e in usable_edges(truth.puzzle) if not {e, e[::-1]} & steps]
    edge = next(edge for edge in unused[8:] if edge not in truth.puzzle.graph.warps)
    cv2.line(truth.picture, *side_between(truth, *edge), (255, 255, 255), 3, cv2.LINE_AA)
    for picture in truth.picture, photograph(truth.picture):
        assert read_or_none(picture) in (None, essence(truth.puzzle))


def test_a_crop_on_a_line_is_seen_by_the_pipes_that_it_cuts():
    puzzle = solver.parse("A....\nB..B.\nC..C.\nD..D.\nA....")
    played = {"A": (0, 1, 2, 3, 4, 9, 14, 19, 24, 23, 22, 21, 20)}
    truth = small(puzzle, played=played)
    assert read_or_none(truth.picture) == essence(puzzle)
    cut = round(truth.layout.outlines[4][:, 0].min())
    with pytest.raises(flowvision.Unreadable, match="cut off"):
        flowvision.read(truth.picture[:, : cut + 1])


def test_a_crop_on_a_line_is_seen_by_the_bold_border_that_it_loses():
    truth = stage_app(solver.parse(WITH_A_SPARE_ROW), AppLook(border=0.1, furniture="page"))
    assert read_or_none(truth.picture) == essence(truth.puzzle)
    cut = round(truth.layout.outlines[0][:, 1].max())
    with pytest.raises(flowvision.Unreadable, match="cut off"):
        flowvision.read(truth.picture[cut - 1 :])
    assert read_or_none(photograph(truth.picture[cut - 1 :])) is None


def test_a_wall_that_is_painted_out_is_not_taken_for_open():
    truth = small(level("shaped"))
    assert truth.puzzle.graph.walls
    for first, second in sorted(truth.puzzle.graph.walls)[:4]:
        picture = truth.picture.copy()
        middle = truth.layout.centres[[first, second]].mean(0)
        along = (truth.layout.centres[first] - middle)[::-1] * 0.8
        ends = np.array([middle - along, middle + along]).astype(int).tolist()
        cv2.line(picture, *ends, (0, 0, 0), 12)
        assert read_or_none(picture) in (None, essence(truth.puzzle))


@pytest.mark.parametrize("period", [7, 13, 22])
def test_moire_invents_no_warps(period):
    truth = stage(sample("classic"))
    down, across = np.mgrid[: len(truth.picture), : truth.picture.shape[1]]
    bands = 1 + 0.25 * np.sin((0.8 * across + 0.6 * down)[..., None] * 6.28 / period + (0, 1, 2))
    picture = ((truth.picture + 20.0) * bands).clip(0, 255).astype(np.uint8)
    assert read_or_none(picture) == essence(truth.puzzle)


@pytest.mark.parametrize("width", [90, 120, 160])
@pytest.mark.parametrize("name", ["rings", "freeform"])
def test_a_thumbnail_merges_no_cells(name, width):
    truth = small(sample(name))
    scale = width / truth.picture.shape[1]
    picture = cv2.resize(truth.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert read_or_none(picture) in (None, essence(truth.puzzle))


@pytest.mark.parametrize("name", ["china.jpg", "flower.jpg"])
def test_an_ordinary_photo_is_no_board_and_has_no_draft(name):
    with pytest.raises(flowvision.Unreadable, match="no board") as caught:
        flowvision.read(load_sample_image(name))
    assert caught.value.draft is None


def test_an_advert_is_not_solved_while_a_dialog_covers_the_board():
    truth, advert = small(sample("classic")), small(level("square", 5, 5))
    left, top, width, height = cv2.boundingRect(np.concatenate(advert.layout.outlines).astype("i4"))
    cropped = advert.picture[top - 4 : top + height + 4, max(0, left - 4) : left + width + 4]
    picture = np.pad(truth.picture, ((0, 130), (0, 0), (0, 0)))
    picture[-120:-10, 100:210] = cv2.resize(cropped, (110, 110), interpolation=cv2.INTER_AREA)
    assert read_or_none(picture) == essence(truth.puzzle)
    across, down = truth.layout.centres.mean(0).astype(int)
    picture[down - 85 : down + 85, across - 140 : across + 140] = 235
    assert read_or_none(picture) is None


def test_half_of_a_wide_board_is_not_accepted():
    half, other = ("A.B.C", "..D.E", ".....", ".B.C.", ".ADE."), str.maketrans("ABCDE", "FGHIJ")
    truth = small(solver.parse("\n".join(row + row.translate(other) for row in half)))
    paint_dot(truth, truth.puzzle.dots["H"][0], (0, 0, 0))
    (refused,) = read_boards(truth.picture, ReadOptions())
    assert len(refused.draft.puzzle.cells) == 50


def test_a_maze_has_too_many_mouths_to_try_as_lanes():
    picture, random = np.zeros((1450, 1450, 3), np.uint8), np.random.default_rng(1)
    picture[25::35, 25:1426] = picture[25:1426, 25::35] = 120
    for corner in 25 + 35 * np.argwhere(np.ones((40, 40))):
        for step in np.array([(35, 0), (0, 35)])[random.random(2) < 0.4]:
            cv2.line(picture, corner.tolist(), (corner + step).tolist(), (255, 255, 130), 3)
    assert read_or_none(picture) is None
