"""Chooses among the readings that the pixels support, with the solver as a witness.

A real level has one solution, in which no path touches itself. That is evidence, not proof, so
the solver only picks between alternatives that the pixels left open, and only if it picks one.
"""

import time
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from flowvision.reading.assembly import Assembled, Choice, assemble
from flowvision.reading.board import Flaw, flaws_where
from flowvision.reading.colours import rival_pairings
from flowvision.reading.options import ReadOptions
from flowvision.reading.raster import Ints
from flowvision.reading.survey import Board
from solver.level import Assessment, assess
from solver.puzzle import Grid

MOST_UNCLEAR_WALLS = 3  # each doubles the readings to try
LONGEST_CHECK = 1.0  # seconds on one reading; a real level takes milliseconds


@dataclass(frozen=True, eq=False)
class Verdict:
    choice: Choice
    assembled: Assembled
    flaws: tuple[Flaw, ...]  # none: we vouch for it


class Budget:
    """The solver's time on one picture, in seconds."""

    def __init__(self, seconds: float) -> None:
        self.left = seconds

    def assess(self, assembled: Assembled) -> Assessment:
        if self.left <= 0:
            return Assessment(None, None, touches_itself=True, timed_out=True)
        start = time.monotonic()
        assessment = assess(assembled.puzzle, min(LONGEST_CHECK, self.left))
        self.left -= time.monotonic() - start
        return assessment


def judge(board: Board, options: ReadOptions, budget: Budget | None) -> Verdict:
    """Without a budget the solver is not asked, and whatever it would settle stays a flaw."""
    first = Choice(board.pairing.pairs, board.outline.walls)
    assembled = assemble(board, first, options.kind)
    unclear = _unclear_sides(board)
    open_points = _open_points(board, unclear)
    flaws = (
        board.flaws
        + _marks(board)
        + _dead_ends(board, assembled, unclear)
        + _against(options, assembled.puzzle.grid)
    )
    if flaws or budget is None or len(unclear) > MOST_UNCLEAR_WALLS:
        return Verdict(first, assembled, flaws + open_points)

    assessment = budget.assess(assembled)
    if not open_points:
        sound = _is_level(assessment) or (
            assessment.paths is not None and _is_plain(board, assembled)
        )
        return Verdict(
            first, assembled, () if sound else (_objection(board, assembled, assessment),)
        )

    rivals, complete = _rivals(board, first, unclear)
    tried = [(first, assembled, assessment)]
    for rival in rivals:
        puzzle = assemble(board, rival, options.kind)
        tried.append((rival, puzzle, budget.assess(puzzle)))
    levels = [(choice, puzzle) for choice, puzzle, found in tried if _is_level(found)]
    # A repair needs all its rivals ruled out. The pixels' own choice needs only no equal.
    complete &= not any(found.timed_out for _, _, found in tried)
    if len(levels) == 1 and (complete or levels[0][0] is first):
        return Verdict(*levels[0], ())
    return Verdict(
        first,
        assembled,
        open_points + (() if levels else (_objection(board, assembled, assessment),)),
    )


def _is_level(assessment: Assessment) -> bool:
    return (
        assessment.paths is not None
        and assessment.unique is not False
        and not assessment.touches_itself
    )


def _is_plain(board: Board, assembled: Assembled) -> bool:
    """A bare rectangle, seen whole. Other apps' levels of this kind may have several solutions."""
    grid, cells = assembled.puzzle.grid, board.outline.cells
    if grid is None or grid.kind != "square" or grid.walls or grid.warps or board.marked.any():
        return False
    if (board.paint.faint & cells).any():
        return False
    hands = board.mesh.hands(cells)
    border = hands[:, 0] != hands[:, 1]
    cropped = board.sides.at_edge[border].mean() > 0.5
    return len(grid.rows) * len(grid.rows[0]) == len(assembled.cells) == cells.sum() and not cropped


