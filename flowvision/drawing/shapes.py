"""A board's cells, walls and lanes as plain lists of points, for a page to draw in SVG."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

import numpy as np

from flowvision.drawing.bridges import find_bridges
from flowvision.drawing.places import bare, ids_by_node, nodes_by_id
from flowvision.drawing.plan import MARGIN, as_seen, has_disc_cells, moved, plan_layout
from flowvision.drawing.routes import is_jump, route
from flowvision.drawing.shot import (
    Box,
    Shot,
    box_around,
    cell_width,
    labels_by_node,
    nearest_on,
    plan_in_cells,
)
from flowvision.layout import Floats, Layout
from solver.geometry import geometry_of
from solver.puzzle import Edge, Puzzle

CELL = 100  # units of the page's drawing, where no picture sets them
SIDE_STEP = 0.08  # of a cell, between the points tried along an outline
TOUCHING = 0.03  # of a cell, past the narrowest gap between two outlines
BADGE_OUTSET = 0.2  # of the way from a cell's centre to its gate, so that it clears a dot
BADGE_RADIUS = 0.21  # of a cell, as the page draws it, with its rim
WARP_TAIL = 0.5  # of the way from a cell's centre to its gate, by which a pipe runs on past a warp
WALL_BAR = 0.3  # of a cell, either side of the line that joins two discs


def board_shapes(puzzle: Puzzle, shot: Shot | None) -> dict[str, object]:
    floor = bare(puzzle)
    layout = layout_on_page(puzzle, puzzle, shot)
    floor_layout = layout_on_page(puzzle, floor, shot) if shot or puzzle.grid else layout
    discs = shot is None and has_disc_cells(puzzle)
    jumps = [edge for edge in puzzle.graph.edges if is_jump(layout, *edge)]
    steps = sorted(set(puzzle.graph.edges) - set(jumps)) if discs else []
    badges = [warp_badges(layout, edge) for edge in jumps]
    return {
        "box": frame(floor_layout, badges),
        "backdrop": shot.box() if shot else None,
        "pitch": cell_width(floor_layout),
        "cells": list(cells(puzzle, layout, floor, floor_layout)),
        "borders": list(borders(puzzle, floor, floor_layout, discs)),
        "links": [plain(layout.centres[list(edge)]) for edge in steps],
        "warps": list(map(plain, badges)),
        "nodes": list(nodes(puzzle, layout, jumps)),
    }


def thumbnail(puzzle: Puzzle, shot: Shot | None, colours: Mapping[str, str]) -> dict[str, object]:
    """Enough to know a board by, among the others of its file."""
    layout = layout_on_page(puzzle, puzzle, shot)
    outlines = (" ".join(map(str, each.round().astype(int).flat)) for each in layout.outlines)
    return {
        "box": box_around(layout, 0) if layout.outlines else (0, 0, CELL, CELL),
        "floor": "".join(f"M{corners}z" for corners in outlines),
        "dots": [
            (*layout.centres[node].round(), round(layout.dot_radii[node]), colours[label])
            for node, label in labels_by_node(puzzle).items()
        ],
    }


def layout_on_page(puzzle: Puzzle, board: Puzzle, shot: Shot | None) -> Layout:
    """Of `board`, which is the puzzle or its bare floor."""
    if shot:
        return shot.layout_of(board)
    if board.grid:
        return as_seen(puzzle, moved(plan_in_cells(board), CELL))
    return plan_layout(board, CELL)


def frame(floor: Layout, badges: list[Floats]) -> Box:
    """It has room for a warp's number, even where the screenshot ends at the board's border."""
    reach = BADGE_RADIUS * cell_width(floor)
    around = tuple(ends + way * reach for ends in badges for way in (-1, 1))
    left, top, width, height = box_around(floor, MARGIN)
    corners = np.array([(left, top), (left + width, top + height)], float)
    return box_around(replace(floor, outlines=(corners, *around)), 0)


def plain(points: Floats) -> list[object]:
    """As SVG counts: from the corner of the first pixel, not its centre."""
    return list((points + 0.5).round(1).tolist())


def warp_badges(layout: Layout, edge: Edge) -> Floats:
    gates = np.array([layout.gates[edge], layout.gates[edge[::-1]]])
    return np.asarray(gates + (gates - layout.centres[list(edge)]) * BADGE_OUTSET)


def cells(puzzle: Puzzle, layout: Layout, floor: Puzzle, floor_layout: Layout) -> Iterator[object]:
    ids = ids_by_node(puzzle)
    names = {cell: puzzle.describe(node) for node, cell in enumerate(ids)}
    labels = {ids[node]: label for node, label in labels_by_node(puzzle).items()}
    rails = {ids[bridge.lanes[0]]: bridge.rails for bridge in find_bridges(puzzle, layout)}
    beneath = [ids[node] for node in layout.lower_lanes]  # drawn first, and so tapped last
    places = nodes_by_id(floor)
    for name in dict.fromkeys([*beneath, *places]):
        node = places[name][0]
        yield {
            "id": name,
            "name": names.get(name, ""),
            "centre": plain(floor_layout.centres[node]),
            "outline": plain(floor_layout.outlines[node]),
            "radius": round(float(floor_layout.dot_radii[node]), 1),
            "hole": name not in names,
            "label": labels.get(name),
            "rails": [plain(rail) for rail in rails.get(name, ())],
        }


def nodes(puzzle: Puzzle, layout: Layout, jumps: list[Edge]) -> Iterator[object]:
    """The places that a pipe can fill, each with its way to every neighbour."""
    names, cell_ids = puzzle.graph.names, ids_by_node(puzzle)
    beneath = [lane for bridge in find_bridges(puzzle, layout) for lane in bridge.lanes[1:]]
    depths = {node: 1 + depth for depth, node in enumerate(reversed(layout.lower_lanes))}
    depths.update(dict.fromkeys(beneath, 1))
    warped = {step for edge in jumps for step in (edge, edge[::-1])}
    lines = lines_between(puzzle, layout, warped)
    for node, around in enumerate(puzzle.graph.neighbours):
        yield {
            "id": names[node],
            "cell": cell_ids[node],
            "depth": depths.get(node, 0),
            "lines": [(names[other], lines[node, other]) for other in around],
            "jumps": [names[other] for other in around if (node, other) in warped],
        }


def lines_between(puzzle: Puzzle, layout: Layout, warped: set[Edge]) -> dict[Edge, object]:
    """For each step, a pipe's line from its first node's centre to where it leaves the cell."""
    steps, geometry = list(puzzle.graph.steps - warped), geometry_of(puzzle)
    lines: dict[Edge, object] = {}
    if steps and geometry and not geometry.curved:
        ends = layout.centres[np.array(steps)]
        ends[:, 1] = ends.mean(axis=1)
        lines.update(zip(steps, plain(ends), strict=True))
    for step in puzzle.graph.steps - lines.keys():
        centre, gate = layout.centres[step[0]], np.array(layout.gates[step])
        if step in warped:
            line = np.array([centre, gate + (gate - centre) * WARP_TAIL])
        else:
            beads = np.array(route(puzzle, layout, step, straighten=False).runs[0])[:, :2]
            if len(beads) == 2:
                beads = np.array([centre, beads.mean(axis=0)])
            line = beads[: np.linalg.norm(beads - gate, axis=1).argmin() + 1]
        lines[step] = plain(line)
    return lines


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
