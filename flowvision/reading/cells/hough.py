"""Line pixels to two families of straight lines, each parallel or meeting in a vanishing point."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.pixels.limits import SHORTEST_LINE
from flowvision.reading.pixels.raster import Flags
from flowvision.reading.pixels.ridges import Ridges, crests

LARGEST_TILT = math.radians(25)  # of a photo; hexagons' slanted sides, at 30 degrees, stay out
ANGLE_STEP = math.radians(0.25)  # a line 500 px long strays by half a pixel at its ends
STRAIGHT_STRIDE = 3  # px between looks at a line with no tilt, which is the same all along
MOST_LINES = 64  # a family; over 40 x 40 cells no screen shows
SLOPE_TOLERANCE = 2 * ANGLE_STEP  # between a line and its family: each may be a step off


@dataclass(frozen=True, eq=False)
class Family:
    """Lines `across = offset + slope * along`, measured from the view's middle.

    `across` is x and `along` is y for upright lines, and the other way for level ones.
    """

    upright: bool
    offsets: Floats  # (lines,), ascending, in view pixels
    slopes: Floats
    votes: Floats  # about each line's length in pixels
    kept: Flags  # it runs with the others
    tilt: float  # the family's slope at offset 0
    fan: float  # and its change per pixel of offset

    @property
    def leans(self) -> bool:
        """By more than a search for straight lines allows."""
        return bool((np.abs(self.tilt + self.fan * self.offsets[self.kept]) > ANGLE_STEP).any())


def find_family(ridges: Ridges, upright: bool, tilted: bool) -> Family:
    """Without `tilted`, only the one angle of a screenshot is tried, which is far quicker."""
    offsets, slopes, votes = _vote(ridges, upright, tilted)
    tilt, fan = _fit_fan(offsets, slopes, votes) if tilted and len(votes) > 1 else (0.0, 0.0)
    kept = np.abs(slopes - tilt - fan * offsets) < SLOPE_TOLERANCE
    return Family(upright, offsets, slopes, votes, kept, tilt, fan)


def _vote(ridges: Ridges, upright: bool, tilted: bool) -> tuple[Floats, Floats, Floats]:
    # All lie level, since OpenCV's angles break off at the upright.
    stride = 1 if tilted else STRAIGHT_STRIDE
    level, step = crests(ridges, upright, stride), ANGLE_STEP * stride
    reach = LARGEST_TILT if tilted else step
    found = cv2.HoughLinesWithAccumulator(
        level,
        rho=1,
        theta=step,
        threshold=max(2, round(SHORTEST_LINE * math.sqrt(ridges.height.size) / stride)),
        min_theta=math.pi / 2 - reach,
        max_theta=math.pi / 2 + reach + step / 2,
    )
    peaks = np.asarray([] if found is None else found, np.float64).reshape(-1, 3)
    distances, angles, votes = peaks.T
    middle_across, middle_along = (np.array(ridges.height.shape[:: -1 if upright else 1]) - 1) / 2
    slopes = -np.cos(angles) / np.sin(angles) / stride
    offsets = distances / np.sin(angles) + slopes * middle_along - middle_across
    chosen = _strongest(offsets, slopes, votes, ridges.widest, middle_along)
    return offsets[chosen], slopes[chosen], votes[chosen] * stride


def _strongest(
    offsets: Floats, slopes: Floats, votes: Floats, apart: int, half_length: float
) -> list[int]:
    """One peak a line: a weaker peak that crosses it at a shallow angle is its echo."""
    left = np.argsort(-votes, kind="stable")
    chosen: list[int] = []
    while len(left) and len(chosen) < MOST_LINES:
        best = int(left[0])
        chosen.append(best)
        swing = np.minimum(np.abs(slopes[left] - slopes[best]), 4 * SLOPE_TOLERANCE) * half_length
        left = left[np.abs(offsets[left] - offsets[best]) > apart / 2 + swing]
    return sorted(chosen, key=lambda peak: offsets[peak])


def _fit_fan(offsets: Floats, slopes: Floats, votes: Floats) -> tuple[float, float]:
    """Lines through one point have slopes linear in their offsets. Try every two for the rest."""
    first, second = np.triu_indices(len(offsets), 1)
    fans = (slopes[second] - slopes[first]) / (offsets[second] - offsets[first])
    tilts = slopes[first] - fans * offsets[first]
    misses = np.abs(slopes - tilts[:, None] - fans[:, None] * offsets) / SLOPE_TOLERANCE
    agree = misses[np.argmax(np.clip(1 - misses**2, 0, None) @ votes**2)] < 1
    fan, tilt = np.polyfit(offsets[agree], slopes[agree], 1, w=votes[agree])
    return float(tilt), float(fan)
