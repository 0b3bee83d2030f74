"""Closes the gaps that pipes, chains and blur leave in the lines between regions.

Two cells with a gap between them are two wide places joined by a neck. That holds at any scale and
slant, so the lines are mended with no knowledge of the dots or the pipes.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from flowvision.layout import Pixels
from flowvision.reading.pixels.raster import Labels, as_pixels, clearance, label_parts, square

NECK = 0.75  # of a cell's width: a pipe's gap has up to 0.6, a bent cell's waist over 0.85
CLEARANCE_STRIDE = 3  # px between the samples of clearance, which changes too slowly to need more

_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def mend(lines: Pixels) -> Pixels:
    """The (height, width) mask of lines, with a line drawn across each neck that they enclose."""
    grounds = label_parts(np.pad(as_pixels(cv2.dilate(lines, _CROSS)), 1) == 0)
    inside = as_pixels((grounds > 0) & (grounds != grounds[0, 0]))[1:-1, 1:-1]
    left, top, width, height = cv2.boundingRect(inside)
    if not width:
        return lines
    box = np.s_[top : top + height, left : left + width]
    enclosed = np.pad(inside[box], 1)
    basins = np.zeros(enclosed.shape, np.int32)
    samples = np.s_[::CLEARANCE_STRIDE, ::CLEARANCE_STRIDE]
    basins[samples] = _wide_places(clearance(enclosed)[samples])
    # Each spreads as far as the lines let it, and -1 is left where two meet.
    cv2.watershed(cv2.cvtColor(enclosed, cv2.COLOR_GRAY2RGB), basins)
    mended = lines.copy()
    mended[box] |= as_pixels(cv2.dilate(enclosed * (basins < 0), square(3)))[1:-1, 1:-1] * 255
    return mended


def _wide_places(depth: NDArray[np.float32]) -> Labels:
    """Numbers each from 1, by sample of clearance, over the ground up to its necks.

    Ground is let in from the clearest down. A patch that lasts from its peak to NECK of that
    without meeting a wider one is a place of its own.
    """
    places = np.zeros(depth.shape, np.float32)  # OpenCV dilates no wider integers than 16 bits
    level = NECK * float(depth.max())
    while level > CLEARANCE_STRIDE:
        free = as_pixels((depth > level) & (places == 0))
        while cv2.countNonZero(front := free & ((spread := cv2.dilate(places, _CROSS)) > 0)):
            cv2.copyTo(spread, front, places)
            free ^= front
        patches = label_parts(free, connectivity=4)
        owners = patches[loose := free > 0]
        lasting = np.bincount(owners, NECK * depth[loose] >= level) > 0
        places[loose] = ((places.max() + np.cumsum(lasting)) * lasting)[owners]
        level *= NECK ** (1 / 3)  # so a patch is seen three times on its way down
    return places.astype(np.int32)
