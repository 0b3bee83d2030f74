"""Cuts the rows of a grid into cells, at whichever separator they use."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from solver.formats.rows import ELLIPSIS, trim
from solver.formats.text import Line
from solver.puzzle import Cell

SEPARATORS = ";,|\t"
SPACES, PACKED = " ", ""
# Padded with zeros, or saved from an array of floats. Anything longer is no label.
NUMBER = re.compile(r"[+-]?\d{1,9}(?:\.\d{1,20})?(?:[eE][+-]0\d)?")


@dataclass(frozen=True)
class Table:
    lines: list[Line]
    rows: list[Sequence[str]]  # each line's cells; a packed row is the string itself
    separator: str
    skipped: int = 0  # fields at the start of each line that are no cells

    @property
    def cols(self) -> int:
        return len(self.rows[0])

    @cached_property
    def cells(self) -> list[str]:
        return list(chain.from_iterable(self.rows))

    def cropped(self, rows: Sequence[int], left: int, right: int) -> "Table":
        lines, cells = [self.lines[at] for at in rows], [self.rows[at][left:right] for at in rows]
        return Table(lines, cells, self.separator, self.skipped + left)

    def place(self, cell: Cell) -> tuple[int, int]:
        """The line and column at which a cell starts, or the line's end if there is none."""
        (number, line), mark = self.lines[cell[0]], re.escape(self.separator)
        start = {PACKED: r"\S", SPACES: r"\S+"}.get(self.separator, rf"(?:^|(?<={mark}))")
        starts = [found.start() for found in re.finditer(start, line)][self.skipped + cell[1] :]
        return number, 1 + (starts[0] if starts else len(line))

    def place_of(self, mark: str) -> tuple[int, int]:
        """Where a mark first stands."""
        return self.place(divmod(self.cells.index(mark), self.cols))


def table_of(lines: list[Line]) -> Table:
    texts = [line for _, line in lines]
    separator = separator_of(texts)
    return Table(lines, [cells_of(text, separator) for text in texts], separator)


def separator_of(texts: list[str]) -> str:
    whole = "".join(texts)
    for mark in SEPARATORS:
        # Standing only twice, it may be a packed row's label.
        parts = mark in whole and (whole.count(mark) > 2 or all(mark in text for text in texts))
        if parts and (mark != "\t" or _has_tab_fields(texts)):
            return mark
    is_spaced = len(whole.split()) > 1 and any(len(text.split()) > 1 for text in texts)
    return SPACES if is_spaced else PACKED


def _has_tab_fields(texts: list[str]) -> bool:
    """Tabs part fields if each row has as many. Otherwise they only indent and align."""
    if len({text.count("\t") for text in texts if text.strip()}) > 1:
        return False
    if all(len(text.split()) <= 1 for text in texts) and max(map(len, map(trim, texts))) > 2:
        return False  # packed rows, indented
    return all(len(field.split()) <= 1 for text in texts for field in text.split("\t"))


def cells_of(text: str, separator: str) -> Sequence[str]:
    if separator == PACKED:
        return trim(text).replace(ELLIPSIS, "...")
    fields = trim(text).split() if separator == SPACES else text.split(separator)
    return [_plain(trim(field)) for field in fields]


def _plain(field: str) -> str:
    if len(field) < 2:
        return field
    if field[0] == field[-1] and field[0] in "\"'":
        field = field[1:-1].strip()
    is_whole = NUMBER.fullmatch(field) and float(field).is_integer()
    return str(int(float(field))) if is_whole else field


def without_frame(table: Table) -> Table:
    """Bars at both ends of every row, as in `|1| |1|`, are the table's edges."""
    if table.separator != "|" or any(len(row) < 3 or row[0] or row[-1] for row in table.rows):
        return table
    return table.cropped(range(len(table.rows)), 1, -1)
