"""The line that a pipe follows through the cells of a layout."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from flowvision.drawing.brush import Bead
from flowvision.layout import DOT_SPAN, Layout
from solver.geometry import geometry_of
from solver.puzzle import Point, Puzzle

PIPE_SPAN = 0.33  # of a cell, as the game draws it
ARC_STEP = math.radians(4)  # between beads on a curve
CORNER = math.radians(15)  # a gentler turn is a curve, or noise in where the cells were seen
WOBBLE = 0.14  # of a pipe's width: how far that noise puts a centre or a gate off its line
SHARPEST_CURVE = math.radians(50)  # a sharper way through a free-form cell is a corner
CURVED_CELL = 0.015  # the share of its hull that a cell leaves empty when a side of it is curved


class Route(NamedTuple):
    runs: list[list[Bead]]  # unbroken stretches; a warp ends one and starts the next
    exits: list[tuple[int, int]]  # (node, neighbour) at both ends of each warp taken


def is_jump(layout: Layout, node: int, other: int) -> bool:
    gap = math.dist(layout.gates[node, other], layout.gates[other, node])
    return bool(gap > layout.dot_radii[node] / 2)


def cell_span(layout: Layout, node: int) -> float:
    """A cell's width in pixels."""
    return 2 * float(layout.dot_radii[node]) / DOT_SPAN


def route(puzzle: Puzzle, layout: Layout, path: Sequence[int], straighten: bool = True) -> Route:
    """Nodes that follow each other without an edge, as in a search, are left unjoined."""

    def centre(node: int) -> Bead:
        x, y = layout.centres[node].tolist()
        return x, y, cell_span(layout, node) * PIPE_SPAN / 2

    runs, exits = [[centre(node)] for node in path[:1]], []
    for node, other in pairwise(path):
        start, end = runs[-1][-1], centre(other)
        if (node, other) not in layout.gates:
            runs.append([end])
        elif is_jump(layout, node, other):
            runs[-1].append((*layout.gates[node, other], start[2]))
            runs.append([(*layout.gates[other, node], end[2]), end])
            exits += [(node, other), (other, node)]
        else:
            half = (start[2] + end[2]) / 2
            points = _step(puzzle, layout, node, other)
            runs[-1] += [*((x, y, half) for x, y in points), end]
    return Route([_straightened(run) for run in runs] if straighten else runs, exits)


def _straightened(run: list[Bead]) -> list[Bead]:
    """Between two corners, beads that lie all but in line go: they would only make it wobble."""
    points = [complex(x, y) for x, y, _ in run]
    corners = [at for at in range(1, len(run) - 1) if _turn(*points[at - 1 : at + 2]) > CORNER]
    kept = run[:1]
    for start, end in pairwise([0, *corners, len(run) - 1] if len(run) > 1 else []):
        along = cmath.rect(1, -cmath.phase(points[end] - points[start]))
        stray = max(abs(((point - points[start]) * along).imag) for point in points[start:end])
        straight = stray < WOBBLE * 2 * run[start][2]
        kept += run[end if straight else start + 1 : end + 1]
    return kept


def _turn(before: complex, at: complex, after: complex) -> float:
    return abs(cmath.phase((after - at) * (at - before).conjugate()))


def _step(puzzle: Puzzle, layout: Layout, node: int, other: int) -> list[Point]:
    """The points between two neighbours' centres."""
    geometry = geometry_of(puzzle)
    if geometry and not geometry.curved:
        return []
    gate = layout.gates[node, other]
    if geometry is None:
        leaving, entering = _leg(puzzle, layout, node, gate), _leg(puzzle, layout, other, gate)
        return [*leaving, gate, *reversed(entering)]
    start, end = _centre(layout, node), _centre(layout, other)
    first, second = puzzle.cells[node], puzzle.cells[other]
    if first and second and first[0] == second[0]:
        return [*_arc(start, complex(*gate), end), gate, *_arc(complex(*gate), end, start)]
    return []


def _leg(puzzle: Puzzle, layout: Layout, node: int, gate: Point) -> list[Point]:
    """From a free-form cell's centre to a gate: straight, unless the cell itself is curved."""
    centre, target = _centre(layout, node), complex(*gate)
    outline = layout.outlines[node].astype(np.float32)
    hull = cv2.contourArea(cv2.convexHull(outline))
    if cv2.contourArea(outline) >= hull * (1 - CURVED_CELL):
        return []

    gates = (complex(*layout.gates[node, other]) for other in puzzle.graph.neighbours[node])
    opposite = min(gates, key=lambda behind: _turn(behind, centre, target))
    return (
        _arc(centre, target, opposite) if _turn(opposite, centre, target) < SHARPEST_CURVE else []
    )


def _arc(start: complex, end: complex, third: complex) -> list[Point]:
    """Points between `start` and `end` on the circle through all three, away from `third`."""
    sweep = 2 * cmath.phase((end - third) * (start - third).conjugate())
    pieces = math.ceil(abs(sweep) / ARC_STEP)
    if pieces < 2 or abs(sweep) > 1.5 * math.pi:
        return []
    radius = (end - start) / (cmath.rect(1, sweep) - 1)
    points = (start + radius * (cmath.rect(1, sweep * at / pieces) - 1) for at in range(1, pieces))
    return [(point.real, point.imag) for point in points]


def _centre(layout: Layout, node: int) -> complex:
    return complex(*layout.centres[node].tolist())
