"""Cuts the rows of a grid into cells, at whichever separator they use."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.formats.rows import ELLIPSIS, trim
from solver.formats.text import Line

SEPARATORS = ";,|\t"
SPACES, PACKED = " ", ""
# Padded with zeros, or saved from an array of floats. Anything longer is no label.
NUMBER = re.compile(r"[+-]?\d{1,9}(?:\.\d{1,20})?(?:[eE][+-]0\d)?")


class Table(NamedTuple):
    lines: list[Line]
    rows: list[Sequence[str]]  # each line's cells; a packed row is the string itself
    separator: str
    skipped: int = 0  # fields at the start of each line that are no cells

    def place(self, row: int, col: int) -> tuple[int, int]:
        """The line and column at which a cell starts, or the line's end if there is none."""
        number, line = self.lines[row]
        mark = re.escape(self.separator)
        cell = {PACKED: r"\S", SPACES: r"\S+"}.get(self.separator, rf"(?:^|(?<={mark}))")
        starts = [found.start() for found in re.finditer(cell, line)][self.skipped :]
        return number, 1 + (starts[col] if col < len(starts) else len(line))

    def place_of(self, mark: str) -> tuple[int, int]:
        """Where a mark first stands."""
        row = next(at for at, cells in enumerate(self.rows) if mark in cells)
        return self.place(row, self.rows[row].index(mark))


def table_of(lines: list[Line]) -> Table:
    texts = [line for _, line in lines]
    separator = separator_of(texts)
    if separator == PACKED:
        return Table(lines, [trim(text).replace(ELLIPSIS, "...") for text in texts], PACKED)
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
        return trim(text)
    fields = trim(text).split() if separator == SPACES else text.split(separator)
    return [_plain(trim(field)) for field in fields]


def _plain(field: str) -> str:
    if len(field) < 2:
        return field
    if field[0] == field[-1] and field[0] in "\"'":
        field = field[1:-1].strip()
    is_whole = NUMBER.fullmatch(field) and float(field).is_integer()
    return str(int(float(field))) if is_whole else field


def without_padding(table: Table) -> Table:
    """Drops the rows, and the columns at the rim, that hold only empty fields."""
    kept = [at for at, row in enumerate(table.rows) if any(row)]
    rows = [table.rows[at] for at in kept]
    start = min((next(at for at, cell in enumerate(row) if cell) for row in rows), default=0)
    ends = (max(at for at, cell in enumerate(row) if cell) + 1 for row in rows)
    end = max(ends, default=0)
    lines, rows = [table.lines[at] for at in kept], [row[start:end] for row in rows]
    return Table(lines, rows, table.separator, table.skipped + start)


def without_frame(table: Table) -> Table:
    """Bars at both ends of every row, as in `|1| |1|`, are the table's edges."""
    if table.separator != "|" or any(len(row) < 3 or row[0] or row[-1] for row in table.rows):
        return table
    return table._replace(rows=[row[1:-1] for row in table.rows], skipped=1)
