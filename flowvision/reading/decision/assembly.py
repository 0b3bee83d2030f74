"""A board as the pixels have it, to a puzzle and its place in the picture."""

from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np

from flowvision.layout import Layout, Pixels
from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.cells.rings import find_rings
from flowvision.reading.decision.look import as_pictured
from flowvision.reading.decision.pipes import drawn_pipes
from flowvision.reading.evidence.colours import Pairs
from flowvision.reading.evidence.gather import BoardEvidence
from flowvision.reading.evidence.outline import CellDoubt
from flowvision.reading.options import BoardKind
from flowvision.reading.pixels.raster import Flags
from flowvision.reading.result import Doubt, Reading
from solver.geometry import from_grid
from solver.puzzle import BRIDGE, EMPTY, HOLE, Cell, CellPair, Graph, Grid, GridKind, Point, Puzzle


@dataclass(frozen=True, eq=False)
class Decision:
    """One way to settle what the pixels leave open, and the puzzle that it makes."""

    board: BoardEvidence
    pairs: Pairs
    walls: Flags  # by side
    puzzle: Puzzle
    cells: list[int]  # by node: its cell in the mesh
    repairs: tuple[CellDoubt, ...] = ()  # how it differs from the pixels' first choice
    doubts: tuple[CellDoubt, ...] = ()  # none: we vouch for it


def assemble(
    board: BoardEvidence, pairs: Pairs, walls: Flags, wanted: BoardKind | None
) -> Decision:
    kind, places, core = (None, {}, None) if wanted == "graph" else _places(board)
    if core is not None and (board.paint.dots[core] or walls[_touching(board, core)].any()):
        kind = None  # .flow text has no way to put a dot or a wall on the core
    order = (
        places.__getitem__ if kind else lambda cell: tuple(board.mesh.centres[cell, ::-1].round())
    )
    ends = [sorted(board.dots[list(pair)].tolist(), key=order) for pair in pairs]
    ends.sort(key=lambda cells: order(cells[0]))
    dots = {_label(rank): cells for rank, cells in enumerate(ends)}
    if kind is None:
        cells = sorted(np.flatnonzero(board.outline.cells).tolist(), key=order)
        return Decision(board, pairs, walls, _as_graph(board, walls, dots, cells), cells)

    lettered = len(dots) <= len(ascii_uppercase)
    grid = _grid(board, walls, kind, places, dots if lettered else {})
    puzzle = from_grid(replace(grid, core=core is not None))
    cell_at: dict[Cell | None, int] = {place: cell for cell, place in places.items()}
    if core is not None:
        cell_at[None] = core
    cells = [cell_at[place] for place in puzzle.cells]
    if not lettered:
        puzzle = Puzzle(puzzle.graph, _by_node(dots, cells))
    return Decision(board, pairs, walls, puzzle, cells)


def to_reading(picture: Pixels, decision: Decision) -> Reading:
    board, puzzle, cells = decision.board, decision.puzzle, decision.cells
    paint = board.paint

    def nodes(doubt: CellDoubt) -> tuple[int, ...]:
        return tuple(node for node, cell in enumerate(cells) if cell in doubt.cells)

    colours = {}
    for label, ends in puzzle.dots.items():
        red, green, blue = (
            paint.colours[[cells[end] for end in ends]].mean(0).round().astype(int).tolist()
        )
        colours[label] = red, green, blue
    piped = (paint.painted & ~paint.dots) | (paint.painted & (board.mesh.count(paint.crossed) > 0))
    layout = _layout(decision)
    puzzle = as_pictured(puzzle, layout, colours)
    return Reading(
        puzzle,
        picture,
        layout,
        colours,
        played=frozenset(node for node, cell in enumerate(cells) if piped[cell]),
        repairs=tuple(
            f"{repair.message}: {' '.join(map(puzzle.describe, nodes(repair)))}"
            for repair in decision.repairs
        ),
        doubts=tuple(Doubt(doubt.message, nodes(doubt)) for doubt in decision.doubts),
        pipes=drawn_pipes(puzzle, picture, layout, colours),
    )


def _label(rank: int) -> str:
    lap, letter = divmod(rank, len(ascii_uppercase))
    return ascii_uppercase[letter] + (str(lap + 1) if lap else "")


