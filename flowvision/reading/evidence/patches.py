"""A small picture of each cell and each side, the same for every shape, size, theme and palette."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.evidence.strips import BYTE_SCALE, cut_strips
from flowvision.reading.pixels.raster import (
    Spots,
    as_pixels,
    as_points,
    as_spots,
    sample,
    square,
    strongest_channel,
)
from flowvision.reading.pixels.view import LIGHT_GREY

# The classifier was trained on these. After changing one, run `python -m training`.
PITCH = 24  # px to a cell, in the copy that patches are cut from
PATCH = 20  # samples each way
REACH = 0.6  # cell widths from the middle: past a cell's own lines, to see them run on or fade
WIDEST_WALL = 5  # px; a pipe is 8

_TICKS = np.linspace(-1, 1, PATCH, dtype=np.float32)
_ACROSS = (2 * _TICKS + _TICKS**3) / 3  # a pixel apart on the line, and wider away from it
# So that a dimmed picture differs from a bright one by a constant. It is never 0, which is left
# for what lies past the picture's edge.
_LOG_LEVELS = as_pixels(44 * np.log(np.arange(256) + 3) + 10)


class Patches(NamedTuple):
    """Bytes, in four layers. A side runs down its patch and its strip."""

    cell: Pixels  # (cells, PATCH, PATCH, 4)
    side: Pixels  # (sides, PATCH, PATCH, 4)
    strip: Pixels  # (sides, STRIP, 1, 4)


def cut_patches(colour: Pixels, mesh: Mesh) -> Patches:
    scale = PITCH / float(np.median(mesh.widths))
    reach = 1.5 * float(mesh.widths.max())
    size = np.array(colour.shape[1::-1])
    corner = (mesh.centres.min(0) - reach).clip(0, size - 1).astype(int)
    far = (mesh.centres.max(0) + reach).clip(corner + 1, size).astype(int)
    small, grey, scales = _resized(colour[corner[1] : far[1], corner[0] : far[0]], scale)

    def placed(points: Floats) -> Spots:
        return as_spots((points - corner + 0.5) * scales - 0.5)

    right, down = as_spots(mesh.frames * scales * REACH).T[..., None, None]
    cells = as_points(placed(mesh.centres)[:, None, None] + _TICKS[:, None] * down + _TICKS * right)
    courses, normals = mesh.extended(PATCH)
    across = _ACROSS * as_spots(normals * scales * REACH)[..., None]
    sides = as_points(placed(courses)[..., None] + across)
    ground = np.median(sample(small, cells[mesh.likely, 6::7, 6::7]).reshape(-1, 3), 0)
    ordinary = np.asarray(mesh.flanking(mesh.likely).all(1))
    ordinary |= ~ordinary.any()
    on_lines = sides[ordinary, 4:-4:2, PATCH // 2 - 2 : PATCH // 2 + 2]
    layers, bright = _layers(small, grey, ground, on_lines)
    strips = cut_strips(colour, mesh, ordinary, bright)
    return Patches(sample(layers, cells), sample(layers, sides), strips)


def line_weights(sides: Pixels) -> Floats:
    """By side, from its patch: the weight of most of its line; an ordinary one has about 1."""
    across = sides[:, 4:-4, PATCH // 2 - 2 : PATCH // 2 + 2, -1].max(2)
    return np.asarray(np.sinh(np.sort(across)[:, -5] / BYTE_SCALE))


def _resized(colour: NDArray[Any], scale: float) -> tuple[Pixels, Floats, Floats]:
    """The colours, a grey fine enough to keep a hairline, and the scale across and down."""
    grey: NDArray[Any] = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY).astype(np.uint16) << 8
    halvings = 0
    # Halving is several times quicker than any other step.
    while scale * 2**halvings < 0.5 and min(grey.shape) > 1:
        even = np.s_[: len(grey) & ~1, : grey.shape[1] & ~1]
        colour, grey = (
            cv2.resize(each[even], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            for each in (colour, grey)
        )
        halvings += 1
    height, width = np.multiply(grey.shape, 2**halvings)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    small, fine = (cv2.resize(each, size, interpolation=way) for each in (colour, grey))
    return as_pixels(small), fine.astype(np.float32) / 256, np.divide(size, (width, height))


def _layers(colour: Pixels, grey: Floats, ground: Floats, on_lines: Floats) -> tuple[Pixels, bool]:
    """By pixel: its unlikeness to the usual cell, its steepness, its ridge, and its line's weight.

    And whether lines are brighter than cells. `on_lines` is (sides, along, across, 2): points that
    measure the board's ordinary line.
    """
    unlikeness = strongest_channel(as_pixels(cv2.absdiff(colour, np.append(ground, 0))))
    steepness = strongest_channel(
        as_pixels(cv2.morphologyEx(colour, cv2.MORPH_GRADIENT, square(2)))
    )
    away = 1 if ground.mean() < LIGHT_GREY else -1  # from the theme's background
    ridge = grey - cv2.medianBlur(grey, 5)

    def usual(heights: NDArray[Any]) -> float:
        points = on_lines.reshape(len(on_lines), -1, 2)
        taken = cv2.remap(heights, points, None, cv2.INTER_LINEAR).reshape(on_lines.shape[:3])
        return float(np.median(np.median(taken.sum(2), 1)))

    bright = usual(ridge) + away > 0  # where lines barely show, the theme settles it
    lines = cv2.morphologyEx(grey if bright else -grey, cv2.MORPH_TOPHAT, square(WIDEST_WALL))
    weight = np.arcsinh(lines / max(usual(lines) / 2, 1))
    layers = [
        cv2.LUT(unlikeness, _LOG_LEVELS),
        cv2.LUT(steepness, _LOG_LEVELS),
        as_pixels(np.arcsinh(ridge) * (20 * away) + 128),
        cv2.convertScaleAbs(weight, alpha=BYTE_SCALE),
    ]
    return as_pixels(cv2.merge(layers)), bright
