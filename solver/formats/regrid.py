"""Turns a graph whose ids name a grid's cells back into that grid, which .flow can hold."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solver.errors import InvalidInput
from solver.formats.directives import pair_problem
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.geometry import GEOMETRIES, Geometry, from_grid
from solver.geometry.recognition import Tiling, lies_as
from solver.puzzle import (
    BRIDGE,
    CORE,
    EMPTY,
    HOLE,
    LETTERS,
    Cell,
    CellPair,
    Edge,
    Graph,
    Grid,
    Puzzle,
)
from solver.wording import one_of, quoted

CELL_ID = re.compile(r"(0|[1-9][0-9]{0,8}),(0|[1-9][0-9]{0,8})(?::[hv])?")
SINGLE_LETTERS = frozenset(LETTERS)


class Shape(NamedTuple):
    """What nodes cannot tell: rows and columns of holes at the far side, or the kind of one row."""

    geometry: Geometry
    rows: int
    cols: int


def cell_of(name: str) -> Cell | None:
    found = CELL_ID.fullmatch(name)
    return (int(found[2]), int(found[1])) if found else None


def grid_of(puzzle: Puzzle) -> Grid:
    grid = puzzle.grid or as_grid(puzzle).grid
    assert grid is not None
    return grid


def as_grid(puzzle: Puzzle, shape: Shape | None = None, has_positions: bool = True) -> Puzzle:
    """The same puzzle on a grid, with the same ids and edges. `InvalidInput` says why not."""
    _check_labels(puzzle)
    cells = _cells(puzzle.graph)
    height, width = (1 + max((cell[axis] for cell in cells if cell), default=0) for axis in (0, 1))
    if height * width > MAX_CELLS:
        raise InvalidInput(TOO_MANY_CELLS)
    shapes = [Shape(geometry, height, width) for geometry in GEOMETRIES.values()]
    if (
        shape
        and shape.rows >= height
        and shape.cols >= width
        and shape.rows * shape.cols <= MAX_CELLS
    ):
        shapes.insert(0, shape)
    reason = f"its nodes do not lie as the cells of a {one_of(GEOMETRIES)} board do"
    for candidate in shapes:
        tiling = Tiling(candidate.geometry, cells, candidate.cols)
        if has_positions and not lies_as(puzzle.graph.positions, tiling):
            continue
        rows = _rows(puzzle, cells, candidate)
        if grid := _grid(puzzle.graph, cells, candidate.geometry, rows):
            rebuilt = from_grid(grid, puzzle.fill, puzzle.meta)
            if rebuilt.graph == puzzle.graph or _by_id(rebuilt.graph) == _by_id(puzzle.graph):
                return rebuilt
        kind = candidate.geometry.name
        reason = f"its edges and tiles are not those of a {kind} board with walls and warps"
    raise InvalidInput(reason)


def _check_labels(puzzle: Puzzle) -> None:
    if len(puzzle.dots) > len(LETTERS):
        raise InvalidInput(f"it has {len(puzzle.dots):,} pairs, and there are only 26 letters")
    for label, nodes in puzzle.dots.items():
        if label not in SINGLE_LETTERS:
            raise InvalidInput(f"the label {quoted(label)} is not one letter from A to Z")
        if not nodes:
            raise InvalidInput(f"the label {label} has no dots")


def _cells(graph: Graph) -> list[Cell | None]:
    """By node; None for the core."""
    cells = [cell_of(name) for name in graph.names]
    for name, cell in zip(graph.names, cells, strict=True):
        if cell is None and name != CORE:
            raise InvalidInput(f'it is a free graph: {quoted(name)} is not a cell\'s id, "x,y"')
    return cells


def _rows(puzzle: Puzzle, cells: list[Cell | None], shape: Shape) -> tuple[str, ...]:
    marks = [[HOLE] * shape.cols for _ in range(shape.rows)]
    for name, cell in zip(puzzle.graph.names, cells, strict=True):
        if cell:
            marks[cell[0]][cell[1]] = BRIDGE if ":" in name else EMPTY
    for label, nodes in puzzle.dots.items():
        for node in nodes:
            cell = cells[node]
            if cell is None or marks[cell[0]][cell[1]] != EMPTY:
                place = quoted(puzzle.graph.names[node])
                raise InvalidInput(f"the dot on {place} is on the core, a bridge or another dot")
            marks[cell[0]][cell[1]] = label
    return tuple(map("".join, marks))


def _grid(
    graph: Graph, cells: list[Cell | None], geometry: Geometry, rows: tuple[str, ...]
) -> Grid | None:
    """A grid with a wall for each edge that the graph lacks, and a warp for each it adds."""
    kind, core, bridges = geometry.name, None in cells, any(BRIDGE in row for row in rows)
    if (core and not geometry.takes_core) or (bridges and not geometry.takes_bridges):
        return None
    plain = from_grid(Grid(kind, rows, core=core))
    if plain.graph == graph:  # as we write it, which spares the comparisons below
        return plain.grid
    usual = _cell_pairs(plain.cells, plain.graph.edges)
    actual, declared = _cell_pairs(cells, graph.edges), _cell_pairs(cells, graph.warps)
    walls, warps = usual - actual, (actual - usual) | declared
    # An edge that is not called a warp is one only if it runs along a row or a column.
    if any(start[0] != end[0] and start[1] != end[1] for start, end in warps - declared):
        return None
    if any(pair_problem("warp", pair, geometry, rows) for pair in warps):
        return None
    return (
        Grid(kind, rows, walls, warps, core) if _cell_pairs(cells, graph.walls) <= walls else None
    )


def _cell_pairs(cells: Sequence[Cell | None], edges: Iterable[Edge]) -> frozenset[CellPair]:
    ends = ((cells[first], cells[second]) for first, second in edges)
    return frozenset(
        (start, end) if start < end else (end, start) for start, end in ends if start and end
    )


def _by_id(graph: Graph) -> tuple[set[str], set[tuple[str, str]], set[frozenset[str]]]:
    """The nodes, the edges and the tiles that are not a bridge's lanes, whatever their order."""
    names = graph.names
    ends = ((names[first], names[second]) for first, second in graph.edges)
    edges = {(start, end) if start < end else (end, start) for start, end in ends}
    tiles = ({names[node] for node in nodes} for _, nodes in graph.tiles)
    odd = {frozenset(tile) for tile in tiles if len({cell_of(name) for name in tile}) > 1}
    return set(names), edges, odd