def _objection(board: Board, assembled: Assembled, assessment: Assessment) -> Flaw:
    if assessment.paths is None:
        paint = board.paint
        suspects = tuple(
            np.flatnonzero(board.outline.cells & (paint.faint | board.marked)).tolist()
        )
        if assessment.timed_out:
            return Flaw("the board as read was not solved in time, as a real level is", suspects)
        return Flaw("the board as read has no solution like a real level's", suspects)
    # Where a pipe runs beside itself, something that would keep it apart is missing.
    steps = {
        node: (label, step)
        for label, path in assessment.paths.items()
        for step, node in enumerate(path)
    }
    slack = {
        assembled.cells[node]
        for first, second in assembled.puzzle.graph.edges
        if steps[first][0] == steps[second][0] and abs(steps[first][1] - steps[second][1]) > 1
        for node in (first, second)
    }
    message = "the board as read has loose solutions, as if a wall or two dots were missing"
    return Flaw(message, tuple(slack))


def _dead_ends(board: Board, assembled: Assembled, unclear: Ints) -> tuple[Flaw, ...]:
    """Empty cells that a pipe could enter but not leave."""
    excused = {*board.dots.tolist(), *board.mesh.sides[unclear].ravel().tolist()}
    ways = zip(assembled.cells, assembled.puzzle.graph.neighbours, strict=True)
    ends = tuple(cell for cell, near in ways if len(near) < 2 and cell not in excused)
    message = (
        "these cells are dead ends, as under an overpass or a windmill, or where a dot is lost"
    )
    return (Flaw(message, ends),) if ends else ()


def _against(options: ReadOptions, grid: Grid | None) -> tuple[Flaw, ...]:
    """Where the board is not what the user said it is."""
    if options.kind == "circle" and grid is None:
        return (Flaw("the cells do not form rings and sectors"),)
    if options.size and grid:
        cols, rows = len(grid.rows[0]), len(grid.rows)
        # A hex board's text is its picture transposed, so either order is meant well.
        if tuple(options.size) != (cols, rows) and (
            grid.kind == "square" or tuple(options.size) != (rows, cols)
        ):
            return (Flaw(f"the board measures {cols}x{rows}, not the size given"),)
    return ()


def _marks(board: Board) -> tuple[Flaw, ...]:
    # One marked cell on a lattice is a pointer or a finger's ripple.
    if board.mesh.lattice and board.marked.sum() == 1:
        return ()
    message = (
        "these cells hold marks that are no dot, pipe or bridge, such as a windmill's or a menu's"
    )
    return flaws_where(message, board.marked)


def _unclear_sides(board: Board) -> Ints:
    inner = board.mesh.hands(board.outline.cells).all(1)
    return np.flatnonzero(inner & board.sides.unclear & ~board.paint.crossed)


def _open_points(board: Board, unclear: Ints) -> tuple[Flaw, ...]:
    points = []
    if len(unclear):
        cells = tuple(board.mesh.sides[unclear].ravel().tolist())
        points.append(Flaw("a line between these cells may or may not be a wall", cells))
    if board.pairing.close:
        cells = tuple(board.dots[list(board.pairing.close)].tolist())
        points.append(Flaw("these dots are too close in colour to pair", cells))
    return tuple(points)


def _rivals(board: Board, first: Choice, unclear: Ints) -> tuple[list[Choice], bool]:
    """Every other way to settle the open points, and whether none was left out."""
    pairings, complete = rival_pairings(board.pairing) if board.pairing.close else ([], True)
    flips = [list(flip) for size in range(len(unclear) + 1) for flip in combinations(unclear, size)]
    rivals = []
    for pairs in (first.pairs, *pairings):
        moved = [dot for pair in pairs if pair not in first.pairs for dot in pair]
        for flip in flips:
            walls = first.walls.copy()
            walls[flip] = ~walls[flip]
            repairs = (
                Flaw("paired close colours the way that solves", tuple(board.dots[moved].tolist())),
                Flaw(
                    "settled an unclear wall the way that solves",
                    tuple(board.mesh.sides[flip].ravel().tolist()),
                ),
            )
            rivals.append(Choice(pairs, walls, tuple(repair for repair in repairs if repair.cells)))
    return rivals[1:], complete
