"""A file cut into its boards, each of which can then be parsed alone."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from solver.formats.problems import FormatError, Parsed, Report
from solver.puzzle import Meta, Puzzle

Reader = Callable[[str, Report], Puzzle | None]

PIECES_TRIED = 8  # from the top, to tell whether a way of cutting a file gives boards


class Piece(NamedTuple):
    """One board's text, not yet parsed."""

    read: Reader
    text: str
    line: int = 1  # of the file, where the text starts
    meta: Meta = ()  # what its place in the file says, such as a title. Its own keys win

    def parse(self) -> Parsed:
        """Never raises. The problems have the file's own line numbers."""
        report = Report()
        try:
            puzzle, problems = self.read(self.text, report), report.in_order()
        except FormatError as error:
            puzzle, problems = None, error.problems
        if puzzle and self.meta:
            added = tuple(item for item in self.meta if puzzle.metadata(item[0]) is None)
            puzzle = replace(puzzle, meta=added + puzzle.meta)
        moved = [replace(problem, line=problem.line + self.line - 1) for problem in problems]
        return Parsed(puzzle, tuple(moved), self.line)


@dataclass(frozen=True)
class ParsedBoards:
    """A text's boards. Each is parsed when it is reached, so counting and slicing are cheap."""

    _pieces: list[Piece]

    def __len__(self) -> int:
        return len(self._pieces)

    def __getitem__(self, part: slice) -> "ParsedBoards":
        return ParsedBoards(self._pieces[part])

    def __iter__(self) -> Iterator[Parsed]:
        return (piece.parse() for piece in self._pieces)


def cut_after(last_lines: list[int], text: str, read: Reader) -> list[Piece]:
    """Cuts the text after each of these lines, which count from 1."""
    lines = text.split("\n")
    bounds = pairwise([0, *last_lines, len(lines)])
    return [Piece(read, "\n".join(lines[start:end]), start + 1) for start, end in bounds]


def cut_before(first_line: str, text: str, read: Reader) -> list[Piece]:
    """Cuts the text before each line, but the first, that starts with this pattern."""
    starts = [at for at, line in enumerate(text.split("\n")) if re.match(first_line, line)]
    return cut_after(starts[1:], text, read)


def refused(message: str, line: int = 1) -> Piece:
    """Stands for text that cannot be read."""
    return Piece(_refuse, message, line)


def _refuse(message: str, report: Report) -> None:
    report.error(message)
