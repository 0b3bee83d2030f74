"""Reads one grid of numbers or letters, under its size line if it has one."""

import re
from collections import Counter
from functools import partial

from solver.formats.directives import BOARD_KEYS, DIRECTIVE
from solver.formats.grids.cells import PACKED, Table, table_of, without_frame
from solver.formats.grids.marks import (
    COORDINATES,
    SOLUTION,
    has_label_column,
    is_printed_solution,
    may_be_coordinates,
    unlabelled_marks,
)
from solver.formats.grids.padding import crops, marks_empty_cells, only_fillable, without_padding
from solver.formats.grids.sizes import Size
from solver.formats.labels import report_dots, square_board
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.problems import Report, refusal
from solver.formats.text import Line
from solver.look import SIGNS_KEY
from solver.puzzle import EMPTY, FILL_OPTIONAL, Meta, Puzzle
from solver.validation import NO_DOTS
from solver.wording import counted

LONGEST_CELL = 12  # characters, with its separator; it bounds the work on a huge file
PLAIN_LABEL = re.compile("[0-9]+|[A-Za-z]")
COLOUR_CODES = "this text has a terminal's colour codes in it; save it again without colour"


def read_rows(text: str, lines: list[Line], report: Report, size: Size | None = None) -> Puzzle:
    """`lines` are the rows of `text`, whose comments may hold metadata."""
    if sum(len(line) for _, line in lines) > LONGEST_CELL * MAX_CELLS:
        raise refusal(TOO_MANY_CELLS)
    if coloured := [number for number, line in lines if "\x1b[" in line]:
        raise refusal(COLOUR_CODES, coloured[0])
    tables = _possible_tables(table_of(lines), size)
    board_of = partial(_board, size=size, meta=metadata_of(text))
    puzzle = board_of(tables[0])
    report_dots(puzzle, report, tables[0].place)
    return puzzle if len(tables) == 1 or report.problems else only_fillable(tables, board_of)


def metadata_of(text: str) -> Meta:
    """Comments such as `# Author: ...`, the last of each key, and that filling is optional."""
    notes = (DIRECTIVE.match(line.strip()) for line in text.split("\n") if "#" in line)
    by_key = {note[1].lower(): (note[1], note[2]) for note in notes if note}
    by_key.setdefault(FILL_OPTIONAL[0], FILL_OPTIONAL)
    return tuple(item for key, item in by_key.items() if key not in (*BOARD_KEYS, SIGNS_KEY))


def _possible_tables(table: Table, size: Size | None) -> list[Table]:
    """More than one only where empty fields may be cells or padding."""

    def fits(table: Table) -> bool:
        return size is not None and not size.misfit(table.cols, len(table.rows))

    if not any(table.cells):
        raise refusal(NO_DOTS, table.lines[0][0])
    if not fits(table):
        table = without_frame(table)
    if table.separator == PACKED or "" not in table.cells:
        return [_checked(table)]
    if marks_empty_cells(table):
        return [_checked(without_padding(table))]
    if fits(_checked(table)):
        return [table]
    return [crop for crop in crops(table) if size is None or fits(crop)] or [table]


def _checked(table: Table) -> Table:
    widths = list(map(len, table.rows))
    if len(set(widths)) > 1:
        usual = Counter(widths).most_common(1)[0][0]
        row, width = next((row, width) for row, width in enumerate(widths) if width != usual)
        advice = "rows must be equally long, and any other line must start with '# '"
        message = f"this row has {counted(width, 'cell')}, not {usual}; {_advice(table, advice)}"
        raise refusal(message, *table.place((row, min(width, usual))))
    if sum(widths) > MAX_CELLS:
        raise refusal(TOO_MANY_CELLS)
    return table


def _board(table: Table, size: Size | None, meta: Meta) -> Puzzle:
    """Refuses a table that is something else than dots among empty cells."""
    cells, line = table.cells, table.lines[0][0]
    if size and (misfit := size.misfit(table.cols, len(table.rows))):
        raise refusal(f"{misfit}; {_advice(table, 'correct one of the two')}", size.line)
    counts = Counter(cells)
    unlabelled = unlabelled_marks(table, counts)
    labels = counts.keys() - unlabelled.keys()
    unpaired = sum(counts[label] != 2 for label in labels)
    has_empties = EMPTY in unlabelled.values()
    if not has_empties and is_printed_solution(cells, table.cols):
        raise refusal(SOLUTION, line)
    may_be_full = not unpaired and (size or table.rows[1:])  # a lone `5 5` is no board
    is_list = has_label_column(table) or (2 * unpaired > len(labels) and may_be_coordinates(table))
    if is_list or not (has_empties or may_be_full):
        advice = _advice(table, "write each pair's label twice, and '.' or 0 in the other cells")
        raise refusal(f"these are not pairs of dots among empty cells; {advice}", line)
    if not has_empties and not all(map(PLAIN_LABEL.fullmatch, labels)):
        raise refusal("these marks have no empty cell among them; write '.' for each", line)
    if size and not unpaired and (misfit := size.misfit(table.cols, len(table.rows), len(labels))):
        raise refusal(f"{misfit}; correct one of the two", size.line)
    return square_board(cells, table.cols, unlabelled, True, meta)


def _advice(table: Table, advice: str) -> str:
    return f"{advice} ({COORDINATES})" if may_be_coordinates(table) else advice
