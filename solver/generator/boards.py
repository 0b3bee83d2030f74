"""Random empty boards of every geometry."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from random import Random

from solver.geometry import GEOMETRIES, SQUARES, from_grid
from solver.puzzle import BRIDGE, EMPTY, HOLE, Cell, Graph, Grid

CELLS_PER_HOLE = 14
CELLS_PER_WALL = 12
CELLS_PER_BRIDGE = 30
LINES_PER_WARP = 4  # rows and columns
CELLS_PER_MERGE = 8  # on a free graph, cells that are joined with a neighbour into one region


def empty_board(shape: str, cols: int, rows: int, random: Random) -> Grid | Graph:
    """On a circle, `cols` counts sectors and `rows` rings."""
    plain = Grid(SQUARES.name, (EMPTY * cols,) * rows)
    return replace(plain, kind=shape) if shape in GEOMETRIES else VARIATIONS[shape](plain, random)


def _cells(grid: Grid) -> list[Cell]:
    return list(product(range(len(grid.rows)), range(len(grid.rows[0]))))


def _marked(grid: Grid, cell: Cell, mark: str) -> Grid:
    row, col = cell
    text = grid.rows[row][:col] + mark + grid.rows[row][col + 1 :]
    return replace(grid, rows=(*grid.rows[:row], text, *grid.rows[row + 1 :]))


def _roomy(grid: Grid) -> bool:
    """In one piece, with no dead end and no row or column that is all holes."""
    lines = [*grid.rows, *zip(*grid.rows, strict=True)]
    if any(EMPTY not in line for line in lines):
        return False
    neighbours = from_grid(grid).graph.neighbours
    reached, edge = {0}, {0}
    while edge:
        edge = {near for node in edge for near in neighbours[node]} - reached
        reached |= edge
    return len(reached) == len(neighbours) and min(map(len, neighbours)) >= 2


def _shaped(grid: Grid, random: Random) -> Grid:
    cells = _cells(grid)
    for cell in random.sample(cells, 1 + len(cells) // CELLS_PER_HOLE):
        if _roomy(holed := _marked(grid, cell, HOLE)):
            grid = holed
    board = from_grid(grid)
    for first, second in random.sample(board.graph.edges, len(cells) // CELLS_PER_WALL):
        one, other = board.cells[first], board.cells[second]
        if one and other and _roomy(walled := replace(grid, walls=grid.walls | {(one, other)})):
            grid = walled
    return grid


def _bridges(grid: Grid, random: Random) -> Grid:
    inner = list(product(range(1, len(grid.rows) - 1), range(1, len(grid.rows[0]) - 1)))
    count = min(len(inner), 1 + len(_cells(grid)) // CELLS_PER_BRIDGE)
    for cell in random.sample(inner, count):
        grid = _marked(grid, cell, BRIDGE)
    return grid


def _warps(grid: Grid, random: Random) -> Grid:
    rows, cols = len(grid.rows), len(grid.rows[0])
    lines = [((row, 0), (row, cols - 1)) for row in range(rows) if cols > 2]
    lines += [((0, col), (rows - 1, col)) for col in range(cols) if rows > 2]
    count = min(len(lines), 1 + len(lines) // LINES_PER_WARP)
    return replace(grid, warps=frozenset(random.sample(lines, count)))


def _free_form(grid: Grid, random: Random) -> Graph:
    """A grid in which some pairs of cells have become one region."""
    graph = from_grid(grid).graph
    region = list(range(len(graph.names)))
    positions = list(graph.positions)
    merged: set[int] = set()
    for first, second in random.sample(graph.edges, len(region) // CELLS_PER_MERGE):
        if merged.isdisjoint((first, second)):
            merged |= {first, second}
            region[second] = first
            (left, top), (right, bottom) = positions[first], positions[second]
            positions[first] = (left + right) / 2, (top + bottom) / 2
    number = {old: new for new, old in enumerate(sorted(set(region)))}
    ends = [(number[region[first]], number[region[second]]) for first, second in graph.edges]
    return Graph(
        tuple(f"n{node}" for node in number.values()),
        tuple(positions[old] for old in number),
        tuple(sorted({(min(pair), max(pair)) for pair in ends if pair[0] != pair[1]})),
    )


VARIATIONS: dict[str, Callable[[Grid, Random], Grid | Graph]] = {  # on a board of squares
    "shaped": _shaped,
    "bridges": _bridges,
    "warps": _warps,
    "graph": _free_form,
}
SHAPES = (*GEOMETRIES, *VARIATIONS)
