"""Reads one grid of numbers or letters, under its size line if it has one."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from solver.formats.directives import BOARD_KEYS, DIRECTIVE
from solver.formats.grids.cells import PACKED, Table, table_of, without_frame, without_padding
from solver.formats.grids.marks import (
    BLANKS,
    COORDINATES,
    SOLUTION,
    ZERO,
    is_printed_solution,
    unlabelled_marks,
)
from solver.formats.grids.sizes import Size
from solver.formats.labels import LABELS_KEY, count_problem, square_board
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.problems import Problem, Report, refusal
from solver.formats.text import Line, content_lines
from solver.puzzle import EMPTY, FILL_OPTIONAL, Meta, Puzzle
from solver.validation import NO_DOTS
from solver.wording import counted

LONGEST_CELL = 12  # characters, with its separator; it bounds the work on a huge file
PLAIN_LABEL = re.compile("[0-9]+|[A-Za-z]")
LISTED = re.compile(r"[(\[]?[0-9][0-9,]*[)\]]?")
SPACER = re.compile(r"(?m)^[,;]++$")
WIDEST_LIST = 6  # numbers on a line of coordinates: a label, two places and a colour
COLOUR_CODES = "this text has a terminal's colour codes in it; save it again without colour"


def read_rows(
    text: str, lines: list[Line], report: Report, size: Size | None = None, top: int = 1
) -> Puzzle:
    """`lines` are the rows of `text`, and `top` is the line of their size."""
    if len(text) > MAX_CELLS and sum(len(line) for _, line in lines) > LONGEST_CELL * MAX_CELLS:
        raise refusal(TOO_MANY_CELLS, top)
    if coloured := [number for number, line in lines if "\x1b[" in line]:
        raise refusal(COLOUR_CODES, coloured[0])
    table = _table(lines, size)
    cols, cells = len(table.rows[0]), _cells(table)
    if len(cells) > MAX_CELLS:
        raise refusal(TOO_MANY_CELLS, top)
    if size and (misfit := size.misfit(cols, len(table.rows))):
        raise refusal(f"{misfit}; {_advice(table, 'correct one of the two')}", top)
    counts, line = Counter(cells), table.lines[0][0]
    unlabelled = unlabelled_marks(table, cells, counts)
    odd = [mark for mark, count in counts.items() if count != 2 and mark not in unlabelled]
    pairs = len(counts) - len(unlabelled)
    has_empties = EMPTY in unlabelled.values()
    if not has_empties and is_printed_solution(cells, cols):
        raise refusal(SOLUTION, line)
    may_be_full = not odd and (size or table.rows[1:])  # a lone `5 5` is no board
    is_a_list = _has_a_column_of_labels(table) or (2 * len(odd) > pairs and _may_be_a_list(table))
    if is_a_list or not (has_empties or may_be_full):
        advice = _advice(table, "write each pair's label twice, and '.' or 0 in the other cells")
        raise refusal(f"these are not pairs of dots among empty cells; {advice}", line)
    labels = counts.keys() - unlabelled.keys()
    if not has_empties and not all(map(PLAIN_LABEL.fullmatch, labels)):
        raise refusal("these marks have no empty cell among them; write '.' for each", line)
    if size and not odd and (misfit := size.misfit(cols, len(table.rows), pairs)):
        raise refusal(f"{misfit}; correct one of the two", top)
    if not pairs:
        report.add(Problem(NO_DOTS, line, of_dots=True))
    if "" in unlabelled and not size:
        _warn_of_padding(table, report)
    _report_counts(table, cells, odd, report)
    return square_board(cells, cols, unlabelled, True, metadata_of(text))


def _table(lines: list[Line], size: Size | None) -> Table:
    table = table_of(lines)
    if not size or size.misfit(len(table.rows[0]), len(table.rows)):
        table = without_frame(table)
    if table.separator != PACKED and any("" in row for row in table.rows):
        # Beside another mark for empty cells, empty fields at the rim are a spreadsheet's padding.
        bare = without_padding(table)
        counts = Counter(_cells(bare))
        misfit = size and size.misfit(len(table.rows[0]), len(table.rows))
        if bare.rows and (_marks_empty_cells(counts) or misfit):
            table = bare
        elif counts[ZERO] == 2 and "" not in counts:
            advice = "remove the empty fields at the rim, or write '.' in them"
            raise refusal(f"the two 0 may be empty cells or a pair; {advice}", lines[0][0])
    widths = list(map(len, table.rows))
    if widths.count(widths[0]) < len(widths):
        usual = Counter(widths).most_common(1)[0][0]
        row, width = next((row, width) for row, width in enumerate(widths) if width != usual)
        message = f"this row has {counted(width, 'cell')}, not {usual}"
        advice = _advice(
            table, "rows must be equally long, and any other line must start with '# '"
        )
        raise refusal(f"{message}; {advice}", *table.place(row, min(width, usual)))
    if not widths[0]:
        raise refusal(NO_DOTS, lines[0][0])
    return table


def without_spacers(text: str) -> str:
    """A spreadsheet saves a blank line as `,,`. That is a row only if empty fields are cells."""
    if not SPACER.search(text):
        return text
    counts = Counter(_cells(table_of(content_lines(text))))
    return SPACER.sub("", text) if _marks_empty_cells(counts) else text


def _marks_empty_cells(counts: Counter[str]) -> bool:
    """Whether something other than an empty field stands for them."""
    return counts[ZERO] > 2 or any(counts[mark] for mark in BLANKS if mark)


def _cells(table: Table) -> Sequence[str]:
    if table.separator == PACKED:
        return "".join(map(str, table.rows))
    return list(chain.from_iterable(table.rows))


def _may_be_a_list(table: Table) -> bool:
    """Whether its lines are a few numbers each, perhaps after a label, and not mostly 0."""
    if table.separator == PACKED or max(map(len, table.rows)) > WIDEST_LIST:
        return False
    numbers = [cell for row in table.rows for cell in row[1:]]
    is_dense = 2 * numbers.count(ZERO) < len(numbers)
    return (is_dense and all(map(LISTED.fullmatch, numbers))) or _has_a_column_of_labels(table)


def _has_a_column_of_labels(table: Table) -> bool:
    """Whether each line is a letter or a word and then one or two places, as in `A 0 4`."""
    if table.separator == PACKED or {len(row) for row in table.rows} not in ({3}, {5}):
        return False
    numbers = {cell for row in table.rows for cell in row[1:]}
    is_labelled = all(row[0].isalpha() for row in table.rows)
    return is_labelled and numbers != {ZERO} and all(map(str.isdigit, numbers))


def _advice(table: Table, otherwise: str) -> str:
    return f"{otherwise} ({COORDINATES})" if _may_be_a_list(table) else otherwise


def _warn_of_padding(table: Table, report: Report) -> None:
    """Where an empty field is an empty cell, only a size line tells a board's rim from padding."""
    rows = table.rows
    rim = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
    if not all(map(any, rim)):
        size = f"{len(rows[0])}x{len(rows)}"
        message = f"read as {size}, with an outer row or column of empty fields as cells"
        advice = f"remove it if it is padding, or put {size} on a line above"
        report.warn(f"{message}; {advice}", table.lines[0][0])


def _report_counts(table: Table, cells: Sequence[str], odd: list[str], report: Report) -> None:
    """Each at the first dot too many, or at the only one."""
    if not odd:
        return
    indexes: dict[str, list[int]] = {label: [] for label in odd}
    for index, cell in enumerate(cells):
        if cell in indexes:
            indexes[cell].append(index)
    cols = len(table.rows[0])
    for label, found in indexes.items():
        place = table.place(*divmod(found[:3][-1], cols))
        report.add(count_problem(label, found, cols, *place))


def metadata_of(text: str) -> Meta:
    """Comments such as `# Author: ...`, the last of each key, and that filling is optional."""
    if "#" not in text:
        return (FILL_OPTIONAL,)
    notes = (DIRECTIVE.match(line.strip()) for line in text.split("\n"))
    by_key = {note[1].lower(): (note[1], note[2]) for note in notes if note}
    ours = {*BOARD_KEYS, LABELS_KEY, FILL_OPTIONAL[0]}
    return (*(item for key, item in by_key.items() if key not in ours), FILL_OPTIONAL)
