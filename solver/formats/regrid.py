"""Finds the grid in a graph that is one, so that it can be written as .flow and drawn as cells."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from solver.errors import InvalidInput
from solver.formats.directives import pair_problem
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.geometry import from_grid, position
from solver.puzzle import (
    BRIDGE,
    CORE,
    EMPTY,
    GRID_KINDS,
    HOLE,
    LETTERS,
    Cell,
    CellPair,
    Edge,
    Graph,
    Grid,
    GridKind,
    Puzzle,
)
from solver.wording import quoted

CELL_ID = re.compile(r"(0|[1-9][0-9]{0,8}),(0|[1-9][0-9]{0,8})(?::[hv])?")
POSITION_SLACK = 0.1  # in cell widths: above rounding, and below what tells hexagons from squares
SINGLE_LETTERS = frozenset(LETTERS)


class Shape(NamedTuple):
    """What nodes cannot tell: rows and columns of holes at the far side, or the kind of one row."""

    kind: GridKind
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
    shapes = [Shape(kind, height, width) for kind in GRID_KINDS]
    if (
        shape
        and shape.rows >= height
        and shape.cols >= width
        and shape.rows * shape.cols <= MAX_CELLS
    ):
        shapes.insert(0, shape)
    placed = (each for each in shapes if not has_positions or _lies_as(puzzle.graph, cells, each))
    reason = "its nodes do not lie as the cells of a square, hex or circle board do"
    for candidate in placed:
        rows = _rows(puzzle, cells, candidate)
        if grid := _grid(puzzle.graph, cells, candidate.kind, rows):
            rebuilt = from_grid(grid, puzzle.fill, puzzle.meta)
            if rebuilt.graph == puzzle.graph or _by_id(rebuilt.graph) == _by_id(puzzle.graph):
                return rebuilt
        reason = (
            f"its edges and tiles are not those of a {candidate.kind} board with walls and warps"
        )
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


def _lies_as(graph: Graph, cells: list[Cell | None], shape: Shape) -> bool:
    """Whether the positions are the grid's, at any scale and offset, and with y up or down."""
    ideal = [position(shape.kind, cell, shape.cols) if cell else (0.0, 0.0) for cell in cells]
    return all(
        _in_proportion([point[axis] for point in ideal], [point[axis] for point in graph.positions])
        for axis in (0, 1)
    )


def _in_proportion(ideal: Sequence[float], given: Sequence[float]) -> bool:
    if not ideal:
        return True
    low, high = ideal.index(min(ideal)), ideal.index(max(ideal))
    if ideal[high] - ideal[low] < POSITION_SLACK:
        return max(given) - min(given) < POSITION_SLACK
    scale = (given[high] - given[low]) / (ideal[high] - ideal[low])
    return all(
        abs(given[low] + (wanted - ideal[low]) * scale - actual) < POSITION_SLACK * abs(scale)
        for wanted, actual in zip(ideal, given, strict=True)
    )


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
    graph: Graph, cells: list[Cell | None], kind: GridKind, rows: tuple[str, ...]
) -> Grid | None:
    """A grid with a wall for each edge that the graph lacks, and a warp for each it adds."""
    core = None in cells
    if (core and kind != "circle") or (kind != "square" and any(BRIDGE in row for row in rows)):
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
    if any(pair_problem("warp", pair, kind, rows) for pair in warps):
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
