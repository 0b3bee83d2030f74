"""Smooth strokes and fills at fractions of a pixel."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from flowvision.layout import Colour, Floats, Pixels
from solver.puzzle import Point

Bead = tuple[float, float, float]  # x, y and half the stroke's width there
Box = tuple[slice, slice]  # rows, columns

SHIFT = 4  # bits of a coordinate that OpenCV takes as a fraction
ONE = 1 << SHIFT
FONT = cv2.FONT_HERSHEY_DUPLEX
SPILL = 0.6  # pixels by which OpenCV's smoothing grows a shape


def fixed(points: Floats | Sequence[Point]) -> NDArray[np.int32]:
    return np.asarray(np.rint(np.asarray(points) * ONE), np.int32)


def fill(canvas: Pixels, outline: Floats, colour: Colour, smooth: bool = False) -> None:
    cv2.fillPoly(canvas, [fixed(outline)], colour, cv2.LINE_AA if smooth else cv2.LINE_8, SHIFT)


def disc(canvas: Pixels, centre: Point | Floats, radius: float, colour: Colour) -> None:
    middle = round(centre[0] * ONE), round(centre[1] * ONE)
    cv2.circle(canvas, middle, round(_inner(radius) * ONE), colour, cv2.FILLED, cv2.LINE_AA, SHIFT)


def stroke(canvas: Pixels, beads: Sequence[Bead], colour: Colour, round_ends: bool = True) -> None:
    """A line with round joins. Its width may change along it, as perspective needs."""
    for x, y, half in beads if round_ends else beads[1:-1]:
        disc(canvas, (x, y), half, colour)
    for (x, y, half), (to_x, to_y, to_half) in pairwise(beads):
        length = math.hypot(to_x - x, to_y - y)
        if not length:
            continue
        side_x, side_y = (y - to_y) / length, (to_x - x) / length
        near, far = _inner(half), _inner(to_half)
        corners = (
            (x + side_x * near, y + side_y * near),
            (to_x + side_x * far, to_y + side_y * far),
            (to_x - side_x * far, to_y - side_y * far),
            (x - side_x * near, y - side_y * near),
        )
        cv2.fillConvexPoly(canvas, fixed(corners), colour, cv2.LINE_AA, SHIFT)


def line(canvas: Pixels, points: Floats, width: float, colour: Colour) -> None:
    stroke(canvas, [(x, y, width / 2) for x, y in points.tolist()], colour)


def lines(canvas: Pixels, segments: Floats, width: float, colour: Colour) -> None:
    """Many (segments, 2, 2) at once. OpenCV gives widths only in steps of two pixels."""
    if len(segments):
        thickness = max(1, 2 * round(width / 2 - SPILL))
        cv2.polylines(canvas, list(fixed(segments)), False, colour, thickness, cv2.LINE_AA, SHIFT)


@lru_cache(maxsize=256)
def lettering(text: str, width: float, height: float) -> Pixels:
    """The text's ink, from 0 to 255, as large as fits a box of this size."""
    (across, down), _ = cv2.getTextSize(text, FONT, 1.0, 2)
    scale, weight = min(height / down, width / across), max(1, round(height / 11.4))
    # Cut to its ink: OpenCV 4 and 5 have different fonts, with different margins.
    sheet = np.zeros((math.ceil(3 * height), math.ceil(2 * width) + 4), np.uint8)
    cv2.putText(sheet, text, (2, round(2 * height)), FONT, scale, (255,), weight, cv2.LINE_AA)
    left, top, across, down = cv2.boundingRect(sheet)
    return sheet[top : top + down, left : left + across]


def stamp(canvas: Pixels, centre: Floats, ink: Pixels, colour: Colour) -> None:
    """Prints `ink` about `centre`, as far as it lies on the canvas."""
    height, width = ink.shape
    x, y = round(centre[0] - (width - 1) / 2), round(centre[1] - (height - 1) / 2)
    face = canvas[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]
    shown = ink[max(-y, 0) :, max(-x, 0) :][: face.shape[0], : face.shape[1]]
    blend(face, np.full_like(face, colour), shown / 255)


def box_around(canvas: Pixels, points: Floats, reach: float) -> tuple[Box, Floats]:
    """The part of the canvas within `reach` of the points' bounds, and its top left corner."""
    size = canvas.shape[1], canvas.shape[0]
    left, top = np.clip(np.floor(points.min(axis=0) - reach), 0, size).astype(int)
    right, bottom = np.clip(np.ceil(points.max(axis=0) + reach) + 1, 0, size).astype(int)
    return (slice(top, bottom), slice(left, right)), np.array([left, top], dtype=float)


def blend(canvas: Pixels, layer: Pixels, opacity: NDArray[np.floating]) -> None:
    """Lays `layer` over `canvas` in place, with an opacity from 0 to 1 for each pixel."""
    if canvas.size:
        weights = opacity.astype(np.float32, copy=False)
        canvas[:] = cv2.blendLinear(layer, canvas, weights, 1 - weights)


def coordinates(box: Box) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """x as a row and y as a column, which broadcast over the box."""
    rows, cols = (np.arange(span.start, span.stop, dtype=np.float32) for span in box)
    return cols[None, :], rows[:, None]


def _inner(half: float) -> float:
    return max(half - SPILL, 0.0)
