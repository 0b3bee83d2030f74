"""Rows of cells: under size lines, as .flow text if they can be that, or as another tool's grid."""

import re
from collections import Counter
from itertools import pairwise

from solver.formats import flow, grids
from solver.formats.directives import is_flow
from solver.formats.grids.cells import table_of
from solver.formats.grids.marks import SOLUTION
from solver.formats.grids.padding import marks_empty_cells, without_spacers
from solver.formats.grids.reading import COLOUR_CODES
from solver.formats.pieces import PIECES_TRIED, Piece, cut_after, cut_before, refused
from solver.formats.problems import Parsed, Report
from solver.formats.rows import is_prose
from solver.formats.text import content_lines
from solver.puzzle import FILL_OPTIONAL, Puzzle

TYPE_LINE = r"(?i)\s*+#\s*+type:"
ROWS_TRIED = 200  # from the top, to tell what faulty text was meant to be
ONE_OR_SEVERAL = (
    "these rows may be one board or several; "
    "remove the blank lines, or put a size line such as 4x3 above each board"
)
NO_BOARD = (
    "there is no board here; give a screenshot, .flow text, JSON, "
    "a grid of letters or numbers, or a board's link"
)


def split(text: str) -> list[Piece]:
    if is_flow(text) and _has_empty_fields(text):
        return [refused("in .flow, tabs only part cells; write '.' in each empty cell")]
    if is_flow(text):
        whole = Piece(flow.read, text)
        pieces = cut_before(TYPE_LINE, text, flow.read) if re.match(TYPE_LINE, text) else []
    elif sized := grids.split(text):
        return sized
    else:
        whole, pieces = Piece(read, text), _between_blank_lines(without_spacers(text))
    if len(pieces) < 2 or Piece(flow.read, text).parse().is_valid:
        return [whole]
    boards = (piece for piece in pieces[:PIECES_TRIED] if len(content_lines(piece.text)) > 1)
    if sum(piece.parse().is_valid for piece in boards) < 2:
        return [whole]
    return [refused(ONE_OR_SEVERAL, pieces[1].line)] if whole.parse().is_valid else pieces


def _between_blank_lines(text: str) -> list[Piece]:
    """A .flow file holds one board, so these are grids, which say nothing of filling."""
    if not re.search(r"\n[^\S\n]*+\n", text):
        return []
    lines = text.split("\n")
    last_lines = [
        number
        for (number, _), (following, _) in pairwise(content_lines(text))
        if not all(map(str.strip, lines[number : following - 1]))
    ]
    return [piece._replace(meta=(FILL_OPTIONAL,)) for piece in cut_after(last_lines, text, read)]


def read(text: str, report: Report) -> Puzzle | None:
    if _has_empty_fields(text):
        return grids.read_unsized(text, report)
    parsed = Piece(flow.read, text).parse()
    if not parsed.is_valid:
        parsed = _likeliest(text, parsed)
    report.problems += parsed.problems
    return parsed.puzzle


def _has_empty_fields(text: str) -> bool:
    """Whether these are a spreadsheet's pasted cells, whose empty ones .flow would skip."""
    if "\t" not in text:
        return False
    table = table_of(content_lines(text))
    is_one_mark_each = all(len(cell) < 2 for cell in table.cells)
    return "" in table.cells and is_one_mark_each and not marks_empty_cells(table)


def _likeliest(text: str, as_flow: Parsed) -> Parsed:
    """For what is no valid .flow: the reading that is valid, or whose problems help most."""
    rows = [line for _, line in content_lines(text)]
    if not rows or Piece(flow.read, "\n".join(map(str.strip, rows))).parse().is_valid:
        return as_flow  # only its metadata or its indents are at fault
    as_grid = Piece(grids.read_unsized, text).parse()
    if rows[1:] and (as_grid.is_valid or as_grid.problems[0].message in (SOLUTION, COLOUR_CODES)):
        return as_grid
    rows = rows[:ROWS_TRIED]
    if 2 * sum(map(is_prose, rows)) > len(rows):
        return refused(NO_BOARD).parse()
    return as_grid if _is_another_tools([row for row in rows if not is_prose(row)]) else as_flow


def _is_another_tools(rows: list[str]) -> bool:
    """Whether the rows have what .flow has not: separators, many digits or pairs in both cases."""
    marks = Counter("".join(rows))
    digits = sum(count for mark, count in marks.items() if mark.isdigit())
    letters = sum(count for mark, count in marks.items() if mark.isalpha())
    pairs = [mark for mark, count in marks.items() if count == 2]
    return (
        any(marks[separator] >= max(2, len(rows)) for separator in ",;|")
        or digits > letters
        or (any(map(str.islower, pairs)) and any(map(str.isupper, pairs)))
    )
