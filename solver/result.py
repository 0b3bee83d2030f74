"""What solving gives back."""

from dataclasses import dataclass
from typing import Literal

from solver.puzzle import Paths

Status = Literal["solved", "unsolvable", "timeout"]


@dataclass(frozen=True)
class Result:
    """Paths hold node numbers; `Puzzle.place` turns one into a cell or an id."""

    status: Status
    paths: Paths  # empty unless solved
    seconds: float
    reason: str | None = None  # why it is unsolvable, where that is known
    unique: bool | None = None  # None if not asked, or out of time
    second: Paths | None = None  # another solution, when `unique` is False
    note: str | None = None  # a sentence, if a board to fill where possible has cells left empty
