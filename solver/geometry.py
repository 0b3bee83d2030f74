"""Geometries as graphs: which cells of a grid are neighbours, and where they lie."""

import math
from collections.abc import Iterator

from solver.puzzle import BRIDGE, CORE, HOLE, Cell, Edge, Graph, Grid, GridKind, Point, Puzzle

HEX_ROW_HEIGHT = math.sqrt(3) / 2  # in cell widths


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


def from_grid(grid: Grid, fill: bool = True, meta: tuple[tuple[str, str], ...] = ()) -> Puzzle:
    """Nodes are numbered in reading order: a bridge's `h` lane, then its `v`; the core last.

    Walls and warps must name cells of the board.
    """
    cols = len(grid.rows[0])
    names: list[str] = []
    cells: list[Cell | None] = []
    lanes: dict[Cell, tuple[int, int]] = {}  # a cell's node along its row, and across it
    dots: dict[str, tuple[int, ...]] = {}
    tiles = []
    for row, text in enumerate(grid.rows):
        for col, mark in enumerate(text):
            if mark == HOLE:
                continue
            node, name = len(names), f"{col},{row}"
            names += [f"{name}:h", f"{name}:v"] if mark == BRIDGE else [name]
            cells += [(row, col)] * (len(names) - node)
            lanes[row, col] = node, len(names) - 1
            if mark == BRIDGE:
                tiles.append((name, lanes[row, col]))
            elif mark.isalpha():
                dots[mark] = (*dots.get(mark, ()), node)

    def link(first: Cell, second: Cell) -> Edge:
        lane = first[0] != second[0]
        start, end = lanes[first][lane], lanes[second][lane]
        return (start, end) if start < end else (end, start)

    walls = frozenset(link(*pair) for pair in grid.walls)
    warps = frozenset(link(*pair) for pair in grid.warps)
    steps = {
        link(cell, other)
        for cell in lanes
        for other in later_neighbours(grid.kind, cell, cols)
        if other in lanes
    }
    positions = [position(grid.kind, cell, cols) for cell in cells if cell]
    if grid.core:
        steps |= {(lanes[cell][1], len(names)) for cell in lanes if cell[0] == 0}
        names.append(CORE)
        cells.append(None)
        positions.append((0.0, 0.0))
    edges = tuple(sorted((steps - walls) | warps))
    graph = Graph(tuple(names), tuple(positions), edges, warps, walls, tuple(tiles))
    return Puzzle(graph, dict(sorted(dots.items())), fill, meta, grid, tuple(cells))
