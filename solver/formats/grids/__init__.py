"""Other tools' grids of numbers or letters: finds each under its size line, and where it ends."""

import re

from solver.formats.grids.cells import cells_of, separator_of
from solver.formats.grids.reading import read_rows
from solver.formats.grids.sizes import numbers_on, size_at, width_of
from solver.formats.pieces import Piece, cut_after, refused
from solver.formats.problems import Report, refusal
from solver.formats.text import Line, content_lines
from solver.puzzle import Puzzle

SIZE_OR_ROW = (
    "this line may be the board's size or its first row; "
    "write a size as in 2x3, or put such a line above the row"
)


def split(text: str) -> list[Piece] | None:
    """None if the text does not start with a size."""
    lines = _lines(text)
    numbers = numbers_on(lines[0][1]) if lines[1:] else ()
    if not numbers or 0 in numbers:
        return None
    pieces = cut_after(_last_lines(lines), text, read)
    if (counted := _under_a_count(text, lines)) and not pieces[0].parse().is_valid:
        return counted
    if not _may_be_a_row(lines):
        return pieces
    as_size, as_row = (piece.parse().is_valid for piece in (pieces[0], Piece(read_unsized, text)))
    if as_row:
        return [refused(SIZE_OR_ROW, lines[0][0])] if as_size else None
    return pieces if as_size or re.search("[0-9][xX][0-9]", lines[0][1]) else None


def _under_a_count(text: str, lines: list[Line]) -> list[Piece] | None:
    """The boards, if the first line is their number and each has columns and rows above it."""
    count, size = (numbers_on(line) for _, line in lines[:2])
    if len(count) != 1 or len(size) != 2 or 0 in size:
        return None
    _, *pieces = cut_after([lines[0][0], *_last_lines(lines[1:])], text, read)
    return pieces if len(pieces) == count[0] and pieces[0].parse().is_valid else None


def read(text: str, report: Report) -> Puzzle:
    lines = _lines(text)
    if not lines or not numbers_on(lines[0][1]):
        raise refusal("a size such as 4x3 must stand above these rows")
    size = size_at(lines, 0)
    if not any(size.first):
        raise refusal("a size of 0 ends the file, but more follows; remove one of them", size.line)
    end = _end_of_board(lines, 0, len(size.first))
    if end == size.lines:
        raise refusal("no rows follow this size; the file may be cut short", size.line)
    return read_rows(text, lines[size.lines : end], report, size)


def read_unsized(text: str, report: Report) -> Puzzle:
    """A grid with no size line."""
    if lines := content_lines(text):
        return read_rows(text, lines, report)
    raise refusal("there are no rows here")


def _lines(text: str) -> list[Line]:
    """Under a size line no blank line stands before a row, so there `#` always starts a comment."""
    if "#" in text:
        comments = r"(?:\A\s*+|\n[^\S\n]*+\n)(?:#.*+\n?)++"
        text = re.sub(comments, lambda found: "\n" * found[0].count("\n"), text)
    return content_lines(text)


def _may_be_a_row(lines: list[Line]) -> bool:
    """Whether the first line has as many cells as a row below it, when cut in the same way."""
    first, below = lines[0][1], [line for _, line in lines[size_at(lines, 0).lines :][:2]]
    separator = separator_of([first, *below])
    return len(cells_of(first, separator)) in (len(cells_of(row, separator)) for row in below)


def _last_lines(lines: list[Line]) -> list[int]:
    """The number of each board's last line, but for the last board, which takes what is left."""
    numbers = len(numbers_on(lines[0][1]))
    last_lines, at = [], 0
    while any(numbers_on(lines[at][1])):
        at = _end_of_board(lines, at, numbers)
        if at == len(lines) or (at == len(lines) - 1 and not any(numbers_on(lines[at][1]))):
            break  # at the end, or at the `0 0` that marks it
        last_lines.append(lines[at - 1][0])
    return last_lines


def _end_of_board(lines: list[Line], at: int, numbers: int) -> int:
    """Where the next size line stands, or the end. It has as many `numbers` as the first."""

    def is_end(index: int) -> bool:
        if index >= len(lines):
            return index == len(lines)
        line = lines[index][1]
        found = numbers_on(line)
        is_packed_row = len(found) == 1 and len(line.strip()) in size.first and line.strip() != "0"
        return len(found) == numbers and not is_packed_row

    size = size_at(lines, at)
    start = at + size.lines
    if start == len(lines):
        return start
    cols = width_of(lines[start][1])
    for height in size.heights(cols):
        if height and is_end(start + height):
            return start + height
    # The size does not fit. Rows that look like size lines leave no way to find the next board.
    if len(numbers_on(lines[start][1])) == numbers and cols in size.first:
        return len(lines)
    return next(index for index in range(start + 1, len(lines) + 1) if is_end(index))
