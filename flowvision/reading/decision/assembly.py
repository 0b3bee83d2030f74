"""A board in the mesh's terms, to a puzzle: .flow text's grid where one fits, or else a graph."""

from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np

from flowvision.doubts import Cause
from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.cells.rings import find_rings
from flowvision.reading.decision.board import Board
from flowvision.reading.decision.doubts import CellDoubt
from flowvision.reading.options import BoardKind, ReadOptions
from flowvision.reading.pixels.raster import Flags
from solver.geometry import from_grid
from solver.puzzle import BRIDGE, EMPTY, HOLE, Cell, CellPair, Graph, Grid, GridKind, Puzzle


@dataclass(frozen=True, eq=False)
class Assembly:
    puzzle: Puzzle
    cells: list[int]  # by node: its cell in the mesh


def assemble(mesh: Mesh, board: Board, wanted: BoardKind | None) -> Assembly:
    kind, places, core = (None, {}, None) if wanted == "graph" else _places(mesh, board.cells)
    if core is not None and (board.dots[core] or mesh.count(board.walls)[core]):
        kind = None  # .flow text has no way to put a dot or a wall on the core
    order = places.__getitem__ if kind else lambda cell: tuple(mesh.centres[cell, ::-1].round())
    ends = sorted(
        (sorted(pair, key=order) for pair in board.pairs), key=lambda cells: order(cells[0])
    )
    dots = {_label(rank): cells for rank, cells in enumerate(ends)}
    if kind is None:
        cells = sorted(np.flatnonzero(board.cells).tolist(), key=order)
        return Assembly(Puzzle(_graph(mesh, board, cells), _by_node(dots, cells)), cells)

    fits_letters = len(dots) <= len(ascii_uppercase)
    grid = _grid(mesh, board, kind, places, dots if fits_letters else {})
    puzzle = from_grid(replace(grid, core=core is not None))
    cell_at: dict[Cell | None, int] = {place: cell for cell, place in places.items()}
    if core is not None:
        cell_at[None] = core
    cells = [cell_at[place] for place in puzzle.cells]
    return Assembly(puzzle if fits_letters else Puzzle(puzzle.graph, _by_node(dots, cells)), cells)


def unlike_options(puzzle: Puzzle, options: ReadOptions) -> tuple[CellDoubt, ...]:
    """Where the board is not what the user said it is."""
    grid = puzzle.grid
    if options.kind == "circle" and grid is None:
        return (CellDoubt(Cause.NOT_RINGS),)
    if options.size and grid:
        size = len(grid.rows[0]), len(grid.rows)
        # A hex board's text is its picture transposed, so either order is meant well.
        either_way = grid.kind != "square"
        if tuple(options.size) not in (size, size[::-1] if either_way else size):
            return (CellDoubt(Cause.OTHER_SIZE),)
    return ()


def _label(rank: int) -> str:
    lap, letter = divmod(rank, len(ascii_uppercase))
    return ascii_uppercase[letter] + (str(lap + 1) if lap else "")


def _by_node(dots: dict[str, list[int]], cells: list[int]) -> dict[str, tuple[int, ...]]:
    return {label: tuple(map(cells.index, ends)) for label, ends in dots.items()}


def _places(mesh: Mesh, cells: Flags) -> tuple[GridKind | None, dict[int, Cell], int | None]:
    """The kind of grid, each cell's place in its text, and the core."""
    if not isinstance(mesh, LatticeMesh):
        rings = find_rings(mesh, cells)
        return ("circle", rings.places, rings.core) if rings else (None, {}, None)
    shape = mesh.lattice.shape
    places = map(tuple, shape.as_written(mesh.places[cells]).tolist())
    return shape.kind, dict(zip(np.flatnonzero(cells).tolist(), places, strict=True)), None


def _grid(
    mesh: Mesh, board: Board, kind: GridKind, places: dict[int, Cell], dots: dict[str, list[int]]
) -> Grid:
    rows, cols = np.max(list(places.values()), 0) + 1
    marks = [[HOLE] * cols for _ in range(rows)]
    letters = {cell: label for label, ends in dots.items() for cell in ends}
    for cell, (row, col) in places.items():
        marks[row][col] = letters.get(cell, BRIDGE if board.bridges[cell] else EMPTY)

    def between(first: int, second: int) -> CellPair:
        return min(places[first], places[second]), max(places[first], places[second])

    inner = mesh.flanking(board.cells).all(1)
    return Grid(
        kind,
        tuple(map("".join, marks)),
        frozenset(between(*pair) for pair in mesh.sides[inner & board.walls].tolist()),
        frozenset(between(*warp.cells) for warp in board.warps),
    )


def _graph(mesh: Mesh, board: Board, cells: list[int]) -> Graph:
    node_of = np.zeros(len(mesh.centres), int)
    node_of[cells] = np.arange(len(cells))
    inner = mesh.flanking(board.cells).all(1)
    steps, parted = (
        {(low, high) for low, high in np.sort(node_of[mesh.sides[inner & chosen]]).tolist()}
        for chosen in (~board.walls, board.walls)
    )
    ends = (node_of[list(warp.cells)].tolist() for warp in board.warps)
    jumps = frozenset((min(nodes), max(nodes)) for nodes in ends)
    spots = (mesh.centres[cells] - mesh.centres[cells].min(0)) / mesh.widths[cells].mean()
    return Graph(
        names=tuple(f"n{node + 1}" for node in range(len(cells))),
        positions=tuple((across, down) for across, down in spots.round(2).tolist()),
        edges=tuple(sorted(steps | jumps)),
        warps=jumps,
        walls=frozenset(parted - steps),
    )
