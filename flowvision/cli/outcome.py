"""What became of one input. Workers hand it over, and the main process writes and prints it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from flowvision.cli.inputs import Input
from solver.errors import FlowError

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


@dataclass(frozen=True)
class Task:
    source: Input
    base: Path  # its outputs' path, without their endings


@dataclass
class Outcome:
    ending: Ending = "done"
    text: str | bytes = ""  # for stdout
    record: dict[str, object] = field(default_factory=dict)  # for --json
    message: str | None = None  # why it failed
    warnings: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)  # what to do about the failure
    files: dict[Path, bytes] = field(default_factory=dict)  # still to be written
    written: list[Path] = field(default_factory=list)

    def fail(self, error: FlowError) -> "Outcome":
        self.ending = next(ending for ending in EXIT_CODES if ending == error.status)
        self.message = str(error)
        return self
