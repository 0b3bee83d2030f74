"""Sorts the sides of cells by what lies beyond them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from flowvision.drawing.routes import cell_span, is_jump
from flowvision.layout import Floats, Layout
from solver.geometry.recognition import square_cells
from solver.geometry.squares import heading
from solver.puzzle import Puzzle

PROBE = 0.08  # of a cell past a side: in the next cell, even where outlines do not quite meet
WARP_MOUTH = 0.35  # of a cell, either side of a warp's gate


class BoardLines(NamedTuple):
    """Each is (segments, 2, 2). A side that two of the cells share comes up once."""

    open: Floats
    walls: Floats
    warps: Floats
    border: Floats


def sort_sides(puzzle: Puzzle, layout: Layout, nodes: Iterable[int] | None = None) -> BoardLines:
    """The sides of the given nodes' cells, or of all."""
    graph = puzzle.graph
    chosen = set(range(len(graph.names)) if nodes is None else nodes)
    lanes = shared_cells(puzzle, layout)
    walled = defaultdict(list)
    for first, second in graph.walls:
        walled[first].append(second)
        walled[second].append(first)
    contours = [outline.astype(np.float32) for outline in layout.outlines]
    found: dict[str, list[tuple[list[float], list[float]]]] = defaultdict(list)
    for node in sorted(chosen):
        cell = lanes.get(node, (node,))
        if node != min(chosen.intersection(cell)):
            continue
        steps = [(lane, other) for lane in cell for other in graph.neighbours[lane]]
        jumps = {step for step in steps if is_jump(layout, *step)}
        mouths = [complex(*layout.gates[step]) for step in jumps]
        beyond = [("open", step[1]) for step in steps if step not in jumps]
        beyond += [("walls", other) for lane in cell for other in walled.get(lane, ())]
        span, corners = cell_span(layout, node), layout.outlines[node].tolist()
        reach = math.copysign(PROBE * span, cv2.contourArea(contours[node], oriented=True))
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            out = reach / (math.dist(start, end) or 1)
            probe = middle[0] + (end[1] - start[1]) * out, middle[1] + (start[0] - end[0]) * out
            for kind, other in beyond:
                if cv2.pointPolygonTest(contours[other], probe, False) >= 0:
                    if other > node or other not in chosen:
                        found[kind].append((start, end))
                    break
            else:
                warp = any(abs(complex(*middle) - gate) < WARP_MOUTH * span for gate in mouths)
                found["warps" if warp else "border"].append((start, end))
    kinds = "open", "walls", "warps", "border"
    return BoardLines(*(np.array(found[kind], dtype=float).reshape(-1, 2, 2) for kind in kinds))


def warp_links(puzzle: Puzzle, layout: Layout) -> Iterator[Floats]:
    """A line to show where each warp leads, unless that is straight across the board."""
    cells = square_cells(puzzle)
    for node, other in puzzle.graph.edges:
        straight = cells and heading(cells[node], cells[other], True)
        if not straight and is_jump(layout, node, other):
            yield np.array([layout.gates[node, other], layout.gates[other, node]])


def shared_cells(puzzle: Puzzle, layout: Layout) -> dict[int, tuple[int, ...]]:
    """For each lane of a bridge, all its lanes. A file may also group nodes that lie apart."""
    return {
        lane: lanes
        for _, lanes in puzzle.graph.tiles
        if len(lanes) > 1
        and np.ptp(layout.centres[list(lanes)], axis=0).max() < layout.dot_radii[lanes[0]]
        for lane in lanes
    }


def dashes(segments: Floats, period: float, share: float = 0.55) -> Floats:
    """The segments cut into dashes, about `period` pixels apart, that cover `share` of them."""
    pieces = [np.empty((0, 2, 2))]
    for start, end in segments:
        count = max(1, round(float(np.linalg.norm(end - start)) / max(period, 2.0)))
        along = (np.arange(count)[:, None] + 0.5 + np.array([-share, share]) / 2) / count
        pieces.append(start + along[..., None] * (end - start))
    return np.concatenate(pieces)
