"""Real screenshots against their keys, which are model-labelled."""

import json
from itertools import product

import cv2
import numpy as np
import pytest

import flowvision
import solver
from solver.look import signs_of
from tests.reading.levels import essence
from tests.shared import shared_folder

KINDS = ["classic", "shaped", "bridges", "warps", "hex", "rings", "freeform", "played", "hard"]
KINDS += ["midgame", "narrow", "crossings"]
NO_LEVELS = ["refuse", "others"]


def pictures(kind):
    paths = shared_folder(f"screenshots/{kind}").iterdir()
    return sorted(path for path in paths if path.suffix not in (".flow", ".json"))


def pixels_of(picture):
    return cv2.cvtColor(cv2.imread(str(picture)), cv2.COLOR_BGR2RGB)


def read_or_none(source):
    try:
        return flowvision.read(source)
    except flowvision.Unreadable:
        return None


def key_of(picture):
    keys = [key for key in map(picture.with_suffix, (".flow", ".json")) if key.exists()]
    return solver.parse(keys[0].read_bytes()) if keys else None


def verdict(picture, reading):
    if reading is None:
        return "refused"
    key, lanes = key_of(picture), picture.parent.name == "crossings"
    return "right" if key and essence(reading.puzzle, lanes) == essence(key, lanes) else "WRONG"


def outcome(picture, altered=None):
    return verdict(picture, read_or_none(picture if altered is None else altered))


def signs_by_place(puzzle, signs):
    return {frozenset(map(puzzle.place, puzzle.dots[label])): signs[label] for label in signs}


@pytest.mark.parametrize("kind", [*KINDS, *NO_LEVELS])
def test_every_picture(kind):
    outcomes = {picture.name: outcome(picture) for picture in pictures(kind)}
    assert outcomes
    assert outcomes == dict.fromkeys(outcomes, "refused" if kind in NO_LEVELS else "right")


@pytest.mark.parametrize(
    ("kind", "least", "least_signed"),
    [("apps", 23, 0), ("numbers", 18, 18), ("extra", 5, 3), ("traps", 4, 0), ("tempting", 0, 0)],
)
def test_most_pictures_and_their_signs_and_none_wrong(kind, least, least_signed):
    lines = (shared_folder("screenshots") / "signs.jsonl").read_text().splitlines()
    printed = {entry["file"]: entry["signs"] for entry in map(json.loads, lines)}
    outcomes, signed = [], 0
    for picture in pictures(kind):
        reading = read_or_none(picture)
        outcomes.append(verdict(picture, reading))
        if reading and (signs := printed.get(f"{kind}/{picture.name}")):
            read = signs_by_place(reading.puzzle, signs_of(reading.puzzle))
            assert read.items() <= signs_by_place(key_of(picture), signs).items(), picture.name
            signed += len(read) == len(signs)
    assert outcomes and "WRONG" not in outcomes and outcomes.count("right") >= least
    assert signed >= least_signed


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
    pixels = pixels_of(picture)
    thumbnails = (
        cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for scale in np.linspace(340, 460, 7) / len(pixels)
    )
    outcomes = {outcome(picture, thumbnail) for thumbnail in thumbnails}
    assert "right" in outcomes and "WRONG" not in outcomes


@pytest.mark.parametrize(
    ("name", "least"), [("narrow/flowty-20.png", 7), ("freeform/flowty-1.png", 4)]
)
def test_a_halo_or_a_pen_neither_merges_nor_splits_free_form_cells(name, least):
    picture = shared_folder("screenshots") / name
    reading = flowvision.read(picture)
    width = 2.4 * float(np.median(reading.layout.dot_radii))
    outcomes = []
    for node, _ in list(reading.puzzle.dots.values())[:4]:
        spot = reading.layout.centres[node]
        middle = (spot + width * np.array([0.15, -0.2])).astype(int).tolist()
        touched = cv2.circle(reading.picture.copy(), middle, int(0.6 * width), (255,) * 3, -1)
        halo = cv2.addWeighted(touched, 0.35, reading.picture, 0.65, 0)
        stroke = (spot + width * np.array([(-0.3, 0), (-1, -0.6), (-1.3, -1.3)])).astype(np.int32)
        pen = cv2.polylines(reading.picture.copy(), [stroke], False, (255, 220, 0), 9)
        outcomes += outcome(picture, halo), outcome(picture, pen)
    assert "WRONG" not in outcomes and outcomes.count("right") >= least


def test_squares_whose_lines_a_pen_has_joined_are_not_read_as_hexagons():
    picture = shared_folder("screenshots/midgame") / "5x5-JoaoVitorFaria-2.jpg"
    reading = flowvision.read(picture)
    width = float(np.ptp(reading.layout.outlines[0][:, 0]))
    outcomes = []
    for cell, radius in product((5, 6, 7), (0.7, 0.8)):
        corner = reading.layout.outlines[cell].max(0).astype(int).tolist()
        axes = (int(radius * width),) * 2
        pen = cv2.ellipse(reading.picture.copy(), corner, axes, 0, 90, 380, (255, 40, 40), 5)
        outcomes.append(outcome(picture, pen))
    assert "WRONG" not in outcomes and outcomes.count("right") >= 5


def test_a_dark_pen_across_a_free_form_cell_is_no_line():
    picture = shared_folder("screenshots/crossings") / "flowty-9.png"
    stroke = np.array([(150, 312), (190, 317), (225, 335), (275, 373)])
    pen = cv2.polylines(pixels_of(picture), [stroke], False, (255, 40, 40), 7)
    with pytest.raises(flowvision.Unreadable) as caught:
        flowvision.read(pen)
    draft = caught.value.draft
    doubted = draft.layout.centres[list(draft.doubts[0].nodes)]
    # It is refused for the stroke: the doubt is about two cells, and it ends between them.
    assert len(doubted) == 2 and np.linalg.norm(doubted.mean(0) - stroke[-1]) < 25


def test_walls_that_swell_into_a_spike_are_no_cover():
    picture = shared_folder("screenshots/freeform") / "10x10-flowty-1.png"
    pixels = pixels_of(picture)
    for scale in (0.22, 0.25):
        thumbnail = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        assert outcome(picture, thumbnail) == "right"


@pytest.mark.parametrize("gains", [(1, 0.7, 0.3), (1, 0.6, 0.45), (0.45, 0.45, 0.45)])
def test_a_chains_rails_are_no_lines_inside_its_cells(gains):
    picture = shared_folder("screenshots/rings") / "10x3-flowty-3.png"
    tinted = (pixels_of(picture) * gains).astype(np.uint8)
    assert outcome(picture, tinted) == "right"
