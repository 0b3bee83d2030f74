"""Whether a frame still shows a board's dots: far cheaper than reading it, and blind to pipes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from flowvision.board import Board, Failure
from flowvision.inputs.stills import Box, Look
from flowvision.layout import DOT_SPAN, Floats, Pixels
from flowvision.reading.places import DottedGrid, Hidden

REACH = 0.6  # of a dot's radius, across and down: the square that fits well inside it
SAMPLES = 7  # across and down; enough to tell a digit from another
ALIKE = 0.4  # a dot is there if it has changed by less than this share of its contrast
AT_REST = 0.04  # of its contrast: more than a codec alters a dot in a look, and less than a fade
STEADY = 0.7  # of a board's dots are in place and at rest; a finger's halo alters one or two
DARKEST = 0.15  # of their brightness: dots dimmed behind a dialog are still seen


@dataclass(frozen=True, eq=False)
class Landmarks:
    shape: tuple[int, ...]  # of the frame
    box: Box  # round the board
    rows: NDArray[np.intp]  # (dots, samples)
    columns: NDArray[np.intp]
    colours: Floats  # (dots, samples, 3)
    contrasts: Floats  # (dots,): how far each is from the board's background

    @classmethod
    def of(cls, board: Board | Failure, frame: Pixels) -> Self:
        height, width = frame.shape[:2]
        if (place := place_of(board)) is None:  # a failure of the whole frame: any spot will do
            corners = np.array([[0.0, 0.0], [width, height]])
            place = DottedGrid(corners, min(width, height), corners.mean(0, keepdims=True))
        steps = np.linspace(-REACH, REACH, SAMPLES) * DOT_SPAN / 2
        offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
        points = place.dots[:, None] + place.cell_width * offsets
        columns, rows = np.clip(points.round(), 0, (width - 1, height - 1)).astype(np.intp).T
        colours = frame[rows.T, columns.T].astype(np.float64)

        (left, top), (right, bottom) = place.corners.clip(0, (width, height)).astype(int)
        background = np.median(frame[top:bottom:SAMPLES, left:right:SAMPLES], axis=(0, 1))
        contrasts = np.abs(colours - background).mean(axis=(1, 2))
        box = left / width, top / height, right / width, bottom / height
        return cls(frame.shape, box, rows.T, columns.T, colours, contrasts)

    def __len__(self) -> int:
        return len(self.contrasts)

    def meets(self, other: "Landmarks") -> bool:
        """Whether the middle of either board lies on the other."""
        return any(
            left <= (box[0] + box[2]) / 2 <= right and top <= (box[1] + box[3]) / 2 <= bottom
            for (left, top, right, bottom), box in ((self.box, other.box), (other.box, self.box))
        )

    def are_at_rest(self, look: Look) -> bool:
        """Whether their places are as they were a look ago: no sliding, and no fading."""
        if not self.shape == look.before.shape == look.frame.pixels.shape:
            return True
        now, before = (frame[self.rows, self.columns] for frame in (look.frame.pixels, look.before))
        change = np.abs(now.mean(axis=1) - before.mean(axis=1)).mean(axis=1)
        return bool(np.mean(change <= AT_REST * self.contrasts) >= STEADY)

    def share_in(self, frame: Pixels, dimmed: bool = False) -> float:
        """How many of the dots are in their places, from 0 to 1.

        With `dimmed`, either they or the frame may be behind a dialog.
        """
        if frame.shape != self.shape:
            return 0.0
        now = frame[self.rows, self.columns].astype(np.float64)
        gains = [1.0]
        if dimmed:
            ratios = now.sum(axis=(1, 2)) / np.maximum(self.colours.sum(axis=(1, 2)), 1)
            likely = np.percentile(ratios, (50, 75))
            gains += [gain for gain in likely if DARKEST <= gain <= 1 / DARKEST]
        changes = (np.abs(now / gain - self.colours).mean(axis=(1, 2)) for gain in gains)
        # Pipes can make most of a board one colour, which leaves that pair no contrast.
        allowed = ALIKE * np.maximum(self.contrasts, np.median(self.contrasts) / 2)
        return max(float(np.mean(change <= allowed)) for change in changes)


def place_of(board: Board | Failure) -> DottedGrid | None:
    if isinstance(board, Failure) and isinstance(board.error, Hidden):
        return board.error.grid
    read = board.draft if isinstance(board, Failure) else board
    if read is None or read.reading is None or not read.puzzle.dots:
        return None
    layout, points = read.reading.layout, np.concatenate(read.reading.layout.outlines)
    dots = [node for nodes in read.puzzle.dots.values() for node in nodes]
    cell_width = 2 * float(np.median(layout.dot_radii[dots])) / DOT_SPAN
    return DottedGrid(np.array([points.min(0), points.max(0)]), cell_width, layout.centres[dots])
