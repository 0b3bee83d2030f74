"""Where a finger has to go to draw a pipe."""

from collections.abc import Sequence

import numpy as np

from flowvision.drawing.routes import route
from flowvision.reading.result import Reading

Stroke = list[tuple[int, int]]  # (x, y) in the picture's pixels


def strokes_of(reading: Reading, path: Sequence[int]) -> list[Stroke]:
    """Through each cell's centre. A warp parts two strokes, half a cell beyond each border."""
    found = route(reading.puzzle, reading.layout, path, straighten=False)
    runs = [np.array(run)[:, :2] for run in found.runs]
    for run in runs[:-1]:
        run[-1] += run[-1] - run[-2]
    for run in runs[1:]:
        run[0] += run[0] - run[1]
    last_pixel = np.subtract(reading.picture.shape[1::-1], 1)
    pixels = (run.round().clip(0, last_pixel).astype(int).tolist() for run in runs)
    return [[(x, y) for x, y in stroke] for stroke in pixels]
