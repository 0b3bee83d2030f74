"""Tells whether a board's cells lie in rows and columns, and which way its warps leave."""

import math
from collections.abc import Sequence

from solver.puzzle import Cell, Graph, Puzzle

OFF_LATTICE = 0.2  # of a step: files nudge a bridge's two lanes apart by less than this
SPARSEST = 100  # places a node; on an emptier lattice the cells would be specks


def square_cells(puzzle: Puzzle) -> list[Cell] | None:
    """Each node's (row, col), on a square grid and on a free graph that is laid out as one."""
    if puzzle.grid:
        return [cell for cell in puzzle.cells if cell] if puzzle.grid.kind == "square" else None
    graph = puzzle.graph
    step = usual_step(graph)
    if not step:
        return None
    left, top = (min(values) for values in zip(*graph.positions, strict=True))
    exact = [((y - top) / step, (x - left) / step) for x, y in graph.positions]
    if not all(math.isfinite(row + col) for row, col in exact):
        return None
    cells = [(round(row), round(col)) for row, col in exact]
    if any(math.dist(*both) > OFF_LATTICE for both in zip(exact, cells, strict=True)):
        return None
    rows, cols = (max(values) + 1 for values in zip(*cells, strict=True))
    if rows * cols > SPARSEST * len(cells) or _crowded(graph, cells):
        return None
    diagonal = any(
        abs(cells[first][0] - cells[second][0]) == abs(cells[first][1] - cells[second][1]) <= 1
        for first, second in graph.edges
        if (first, second) not in graph.warps
    )
    return None if diagonal else cells


def usual_step(graph: Graph) -> float:
    """The median length of an edge, or 0 where the positions give none."""
    if not all(math.isfinite(x + y) for x, y in graph.positions):
        return 0.0
    lengths = sorted(
        math.dist(graph.positions[first], graph.positions[second])
        for first, second in graph.edges
        if (first, second) not in graph.warps
    )
    median = lengths[len(lengths) // 2] if lengths else 0.0
    return median if math.isfinite(median) else 0.0


def heading(cell: Cell, other: Cell, warp: bool) -> Cell | None:
    """The step, in (rows, cols), by which a pipe leaves `cell` for `other` on a square board.

    A warp along a row or column leaves away from its other end. Any other jump has no heading.
    """
    down, right = other[0] - cell[0], other[1] - cell[1]
    if bool(down) == bool(right):
        return None
    length = abs(down + right)
    way = -1 if warp or length > 1 else 1
    return way * down // length, way * right // length


def _crowded(graph: Graph, cells: Sequence[Cell]) -> bool:
    """Whether nodes share a cell without being lanes of one tile."""
    lead = {node: nodes[0] for _, nodes in graph.tiles for node in nodes}
    owners: dict[Cell, int] = {}
    return any(
        owners.setdefault(cell, lead.get(node, node)) != lead.get(node, node)
        for node, cell in enumerate(cells)
    )
