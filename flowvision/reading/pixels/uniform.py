"""Uniform regions: areas of one colour and size that lie together, as cells do in any theme."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.pixels.limits import FEWEST_CELLS, SAME_SIZE, SMALLEST_PITCH
from flowvision.reading.pixels.raster import (
    MOST_SHAPES,
    Flags,
    as_pixels,
    connected_groups,
    square,
    strongest_channel,
)
from flowvision.reading.pixels.ridges import FAINTEST_LINE, NOISE_FACTOR
from flowvision.reading.pixels.view import View

SHRINK = 2  # the edges of cells survive it, and it is four times as quick
NEIGHBOURLY = 2.4  # widths between two regions that lie together: past a dot's cell, or a wide gap


@dataclass(frozen=True, eq=False)
class UniformRegions:
    """In view pixels."""

    centres: Floats  # (regions, 2)
    widths: Floats

    @property
    def width(self) -> float:
        return float(np.median(self.widths))

    @property
    def corners(self) -> Floats:
        """(2, 2): the least and greatest (x, y) that they cover."""
        return np.array(
            [self.centres.min(0) - self.width / 2, self.centres.max(0) + self.width / 2]
        )

    @property
    def area(self) -> float:
        return float(np.ptp(self.corners, axis=0).prod())

    def outside(self, boxes: Sequence[Floats]) -> "UniformRegions":
        """Without those that lie between any of these (2, 2) corners."""
        within = [((least < self.centres) & (self.centres < most)).all(1) for least, most in boxes]
        return self._only(~np.any(within, 0))

    def groups(self) -> list["UniformRegions"]:
        """Those of one size that lie together, the largest group first."""
        if not FEWEST_CELLS <= len(widths := self.widths) <= MOST_SHAPES:
            return []
        gaps = np.hypot(*(axis[:, None] - axis for axis in self.centres.T))
        together = (gaps < NEIGHBOURLY * widths) & (widths[:, None] < SAME_SIZE * widths)
        found = connected_groups(together & together.T)
        groups = (self._only(group) for group in found if group.sum() >= FEWEST_CELLS)
        return sorted(groups, key=lambda group: -group.area)

    def _only(self, chosen: Flags) -> "UniformRegions":
        return UniformRegions(self.centres[chosen], self.widths[chosen])


def find_uniform_regions(view: View) -> UniformRegions:
    height, width = np.array(view.grey.shape) // SHRINK
    smallest = SMALLEST_PITCH // SHRINK - 1  # a cell, less its line
    if min(height, width) < smallest:
        return UniformRegions(np.zeros((0, 2)), np.zeros(0))
    whole = view.colour[: height * SHRINK, : width * SHRINK]
    small = cv2.resize(whole, (int(width), int(height)), interpolation=cv2.INTER_AREA)
    steep = strongest_channel(as_pixels(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, square(2))))
    even = steep < max(FAINTEST_LINE, NOISE_FACTOR * float(np.median(steep[::4, ::4])))
    _, _, stats, middles = cv2.connectedComponentsWithStats(even.view(np.uint8), connectivity=4)
    sides, areas = stats[1:, 2:4], stats[1:, 4]
    # Neither a strip, nor the ground that winds around other things.
    compact = (areas > smallest**2) & (sides.max(1) ** 2 < 3 * areas)
    centres = (np.asarray(middles[1:], float)[compact] + 0.5) * SHRINK - 0.5
    return UniformRegions(centres, np.sqrt(sides[compact].prod(1)) * SHRINK)
