"""Whether a frame still shows a board's dots: far cheaper than reading it, and blind to pipes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from flowvision.inputs.stills import Box, Look
from flowvision.layout import Floats, Pixels
from flowvision.reading.result import Reading

REACH = 0.6  # of a dot's radius, across and down: the square that fits well inside it
SAMPLES = 7  # across and down; enough to tell a digit from another
ALIKE = 0.4  # a dot is there if it has changed by less than this share of its contrast
AT_REST = 0.04  # of its contrast: more than a codec alters a dot in a look, and less than a fade
STEADY = 0.7  # of a board's dots are in place and at rest; a finger's halo alters one or two
DARKEST = 0.15  # of their brightness: dots dimmed behind a dialog are still seen


@dataclass(frozen=True, eq=False)
class Landmarks:
    shape: tuple[int, ...]  # of the frame
    box: Box  # round the boards
    rows: NDArray[np.intp]  # (dots, samples)
    columns: NDArray[np.intp]
    colours: Floats  # (dots, samples, 3)
    contrasts: Floats  # (dots,): how far each is from the board's background

    @classmethod
    def of(cls, readings: Sequence[Reading], frame: Pixels) -> Self:
        height, width = frame.shape[:2]
        steps = np.linspace(-REACH, REACH, SAMPLES)
        offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        cells = np.concatenate(
            [
                reading.layout.centres[:, None] + reading.layout.dot_radii[:, None, None] * offsets
                for reading in readings
            ]
        )
        columns, rows = np.clip(cells.round(), 0, (width - 1, height - 1)).astype(np.intp).T
        is_dot = np.concatenate([_dots_of(reading) for reading in readings])
        colours = frame[rows.T, columns.T].astype(np.float64)
        background = np.median(colours.reshape(-1, 3), axis=0)
        contrasts = np.abs(colours[is_dot] - background).mean(axis=(1, 2))
        box = columns.min() / width, rows.min() / height, columns.max() / width, rows.max() / height
        return cls(frame.shape, box, rows.T[is_dot], columns.T[is_dot], colours[is_dot], contrasts)

    def __len__(self) -> int:
        return len(self.contrasts)

    def are_at_rest(self, look: Look) -> bool:
        """Whether their places are as they were a look ago: no sliding, and no fading."""
        if not self.shape == look.before.shape == look.frame.pixels.shape or not len(self):
            return True
        now, before = (frame[self.rows, self.columns] for frame in (look.frame.pixels, look.before))
        change = np.abs(now.mean(axis=1) - before.mean(axis=1)).mean(axis=1)
        return bool(np.mean(change <= AT_REST * self.contrasts) >= STEADY)

    def share_in(self, frame: Pixels, dimmed: bool = False) -> float:
        """How many of the dots are in their places, from 0 to 1."""
        if frame.shape != self.shape or not len(self):
            return 0.0
        now = frame[self.rows, self.columns].astype(np.float64)
        gains = [1.0]
        if dimmed:
            ratios = now.sum(axis=(1, 2)) / np.maximum(self.colours.sum(axis=(1, 2)), 1)
            gains += [gain for gain in np.percentile(ratios, (50, 75)) if DARKEST <= gain < 1]
        changes = (np.abs(now / gain - self.colours).mean(axis=(1, 2)) for gain in gains)
        # Pipes can make most of a board one colour, which leaves that pair no contrast.
        allowed = ALIKE * np.maximum(self.contrasts, np.median(self.contrasts) / 2)
        return max(float(np.mean(change <= allowed)) for change in changes)


def _dots_of(reading: Reading) -> NDArray[np.bool_]:
    is_dot = np.zeros(len(reading.layout.centres), bool)
    is_dot[[node for nodes in reading.puzzle.dots.values() for node in nodes]] = True
    return is_dot
