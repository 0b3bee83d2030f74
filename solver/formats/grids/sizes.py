"""The size line that may stand before a grid, with perhaps a count of pairs."""

import re
from typing import NamedTuple

from solver.formats.grids.cells import cells_of, separator_of
from solver.formats.text import Line
from solver.wording import counted

# One to three numbers. A spreadsheet pads the line with empty fields.
NUMBER, BETWEEN = "([0-9]{1,6})", r"(?:\s*+[,;xX×]\s*+|\s++)"
SIZE_LINE = re.compile(
    rf"\s*+(?i:size\s*+:?\s*+)?{NUMBER}(?:{BETWEEN}{NUMBER})?(?:{BETWEEN}{NUMBER})?[\s,;]*+"
)


class Size(NamedTuple):
    """`4 3` is columns and rows in either order; `3` is a square; a number after them is pairs."""

    line: int  # its number
    first: tuple[int, ...]  # the numbers on the first line
    next: tuple[int, ...]  # the one on a line of its own after it, if any

    @property
    def lines(self) -> int:
        return 1 + len(self.next)

    def heights(self, cols: int) -> tuple[int, ...]:
        """The numbers of rows that it may mean, the likeliest first."""
        if len(self.first) == 1:
            return self.first + self.next
        return self.first[1::-1] if cols == self.first[0] else self.first[:2]

    def misfit(self, cols: int, rows: int, pairs: int | None = None) -> str | None:
        """How it differs from the grid below it, if it does."""
        sides, count = self.first[:2], (self.first + self.next)[2:]
        if len(self.first) == 1:
            # Two numbers on two lines are a square's side and its pairs, unless they cannot be.
            oblong = self.next and cols != rows and pairs != self.next[0]
            sides, count = (self.first + self.next, ()) if oblong else (self.first * 2, self.next)
        if sorted(sides) != sorted((cols, rows)):
            found = f"{counted(rows, 'row')} of {counted(cols, 'cell')}"
            return f"the size is given as {sides[0]} × {sides[1]}, but the grid has {found}"
        if pairs is not None and any(number != pairs for number in count):
            return f"the count of pairs is given as {count[0]}, but the grid has {pairs}"
        return None


def numbers_on(line: str) -> tuple[int, ...]:
    """Nothing, unless the line could be a size line."""
    found = SIZE_LINE.fullmatch(line.replace('"', ""))
    return tuple(map(int, filter(None, found.groups()))) if found else ()


def size_at(lines: list[Line], at: int) -> Size:
    number, first = lines[at][0], numbers_on(lines[at][1])
    if at + 1 == len(lines):
        return Size(number, first, ())
    line = lines[at + 1][1]
    numbers = numbers_on(line)
    if len(numbers) != 1 or width_of(line) in first:  # then it is a row of packed digits
        return Size(number, first, ())
    is_count = at + 2 < len(lines) and width_of(line) != width_of(lines[at + 2][1])
    return Size(number, first, numbers if is_count or not line.strip().isdigit() else ())


def width_of(line: str) -> int:
    """In cells, as far as one line can tell."""
    return len(cells_of(line, separator_of([line])))
