"""All that can be wrong with a board: what we say of it, and what the user can do."""

from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import ArrayLike

from flowvision.reading.pixels.raster import Flags

_RETAKE = "take the picture again with the whole board in view and nothing over it"
_CORRECT = "compare the draft with the game at the cells named, and correct it"
_OPTIONS = "correct --size or --type, or leave it out"


class Cause(Enum):
    CUT_OFF = "the board is cut off by the picture's edge", _RETAKE
    HIDDEN_EDGE = "something hides the board's edge, and may hide more of the board", _RETAKE
    UNCLEAR_EDGE = "it is unclear where the board ends", "crop to the board, or give its size"
    SEVERAL = "the same dots come again, as if these were several boards", "crop to one of them"
    UNEXPLAINED = (
        "the board is covered, or has marks that are no dot, pipe, wall or bridge",
        _RETAKE,
    )
    MERGED = "a line ends inside a cell, so that it may be two", "use a larger picture"
    STRAY = "not every dot has a partner", _CORRECT
    PARTNER = "the missing dot is likely here, as only this makes a real level", _CORRECT
    TOO_ALIKE = "some dots are too close in colour, or too alike, to pair", _CORRECT
    DOT = "a cell may or may not hold a dot", _CORRECT
    BRIDGE = "a cell may or may not hold a bridge", _CORRECT
    WALL = "a line may or may not be a wall", _CORRECT
    WARP = "a gap in the border may or may not be a warp", _CORRECT
    NO_LEVEL = "the board as read has no solution like a real level's", _CORRECT
    NOT_RINGS = "the cells do not form rings and sectors", _OPTIONS
    OTHER_SIZE = "the board is not the size given", _OPTIONS


@dataclass(frozen=True)
class CellDoubt:
    """A `Doubt`, before the cells have become nodes."""

    cause: Cause
    cells: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()

    @property
    def message(self) -> str:
        return self.cause.value[0]

    @property
    def remedy(self) -> str:
        return self.cause.value[1]


def doubts_where(cause: Cause, cells: Flags, sides: ArrayLike = ()) -> tuple[CellDoubt, ...]:
    """One doubt, or none if there are no such cells."""
    places = (tuple(np.flatnonzero(each).tolist()) for each in (cells, sides))
    return (CellDoubt(cause, *places),) if cells.any() else ()