def _touching(board: BoardEvidence, cell: int) -> Flags:
    return np.asarray((board.mesh.sides == cell).any(1))


def _by_node(dots: dict[str, list[int]], cells: list[int]) -> dict[str, tuple[int, ...]]:
    return {label: tuple(map(cells.index, ends)) for label, ends in dots.items()}


def _places(board: BoardEvidence) -> tuple[GridKind | None, dict[int, Cell], int | None]:
    """The kind of grid, each cell's place in its text, and the core."""
    mesh, cells = board.mesh, board.outline.cells
    if not isinstance(mesh, LatticeMesh):
        rings = find_rings(mesh, cells)
        return ("circle", rings.places, rings.core) if rings else (None, {}, None)
    shape = mesh.lattice.shape
    places = map(tuple, shape.as_written(mesh.places[cells]).tolist())
    return shape.kind, dict(zip(np.flatnonzero(cells).tolist(), places, strict=True)), None


def _grid(
    board: BoardEvidence,
    walls: Flags,
    kind: GridKind,
    places: dict[int, Cell],
    dots: dict[str, list[int]],
) -> Grid:
    rows, cols = np.max(list(places.values()), 0) + 1
    marks = [[HOLE] * cols for _ in range(rows)]
    letters = {cell: label for label, ends in dots.items() for cell in ends}
    bridges = board.bridges
    for cell, (row, col) in places.items():
        marks[row][col] = letters.get(cell, BRIDGE if bridges[cell] else EMPTY)

    def between(first: int, second: int) -> CellPair:
        return min(places[first], places[second]), max(places[first], places[second])

    inner = board.mesh.flanking(board.outline.cells).all(1)
    return Grid(
        kind,
        tuple(map("".join, marks)),
        frozenset(between(*pair) for pair in board.mesh.sides[inner & walls].tolist()),
        frozenset(between(*warp.cells) for warp in board.outline.warps),
    )


def _as_graph(
    board: BoardEvidence, walls: Flags, dots: dict[str, list[int]], cells: list[int]
) -> Puzzle:
    mesh = board.mesh
    node_of = np.zeros(len(mesh.centres), int)
    node_of[cells] = np.arange(len(cells))
    inner = mesh.flanking(board.outline.cells).all(1)
    edges, parted = (
        sorted((low, high) for low, high in np.sort(node_of[mesh.sides[inner & chosen]]).tolist())
        for chosen in (~walls, walls)
    )
    spots = (mesh.centres[cells] - mesh.centres[cells].min(0)) / mesh.widths[cells].mean()
    graph = Graph(
        names=tuple(f"n{node + 1}" for node in range(len(cells))),
        positions=tuple((across, down) for across, down in spots.round(2).tolist()),
        edges=tuple(edges),
        walls=frozenset(parted),
    )
    return Puzzle(graph, _by_node(dots, cells))


def _layout(decision: Decision) -> Layout:
    board = decision.board
    view, mesh, paint, cells = board.view, board.mesh, board.paint, decision.cells
    side_of = {(first, second): side for side, (first, second) in enumerate(mesh.sides.tolist())}
    side_of |= {(second, first): side for (first, second), side in side_of.items()}
    for warp in board.outline.warps:
        side_of[warp.cells], side_of[warp.cells[1], warp.cells[0]] = warp.sides
    middles = view.to_picture(mesh.gates).tolist()
    gates: dict[tuple[int, int], Point] = {}
    for edge in decision.puzzle.graph.edges:
        for node, other in (edge, edge[::-1]):
            across, down = middles[side_of[cells[node], cells[other]]]
            gates[node, other] = across, down
    # A lattice knows a cell's middle better than a dot does; elsewhere the dot is the better guide.
    centres = (
        mesh.centres
        if isinstance(mesh, LatticeMesh)
        else np.where(paint.dots[:, None], paint.spots, mesh.centres)
    )
    return Layout(
        view.to_picture(centres[cells]),
        tuple(view.to_picture(mesh.outlines[cell]) for cell in cells),
        paint.radii[cells] * view.scale,
        gates,
        tuple(cells.index(lane) for lane in mesh.lower_lanes if lane in cells),
    )
