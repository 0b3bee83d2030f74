"""Round spots of one size, found without any grid: where a board is, when its lines do not say."""

from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.view import View, as_pixels, sample

PAINTED = 0.4  # of the brightest paint; the darkest dots have half, streaks under a third
SMALLEST_RADIUS = 3.5  # px; strokes of text are thinner
SAME_SIZE = 1.25  # factor between the radii of one board's dots, perspective included
RING = 1.3  # radii from the middle: outside a dot, short of the next
RING_SAMPLES = 16
MOST_ON_RING = 0.3  # share of that ring that may be painted, by a pipe
MOST_DISCS = 1000  # more is a texture


@dataclass(frozen=True, eq=False)
class Discs:
    centres: Floats  # (discs, 2), in view pixels
    radii: Floats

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
    red, green, blue = cv2.split(255 - view.colour if view.light else view.colour)
    value = cv2.max(cv2.max(red, green), blue)
    black, brightest = np.percentile(as_pixels(value)[::4, ::4], (10, 99.8))
    mask = as_pixels(value > black + PAINTED * (brightest - black))
    depth = np.asarray(cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_5))
    peaks = (depth >= cv2.dilate(depth, np.ones((7, 7), np.uint8))) & (depth > SMALLEST_RADIUS)
    centres = np.asarray(cv2.connectedComponentsWithStats(as_pixels(peaks))[3][1:], float)
    cols, rows = centres.round().astype(int).T
    radii = depth[rows, cols].astype(float)
    angles = np.linspace(0, 2 * np.pi, RING_SAMPLES, endpoint=False)
    rings = centres[:, None] + RING * radii[:, None, None] * np.c_[np.cos(angles), np.sin(angles)]
    round_ = (sample(mask, rings).sum(1) < MOST_ON_RING * RING_SAMPLES) & (radii > SMALLEST_RADIUS)
    return Discs(centres[round_][:MOST_DISCS], radii[round_][:MOST_DISCS])
