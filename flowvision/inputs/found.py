"""One board of an input, and how far the opening of a long input has come."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from flowvision.errors import Unreadable
from solver.errors import FlowError
from solver.puzzle import Puzzle

if TYPE_CHECKING:
    from flowvision.reading.result import Reading


@dataclass(frozen=True, eq=False)
class Opened:
    """A board, with its picture if it has one."""

    puzzle: Puzzle
    reading: Reading | None = None  # None if it came as text
    warnings: tuple[str, ...] = ()  # the reader's repairs and doubts, or the format's warnings
    profile: bytes | None = None  # the picture's ICC profile, which its overlay keeps

    def canvas(self) -> Reading:
        """What pipes are drawn over: its picture, or else a drawn board."""
        if self.reading:
            return self.reading
        from flowvision.drawing.board import draw_board

        return draw_board(self.puzzle)


@dataclass(frozen=True, eq=False)
class Found:
    board: Opened | FlowError  # an `Unreadable` may have a draft
    where: str = ""  # "page 2", "0:13" or "line 40"; empty if the input is one picture or board
    number: int = 1  # among the input's boards, from 1
    alone: bool = True  # it is the input's only board
    notes: tuple[str, ...] = ()  # on the input around it, such as a page with no board
    profile: bytes | None = None  # its picture's ICC profile, which a draft does not carry

    @property
    def is_blank(self) -> bool:
        """Nothing like a board was seen there."""
        return isinstance(self.board, Unreadable) and self.board.draft is None

    def opened(self) -> Opened:
        if isinstance(self.board, FlowError):
            raise self.board
        return self.board


class Progress(NamedTuple):
    done: int
    total: int  # 0 if a recording does not give its length
    unit: str


Sheet = list[Found]
OnProgress = Callable[[Progress], object]
