"""Real screenshots against their keys, which are model-labelled."""

from itertools import product

import cv2
import numpy as np
import pytest

import flowvision
import solver
from tests.reading.levels import essence
from tests.shared import shared_folder

KINDS = ["classic", "shaped", "bridges", "warps", "hex", "rings", "freeform", "played", "hard"]
KINDS += ["midgame", "narrow"]


def pictures(kind):
    paths = shared_folder(f"screenshots/{kind}").iterdir()
    return sorted(path for path in paths if path.suffix not in (".flow", ".json"))


def outcome(picture, altered=None):
    keys = [key for key in map(picture.with_suffix, (".flow", ".json")) if key.exists()]
    try:
        read = flowvision.read(picture if altered is None else altered).puzzle
    except flowvision.Unreadable:
        return "refused"
    lanes = picture.parent.name == "crossings"
    right = keys and essence(read, lanes) == essence(solver.parse(keys[0].read_bytes()), lanes)
    return "right" if right else "WRONG"


@pytest.mark.parametrize("kind", [*KINDS, "refuse"])
def test_every_picture(kind):
    outcomes = {picture.name: outcome(picture) for picture in pictures(kind)}
    assert outcomes
    assert outcomes == dict.fromkeys(outcomes, "refused" if kind == "refuse" else "right")


@pytest.mark.parametrize(
    ("kind", "least"), [("crossings", 6), ("apps", 23), ("numbers", 18), ("traps", 0)]
)
def test_most_pictures_and_none_wrong(kind, least):
    outcomes = [outcome(picture) for picture in pictures(kind)]
    assert outcomes and "WRONG" not in outcomes and outcomes.count("right") >= least


def test_warps_are_known_by_their_dashes_once_the_ghost_cells_are_cropped_off():
    outcomes = {}
    for picture in pictures("warps")[::3]:
        reading = flowvision.read(picture)
        corners = np.concatenate(reading.layout.outlines).round().astype(int)
        (left, top), (right, bottom) = corners.min(0) - 2, corners.max(0) + 3
        outcomes[picture.name] = outcome(picture, reading.picture[top:bottom, left:right])
    assert outcomes and outcomes == dict.fromkeys(outcomes, "right")


def test_cells_over_a_lower_lane_are_not_merged_in_a_thumbnail():
    picture = shared_folder("screenshots/crossings") / "flowty-4.png"
    pixels = flowvision.read(picture).picture
    thumbnails = (
        cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for scale in np.linspace(340, 460, 7) / len(pixels)
    )
    outcomes = {outcome(picture, thumbnail) for thumbnail in thumbnails}
    assert "right" in outcomes and "WRONG" not in outcomes


@pytest.mark.parametrize("name", ["narrow/flowty-20.png", "freeform/flowty-1.png"])
def test_a_halo_or_a_pen_neither_merges_nor_splits_free_form_cells(name):
    picture = shared_folder("screenshots") / name
    reading = flowvision.read(picture)
    width = 2.4 * float(np.median(reading.layout.dot_radii))
    for node, _ in list(reading.puzzle.dots.values())[:4]:
        spot = reading.layout.centres[node]
        middle = (spot + width * np.array([0.15, -0.2])).astype(int).tolist()
        touched = cv2.circle(reading.picture.copy(), middle, int(0.6 * width), (255,) * 3, -1)
        halo = cv2.addWeighted(touched, 0.35, reading.picture, 0.65, 0)
        stroke = (spot + width * np.array([(-0.3, 0), (-1, -0.6), (-1.3, -1.3)])).astype(np.int32)
        pen = cv2.polylines(reading.picture.copy(), [stroke], False, (255, 220, 0), 9)
        assert "WRONG" not in (outcome(picture, halo), outcome(picture, pen))


def test_squares_whose_lines_a_pen_has_joined_are_not_read_as_hexagons():
    picture = shared_folder("screenshots/midgame") / "5x5-JoaoVitorFaria-2.jpg"
    reading = flowvision.read(picture)
    width = float(np.ptp(reading.layout.outlines[0][:, 0]))
    for cell, radius in product((5, 6, 7), (0.7, 0.8)):
        corner = reading.layout.outlines[cell].max(0).astype(int).tolist()
        axes = (int(radius * width),) * 2
        pen = cv2.ellipse(reading.picture.copy(), corner, axes, 0, 90, 380, (255, 40, 40), 5)
        assert outcome(picture, pen) != "WRONG"


def test_a_dark_pen_across_a_free_form_cell_is_no_line():
    picture = shared_folder("screenshots/crossings") / "flowty-9.png"
    stroke = np.array([(150, 312), (190, 317), (225, 335), (275, 373)])
    pen = cv2.polylines(flowvision.read(picture).picture, [stroke], False, (255, 40, 40), 7)
    assert outcome(picture, pen) != "WRONG"


def test_walls_that_swell_into_a_spike_are_no_cover():
    picture = shared_folder("screenshots/freeform") / "10x10-flowty-1.png"
    pixels = flowvision.read(picture).picture
    for scale in (0.22, 0.25):
        thumbnail = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        assert outcome(picture, thumbnail) == "right"


@pytest.mark.parametrize("gains", [(1, 0.7, 0.3), (1, 0.6, 0.45), (0.45, 0.45, 0.45)])
def test_a_chains_rails_are_no_lines_inside_its_cells(gains):
    picture = shared_folder("screenshots/rings") / "10x3-flowty-3.png"
    tinted = (flowvision.read(picture).picture * gains).astype(np.uint8)
    assert outcome(picture, tinted) == "right"
