"""All that the page draws of a board, so that it needs no geometry or rules of its own."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from flowvision.drawing.bridges import find_bridges
from flowvision.drawing.palette import colours_for, ink_on, marks_for
from flowvision.drawing.places import bare, ids_by_node, nodes_by_id
from flowvision.drawing.plan import MARGIN, has_disc_cells, moved, plan_layout
from flowvision.drawing.routes import is_jump
from flowvision.drawing.shot import (
    Shot,
    box_around,
    cell_width,
    labels_by_node,
    nearest_on,
    plan_in_cells,
)
from flowvision.layout import Colour, Floats, Layout
from flowvision.web.exports import exports
from solver.geometry import geometry_of
from solver.puzzle import LETTERS, Edge, Puzzle

CELL = 100  # units of the page's drawing, where no picture sets them
SIDE_STEP = 0.08  # of a cell, between the points tried along an outline
TOUCHING = 0.03  # of a cell, past the narrowest gap between two outlines
BADGE_OUTSET = 0.2  # of the way from a cell's centre to its gate, so that it clears a dot
WALL_BAR = 0.3  # of a cell, either side of the line that joins two discs


def view(puzzle: Puzzle, shot: Shot | None) -> dict[str, object]:
    floor, grid = bare(puzzle), puzzle.grid
    if shot:
        layout, floor_layout = shot.layout_of(puzzle), shot.layout_of(floor)
    elif grid:
        layout, floor_layout = (moved(plan_in_cells(each), CELL) for each in (puzzle, floor))
    else:
        layout = floor_layout = plan_layout(puzzle, CELL)
    discs = shot is None and has_disc_cells(puzzle)
    jumps = [edge for edge in puzzle.graph.edges if is_jump(layout, *edge)]
    steps = sorted(set(puzzle.graph.edges) - set(jumps)) if discs else []
    return {
        "title": next((value for key, value in puzzle.meta if key.lower() == "title"), ""),
        "shape": grid.kind if grid else "graph",
        "cols": len(grid.rows[0]) if grid else None,
        "rows": len(grid.rows) if grid else None,
        "core": bool(grid and grid.core),
        "fill": puzzle.fill,
        "pairs": len(puzzle.dots),
        "box": shot.box() if shot else box_around(floor_layout, MARGIN),
        "pitch": cell_width(floor_layout),
        "cells": list(cells(puzzle, layout, floor, floor_layout)),
        "borders": list(borders(puzzle, floor, floor_layout, discs)),
        "links": [plain(layout.centres[list(edge)]) for edge in steps],
        "warps": [plain(warp_badges(layout, edge)) for edge in jumps],
        "palette": list(palette(puzzle, shot)),
        "exports": exports(puzzle),
    }


def plain(points: Floats) -> object:
    """As SVG counts: from the corner of the first pixel, not its centre."""
    return (points + 0.5).round(1).tolist()


def warp_badges(layout: Layout, edge: Edge) -> Floats:
    gates = np.array([layout.gates[edge], layout.gates[edge[::-1]]])
    return np.asarray(gates + (gates - layout.centres[list(edge)]) * BADGE_OUTSET)


def cells(puzzle: Puzzle, layout: Layout, floor: Puzzle, floor_layout: Layout) -> Iterator[object]:
    ids = ids_by_node(puzzle)
    present = set(ids)
    labels = {ids[node]: label for node, label in labels_by_node(puzzle).items()}
    rails = {ids[bridge.lanes[0]]: bridge.rails for bridge in find_bridges(puzzle, layout)}
    for name, (node, *_) in nodes_by_id(floor).items():
        yield {
            "id": name,
            "centre": plain(floor_layout.centres[node]),
            "outline": plain(floor_layout.outlines[node]),
            "radius": round(float(floor_layout.dot_radii[node]), 1),
            "hole": name not in present,
            "label": labels.get(name),
            "rails": [plain(rail) for rail in rails.get(name, ())],
        }


def borders(puzzle: Puzzle, floor: Puzzle, layout: Layout, discs: bool) -> Iterator[object]:
    """Every place where a wall stands or could."""
    ids, floor_ids = ids_by_node(puzzle), ids_by_node(floor)
    present, width = set(ids), cell_width(layout)
    walls = {frozenset((ids[first], ids[second])) for first, second in puzzle.graph.walls}
    geometry = geometry_of(puzzle)
    straight = geometry is not None and not geometry.curved
    trace = bar_between if discs else facing_side if straight else shared_stretch
    for edge in floor.graph.edges:
        pair = [floor_ids[node] for node in edge]
        if present.issuperset(pair) and pair[0] != pair[1]:
            line = plain(trace(layout, edge, width))
            yield {"cells": pair, "line": line, "wall": frozenset(pair) in walls}


def bar_between(layout: Layout, edge: Edge, width: float) -> Floats:
    start, end = layout.centres[list(edge)]
    aside = (end - start)[::-1] * (1, -1) * WALL_BAR * width / (np.hypot(*(end - start)) or 1)
    return np.asarray((start + end) / 2 + np.array([aside, -aside]))


def facing_side(layout: Layout, edge: Edge, width: float) -> Floats:
    """Of a square or a hexagon: its two corners nearest the neighbour."""
    outline = layout.outlines[edge[0]]
    distances = ((outline - layout.centres[edge[1]]) ** 2).sum(axis=1)
    return np.asarray(outline[distances.argsort()[:2]])


def shared_stretch(layout: Layout, edge: Edge, width: float) -> Floats:
    """The longest run of one outline that lies along the other."""
    outline, other = (layout.outlines[node] for node in edge)
    closed = np.concatenate([outline, outline[:1]])
    corners = np.concatenate([[0], np.linalg.norm(np.diff(closed, axis=0), axis=1).cumsum()])
    along = np.union1d(corners[:-1], np.arange(0, corners[-1], SIDE_STEP * width))
    points = np.column_stack([np.interp(along, corners, axis) for axis in closed.T])
    gaps = np.linalg.norm(points - nearest_on(other, points), axis=1)
    near = gaps <= gaps.min() + TOUCHING * width
    order = np.roll(np.arange(len(near)), -int(near.argmin()))  # no run spans the list's ends
    runs = (list(run) for touches, run in groupby(order, near.__getitem__) if touches)
    line = points[max(runs, key=len)]
    return line if len(line) > 1 else bar_between(layout, edge, width)


def palette(puzzle: Puzzle, shot: Shot | None) -> Iterator[object]:
    """The board's own labels, and the letters that it could take."""
    spare = [letter for letter in LETTERS if letter not in puzzle.dots]
    lettered = all(label in set(LETTERS) for label in puzzle.dots)
    labels = list(LETTERS) if lettered else [*puzzle.dots, *spare]
    colours = shot.colours_of(labels) if shot else colours_for(spare) | colours_for(puzzle.dots)
    marks = marks_for(puzzle.dots)
    for label in labels:
        yield {
            "label": label,
            "mark": marks.get(label, label),
            "colour": css(colours[label]),
            "ink": css(ink_on(colours[label])),
            "count": len(puzzle.dots.get(label, ())),
        }


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
