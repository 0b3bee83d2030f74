"""What an input gives: a `Board` for each puzzle in it, or a `Failure` that says why not."""

from dataclasses import dataclass
from typing import Self

from flowvision.doubts import Doubt, doubts_of, with_doubts
from flowvision.errors import Unreadable
from flowvision.pipes import DrawnPipe, pipes_of, with_pipes
from flowvision.reading.result import Reading
from solver.errors import FlowError
from solver.puzzle import Puzzle


@dataclass(frozen=True)
class Origin:
    """Which of an input's boards this is."""

    number: int = 1
    alone: bool = True  # it is the only one
    where: str = ""  # "page 2", "0:13" or "line 40"; empty if the input is one picture or board
    first_in_picture: int = 1  # the number of the first board of the same picture, page or frame

    def within(self, name: str) -> str:
        """As messages give it: `shot.png`, or `pack.mp4, board 3 (0:07)`."""
        board = "" if self.alone else f", board {self.number}"
        return name + board + (f" ({self.where})" if self.where else "")


@dataclass(frozen=True, eq=False)
class Board:
    puzzle: Puzzle  # its metadata holds its look: colours, printed signs, which way it stood
    reading: Reading | None = None  # its picture and where it lies there, if it has one
    doubts: tuple[Doubt, ...] = ()
    pipes: tuple[DrawnPipe, ...] = ()  # the player's
    origin: Origin = Origin()
    warnings: tuple[str, ...] = ()  # about the input, such as a page that was left out

    @classmethod
    def from_reading(cls, reading: Reading) -> Self:
        repairs = tuple(f"repaired: {repair}" for repair in reading.repairs)
        return cls(reading.puzzle, reading, reading.doubts, reading.pipes, warnings=repairs)

    @classmethod
    def from_puzzle(cls, puzzle: Puzzle) -> Self:
        """With the doubts and pipes that its metadata holds."""
        return cls(puzzle, None, doubts_of(puzzle), pipes_of(puzzle))

    def to_puzzle(self) -> Puzzle:
        """With the doubts and pipes in its metadata, so that its text holds the whole board."""
        return with_pipes(with_doubts(self.puzzle, self.doubts), self.pipes)

    @property
    def doubt_sentences(self) -> list[str]:
        return [doubt.sentence(self.puzzle) for doubt in self.doubts]


@dataclass(frozen=True, eq=False)
class Failure:
    """Something that looks like a board, and that we cannot accept as one."""

    error: FlowError
    origin: Origin = Origin()
    warnings: tuple[str, ...] = ()

    @property
    def draft(self) -> Board | None:
        """The best reading of a picture, with its doubts."""
        reading = self.error.draft if isinstance(self.error, Unreadable) else None
        if reading is None:
            return None
        return Board(
            reading.puzzle, reading, reading.doubts, reading.pipes, self.origin, self.warnings
        )


def accepted(board: Board | Failure) -> Board:
    """Raises a failure's error."""
    if isinstance(board, Failure):
        raise board.error
    return board
