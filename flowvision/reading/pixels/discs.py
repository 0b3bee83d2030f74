"""Round spots of one size, found without any grid: where a board is, when its lines do not say."""

from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.pixels.limits import HAIRLINE, SAME_SIZE
from flowvision.reading.pixels.raster import (
    CIRCLE,
    MOST_SHAPES,
    Flags,
    as_pixels,
    clearance,
    label_parts,
    sample,
    square,
    strongest_channel,
    weakest_channel,
)
from flowvision.reading.pixels.view import View

PAINTED = 0.4  # of the brightest paint; the darkest dots have half, streaks under a third
RING = 1.3  # radii from the middle: outside a dot, short of the next
MOST_ON_RING = 0.25  # share of that ring that may be painted, by a pipe


@dataclass(frozen=True, eq=False)
class Discs:
    centres: Floats  # (discs, 2), in view pixels
    radii: Floats  # (discs,), in view pixels

    def sized(self, radius: float) -> "Discs":
        alike = np.abs(np.log(self.radii / radius)) < np.log(SAME_SIZE)
        return Discs(self.centres[alike], self.radii[alike])

    def commonest(self) -> "Discs":
        """Those of the size that covers most ground."""
        groups = [self.sized(radius) for radius in np.unique(self.radii.round())]
        return max(
            groups, key=lambda group: (len(group.radii) - 1) * group.radii.sum(), default=self
        )


def find_discs(view: View) -> Discs:
    """Spots that stand out from the theme's background."""
    return _discs_in(
        ~weakest_channel(view.colour) if view.light else strongest_channel(view.colour)
    )


def find_coloured_discs(view: View) -> Discs:
    """Spots of strong colour, on any background. White and grey dots are missed."""
    return _discs_in(strongest_channel(view.colour) - weakest_channel(view.colour))


def _discs_in(value: Pixels) -> Discs:
    black, brightest = np.percentile(value[::4, ::4], (10, 99.99))
    mask = as_pixels(value > black + PAINTED * (brightest - black))
    depth = clearance(mask)
    peaks = (depth >= cv2.dilate(depth, square(2 * HAIRLINE + 1))) & (depth > HAIRLINE)
    centres = _middles(peaks)
    cols, rows = centres.round().astype(int).T
    radii = depth[rows, cols].astype(float)
    rings = centres[:, None] + RING * np.multiply.outer(radii, CIRCLE)
    round_ = (sample(mask, rings).mean(1) <= MOST_ON_RING) & (radii > HAIRLINE)
    return Discs(centres[round_][:MOST_SHAPES], radii[round_][:MOST_SHAPES])


def _middles(peaks: Flags) -> Floats:
    """(peaks, 2): the mean (x, y) of each."""
    pixels = np.flatnonzero(peaks)
    owners = label_parts(peaks).ravel()[pixels] - 1
    sums = [np.bincount(owners, axis) for axis in np.divmod(pixels, peaks.shape[1])[::-1]]
    return np.transpose(sums / np.bincount(owners))
