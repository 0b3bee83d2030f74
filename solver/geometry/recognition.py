"""Tells whether a graph's nodes lie as the cells of a grid do, for files, deduction and drawing."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from solver.geometry.base import Geometry
from solver.geometry.kinds import GEOMETRIES
from solver.geometry.squares import SQUARES
from solver.puzzle import Cell, Graph, Point, Puzzle

# In cell widths: files nudge a bridge's lanes apart by less, and hexagons' rows shift by more.
SLACK = 0.2
SPARSEST = 100  # places a node; on an emptier grid the cells would be specks
ACROSS_A_CORNER = 1.5  # cell widths: an edge this short must join neighbours, or it is a diagonal


class Tiling(NamedTuple):
    """A board's nodes as cells of a geometry."""

    geometry: Geometry
    cells: Sequence[Cell | None]  # by node; None at the core
    cols: int


def tiling_of(puzzle: Puzzle) -> Tiling | None:
    """That of its grid, or the one in which a free graph's positions lie, if any."""
    grid, graph = puzzle.grid, puzzle.graph
    if grid and len(puzzle.cells) == len(graph.names):
        return Tiling(GEOMETRIES[grid.kind], puzzle.cells, len(grid.rows[0]))
    points = _in_cell_widths(graph)
    for geometry in GEOMETRIES.values() if points else ():
        tiling = _snapped(geometry, points)
        if tiling and lies_as(points, tiling) and _joins_as(graph, tiling):
            return tiling
    return None


def square_cells(puzzle: Puzzle) -> list[Cell] | None:
    """Each node's cell, on a square grid and on a free graph that is laid out as one."""
    tiling = tiling_of(puzzle)
    return list(filter(None, tiling.cells)) if tiling and tiling.geometry is SQUARES else None


def lies_as(positions: Sequence[Point], tiling: Tiling) -> bool:
    """Whether the positions are the cells', at any scale and offset, and with y up or down."""
    ideal = [tiling.geometry.centre(cell, tiling.cols) for cell in tiling.cells]
    return all(
        _in_proportion([point[axis] for point in ideal], [point[axis] for point in positions])
        for axis in (0, 1)
    )


def usual_step(graph: Graph) -> float:
    """The median length of an edge, or 0 where the positions give none."""
    positions = graph.positions
    if len(positions) != len(graph.names) or not all(math.isfinite(x + y) for x, y in positions):
        return 0.0
    lengths = sorted(
        math.dist(positions[first], positions[second])
        for first, second in graph.edges
        if (first, second) not in graph.warps
    )
    median = lengths[len(lengths) // 2] if lengths else 0.0
    return median if math.isfinite(median) else 0.0


def _in_cell_widths(graph: Graph) -> list[Point]:
    """The positions, measured from the topmost node that has a cell to itself."""
    step = usual_step(graph)
    if not step:
        return []
    lanes = {lane for _, nodes in graph.tiles if len(nodes) > 1 for lane in nodes}
    alone = [point for node, point in enumerate(graph.positions) if node not in lanes]
    left, top = min(alone or graph.positions, key=lambda point: point[1])
    points = [((x - left) / step, (y - top) / step) for x, y in graph.positions]
    return points if all(math.isfinite(x + y) for x, y in points) else []


def _snapped(geometry: Geometry, points: list[Point]) -> Tiling | None:
    cells = [cell for point in points if (cell := geometry.cell_at(point))]
    if not cells:
        return None
    rows, cols = zip(*cells, strict=True)
    top, left = min(rows), min(cols)
    height, width = max(rows) - top + 1, max(cols) - left + 1
    if height * width > SPARSEST * len(cells):
        return None
    return Tiling(geometry, [(row - top, col - left) for row, col in cells], width)


def _joins_as(graph: Graph, tiling: Tiling) -> bool:
    """Whether only a tile's lanes share a cell, and no edge cuts across a corner."""
    geometry, cells, cols = tiling.geometry, list(filter(None, tiling.cells)), tiling.cols
    if len(set(cells)) < len(cells):
        lead = {node: nodes[0] for _, nodes in graph.tiles for node in nodes}
        tiles = {(cell, lead.get(node, node)) for node, cell in enumerate(cells)}
        if len(tiles) > len(set(cells)):
            return False
    centres = [geometry.position(cell, cols) for cell in cells]
    lengths = (
        math.dist(centres[first], centres[second])
        for first, second in graph.edges
        if (first, second) not in graph.warps
    )
    return all(abs(length - 1) < SLACK or length > ACROSS_A_CORNER for length in lengths)


def _in_proportion(ideal: Sequence[float], given: Sequence[float]) -> bool:
    if not ideal:
        return True
    low, high = ideal.index(min(ideal)), ideal.index(max(ideal))
    if ideal[high] - ideal[low] < SLACK:
        return max(given) - min(given) < SLACK
    scale = (given[high] - given[low]) / (ideal[high] - ideal[low])
    return all(
        abs(given[low] + (wanted - ideal[low]) * scale - actual) < SLACK * abs(scale)
        for wanted, actual in zip(ideal, given, strict=True)
    )
