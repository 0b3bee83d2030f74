"""A file cut into its boards, each of which can then be read alone, in any process."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from solver.formats.problems import FormatError, Loaded, Report
from solver.puzzle import Puzzle

Reader = Callable[[str, Report], Puzzle | None]


class Piece(NamedTuple):
    """One board's text, not yet read. It pickles."""

    read: Reader
    text: str
    line: int = 1  # of the file, where the text starts

    def load(self) -> Loaded:
        """Never raises. The problems have the file's own line numbers."""
        report = Report()
        try:
            puzzle, problems = self.read(self.text, report), report.in_order()
        except FormatError as error:
            puzzle, problems = None, error.problems
        moved = (replace(problem, line=problem.line + self.line - 1) for problem in problems)
        return Loaded(puzzle, tuple(moved))


def refused(message: str, line: int = 1) -> Piece:
    """Stands for a whole file that cannot be read."""
    return Piece(_refuse, message, line)


def _refuse(message: str, report: Report) -> None:
    report.error(message)
