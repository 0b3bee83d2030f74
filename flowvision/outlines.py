"""The shape of a free-form board's cells, and how its JSON keeps that.

    "outlines": {"cells": {"n1": [[x, y], ...]}, "gates": {"n1": {"n2": [x, y]}},
                 "dot_radius": 0.35, "lower_lanes": ["n40"]}

These are the fields of a `Layout`, measured as the nodes' `pos` are, with y upwards.
"""

import json
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike

from flowvision.layout import Floats, Layout
from solver.look import with_metadata
from solver.puzzle import Point, Puzzle, Verbatim

KEY = "outlines"
Y_UP = (1, -1)
DECIMALS = 2  # a position is in cell widths
SHORTEST_SIDE = 0.15  # cell widths: anything shorter is a corner that the picture has rounded
WELD_PIXELS = 7  # for that length, in the raster on which close corners are found
WIDEST = 100  # cell widths: no part of a real cell, even of a long lane, lies so far from its node
DOT_RADII = (0.2, 0.45)  # in cell widths: from where a letter fits to where a dot fills its cell


def with_outlines(puzzle: Puzzle, layout: Layout) -> Puzzle:
    """With the layout, which is in a picture's pixels, in its metadata."""
    ids, positions = puzzle.graph.names, np.array(puzzle.graph.positions)
    scale = positions.std(axis=0).sum() / layout.centres.std(axis=0).sum()

    def placed(points: ArrayLike) -> object:
        moved = (np.asarray(points) - layout.centres.mean(axis=0)) * scale + positions.mean(axis=0)
        return (moved * Y_UP).round(DECIMALS).tolist()

    cells = _welded(layout.outlines, SHORTEST_SIDE / scale)
    gates: dict[str, dict[str, object]] = {}
    for (node, other), gate in layout.gates.items():
        gates.setdefault(ids[node], {})[ids[other]] = placed(gate)
    record = {
        "cells": dict(zip(ids, map(placed, cells), strict=True)),
        "gates": gates,
        "dot_radius": round(float(np.median(layout.dot_radii) * scale), DECIMALS),
        "lower_lanes": [ids[lane] for lane in layout.lower_lanes],
    }
    return with_metadata(puzzle, KEY, Verbatim(json.dumps(record)))


def outlines_of(puzzle: Puzzle) -> Layout | None:
    """In cell widths. None if it has none, or if they no longer fit: it may have been edited.

    An edge that was added since has no gates.
    """
    text, graph = puzzle.metadata(KEY), puzzle.graph
    if text is None or puzzle.grid:
        return None
    ids, centres = graph.names, np.array(graph.positions, float)

    def around(node: int, points: ArrayLike) -> Floats:
        found = np.array(points, float).reshape(-1, 2) * Y_UP
        if not np.abs(found - centres[node]).max() < WIDEST:
            raise ValueError
        return np.asarray(found)

    try:
        record = json.loads(text)
        outlines = tuple(around(node, record["cells"][name]) for node, name in enumerate(ids))
        gates: dict[tuple[int, int], Point] = {}
        for node, other in graph.steps:
            if gate := record["gates"].get(ids[node], {}).get(ids[other]):
                ((x, y),) = around(node, gate).tolist()
                gates[node, other] = x, y
        radius = max(DOT_RADII[0], min(float(record["dot_radius"]), DOT_RADII[1]))
        lanes = tuple(ids.index(name) for name in record["lower_lanes"] if name in ids)
    except (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError):
        return None
    if not all(map(_surrounds, outlines, centres)):
        return None
    return Layout(centres, outlines, np.full(len(ids), radius), gates, lanes)


def _welded(outlines: Sequence[Floats], reach: float) -> Iterator[Floats]:
    """A picture rounds each cell's corners. Here all that lie within reach of each other meet."""
    corners = np.concatenate(outlines)
    spots = ((corners - corners.min(axis=0)) * WELD_PIXELS / reach).round().astype(int)
    marked = np.zeros(spots.max(axis=0) + 1, np.uint8)
    marked[*spots.T] = 1
    blots = cv2.dilate(marked, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (WELD_PIXELS,) * 2))
    groups = cv2.connectedComponents(blots)[1][*spots.T] - 1
    middles = np.column_stack(
        [np.bincount(groups, axis) / np.bincount(groups) for axis in corners.T]
    )
    ends = np.cumsum([len(outline) for outline in outlines])
    for outline, own in zip(outlines, np.split(groups, ends[:-1]), strict=True):
        yield middles[own[own != np.roll(own, 1)]] if len(set(own)) > 2 else outline


def _surrounds(outline: Floats, centre: Floats) -> bool:
    return len(outline) > 2 and all((outline.min(axis=0) < centre) & (centre < outline.max(axis=0)))
