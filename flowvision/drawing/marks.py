"""What goes on top of the pipes: letters, ringed cells, arrows and crosses.

Marks are black and white, so that none can be taken for a pipe, or lost to colour blindness.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.routes import cell_span, route
from flowvision.drawing.scene import Scene
from flowvision.drawing.sides import shared_cells
from flowvision.layout import DOT_SPAN, Colour, Floats, Layout, Pixels
from flowvision.palette import BLACK, WHITE, ink_on, marks_for
from flowvision.reading.result import Reading
from solver.geometry.base import polygon
from solver.puzzle import Paths

SMALLEST_LETTERED_DOT = 5  # pixels of radius
LONGEST_TAG = 7  # characters, as in r12c12
# In cells.
BADGE_RADIUS = 0.24  # of a letter on a pipe: wider than the pipe, and plainly less than a dot
RIM = 0.015  # of black round a white mark, so that it shows on any colour
RING = np.array(polygon(48, 0.43))[[*range(48), 0]]  # an outline would pass for walls
RING_WIDTH = 0.035
CROSS_WIDTH, CROSS_REACH = 0.09, 0.2
ARROW_WIDTH, ARROW_HEAD = 0.04, 0.13
TAG_HEIGHT, TAG_WIDTH, TAG_RISE = 0.18, 0.75, 0.38


def draw_marks(canvas: Pixels, reading: Reading, paths: Paths, scene: Scene) -> None:
    layout = reading.layout
    for node in scene.tags:
        span = cell_span(layout, node)
        _draw_rimmed(canvas, [layout.centres[node] + RING * span], RING_WIDTH, span)
    if scene.arrow:
        for path in paths.values():
            _draw_arrow(canvas, reading, path)
    if scene.letters:
        pipes = [*scene.standing, *paths.items()]
        label_at = {node: label for label, nodes in pipes for node in nodes}
        pointed_at = {path[-1] for path in paths.values() if scene.arrow and path}
        _draw_letters(canvas, reading, {at: label_at[at] for at in label_at.keys() - pointed_at})
    for node in scene.crosses:
        span = cell_span(layout, node)
        bars = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]) * CROSS_REACH * span
        _draw_rimmed(canvas, list(layout.centres[node] + bars), CROSS_WIDTH, span)
    for node, name in scene.tags.items():
        if name and name.isascii() and name.isprintable() and len(name) <= LONGEST_TAG:
            _draw_tag(canvas, layout, node, name)


def draw_dot(canvas: Pixels, centre: Floats, radius: float, colour: Colour, mark: str) -> None:
    brush.disc(canvas, centre, radius, colour)
    if mark and radius >= SMALLEST_LETTERED_DOT:
        ink = brush.lettering(mark, 1.3 * radius, 0.95 * radius)
        brush.stamp(canvas, centre, ink, ink_on(colour))


def _draw_rimmed(canvas: Pixels, lines: Sequence[Floats], width: float, span: float) -> None:
    for colour, rims in (BLACK, max(1.5, 2 * RIM * span)), (WHITE, 0):
        for line in lines:
            brush.line(canvas, line, max(1.3, width * span) + rims, colour)


def _draw_arrow(canvas: Pixels, reading: Reading, path: Sequence[int]) -> None:
    if len(path) < 2:
        return
    span = cell_span(reading.layout, path[-1])
    runs = [np.array(run)[:, :2] for run in route(reading.puzzle, reading.layout, path).runs]
    dots = {node for nodes in reading.puzzle.dots.values() for node in nodes}
    for end, inner in (0, 1), (-1, -2):
        if path[end] in dots:  # which may hold a letter or a digit
            way = runs[end][inner] - runs[end][end]
            runs[end][end] += way * min(0.9, DOT_SPAN / 2 * span / (np.hypot(*way) or 1))
    tip, back = runs[-1][-1], runs[-1][-2] - runs[-1][-1]
    back *= ARROW_HEAD * span / (np.hypot(*back) or 1)
    aside = 0.8 * back[::-1] * (1, -1)
    head = np.array([tip + back + aside, tip, tip + back - aside])
    _draw_rimmed(canvas, [*runs, head], ARROW_WIDTH, span)


def _draw_letters(canvas: Pixels, reading: Reading, label_at: Mapping[int, str]) -> None:
    puzzle, layout = reading.puzzle, reading.layout
    marks = marks_for(puzzle.dots)
    dots = {node: label for label, nodes in puzzle.dots.items() for node in nodes}
    for node in sorted(label_at.keys() - dots.keys() - shared_cells(puzzle, layout).keys()):
        label, radius = label_at[node], BADGE_RADIUS * cell_span(layout, node)
        draw_dot(canvas, layout.centres[node], radius, reading.colours[label], marks[label])
    for node, label in dots.items():  # over any sign of the picture's, which would contradict ours
        centre, radius = layout.centres[node], float(layout.dot_radii[node])
        draw_dot(canvas, centre, radius, reading.colours[label], marks[label])


def _draw_tag(canvas: Pixels, layout: Layout, node: int, name: str) -> None:
    span = cell_span(layout, node)
    ink = brush.lettering(name, TAG_WIDTH * span, max(TAG_HEIGHT * span, 8))
    centre = layout.centres[node] - (0, TAG_RISE * span)
    half = np.array(ink.shape[::-1]) / 2 + 2  # pixels; a board may lie on the picture's edge
    centre = np.maximum(half, np.minimum(centre, canvas.shape[1::-1] - half))
    reach = np.array([(ink.shape[1] - ink.shape[0] / 2) / 2, 0])
    brush.line(canvas, np.array([centre - reach, centre + reach]), 1.5 * ink.shape[0], WHITE)
    brush.stamp(canvas, centre, ink, BLACK)
