"""A ruler along two edges of a stage picture, in the pixels that `--crop` counts."""

import math

import cv2
import numpy as np

from flowvision.debug.pen import FONT
from flowvision.layout import Pixels
from flowvision.reading.pixels.view import View

PAPER, INK = (32, 36, 44), (230, 232, 238)
LABELS = 10  # along the width, at most
TICKS = 5  # to a label


def with_ruler(pixels: Pixels, view: View) -> Pixels:
    """A picture of the view's size, with a margin added above it and to its left."""
    text = max(10, pixels.shape[1] // 45)  # px high: legible when the page shows it small
    scale, weight = cv2.getFontScaleFromHeight(FONT, text), max(1, text // 10)
    top, left = 3 * text, 5 * text
    ruled = np.full((pixels.shape[0] + top, pixels.shape[1] + left, 3), PAPER, np.uint8)
    ruled[top:, left:] = pixels
    step = _round_step(pixels.shape[1] * view.scale / LABELS)
    for upright in False, True:
        start, length = view.box[upright], view.box[2 + upright]
        first = math.ceil(start * TICKS / step) * step // TICKS
        for value in range(first, start + length, step // TICKS):
            at = round((value - start) / view.scale) + (top if upright else left)
            tick = text // 3 if value % step else text * 3 // 4
            if upright:
                cv2.line(ruled, (left - tick, at), (left - 1, at), INK, weight)
            else:
                cv2.line(ruled, (at, top - tick), (at, top - 1), INK, weight)
            if value % step == 0:
                (width, _), _ = cv2.getTextSize(str(value), FONT, scale, weight)
                beside = left - text - width, at + text // 2
                above = min(at - width // 2, ruled.shape[1] - width), top - text * 5 // 4
                corner = beside if upright else above
                cv2.putText(ruled, str(value), corner, FONT, scale, INK, weight, cv2.LINE_AA)
    return ruled


def _round_step(least: float) -> int:
    """1, 2 or 5 times a power of ten, and wide enough to hold whole ticks."""
    power = int(10 ** math.floor(math.log10(max(least, 10))))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
