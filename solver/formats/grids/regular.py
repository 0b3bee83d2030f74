"""A short cut for Ahle's files, which hold thousands of boards: `COLS ROWS`, then packed rows.

It gives what `grids.split` would, several times faster, and leaves less regular text to it.
"""

import re

from solver.formats import grids
from solver.formats.directives import is_flow
from solver.formats.grids.reading import metadata_of
from solver.formats.labels import square_board
from solver.formats.pieces import Piece
from solver.formats.problems import Report
from solver.puzzle import EMPTY, Puzzle

COMMENTS = r"(?:(?:# [^\s#]{2}.*+)?\n)*+"  # and blank lines
BOARD = re.compile(rf"{COMMENTS}([1-9][0-9]?) ([1-9][0-9]?)\n((?:[.0-9A-Za-z]++\n)++)")
END = re.compile(rf"{COMMENTS}(?:0 0\n*+)?")


def split(text: str) -> list[Piece] | None:
    if not BOARD.match(text := text + "\n") or is_flow(text):
        return None
    pieces, start, line = [], 0, 1
    while (board := BOARD.match(text, start)) and board[3].count("\n") == int(board[2]):
        pieces.append(Piece(read, board[0], line))
        start, line = board.end(), line + board[0].count("\n")
    return pieces if END.fullmatch(text, start) else None


def read(text: str, report: Report) -> Puzzle:
    board = BOARD.fullmatch(text)
    cols, rows = (int(board[1]), board[3].split()) if board else (0, [])
    cells = "".join(rows)
    if set(map(len, rows)) == {cols} and EMPTY in cells:
        puzzle = square_board(cells, cols, {EMPTY: EMPTY}, True, metadata_of(text))
        if set(map(len, puzzle.dots.values())) == {2}:
            return puzzle
    return grids.read(text, report)
