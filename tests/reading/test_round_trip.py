"""Generate, draw, read: the same board."""

from functools import lru_cache

import cv2
import numpy as np
import pytest

import flowvision
import solver
from samples.__main__ import half_played
from samples.apps.fonts import Font
from samples.apps.look import AppLook
from samples.apps.screenshot import random_screenshot, stage_app
from samples.effects import photograph, recompress
from samples.screenshot import PHONE, render, stage
from tests.reading.levels import (
    ROOM_TO_CROP,
    SAMPLES,
    SMALL_PHONE,
    essence,
    level,
    paint_dot,
    sample,
    small,
)

GRIDS = ["square", "shaped", "bridges", "warps", "hex"]
SHAPES = [*GRIDS, "circle", "cube", "star"]
DARK = {"paper": (18, 18, 18), "floor": (18, 18, 18)}
PRINT = {"dot": "none", "dot_size": 0.95, "palette": None}
APP_LOOKS = {
    "small dots": AppLook(dot_size=0.4, furniture="window", **DARK),
    "hollow dots": AppLook(dot="hollow", lines="dashed", wear="jpeg"),
    "square dots": AppLook(dot="square", border=0.08, furniture="phone", **DARK),
    "wide cells": AppLook(dot="oval", dot_size=0.85, aspect=1.3, wear="noise"),
    "balls on tiles": AppLook(
        dot="shaded", lines="gaps", line_width=0.08, rounding=0.2, floor=(215, 215, 215)
    ),
    "coloured cells": AppLook(dot="cell", palette="flat", chequer=0.08),
    "a chequer and no lines": AppLook(lines="none", chequer=0.1, floor=(200, 205, 215)),
    "numbered cells": AppLook(dot="cell", dot_size=0.95, text="digits", **DARK),
    "printed digits": AppLook(text="digits", border=0.07, furniture="page", **PRINT),
    "two digits": AppLook(text="two digits", font=Font("duplex"), furniture="ruler", **PRINT),
    "pale letters": AppLook(text="capitals", font=Font("simplex", "italic"), **PRINT, **DARK),
    "ringed digits": AppLook(dot="hollow", dot_size=0.85, palette=None, text="digits"),
}


def level_of(shape, seed=1):
    return level(shape, 10, 3, seed) if shape == "circle" else level(shape, seed=seed)


@lru_cache(1)
def screenshot_of(cols, rows):
    return render(level("square", cols, rows), seed=cols + rows)


def assert_reads(picture, puzzle, **options):
    reading = flowvision.read(picture, **options)
    assert essence(reading.puzzle) == essence(puzzle)
    assert (reading.doubts, reading.repairs) == ((), ())
    return reading


@pytest.mark.parametrize("picture", sorted(SAMPLES.glob("*.png")), ids=lambda path: path.stem)
def test_each_sample_gives_its_board_in_its_own_kind(picture):
    puzzle = sample(picture.stem)
    grid = assert_reads(picture, puzzle).puzzle.grid
    assert (grid and grid.kind) == (puzzle.grid and puzzle.grid.kind)


@pytest.mark.parametrize(("scale", "quality"), [(1.6, 95), (1.0, 75), (0.6, 50), (0.4, 80)])
@pytest.mark.parametrize(("cols", "rows"), [(4, 4), (5, 5), (6, 9), (9, 6), (11, 11), (12, 14)])
def test_rectangles_over_sizes_scales_and_qualities(cols, rows, scale, quality):
    puzzle = level("square", cols, rows)
    assert_reads(recompress(screenshot_of(cols, rows), quality, scale), puzzle)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    "look", [{"letters": True}, {"theme": "light"}, {"brightness": 0.45}], ids=str
)
def test_every_shape_in_every_look(shape, look):
    puzzle = level_of(shape)
    # A free-form board's cells are the smallest, and its letters need the pixels.
    size = SMALL_PHONE if puzzle.grid else PHONE
    assert_reads(recompress(render(puzzle, size=size, seed=3, **look), 85), puzzle)


@pytest.mark.parametrize("name", APP_LOOKS)
def test_the_looks_of_other_apps_and_of_numberlink(name):
    puzzle = level("square")
    assert_reads(stage_app(puzzle, APP_LOOKS[name]).picture, puzzle)


