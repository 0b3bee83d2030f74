"""Flat patches of one size that lie together, as a board's cells do in any theme or style."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.pixels.limits import FEWEST_CELLS
from flowvision.reading.pixels.raster import (
    MOST_SHAPES,
    Flags,
    as_pixels,
    square,
    strongest_channel,
)
from flowvision.reading.pixels.ridges import FAINTEST_LINE, NOISE_FACTOR
from flowvision.reading.pixels.view import View

SHRINK = 2  # the edges of cells survive it, and it is four times as quick
SMALLEST_FLAT = 25  # px of that copy; less is a letter's loop
SAME_AREA = 1.8  # factor between two flats of one board
NEIGHBOURLY = 2.4  # flats' widths between two that lie together: past a dot's cell, or a wide gap


@dataclass(frozen=True, eq=False)
class Flats:
    """One group, in view pixels."""

    centres: Floats  # (flats, 2)
    width: float

    @property
    def corners(self) -> Floats:
        """(2, 2): the least and greatest (x, y) that they cover."""
        return np.array(
            [self.centres.min(0) - self.width / 2, self.centres.max(0) + self.width / 2]
        )

    @property
    def area(self) -> float:
        return float(np.ptp(self.corners, axis=0).prod())


def find_flats(view: View, outside: Sequence[Floats] = ()) -> list[Flats]:
    """The groups, the largest first. `outside` holds the corners of parts to leave out."""
    height, width = np.array(view.grey.shape) // SHRINK
    if min(height, width) ** 2 < SMALLEST_FLAT:
        return []
    whole = view.colour[: height * SHRINK, : width * SHRINK]
    small = cv2.resize(whole, (int(width), int(height)), interpolation=cv2.INTER_AREA)
    steep = strongest_channel(as_pixels(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, square(2))))
    flat = steep < max(FAINTEST_LINE, NOISE_FACTOR * float(np.median(steep[::4, ::4])))
    for (left, top), (right, bottom) in (
        np.clip(each // SHRINK, 0, None).astype(int) for each in outside
    ):
        flat[top : bottom + 1, left : right + 1] = False
    _, _, stats, middles = cv2.connectedComponentsWithStats(flat.view(np.uint8), connectivity=4)
    sides, areas = stats[1:, 2:4], stats[1:, 4]
    # Neither a strip, nor the ground that winds around other things.
    compact = (areas > SMALLEST_FLAT) & (sides.max(1) ** 2 < 3 * areas)
    if not FEWEST_CELLS <= compact.sum() <= MOST_SHAPES:
        return []
    centres = (np.asarray(middles[1:], float)[compact] + 0.5) * SHRINK - 0.5
    widths = np.sqrt(sides[compact].prod(1)) * SHRINK
    gaps = np.hypot(*(axis[:, None] - axis for axis in centres.T))
    together = (gaps < NEIGHBOURLY * widths) & ((widths[:, None] / widths) ** 2 < SAME_AREA)
    groups = [
        Flats(centres[own], float(np.median(widths[own]))) for own in _groups(together & together.T)
    ]
    return sorted(groups, key=lambda group: -group.area)


def _groups(together: Flags) -> list[Flags]:
    groups, left = [], together.sum(1) > 1
    while left.any():
        group = front = np.arange(len(left)) == left.argmax()
        while (front := together[front].any(0) & ~group).any():
            group = group | front
        if group.sum() >= FEWEST_CELLS:
            groups.append(group)
        left &= ~group
    return groups
