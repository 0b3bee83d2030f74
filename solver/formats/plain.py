"""Rows with no size line: .flow text if it can be that, otherwise another tool's grid, or prose."""

import re
from dataclasses import replace
from itertools import pairwise

from solver.formats import flow, prose
from solver.formats.directives import has_board_directive
from solver.formats.grids.marks import SOLUTION
from solver.formats.grids.reading import COLOUR_CODES, without_spacers
from solver.formats.grids.sized import read_bare
from solver.formats.pieces import Piece, cut_after, cut_before, refused
from solver.formats.problems import Loaded, Report
from solver.formats.text import content_lines
from solver.puzzle import FILL_OPTIONAL, Puzzle

TYPE_LINE = r"(?im)^[^\S\n]*+#[^\S\n]*+type:"
BLOCKS_TRIED = 8  # in search of two valid boards, which show that a file holds several
ONE_OR_SEVERAL = (
    "these rows may be one board or several; "
    "remove the blank lines, or put a size line such as 4x3 above each board"
)


def split(text: str) -> list[Piece]:
    whole, pieces = Piece(read, text), _possible_boards(text)
    if len(pieces) < 2 or Piece(flow.read, text).load().is_valid:
        return [whole]
    boards = (piece for piece in pieces[:BLOCKS_TRIED] if len(content_lines(piece.text)) > 1)
    if sum(piece.load().is_valid for piece in boards) < 2:
        return [whole]
    return [refused(ONE_OR_SEVERAL, pieces[1].line)] if whole.load().is_valid else pieces


def _possible_boards(text: str) -> list[Piece]:
    """.flow files that each start with their type, or rows with blank lines between."""
    if has_board_directive(text):
        return cut_before(TYPE_LINE, text, flow.read) if re.match(TYPE_LINE, text.lstrip()) else []
    text = without_spacers(text)
    if not re.search(r"\n[^\S\n]*+\n", text):
        return []
    lines, all_lines = content_lines(text), text.split("\n")
    last_lines = [
        number
        for (number, _), (following, _) in pairwise(lines)
        if not all(map(str.strip, all_lines[number : following - 1]))
    ]
    return cut_after(last_lines, text, _read_one_of_several)


def _read_one_of_several(text: str, report: Report) -> Puzzle | None:
    """A .flow file holds one board, so this is a grid, which says nothing of filling."""
    puzzle = read(text, report)
    if puzzle is None or puzzle.metadata(FILL_OPTIONAL[0]) is not None:
        return puzzle
    return replace(puzzle, meta=(*puzzle.meta, FILL_OPTIONAL))


def read(text: str, report: Report) -> Puzzle | None:
    loaded = Piece(flow.read, text).load()
    if not loaded.is_valid and not has_board_directive(text):
        loaded = _likeliest(text, loaded)
    report.problems += loaded.problems
    return loaded.puzzle


def _likeliest(text: str, as_flow: Loaded) -> Loaded:
    """For what is no valid .flow: the reading that is valid, or whose problems help most."""
    rows = [line for _, line in content_lines(text)]
    if not rows or Piece(flow.read, "\n".join(rows)).load().is_valid:
        return as_flow  # only its metadata is at fault
    as_grid = Piece(read_bare, text).load()
    if rows[1:] and (as_grid.is_valid or as_grid.problems[0].message in (SOLUTION, COLOUR_CODES)):
        return as_grid
    if prose.is_prose(rows):
        return refused(prose.NO_BOARD).load()
    return as_grid if prose.is_another_tools(rows) else as_flow
