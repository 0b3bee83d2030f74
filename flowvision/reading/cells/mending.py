"""Closes the gaps that pipes, chains and blur leave in the lines between regions.

Two cells with a gap between them are two wide places joined by a neck. That holds at any scale and
slant, so the lines are mended with no knowledge of the dots or the pipes.
"""

import cv2
import numpy as np

from flowvision.layout import Pixels
from flowvision.reading.pixels.raster import (
    Labels,
    as_pixels,
    clearance,
    parts,
    square,
)

NECK = 0.75  # of a cell's width: a pipe's gap has up to 0.6, a bent cell's waist over 0.85
LEVEL_STEP = 0.9  # from one clearance tried to the next
STRIDE = 3  # px between the samples of clearance, which changes too slowly to need more


def mend(lines: Pixels) -> Pixels:
    """The (height, width) mask of lines, with a line drawn across each neck that they enclose."""
    framed = np.pad(as_pixels(cv2.dilate(lines, square(3))), STRIDE)
    grounds, _ = parts(framed == 0)
    enclosed = (grounds > 0) & (grounds != grounds[0, 0])
    basins = np.zeros(framed.shape, np.int32)
    basins[::STRIDE, ::STRIDE] = _wide_places(clearance(enclosed)[::STRIDE, ::STRIDE])
    basins[~enclosed] = 0
    # Each spreads as far as the lines let it, and -1 is left where two meet.
    cv2.watershed(cv2.cvtColor(as_pixels(enclosed), cv2.COLOR_GRAY2RGB), basins)
    seams = cv2.dilate(as_pixels((basins < 0) & enclosed) * 255, square(3))
    return as_pixels(lines | as_pixels(seams)[STRIDE:-STRIDE, STRIDE:-STRIDE])


def _wide_places(depth: np.ndarray) -> Labels:
    """Numbers each from 1, over all the ground that it has to itself.

    Ground is let in from the clearest down. A patch that lasts from its peak to NECK of that
    without meeting a wider one is a place of its own.
    """
    places = np.zeros(depth.shape, np.int32)
    seeds = np.zeros(0, np.int64)  # a sample in each place
    level = NECK * float(depth.max())
    while level > STRIDE:
        count, found = cv2.connectedComponents(as_pixels(depth > level), connectivity=4)
        patches = np.asarray(found, np.int32).ravel()
        peaks = np.flatnonzero(NECK * depth >= level)
        peaks = peaks[np.bincount(patches[seeds], minlength=count)[patches[peaks]] == 0]
        seeds = np.r_[seeds, peaks[np.unique(patches[peaks], return_index=True)[1]]]
        owners = np.zeros(count, np.int32)
        owners[patches[seeds]] = np.arange(len(seeds)) + 1
        owners[np.bincount(patches[seeds], minlength=count) > 1] = 0
        places = np.where(places > 0, places, owners[patches].reshape(depth.shape))
        level *= LEVEL_STEP
    return places
