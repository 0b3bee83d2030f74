"""Windmills and overpasses: a pipe in a lower lane shows only dimly where others lie over it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, groupby

import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.routes import cell_span
from flowvision.drawing.scene import LabelledPipe
from flowvision.layout import Layout, Pixels
from flowvision.reading.result import Reading

DECK = (190, 190, 190)  # opacity of 255: a pipe below can be followed, but not taken for one on top
WALL_WIDTH = 0.12  # of a cell: the upper lane's walls hide the pipe too


def by_lane(pipes: Sequence[LabelledPipe], layout: Layout) -> Iterator[tuple[int, LabelledPipe]]:
    """Each lower lane that a pipe takes, the deepest first, with that pipe from rim to rim."""
    for lane in layout.lower_lanes:
        for label, path in pipes:
            if lane in path:
                at = path.index(lane)
                yield lane, (label, path[max(at - 1, 0) : at + 2])


def on_top(pipes: Sequence[LabelledPipe], layout: Layout) -> Iterator[LabelledPipe]:
    """The stretches that are left."""
    for label, path in pipes:
        for lower, nodes in groupby(path, lambda node: node in layout.lower_lanes):
            if not lower:
                yield label, tuple(nodes)


@contextmanager
def beneath(canvas: Pixels, reading: Reading, lane: int) -> Iterator[None]:
    """What is drawn meanwhile is dimmed under the cells over this lane, and hidden by dots."""
    layout = reading.layout
    box, corner = brush.box_around(canvas, layout.outlines[lane], 0)
    before = canvas[box].copy()
    yield
    if not before.size:
        return
    own, cover = np.zeros((2, *before.shape[:2]), np.uint8)
    deeper = layout.lower_lanes[: layout.lower_lanes.index(lane) + 1]
    higher = set(range(len(layout.outlines))) - {*deeper, *reading.puzzle.graph.neighbours[lane]}
    for node in higher:
        outline = layout.outlines[node] - corner
        brush.fill(cover, outline, DECK)
        brush.line(cover, np.r_[outline, outline[:1]], WALL_WIDTH * cell_span(layout, node), DECK)
    for node in higher.intersection(chain(*reading.puzzle.dots.values())):
        brush.disc(cover, layout.centres[node] - corner, layout.dot_radii[node], (255, 255, 255))
    brush.fill(own, layout.outlines[lane] - corner, (1, 1, 1))
    brush.blend(canvas[box], before, own * (cover / 255))
