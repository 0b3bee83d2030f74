"""Boards that no grid describes: patches of four-sided cells that meet at one point."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import product
from typing import Literal

import numpy as np

from flowvision.layout import DOT_SPAN, Floats, Layout
from solver.generator import level_on
from solver.puzzle import Graph, Point, Puzzle

Figure = Literal["cube", "star"]

PATCHES: dict[str, int] = {"cube": 3, "star": 5}
META_KEY = "figure"


def level(figure: Figure, side: int, seed: int) -> Puzzle:
    """Each patch has `side` × `side` cells. The metadata tells `layout_of` what to draw."""
    graph, _ = _build(figure, side)
    return replace(level_on(graph, seed)[0], meta=((META_KEY, f"{figure} {side}"),))


def layout_of(puzzle: Puzzle) -> Layout | None:
    """The cells of a puzzle that `level` made, about one unit wide."""
    figure, _, side = dict(puzzle.meta).get(META_KEY, "").partition(" ")
    return _build(figure, int(side))[1] if figure in PATCHES else None


def _build(figure: str, side: int) -> tuple[Graph, Layout]:
    outlines = _outlines(PATCHES[figure], side)
    owners: defaultdict[Point, list[int]] = defaultdict(list)  # by the middle of a side
    for node, outline in enumerate(outlines):
        for x, y in ((outline + np.roll(outline, 1, axis=0)) / 2).round(4).tolist():
            owners[x, y].append(node)
    shared = {(nodes[0], nodes[1]): gate for gate, nodes in owners.items() if len(nodes) == 2}
    gates = shared | {(second, first): gate for (first, second), gate in shared.items()}
    centres = np.mean(outlines, axis=1)
    graph = Graph(
        tuple(f"n{node}" for node in range(len(outlines))),
        tuple((x, y) for x, y in centres.round(3).tolist()),
        tuple(sorted(shared)),
    )
    across = math.sin(math.tau / PATCHES[figure])  # between a rhombus's opposite sides
    radii = np.full(len(outlines), across * DOT_SPAN / 2)
    return graph, Layout(centres, tuple(outlines), radii, gates)


def _outlines(patches: int, side: int) -> list[Floats]:
    """Each patch is a rhombus between two spokes; the first points straight up."""
    angles = (np.arange(patches + 1) - 0.5) * math.tau / patches
    spokes = np.column_stack([np.sin(angles), -np.cos(angles)])
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return [
        (corners + np.array([out, along])) @ spokes[patch : patch + 2]
        for patch, out, along in product(range(patches), range(side), range(side))
    ]
