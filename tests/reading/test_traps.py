"""Pictures that tempt a wrong reading. Refusing them is right, and so is seeing through them."""

import cv2
import numpy as np
import pytest

import flowvision
import solver
from samples.screenshot import stage
from tests.reading.levels import essence, level, sample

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
@pytest.mark.parametrize("depth", [0.7, 0.85, 1.04])
def test_a_banner_over_a_row_of_whole_pairs(depth, shade):
    truth = stage(solver.parse(WITH_A_SPARE_ROW))
    top, bottom = np.sort(truth.layout.outlines[0][:, 1])[[0, -1]]
    truth.picture[int(top) - 40 : int(top + depth * (bottom - top))] = shade
    assert read_or_none(truth.picture) is None


def test_a_pen_stroke_along_a_side_is_no_wall():
    truth = stage(level("warps"))
    for edge in sorted(set(truth.puzzle.graph.edges) - truth.puzzle.graph.warps)[::16]:
        picture = truth.picture.copy()
        start, end = np.array(side_between(truth, *edge))
        shares = np.linspace(-0.4, 1.3, 12)[:, None]
        stroke = start + shares * (end - start) + 5 * np.sin(9 * shares)
        cv2.polylines(picture, [stroke.astype(np.int32)], False, (255, 40, 40), 7, cv2.LINE_AA)
        assert read_or_none(picture) in (None, essence(truth.puzzle))


def test_a_wall_that_is_painted_out_is_not_taken_for_open():
    truth = stage(level("shaped"))
    assert truth.puzzle.graph.walls
    for first, second in sorted(truth.puzzle.graph.walls)[:4]:
        picture = truth.picture.copy()
        middle = truth.layout.centres[[first, second]].mean(0)
        along = (truth.layout.centres[first] - middle)[::-1] * 0.8
        ends = np.array([middle - along, middle + along]).astype(int).tolist()
        cv2.line(picture, *ends, (0, 0, 0), 24)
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
    truth = stage(sample(name))
    scale = width / truth.picture.shape[1]
    picture = cv2.resize(truth.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert read_or_none(picture) in (None, essence(truth.puzzle))


@pytest.mark.parametrize("name", ["china.jpg", "flower.jpg"])
def test_an_ordinary_photo_is_no_board_and_has_no_draft(name):
    from sklearn.datasets import load_sample_image

    with pytest.raises(flowvision.Unreadable, match="no board") as caught:
        flowvision.read(load_sample_image(name))
    assert caught.value.draft is None
