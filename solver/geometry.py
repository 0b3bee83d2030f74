"""Geometries as graphs: which cells of a grid are neighbours, and where they lie."""

import math
from collections.abc import Iterator
from functools import lru_cache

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
    GridKind,
    Meta,
    Point,
    Puzzle,
)

HEX_ROW_HEIGHT = math.sqrt(3) / 2  # in cell widths
# A pack's levels share a few shapes, and building the graph is most of the cost of parsing.
SHAPES_KEPT = 32
LARGEST_SHAPE_KEPT = 1_000  # cells, so that all the kept shapes take under 20 MB
WITHOUT_DOTS = str.maketrans(LETTERS, EMPTY * len(LETTERS))


def later_neighbours(kind: GridKind, cell: Cell, cols: int) -> Iterator[Cell]:
    """Half of a cell's neighbours, so that each pair comes up once. Some may be off the board."""
    row, col = cell
    if kind != "circle" or col + 1 < cols:
        yield row, col + 1
    elif cols > 2:
        yield row, 0
    yield row + 1, col
    if kind == "hex":
        yield row + 1, col + 1 if row % 2 else col - 1


def are_neighbours(kind: GridKind, first: Cell, second: Cell, cols: int) -> bool:
    after_first = later_neighbours(kind, first, cols)
    return second in after_first or first in later_neighbours(kind, second, cols)


def first_ring_radius(cols: int) -> float:
    """In ring widths: far enough out that the first ring's cells are about one wide."""
    return max(1.5, cols / math.tau)


def position(kind: GridKind, cell: Cell, cols: int) -> Point:
    """A cell's centre, with neighbours about 1 apart. Sectors run clockwise from the top."""
    row, col = cell
    if kind == "square":
        return float(col), float(row)
    if kind == "hex":
        return col + row % 2 / 2, row * HEX_ROW_HEIGHT
    radius, angle = first_ring_radius(cols) + row, math.tau * (col + 0.5) / cols
    return radius * math.sin(angle), -radius * math.cos(angle)


def from_grid(grid: Grid, fill: bool = True, meta: Meta = ()) -> Puzzle:
    """Nodes are numbered in reading order: a bridge's `h` lane, then its `v`; the core last.

    Walls and warps must name cells of the board. Boards of one shape may share their graph.
    """
    marks = "".join(grid.rows)
    build = _kept_shape if len(marks) <= LARGEST_SHAPE_KEPT else _shape
    walls, warps = frozenset(grid.walls), frozenset(grid.warps)
    graph, cells = build(
        grid.kind, marks.translate(WITHOUT_DOTS), len(grid.rows[0]), walls, warps, grid.core
    )
    dots: dict[str, list[int]] = {}
    for node, mark in enumerate(marks.replace(HOLE, "").replace(BRIDGE, EMPTY * 2)):
        if mark != EMPTY and mark.isalpha():
            dots.setdefault(mark, []).append(node)
    return Puzzle(
        graph, {label: tuple(dots[label]) for label in sorted(dots)}, fill, meta, grid, cells
    )


def _shape(
    kind: GridKind,
    marks: str,
    cols: int,
    walls: frozenset[CellPair],
    warps: frozenset[CellPair],
    core: bool,
) -> tuple[Graph, tuple[Cell | None, ...]]:
    """The graph of an empty board, and each node's cell."""
    names: list[str] = []
    cells: list[Cell | None] = []
    lanes: dict[Cell, tuple[int, int]] = {}  # a cell's node along its row, and across it
    tiles = []
    for index, mark in enumerate(marks):
        if mark == HOLE:
            continue
        row, col = cell = divmod(index, cols)
        node, name = len(names), f"{col},{row}"
        if mark == BRIDGE:
            names += f"{name}:h", f"{name}:v"
            cells += cell, cell
            lanes[cell] = node, node + 1
            tiles.append((name, lanes[cell]))
        else:
            names.append(name)
            cells.append(cell)
            lanes[cell] = node, node

    def link(first: Cell, second: Cell) -> Edge:
        lane = first[0] != second[0]
        start, end = lanes[first][lane], lanes[second][lane]
        return (start, end) if start < end else (end, start)

    jumps = frozenset(link(*pair) for pair in warps)
    closed = frozenset(link(*pair) for pair in walls) - jumps
    steps = [
        link(cell, other)
        for cell in lanes
        for other in later_neighbours(kind, cell, cols)
        if other in lanes
    ]
    positions = [position(kind, cell, cols) for cell in cells if cell]
    if core:
        steps += [(lanes[cell][1], len(names)) for cell in lanes if cell[0] == 0]
        names.append(CORE)
        cells.append(None)
        positions.append((0.0, 0.0))
    if closed or jumps:
        steps = [step for step in steps if step not in closed and step not in jumps] + [*jumps]
    edges = tuple(sorted(steps))
    return Graph(tuple(names), tuple(positions), edges, jumps, closed, tuple(tiles)), tuple(cells)


_kept_shape = lru_cache(SHAPES_KEPT)(_shape)
