"""A banner that ends near a line leaves what looks like a whole board, a row or two smaller.

It shows as one edge that is unlike the others: the lines run on past it, or it has no line. A crop
near a line does the same, and leaves an ordinary line where the other edges have a bold one.
"""

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.evidence.gather import FAINTEST_WEIGHT, Evidence
from flowvision.reading.pixels.limits import BOLD
from flowvision.reading.pixels.raster import Flags
from flowvision.reading.pixels.strokes import measure_strokes

# Cell widths off the board: well inside an edge, just inside it, and just past its own line.
_DEPTHS = np.add.outer((-0.2, -0.03, 0.04), (-0.01, 0, 0.01)).reshape(-1, 1)


def edge_at_a_banner(evidence: Evidence, cells: Flags, edges: list[Flags], framed: Flags) -> Flags:
    """The sides of a rectangle's odd edge, if it has one. `framed` sides end the picture."""
    lengths, none = {int(edge.sum()) for edge in edges}, np.zeros_like(framed)
    if min(lengths) == 1:
        return none
    inside, at_edge, past = _meeting_lines(evidence, cells, edges)
    # On two edges they are a plot's ticks, or lead to a warp's ghost cells.
    boldest, next_boldest = np.argsort(-past)[:2].tolist()
    if past[boldest] > max(inside[boldest] / 2, 4 * past[next_boldest], evidence.ridges.threshold):
        return np.asarray(edges[boldest])
    # Many apps leave out a border. Their lines still reach it, and most of their boards are square.
    # The upper quartile, since a dot or a tint beside a line can hide it.
    weights = np.array([np.sort(evidence.weights[edge])[3 * edge.sum() // 4] for edge in edges])
    at_frame = np.array([framed[edge].any() for edge in edges])
    lost = _bare(weights, at_frame) & ((at_edge <= inside / 2) | (len(lengths) > 1))
    lost |= _thin(weights, at_frame)
    return edges[lost.argmax()] if lost.any() else none


def _meeting_lines(evidence: Evidence, cells: Flags, edges: list[Flags]) -> Floats:
    """(3, edges): the usual contrast of the lines that meet each edge, at each of the depths."""
    mesh, corners, steps = evidence.mesh, [], []
    inner = np.where(mesh.flanking(cells)[:, 0], mesh.sides[:, 0], mesh.sides[:, 1])
    for edge in edges:
        gates = mesh.gates[edge]
        order = gates[:, np.ptp(gates, axis=0).argmax()].argsort()
        corners.append((gates[order[1:]] + gates[order[:-1]]) / 2)
        steps.append(2 * (gates - mesh.centres[inner[edge]])[order[1:]])
    outward = np.concatenate(steps)[:, None]
    courses = np.concatenate(corners)[:, None] + _DEPTHS * outward
    normals = np.broadcast_to(outward[..., ::-1] * (-1, 1), courses.shape)
    contrasts = measure_strokes(evidence.view.grey, courses, normals).contrast
    by_edge = np.split(contrasts, np.cumsum([len(each) for each in steps[:-1]]))
    return np.transpose([np.median(each, 0) for each in by_edge])


def _bare(weights: Floats, at_frame: Flags) -> Flags:
    """By edge: it alone has no line, and the opposite one has a whole line.

    Some apps draw half of a border, and a phone's rim thins it on both sides.
    """
    faint = (weights < FAINTEST_WEIGHT) & ~at_frame
    bare = (weights < FAINTEST_WEIGHT / 2) & (np.roll(weights, 2) > 1 - FAINTEST_WEIGHT)
    return np.asarray(faint & bare & (faint.sum() == 1))


def _thin(weights: Floats, at_frame: Flags) -> Flags:
    """By edge: it alone is not bold, and the picture does not end at both it and its opposite."""
    others = np.sort(weights)[1]
    # A crop along the middle of a bold line leaves half of it.
    thin = (weights < others / 2) & (others > BOLD)
    return np.asarray(thin & ~(at_frame & np.roll(at_frame, 2)))
