"""A worker's task, and what became of each board. The main process writes and prints that."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from flowvision.cli.inputs import Input
from flowvision.cli.naming import OutputName
from flowvision.inputs import Found
from flowvision.inputs.text import TextBoard
from flowvision.reading.options import ReadOptions
from solver.errors import FlowError
from solver.puzzle import Puzzle

Ending = Literal["done", "kept", "doubtful", "unsolvable", "invalid", "unreadable", "timeout"]

EXIT_CODES: dict[Ending, int] = {
    "done": 0,
    "kept": 0,
    "unsolvable": 1,
    "invalid": 2,
    "doubtful": 3,
    "unreadable": 3,
    "timeout": 4,
}


class Task(NamedTuple):
    source: Input
    outputs: OutputName
    options: ReadOptions
    board: TextBoard | None = None  # if the task is one board of a large text file


@dataclass
class Outcome:
    ending: Ending = "done"
    text: str | bytes = ""  # for stdout
    record: dict[str, object] = field(
        default_factory=dict
    )  # the board's columns of `convert --table`
    message: str | None = None  # why it failed
    warnings: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)  # what to do about the failure
    remark: str = ""  # for the player, on their pipes
    files: dict[Path, bytes] = field(default_factory=dict)  # still to be written
    written: list[Path] = field(default_factory=list)
    output: Path | None = None  # its board file or draft, new or kept
    puzzle: Puzzle | None = None  # what that holds; it stays in the worker
    # Which board of its input this is, as in `Found`.
    number: int = 1
    alone: bool = True
    where: str = ""

    def fail(self, error: FlowError) -> "Outcome":
        self.ending = next(ending for ending in EXIT_CODES if ending == error.status)
        self.message = str(error)
        return self

    def of(self, found: Found) -> "Outcome":
        self.number, self.alone, self.where = found.number, found.alone, found.where
        self.warnings[:0] = found.notes
        return self

    def after(self, task: Task, last: int) -> "Outcome":
        """For a failure that ended the task, once the board numbered `last` was dealt with."""
        self.number = task.board.number if task.board else last + 1
        self.alone = not (task.board or last)
        return self

    def name(self, task: Task) -> str:
        """As messages give it: `shot.png`, or `pack.mp4, board 3 (0:07)`."""
        board = "" if self.alone else f", board {self.number}"
        return task.source.name + board + (f" ({self.where})" if self.where else "")

    def place(self, task: Task) -> dict[str, object]:
        """The fields that open its line of JSON."""
        fields = {"input": task.source.name, "board": self.number}
        return fields | {"where": self.where} if self.where else fields