def test_random_looks_are_mostly_read_and_never_wrong():
    seeds, refused = range(30), []
    for seed in seeds:
        look, truth = random_screenshot(seed)
        try:
            reading = flowvision.read(truth.picture)
        except flowvision.Unreadable:
            refused.append(seed)
            continue
        assert essence(reading.puzzle) == essence(truth.puzzle), f"seed {seed}: {look}"
        assert {node for pipe in reading.pipes if pipe.clear for node in pipe.nodes} <= truth.played
    assert len(refused) <= 0.2 * len(seeds), refused


@pytest.mark.parametrize("shape", SHAPES)
def test_photos(shape):
    puzzle = level_of(shape, seed=2)
    assert_reads(photograph(render(puzzle, seed=2), seed=len(shape)), puzzle)


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("shape", [*GRIDS, "circle"])
def test_pipes_are_ignored_and_reported(shape, finished):
    puzzle = level_of(shape)
    paths = solver.solve(puzzle).paths
    truth = small(puzzle, ROOM_TO_CROP, played=paths if finished else half_played(paths))
    reading = assert_reads(truth.picture, puzzle)
    covered = {tuple(truth.layout.centres[node].round()) for node in truth.played}
    assert len({tuple(reading.layout.centres[node]) for node in reading.played}) == len(covered)


@pytest.mark.parametrize("shape", SHAPES)
def test_cropped_to_the_border(shape):
    truth = small(level_of(shape), ROOM_TO_CROP)
    corners = np.concatenate(truth.layout.outlines)
    (left, top), (right, bottom) = corners.min(0).astype(int) - 1, corners.max(0).astype(int) + 3
    assert_reads(truth.picture[top:bottom, left:right], truth.puzzle)


@pytest.mark.parametrize("shape", ["square", "hex"])
def test_a_small_dark_window_on_a_light_desktop(shape):
    puzzle = level(shape, 9, 9)
    desktop = np.full((1440, 2560, 3), 238, np.uint8)
    desktop[::40, 900:] = desktop[:, 900::160] = 180  # a spreadsheet
    desktop[300:1100, 200:650] = render(puzzle, size=(450, 800))
    assert_reads(desktop, puzzle)


@pytest.mark.parametrize("shape", ["bridges", "hex"])
def test_a_photos_grain_is_not_taken_for_lines(shape):
    puzzle = level(shape)
    picture = render(puzzle, brightness=0.6) * 0.9 + 25
    grain = np.random.default_rng(0).normal(0, 4, picture.shape[:2])[..., None]
    assert_reads((picture + grain).clip(0, 255).astype(np.uint8), puzzle)


def test_very_dark_dots_are_dots_and_a_streak_as_strong_is_not():
    truth = small(sample("classic"))
    for node in truth.puzzle.dots["A"]:
        paint_dot(truth, node, (52, 0, 52))
    streak = np.zeros_like(truth.picture)
    ends = truth.layout.centres[[0, len(truth.puzzle.grid.rows[0]) - 1]].astype(int).tolist()
    cv2.line(streak, *ends, (0, 0, 70), int(2 * truth.layout.dot_radii[0]))
    blank = truth.picture.max(2, keepdims=True) < 45
    assert_reads(np.where(blank, np.maximum(streak, truth.picture), truth.picture), truth.puzzle)


def test_the_layout_and_colours_are_the_pictures_own():
    truth = stage(level("bridges"), size=(1440, 2560))
    reading = flowvision.read(truth.picture, crop=(0, 200, 5000, 2200))
    assert np.abs(reading.layout.centres - truth.layout.centres).max() < 1.5
    assert reading.layout.dot_radii == pytest.approx(truth.layout.dot_radii, rel=0.08)
    assert sorted(reading.colours.values()) == sorted(truth.colours.values())
    assert reading.picture.shape == truth.picture.shape
    assert not reading.played


def test_a_tilted_photo_may_clip_a_corner_of_the_border():
    truth = small(level("square", 9, 9))
    height, width = truth.picture.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), 4, 0.8)
    corners = np.concatenate(truth.layout.outlines)
    lowest = (corners @ turn[1, :2] + turn[1, 2]).max()
    clipped = int(lowest - 0.3 * 0.8 * np.ptp(corners[:, 0]) / 9)
    assert_reads(cv2.warpAffine(truth.picture, turn, (width, clipped)), truth.puzzle)
