"""Chooses among the readings that the pixels support, with the solver as a witness.

A real level has one solution, in which no path touches itself. That is evidence, not proof, so
the solver only picks between alternatives that the pixels left open, and only if it picks one.
"""

import time
from dataclasses import replace
from itertools import combinations

import numpy as np

from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.decision.assembly import Decision, assemble
from flowvision.reading.evidence.colours import rival_pairings
from flowvision.reading.evidence.gather import BoardEvidence
from flowvision.reading.evidence.outline import CellDoubt, doubts_where
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.raster import Ints
from solver.level import Assessment, assess
from solver.puzzle import Grid

MOST_UNCLEAR_WALLS = 3  # each doubles the readings to try
LONGEST_CHECK = 1.0  # seconds on one reading; a real level takes milliseconds


class Budget:
    """The solver's time on one picture, in seconds."""

    def __init__(self, seconds: float) -> None:
        self.left = seconds

    def assess(self, decision: Decision) -> Assessment:
        if self.left <= 0:
            return Assessment(None, None, touches_itself=True, timed_out=True)
        start = time.monotonic()
        assessment = assess(decision.puzzle, min(LONGEST_CHECK, self.left))
        self.left -= time.monotonic() - start
        return assessment


def decide(board: BoardEvidence, options: ReadOptions, budget: Budget | None) -> Decision:
    """Without a budget the solver is not asked, and whatever it would settle stays a doubt."""
    first = assemble(board, board.pairing.pairs, board.outline.walls, options.kind)
    unclear = _unclear_sides(board)
    open_points = _open_points(board, unclear)
    doubts = (
        board.doubts
        + _marks(board)
        + _dead_ends(board, first, unclear)
        + _against(options, first.puzzle.grid)
    )
    if doubts or budget is None or len(unclear) > MOST_UNCLEAR_WALLS:
        return replace(first, doubts=doubts + open_points)

    assessment = budget.assess(first)
    if not open_points:
        sound = _is_level(assessment) or (assessment.paths is not None and _is_plain(board, first))
        return first if sound else replace(first, doubts=(_objection(board, first, assessment),))

    rivals, complete = _rivals(first, unclear, options)
    tried = [(first, assessment), *((rival, budget.assess(rival)) for rival in rivals)]
    levels = [decision for decision, found in tried if _is_level(found)]
    # A repair needs all its rivals ruled out. The pixels' own choice needs only no equal.
    complete &= not any(found.timed_out for _, found in tried)
    if len(levels) == 1 and (complete or levels[0] is first):
        return levels[0]
    objections = () if levels else (_objection(board, first, assessment),)
    return replace(first, doubts=open_points + objections)


def _is_level(assessment: Assessment) -> bool:
    return (
        assessment.paths is not None
        and assessment.unique is not False
        and not assessment.touches_itself
    )


def _is_plain(board: BoardEvidence, decision: Decision) -> bool:
    """A bare rectangle, seen whole. Other apps' levels of this kind may have several solutions."""
    grid, cells = decision.puzzle.grid, board.outline.cells
    if grid is None or grid.kind != "square" or grid.walls or grid.warps or board.marked.any():
        return False
    if (board.paint.faint & cells).any():
        return False
    flanking = board.mesh.flanking(cells)
    border = flanking[:, 0] != flanking[:, 1]
    cropped = board.sides.at_edge[border].mean() > 0.5
    return len(grid.rows) * len(grid.rows[0]) == len(decision.cells) == cells.sum() and not cropped


