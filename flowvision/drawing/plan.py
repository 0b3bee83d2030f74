"""Lays a puzzle out on a blank page: the geometry of a drawn board, without its pixels."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from flowvision.drawing.placement import place
from flowvision.layout import DOT_SPAN, Floats, Layout
from flowvision.outlines import outlines_of
from solver.geometry import SQUARES
from solver.geometry.base import half_way, polygon
from solver.geometry.recognition import Tiling, tiling_of
from solver.puzzle import Graph, Point, Puzzle

MARGIN = 0.3  # cells around the board
WARP_MARGIN = 0.9  # cells, so that a pipe can be seen to leave
NODE_RADIUS = 0.42  # of the least gap on a free graph, leaving room to see the edges
TIE_BREAK = 0.02  # small enough that the way an exit faces counts only among equally free ones

Gates = dict[tuple[int, int], Point]


@dataclass(frozen=True)
class _Cells:
    """In cell widths."""

    centres: Floats
    outlines: Sequence[Floats]
    gate: Callable[[int, int], Point | None]  # None where the step is a jump with no set way out
    exits: Callable[[int], Floats]  # where a jump may leave a node's cell
    dot_radius: float = DOT_SPAN / 2
    lower_lanes: tuple[int, ...] = ()


def plan_layout(puzzle: Puzzle, cell: float = 64.0, margin: float | None = None) -> Layout:
    """Neighbours lie about `cell` pixels apart, `margin` cells from the top and the left.

    The rows of .flow text lie across, even on a transposed board. A free graph's cells are discs,
    unless its file has their outlines or its nodes lie on a square lattice. `page_size` gives the
    room that the layout needs.
    """
    if recorded := outlines_of(puzzle):
        cells = _outlined(puzzle.graph, recorded)
    else:
        tiling = _drawn_tiling(puzzle)
        cells = _tiles(puzzle.graph, tiling) if tiling else _discs(puzzle.graph)
    gates = _gates(puzzle, cells)
    if margin is None:
        jumps = any(gate != gates[other, node] for (node, other), gate in gates.items())
        margin = WARP_MARGIN if jumps else MARGIN
    corner = np.concatenate(cells.outlines).min(axis=0) if cells.outlines else np.zeros(2)
    radii = np.full(len(cells.centres), cells.dot_radius)
    layout = Layout(cells.centres, tuple(cells.outlines), radii, gates, cells.lower_lanes)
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
        layout.lower_lanes,
    )


def as_seen(puzzle: Puzzle, layout: Layout) -> Layout:
    """A plan of the puzzle, turned the way that its player saw it."""
    if not puzzle.transposed:
        return layout
    outlines = tuple(outline[::-1, ::-1] for outline in layout.outlines)
    gates = {step: (y, x) for step, (x, y) in layout.gates.items()}
    return Layout(layout.centres[:, ::-1], outlines, layout.dot_radii, gates)


def has_disc_cells(puzzle: Puzzle) -> bool:
    """Whether the planned cells stand apart, so that the edges between them need drawing."""
    return outlines_of(puzzle) is None and _drawn_tiling(puzzle) is None


def _drawn_tiling(puzzle: Puzzle) -> Tiling | None:
    tiling = tiling_of(puzzle)
    return tiling if tiling and (puzzle.grid or tiling.geometry is SQUARES) else None


def _tiles(graph: Graph, tiling: Tiling) -> _Cells:
    geometry, cells, cols = tiling

    def gate(node: int, other: int) -> Point | None:
        return geometry.gate(cells[node], cells[other], _is_warp(graph, node, other), cols)

    centres = np.array([geometry.centre(cell, cols) for cell in cells]).reshape(-1, 2)
    outlines = [np.array(geometry.outline(cell, cols)) for cell in cells]
    return _Cells(centres, outlines, gate, lambda node: np.array(geometry.exits(cells[node], cols)))


def _outlined(graph: Graph, recorded: Layout) -> _Cells:
    centres, outlines = recorded.centres, recorded.outlines

    def gate(node: int, other: int) -> Point | None:
        between = None if _is_warp(graph, node, other) else half_way(*centres[[node, other]])
        return recorded.gates.get((node, other), between)

    radius = float(recorded.dot_radii[0])
    return _Cells(centres, outlines, gate, outlines.__getitem__, radius, recorded.lower_lanes)


def _discs(graph: Graph) -> _Cells:
    centres, disc = place(graph), np.array(polygon(24, NODE_RADIUS))
    points = centres.tolist()

    def gate(node: int, other: int) -> Point | None:
        return None if _is_warp(graph, node, other) else half_way(points[node], points[other])

    outlines = list(centres[:, None] + disc)
    return _Cells(centres, outlines, gate, outlines.__getitem__, NODE_RADIUS * 0.8)


def _is_warp(graph: Graph, node: int, other: int) -> bool:
    return (min(node, other), max(node, other)) in graph.warps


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
