"""A grid as a program holds it: `[[1, 0, 1], [2, 0, 2]]` in JSON, Python, NumPy or C."""

import re
from dataclasses import replace

from solver.formats.grids.marks import COORDINATES
from solver.formats.grids.reading import read_rows
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.pieces import Piece, refused
from solver.formats.problems import FormatError, Report, refusal
from solver.formats.text import line_and_column
from solver.puzzle import EMPTY, Puzzle

GAP = r"[\s,]*+"
LIST = r"[\[{]([^\[\]{}:]++)[\]}]"
STRING = r"""["']([^\s"'\[\]{}:\\]++)["']"""
# Two rows at least: lists in a list, or one a line with none around them, or strings in a list.
GRID = rf"[\[{{]{GAP}(?:{LIST}{GAP}){{2,}}+[\]}}]"
ONE_GRID = rf"\s*+(?:{GRID}|(?:{LIST}{GAP}){{2,}}+)[\s;]*+"
STRINGS = rf"\s*+\[{GAP}(?:{STRING}{GAP}){{2,}}+\][\s;]*+"
GRIDS = rf"\s*+[\[{{]{GAP}(?:{GRID}{GAP})++[\]}}][\s;]*+"
PLACES = r"[\[{(]\s*+\d++[\s,]++\d++\s*+[\]})]"
NOTHING = r"\b(?:null|None)\b"


def split(text: str) -> list[Piece] | None:
    if not text.lstrip().startswith(("[", "{")):
        return None
    if re.fullmatch(rf"(?:{PLACES}|[\s,\[\]{{}}()])++", text) and re.findall(PLACES, text)[1:]:
        return [refused(f"these may be a grid's rows, or places ({COORDINATES})")]
    if re.fullmatch(ONE_GRID, text) or re.fullmatch(STRINGS, text):
        return [Piece(read, text)]
    if not re.fullmatch(GRIDS, text):
        return None
    pieces, line, start = [], 1, 0
    for grid in re.finditer(GRID, text):
        line, start = line + text.count("\n", start, grid.start()), grid.start()
        pieces.append(Piece(read, grid[0], line))
    return pieces


def read(text: str, report: Report) -> Puzzle | None:
    rows = list(re.finditer(STRING if re.fullmatch(STRINGS, text) else LIST, text))
    if len(rows) > MAX_CELLS:
        raise refusal(TOO_MANY_CELLS)
    # Each row stands on a line of its own for the checks, which are then moved back.
    lines = [(number, _as_a_line(row[1])) for number, row in enumerate(rows, 1)]
    found = Report()
    try:
        puzzle, problems = read_rows(text, lines, found), found.in_order()
    except FormatError as error:
        puzzle, problems = None, error.problems
    for problem in problems:
        line, column = line_and_column(text, rows[problem.line - 1].start(1) + problem.column - 1)
        report.add(replace(problem, line=line, column=column))
    return puzzle


def _as_a_line(row: str) -> str:
    """Every cell keeps its place."""
    row = re.sub(NOTHING, EMPTY.ljust(len("null")), re.sub(r"\s", " ", row))
    return row.rstrip().removesuffix(",")