def _objection(board: BoardEvidence, decision: Decision, assessment: Assessment) -> CellDoubt:
    if assessment.paths is None:
        paint = board.paint
        suspects = tuple(
            np.flatnonzero(board.outline.cells & (paint.faint | board.marked)).tolist()
        )
        if assessment.timed_out:
            return CellDoubt(
                "the board as read was not solved in time, as a real level is", suspects
            )
        return CellDoubt("the board as read has no solution like a real level's", suspects)
    # Where a pipe runs beside itself, something that would keep it apart is missing.
    steps = {
        node: (label, step)
        for label, path in assessment.paths.items()
        for step, node in enumerate(path)
    }
    slack = {
        decision.cells[node]
        for first, second in decision.puzzle.graph.edges
        if steps[first][0] == steps[second][0] and abs(steps[first][1] - steps[second][1]) > 1
        for node in (first, second)
    }
    message = "the board as read has loose solutions, as if a wall or two dots were missing"
    return CellDoubt(message, tuple(slack))


def _dead_ends(board: BoardEvidence, decision: Decision, unclear: Ints) -> tuple[CellDoubt, ...]:
    """Empty cells that a pipe could enter but not leave."""
    excused = {*board.dots.tolist(), *board.mesh.sides[unclear].ravel().tolist()}
    ways = zip(decision.cells, decision.puzzle.graph.neighbours, strict=True)
    ends = tuple(cell for cell, near in ways if len(near) < 2 and cell not in excused)
    message = (
        "these cells are dead ends, as under an overpass or a windmill, or where a dot is lost"
    )
    return (CellDoubt(message, ends),) if ends else ()


def _against(options: ReadOptions, grid: Grid | None) -> tuple[CellDoubt, ...]:
    """Where the board is not what the user said it is."""
    if options.kind == "circle" and grid is None:
        return (CellDoubt("the cells do not form rings and sectors"),)
    if options.size and grid:
        cols, rows = len(grid.rows[0]), len(grid.rows)
        # A hex board's text is its picture transposed, so either order is meant well.
        if tuple(options.size) != (cols, rows) and (
            grid.kind == "square" or tuple(options.size) != (rows, cols)
        ):
            return (CellDoubt(f"the board measures {cols}x{rows}, not the size given"),)
    return ()


def _marks(board: BoardEvidence) -> tuple[CellDoubt, ...]:
    # One marked cell on a lattice is a pointer or a finger's ripple.
    if isinstance(board.mesh, LatticeMesh) and board.marked.sum() == 1:
        return ()
    message = (
        "these cells hold marks that are no dot, pipe or bridge, such as a windmill's or a menu's"
    )
    return doubts_where(message, board.marked)


def _unclear_sides(board: BoardEvidence) -> Ints:
    inner = board.mesh.flanking(board.outline.cells).all(1)
    return np.flatnonzero(inner & board.sides.unclear & ~board.paint.crossed)


def _open_points(board: BoardEvidence, unclear: Ints) -> tuple[CellDoubt, ...]:
    points = []
    if len(unclear):
        cells = tuple(board.mesh.sides[unclear].ravel().tolist())
        points.append(CellDoubt("a line between these cells may or may not be a wall", cells))
    if board.pairing.close:
        cells = tuple(board.dots[list(board.pairing.close)].tolist())
        points.append(CellDoubt("these dots are too close in colour to pair", cells))
    return tuple(points)


def _rivals(first: Decision, unclear: Ints, options: ReadOptions) -> tuple[list[Decision], bool]:
    """Every other way to settle the open points, and whether none was left out."""
    board = first.board
    pairings, complete = rival_pairings(board.pairing) if board.pairing.close else ([], True)
    flips = [list(flip) for size in range(len(unclear) + 1) for flip in combinations(unclear, size)]
    rivals = []
    for pairs in (first.pairs, *pairings):
        moved = [dot for pair in pairs if pair not in first.pairs for dot in pair]
        for flip in flips:
            walls = first.walls.copy()
            walls[flip] = ~walls[flip]
            repairs = (
                CellDoubt(
                    "paired close colours the way that solves", tuple(board.dots[moved].tolist())
                ),
                CellDoubt(
                    "settled an unclear wall the way that solves",
                    tuple(board.mesh.sides[flip].ravel().tolist()),
                ),
            )
            rival = assemble(board, pairs, walls, options.kind)
            rivals.append(replace(rival, repairs=tuple(each for each in repairs if each.cells)))
    return rivals[1:], complete
