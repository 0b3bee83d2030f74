"""Finds room for the nodes of a free graph: at their positions, if those are of any use."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np

from flowvision.layout import Floats
from solver.geometry.recognition import usual_step
from solver.puzzle import Graph, Point

CLOSEST = 0.45  # of the usual edge: nodes nearer than this are moved apart
SAME_TILE = 0.5  # of the usual edge: lanes of a tile nearer than this share one cell
WIDEST = 4  # usual edges a node; a wider board has a stray position that would shrink the rest
PIVOTS = 24  # nodes from which hops are counted; more barely changes the result


def place(graph: Graph) -> Floats:
    """(nodes, 2), no two cells nearer than 1."""
    nodes = len(graph.names)
    if nodes < 2:
        return np.zeros((nodes, 2))
    points = _given(graph)
    if points is None:
        points = _from_hops(graph)
    lead = list(range(nodes))
    for _, lanes in graph.tiles:
        for lane in lanes[1:]:
            if math.dist(points[lane], points[lanes[0]]) < SAME_TILE:
                lead[lane] = lanes[0]
    leads = sorted(set(lead))
    spread, gap = _spread([(x, y) for x, y in points[leads].tolist()])
    points[leads] = spread
    return points[lead] / gap


def _given(graph: Graph) -> Floats | None:
    """The file's positions in usual edges, unless most are missing or one is far astray."""
    step = usual_step(graph)
    if not step or 2 * len(set(graph.positions)) < len(graph.positions):
        return None
    spans = [max(values) - min(values) for values in zip(*graph.positions, strict=True)]
    if max(spans) / step > WIDEST * len(graph.names):
        return None
    points = np.array(graph.positions, dtype=float)
    return np.asarray((points - points.min(axis=0)) / step)


def _from_hops(graph: Graph) -> Floats:
    """Pivot MDS (Brandes and Pich): distances on the page follow hops through the graph."""
    hops = [_hops_from(graph, 0)]
    while len(hops) < min(PIVOTS, len(graph.names)):
        hops.append(_hops_from(graph, int(np.min(hops, axis=0).argmax())))
    squared = np.array(hops).T ** 2
    centred = squared - squared.mean(axis=0) - squared.mean(axis=1, keepdims=True) + squared.mean()
    axes, weights, _ = np.linalg.svd(centred, full_matrices=False)
    points: Floats = axes[:, :2] * np.sqrt(weights[:2])
    lengths = [math.dist(points[first], points[second]) for first, second in graph.edges]
    step = float(np.mean(lengths)) if lengths else 0.0
    # Edges that all but vanish, as in a heap of small components, give no scale.
    return points / max(step, float(np.ptp(points)) / len(points))


def _hops_from(graph: Graph, start: int) -> Floats:
    """What cannot be reached lies just past the farthest node that can."""
    hops = {start: 0}
    queue = [start]
    for node in queue:
        for other in graph.neighbours[node]:
            if other not in hops:
                hops[other] = hops[node] + 1
                queue.append(other)
    beyond = hops[queue[-1]] + 1
    return np.array([hops.get(node, beyond) for node in range(len(graph.names))], dtype=float)


def _spread(points: list[Point]) -> tuple[list[Point], float]:
    """Moves each point that is too near an earlier one. Also gives the least gap, up to 1."""
    taken: defaultdict[tuple[int, int], list[Point]] = defaultdict(list)
    spirals: dict[tuple[int, int], Iterator[Point]] = {}

    def square(point: Point) -> tuple[int, int]:
        return math.floor(point[0]), math.floor(point[1])

    def room(point: Point) -> float:
        col, row = square(point)
        near = (taken.get((col + dx, row + dy), ()) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return min((math.dist(point, other) for others in near for other in others), default=1.0)

    spread, least = [], 1.0
    for wanted in points:
        point = wanted
        while (gap := room(point)) < CLOSEST:
            # One spiral a square, never restarted, so that a heap of nodes costs linear time.
            point = next(spirals.setdefault(square(wanted), _spiral(wanted)))
        taken[square(point)].append(point)
        spread.append(point)
        least = min(least, gap)
    return spread, least


def _spiral(centre: Point) -> Iterator[Point]:
    for turn in count(1):
        radius, angle = CLOSEST * math.sqrt(turn + 1), turn * math.pi * (3 - math.sqrt(5))
        yield centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)
