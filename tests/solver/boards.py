"""Boards that several tests share."""

from dataclasses import replace

import solver
from solver.geometry import from_grid
from solver.puzzle import Grid

ENGINES = ["sat", "search"]
MUST_TOUCH = "B...I.../....EH../B......./..F...E./.FA.I.../A...G..H/DC.C..../.D..G..."
ROOM_FOR_A_LOOP = "A...../....../...B../..A.../....../.....B"


def board(rows, **directives):
    lines = [f"# {key}: {value}" for key, value in directives.items()]
    return solver.parse("\n".join([*lines, *rows.split("/")]))


def open_board(side, dots, fill=True):
    return replace(from_grid(Grid("square", ("." * side,) * side), fill), dots=dots)


def hard_board():
    """Unsolvable, as the pairs have to cross; but the warp hides that from every cheap proof."""
    rows = ["." * 30] * 30
    rows[0], rows[-1] = "A" + "." * 28 + "B", "B" + "." * 28 + "A"
    rows[10] = rows[12] = "." * 10 + "CC" + "." * 18
    rows[12] = rows[12].replace("C", "D")
    return board("/".join(rows), warps="r11c11-r13c12 r11c12-r13c11")
