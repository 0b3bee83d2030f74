"""How strong a line is along a given course: for fitting lattices, and a guess at walls."""

from dataclasses import dataclass

import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.pixels.limits import SHORT_OF_A_DOT
from flowvision.reading.pixels.raster import sample

STRETCH_SAMPLES = 3  # points of a course that are averaged into one stretch, against noise
LONGEST_REACH = 16  # px; the view's size keeps walls narrower than this
SLACK = 0.5  # of the reach: how far off its course a line's middle may be


@dataclass(frozen=True, eq=False)
class Strokes:
    """By course and by stretch of it."""

    strength: Floats  # width times contrast, in pixels times grey levels
    contrast: Floats  # grey levels
    shift: Floats  # px from the course to the line's middle, along the normal


def measure_strokes(image: Pixels, courses: Floats, normals: Floats) -> Strokes:
    """`courses` and `normals` are (courses, stations, 2), as in a mesh."""
    widths = np.linalg.norm(normals, axis=-1, keepdims=True).clip(1)
    reach = int(np.clip(np.round(SHORT_OF_A_DOT * np.median(widths)), 2, LONGEST_REACH))
    across = np.arange(-reach, reach + 1, dtype=np.float32)
    # Profiles run along the first axis, which NumPy reduces far faster than a short last one.
    points = across[:, None, None, None] * (normals / widths).astype(np.float32)
    points += courses.astype(np.float32)
    greys = sample(image, points).astype(np.float32)
    parts = [greys[:, :, part::STRETCH_SAMPLES] for part in range(STRETCH_SAMPLES)]
    profiles = np.sum(parts, 0) / STRETCH_SAMPLES

    # A line is what stands above the lowest point on both sides. A step between two tints, or
    # the rim of a dot, has a low point on one side only.
    lowest_before = np.minimum.accumulate(profiles, 0)
    lowest_after = np.minimum.accumulate(profiles[::-1], 0)[::-1]
    grounds = np.maximum(lowest_before, lowest_after)
    rise = profiles - grounds
    slack = max(1, round(SLACK * reach))
    peak = rise[reach - slack : reach + slack + 1].argmax(0)[None] + reach - slack
    contrast = np.take_along_axis(rise, peak, 0)[0]
    strength = np.minimum(rise, contrast).sum(0)
    shift = np.tensordot(across, rise**2, 1) / np.maximum((rise**2).sum(0), 1)
    return Strokes(*(part.astype(float) for part in (strength, contrast, shift)))
