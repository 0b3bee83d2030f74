"""The threshold, from grey to line pixels: what is thin, and brighter than both sides of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Pixels
from flowvision.reading.pixels.limits import HAIRLINE
from flowvision.reading.pixels.raster import as_pixels, square
from flowvision.reading.pixels.view import View

WIDEST_LINE = 1 / 75  # of the view's span: wider than any wall, narrower than a dot or most pipes
FAINTEST_LINE = 8  # grey levels; JPEG's noise on a flat background stays under this
NOISE_FACTOR = 3  # times the median ridge, which on a camera photo is its grain


@dataclass(frozen=True, eq=False)
class Ridges:
    """Its pictures are (height, width), as the view's grey is."""

    height: Pixels  # grey levels over the local background
    mask: Pixels  # 255 where `height` passes `threshold`
    threshold: int  # grey levels
    widest: int  # px: anything wider is no line
    grain: int  # the height that noise alone reaches


def find_ridges(view: View) -> Ridges:
    """A top-hat filter, which drops streaks, tints, dots and most pipes, and then a threshold."""
    widest = round(max(view.span * WIDEST_LINE, HAIRLINE / min(view.scale, 1))) | 1
    smooth = cv2.GaussianBlur(view.grey, (3, 3), 0)
    # Black beyond the edge, so that a border which lies on it is still a line.
    height = cv2.morphologyEx(smooth, cv2.MORPH_TOPHAT, square(widest), borderValue=(0,))
    grain = round(NOISE_FACTOR * float(np.median(height[::8, ::8])))
    threshold = max(FAINTEST_LINE, grain)
    _, mask = cv2.threshold(height, threshold, 255, cv2.THRESH_BINARY)
    return Ridges(as_pixels(height), as_pixels(mask), threshold, widest, grain)


def crests(ridges: Ridges, upright: bool, stride: int = 1) -> Pixels:
    """The middle pixel of each line that runs roughly up and down, or roughly across.

    Upright ones are transposed to lie level. Only one column in `stride` is kept.
    """
    level = cv2.transpose(ridges.height[::stride]) if upright else ridges.height[:, ::stride]
    window = np.ones((ridges.widest, 1), np.uint8)
    narrow = cv2.morphologyEx(level, cv2.MORPH_TOPHAT, window)
    # Rounds off a wall's flat top, so that its middle is the highest.
    rounded = cv2.sepFilter2D(narrow, -1, np.ones(1), cv2.getGaussianKernel(ridges.widest, 0))
    highest = cv2.compare(rounded, cv2.dilate(rounded, window), cv2.CMP_GE)
    _, strong = cv2.threshold(narrow, ridges.threshold, 255, cv2.THRESH_BINARY)
    return as_pixels(cv2.bitwise_and(highest, strong))
