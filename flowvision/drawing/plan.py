"""Lays a puzzle out on a blank page: the geometry of a drawn board, without its pixels."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from flowvision.drawing.lattice import heading, square_cells
from flowvision.drawing.placement import place
from flowvision.layout import DOT_SPAN, Floats, Layout
from solver.geometry import first_ring_radius
from solver.puzzle import Cell, Point, Puzzle

MARGIN = 0.3  # cells around the board
WARP_MARGIN = 0.9  # cells, so that a pipe can be seen to leave
ARC_STEP = math.radians(4)  # between corners of a ring's cell: looks round at any size we draw
NODE_RADIUS = 0.42  # of the least gap on a free graph, leaving room to see the edges
TIE_BREAK = 0.02  # small enough that the way an exit faces counts only among equally free ones
SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])

Gates = dict[tuple[int, int], Point]


@dataclass(frozen=True)
class _Cells:
    """In cell widths."""

    centres: Floats
    outlines: Sequence[Floats]
    gate: Callable[[int, int], Point | None]  # None where the step is a jump with no set way out
    exits: Callable[[int], Floats]  # where a jump may leave a node's cell
    dot_radius: float = DOT_SPAN / 2


def plan_layout(puzzle: Puzzle, cell: float = 64.0, margin: float | None = None) -> Layout:
    """Neighbours lie about `cell` pixels apart, `margin` cells from the top and the left.

    Hexagons stand on a corner, as the rows of .flow text lie. A free graph's cells are discs,
    unless its nodes lie on a square lattice. `page_size` gives the room that the layout needs.
    """
    cells = _cells_of(puzzle)
    gates = _gates(puzzle, cells)
    if margin is None:
        jumps = any(gate != gates[other, node] for (node, other), gate in gates.items())
        margin = WARP_MARGIN if jumps else MARGIN
    corner = np.concatenate(cells.outlines).min(axis=0) if cells.outlines else np.zeros(2)
    radii = np.full(len(cells.centres), cells.dot_radius)
    layout = Layout(cells.centres, tuple(cells.outlines), radii, gates)
    return moved(layout, cell, (margin - corner) * cell)


def page_size(layout: Layout) -> tuple[int, int]:
    """(width, height) in pixels, with the same margin after the board as before it."""
    if not layout.outlines:
        return 1, 1
    corners = np.concatenate(layout.outlines)
    width, height = corners.max(axis=0) + corners.min(axis=0)
    return math.ceil(width) + 1, math.ceil(height) + 1


def moved(layout: Layout, scale: float, shift: Floats | Point = (0.0, 0.0)) -> Layout:
    """Scaled about (0, 0), then shifted."""
    right, down = float(shift[0]), float(shift[1])
    offset = np.array([right, down])
    return Layout(
        layout.centres * scale + offset,
        tuple(outline * scale + offset for outline in layout.outlines),
        layout.dot_radii * scale,
        {step: (x * scale + right, y * scale + down) for step, (x, y) in layout.gates.items()},
    )


def has_disc_cells(puzzle: Puzzle) -> bool:
    """Whether the planned cells stand apart, so that the edges between them need drawing."""
    return puzzle.grid is None and square_cells(puzzle) is None


def _cells_of(puzzle: Puzzle) -> _Cells:
    if (cells := square_cells(puzzle)) is not None:
        return _squares(puzzle, cells)
    if puzzle.grid is None:
        disc = _polygon(24, NODE_RADIUS)
        return _alike(puzzle, place(puzzle.graph), disc, disc, NODE_RADIUS * 0.8)
    if puzzle.grid.kind == "circle":
        return _rings(puzzle, len(puzzle.grid.rows[0]))
    hexagon = _polygon(6, 1 / math.sqrt(3))
    centres = np.array(puzzle.graph.positions).reshape(-1, 2)
    return _alike(puzzle, centres, hexagon, _side_middles(hexagon), DOT_SPAN / 2)


def _squares(puzzle: Puzzle, cells: list[Cell]) -> _Cells:
    centres = np.array(cells, dtype=float).reshape(-1, 2)[:, ::-1]

    def gate(node: int, other: int) -> Point | None:
        warp = (min(node, other), max(node, other)) in puzzle.graph.warps
        way = heading(cells[node], cells[other], warp)
        return (cells[node][1] + way[1] / 2, cells[node][0] + way[0] / 2) if way else None

    exits = np.concatenate([_side_middles(SQUARE), SQUARE * 0.55])
    return _Cells(centres, list(centres[:, None] + SQUARE), gate, lambda at: centres[at] + exits)


def _alike(puzzle: Puzzle, centres: Floats, shape: Floats, exits: Floats, dot: float) -> _Cells:
    """Cells of one shape, with gates half way between them."""
    points = centres.tolist()

    def gate(node: int, other: int) -> Point | None:
        if (min(node, other), max(node, other)) in puzzle.graph.warps:
            return None
        return (points[node][0] + points[other][0]) / 2, (points[node][1] + points[other][1]) / 2

    return _Cells(
        centres, list(centres[:, None] + shape), gate, lambda at: centres[at] + exits, dot
    )


def _rings(puzzle: Puzzle, sectors: int) -> _Cells:
    first, sweep = first_ring_radius(sectors), math.tau / sectors
    arc = np.linspace(0, sweep, 2 * math.ceil(sweep / ARC_STEP / 2) + 1)

    def at(ring: float, sector: float) -> Point:
        return (first + ring) * math.sin(sector * sweep), -(first + ring) * math.cos(sector * sweep)

    def outline(cell: Cell | None) -> Floats:
        if cell is None:
            return _polygon(round(math.tau / ARC_STEP), first - 0.5)
        angles = cell[1] * sweep + arc
        unit = np.column_stack([np.sin(angles), -np.cos(angles)])
        radius = first + cell[0]
        return np.concatenate([unit * (radius + 0.5), unit[::-1] * (radius - 0.5)])

    def gate(node: int, other: int) -> Point | None:
        if (min(node, other), max(node, other)) in puzzle.graph.warps:
            return None
        (ring, sector), *rest = sorted(filter(None, (puzzle.cells[node], puzzle.cells[other])))
        if not rest:
            return at(-0.5, sector + 0.5)
        if rest[0][0] != ring:
            return at(ring + 0.5, sector + 0.5)
        return at(ring, sector + 1 if rest[0][1] == sector + 1 else 0)

    def exits(node: int) -> Floats:
        cell = puzzle.cells[node]
        if cell is None:
            return outline(cell)
        sides = (
            (0.5, 0.5),
            (-0.5, 0.5),
            (0, 0),
            (0, 1),
        )
        return np.array([at(cell[0] + out, cell[1] + along) for out, along in sides])

    centres = np.array(puzzle.graph.positions).reshape(-1, 2)
    return _Cells(centres, [outline(cell) for cell in puzzle.cells], gate, exits)


def _gates(puzzle: Puzzle, cells: _Cells) -> Gates:
    """A jump with no set way out takes the freest exit, and of those the one facing away."""
    graph = puzzle.graph
    steps = [step for first, second in graph.edges for step in ((first, second), (second, first))]
    gates = {step: gate for step in steps if (gate := cells.gate(*step))}
    used: dict[int, list[Point]] = {}
    for node, other in steps:
        if (node, other) in gates:
            continue
        exits = cells.exits(node)
        if node not in used:
            used[node] = [gates[node, to] for to in graph.neighbours[node] if (node, to) in gates]
        # The last few are enough to keep clear of, and keep a hub of warps linear.
        taken = np.array(used[node][-len(exits) :]).reshape(-1, 1, 2)
        room = np.linalg.norm(exits - taken, axis=2).min(axis=0, initial=0.45)
        away = exits - cells.centres[node], cells.centres[node] - cells.centres[other]
        facing = away[0] @ away[1] / (np.linalg.norm(away[1]) or 1)
        reach = np.linalg.norm(away[0], axis=1)  # puts the rim before the spare exits inside it
        x, y = exits[np.argmax(room + TIE_BREAK * facing + reach / 2)].tolist()
        gates[node, other] = x, y
        used[node].append((x, y))
    return gates


def _polygon(corners: int, radius: float) -> Floats:
    angles = np.arange(corners) * math.tau / corners
    return np.column_stack([radius * np.sin(angles), -radius * np.cos(angles)])


def _side_middles(outline: Floats) -> Floats:
    return np.asarray((outline + np.roll(outline, -1, axis=0)) / 2, float)
