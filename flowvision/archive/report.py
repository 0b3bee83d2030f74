"""What became of one board. Workers send these back, so they hold no pictures."""

from dataclasses import dataclass, field
from pathlib import Path

from flowvision.board import Origin
from solver.puzzle import Puzzle

EXIT_CODES = {
    "done": 0,
    "kept": 0,
    "passed over": 0,
    "unsolvable": 1,
    "invalid": 2,
    "doubtful": 3,
    "unreadable": 3,
    "timeout": 4,
}


@dataclass
class Report:
    input_name: str
    origin: Origin
    status: str = "done"  # one of EXIT_CODES
    message: str | None = None  # why it failed, or was kept
    warnings: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    advice: str = ""  # for the player, on their pipes
    printed: str | bytes = ""  # its result on stdout
    fields: dict[str, object] = field(default_factory=dict)  # for its line of JSON
    board_file: Path | None = None  # or its draft; new or kept
    written: list[Path] = field(default_factory=list)
    puzzle: Puzzle | None = None  # it stays in the worker

    @property
    def name(self) -> str:
        return self.origin.within(self.input_name)

    def place(self) -> dict[str, object]:
        """The fields that open its line of JSON."""
        fields = {"input": self.input_name, "board": self.origin.number}
        return fields | {"where": self.origin.where} if self.origin.where else fields
