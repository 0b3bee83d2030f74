"""A spreadsheet pads a grid with empty fields, which may also be how it marks empty cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, product

from solver.deadline import Deadline
from solver.errors import OutOfTime
from solver.formats.grids.cells import Table, table_of
from solver.formats.grids.marks import BLANKS, ZERO
from solver.formats.problems import FormatError, refusal
from solver.formats.text import content_lines
from solver.puzzle import Puzzle
from solver.solving import can_be_filled

SPACER = re.compile(r'(?m)^(?:"")?(?:[,;](?:"")?)++$')
MAX_CROPS = 1_000  # ways to leave padding out that are tried: four or five lines on every side
SECONDS_TO_TRY = 5  # for all of them; most fail at once
UNSETTLED = (
    "the outer rows or columns of empty fields may be cells or padding; "
    "write '.' in the board's empty cells, or put its size, such as 4x3, on a line above"
)


def marks_empty_cells(table: Table) -> bool:
    """Whether something other than an empty field stands for them."""
    counts = Counter(table.cells)
    return counts[ZERO] > 2 or any(counts[mark] for mark in BLANKS if mark)


def without_spacers(text: str) -> str:
    """A spreadsheet saves a blank line as `,,`. That is a row only if empty fields are cells."""
    if SPACER.search(text) and marks_empty_cells(table_of(content_lines(text))):
        return SPACER.sub("", text)
    return text


def without_padding(table: Table) -> Table:
    """Drops every row, and the outer columns, that hold only empty fields."""
    rows, cols = _used(table)
    return table.cropped(rows, min(cols), max(cols) + 1)


def crops(table: Table) -> list[Table]:
    """Each way to leave out outer rows and columns of empty fields, the whole table first."""
    rows, cols = _used(table)
    tops, bottoms = range(min(rows) + 1), range(len(table.rows), max(rows), -1)
    lefts, rights = range(min(cols) + 1), range(table.cols, max(cols), -1)
    if len(tops) * len(bottoms) * len(lefts) * len(rights) > MAX_CROPS:
        raise refusal(UNSETTLED, table.lines[0][0])
    return [
        table.cropped(range(top, bottom), left, right)
        for top, bottom, left, right in product(tops, bottoms, lefts, rights)
    ]


def only_fillable(tables: list[Table], board_of: Callable[[Table], Puzzle]) -> Puzzle:
    """The one board among them that can be filled. Refuses if there is none, or more than one."""
    deadline = Deadline(SECONDS_TO_TRY)

    def fillable() -> Iterator[Puzzle]:
        for table in reversed(tables):
            deadline.check()
            with suppress(FormatError):
                if can_be_filled(puzzle := board_of(table), deadline):
                    yield puzzle

    with suppress(OutOfTime):
        if len(found := list(islice(fillable(), 2))) == 1:
            return found[0]
    raise refusal(UNSETTLED, tables[0].lines[0][0])


def _used(table: Table) -> tuple[list[int], set[int]]:
    """The rows and the columns that hold something."""
    rows = [at for at, row in enumerate(table.rows) if any(row)]
    return rows, {col for row in table.rows for col, cell in enumerate(row) if cell}
