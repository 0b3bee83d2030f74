"""A level has two dots of each kind. Other counts mean several boards, or another game."""

import numpy as np

from flowvision.doubts import Cause
from flowvision.reading.decision.board import Board
from flowvision.reading.decision.doubts import CellDoubt
from flowvision.reading.decision.pairing import NOISE_GAP
from flowvision.reading.evidence.dots import DISTINCT, Dots
from flowvision.reading.evidence.text import CERTAIN
from flowvision.reading.pixels.limits import SMALLEST_LEVEL


def count_doubts(dots: Dots, board: Board) -> tuple[CellDoubt, ...]:
    """One doubt at most. Close colours are left to the pairing: only the very same count here."""
    chosen = board.dots[dots.cells]
    cells, gaps = dots.cells[chosen], dots.gaps[np.ix_(chosen, chosen)]
    legible = np.array([sign.chance > CERTAIN for sign in dots.signs])[chosen]
    # By dot: how many are of its kind, itself included.
    counts = np.where(np.outer(legible, legible), gaps <= DISTINCT, gaps < 2 * NOISE_GAP).sum(1)
    crowded = counts > 3
    if crowded.sum() > max(4, len(cells) / 2):
        in_pairs = np.mean(counts[crowded] % 2) < 1 / 2
        has_room = np.median(counts[crowded]) / 2 * SMALLEST_LEVEL**2 <= board.cells.sum()
        cause = Cause.SEVERAL if in_pairs and has_room else Cause.OTHER_GAME
        return (CellDoubt(cause, tuple(cells.tolist())),)
    texts = np.array([sign.text for sign in dots.signs])[chosen]
    alone = (texts[:, None] == texts).sum(1) == 1
    if (legible & (alone | (counts > 2))).sum() >= len(cells) / 2:
        return (CellDoubt(Cause.OTHER_GAME),)
    repeated = cells[legible & (counts > 2)].tolist()
    return (CellDoubt(Cause.TOO_ALIKE, tuple(repeated)),) if repeated else ()
