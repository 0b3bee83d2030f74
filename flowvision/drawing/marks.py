"""What goes on top of the pipes: faint stubs, ghosts, rings, arrows, letters, crosses and tags.

Marks differ in shape, so that none can be taken for a pipe, or lost to colour blindness.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.cover import as_colour, floor_colour
from flowvision.drawing.routes import PIPE_SPAN, cell_span, route
from flowvision.drawing.scene import LabelledPipe, Scene
from flowvision.drawing.sides import shared_cells
from flowvision.drawing.words import draw_tags
from flowvision.layout import DOT_SPAN, Colour, Floats, Pixels
from flowvision.palette import BLACK, WHITE, ink_on, marks_for, mix
from flowvision.reading.result import Reading
from solver.geometry.base import polygon
from solver.puzzle import Paths

SMALLEST_LETTERED_DOT = 5  # pixels of radius
FAINT = 70  # of 255: the opacity of a forced stub
FAINT_OUTLINE = 0.2  # of a stub's width; without one, it would pass for a streak in the background
GHOST_PALENESS = 0.35  # of the way from its pair's colour to white, or to black on paper
# In cells.
BADGE_RADIUS = 0.24  # of a letter on a pipe: wider than the pipe, and plainly less than a dot
RIM = 0.015  # of black round a white mark, so that it shows on any colour
RING = np.array(polygon(48, 0.43))[[*range(48), 0]]  # an outline would pass for walls
RING_WIDTH = 0.035
CROSS_WIDTH, CROSS_REACH = 0.09, 0.2
GHOST_SHIFT = 0.16  # down and to the right, where it would lie under the arrow
GHOST_SHORT = 0.25  # left off a ghost of one move, or two into one cell would read as one route
ARROW_WIDTH, ARROW_HEAD = 0.04, 0.13
GHOST_WIDTH, DASH, DASH_PERIOD = 0.08, 0.09, 0.25


def draw_marks(canvas: Pixels, reading: Reading, paths: Paths, scene: Scene) -> None:
    layout = reading.layout
    _draw_faint(canvas, reading, scene.context)
    shown = {frozenset(step) for path in paths.values() for step in pairwise(path)}
    starts = {(label, nodes[0]) for label, nodes in scene.ghosts}
    for label, nodes in scene.ghosts:
        is_hidden = any(frozenset(step) in shown for step in pairwise(nodes))
        is_one_move = bool(label) and len(nodes) == 2 and (label, nodes[1]) not in starts
        _draw_ghost(canvas, reading, label, nodes, GHOST_SHIFT * is_hidden, is_one_move)
    for node in scene.stranded:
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
    draw_tags(canvas, reading, paths, scene)


def draw_dot(canvas: Pixels, centre: Floats, radius: float, colour: Colour, mark: str) -> None:
    brush.disc(canvas, centre, radius, colour)
    if mark and radius >= SMALLEST_LETTERED_DOT:
        ink = brush.lettering(mark, 1.3 * radius, 0.95 * radius)
        brush.stamp(canvas, centre, ink, ink_on(colour))


def _draw_rimmed(
    canvas: Pixels, lines: Sequence[Floats], width: float, span: float, colour: Colour = WHITE
) -> None:
    for ink, rims in (BLACK, max(1.5, 2 * RIM * span)), (colour, 0):
        for line in lines:
            brush.line(canvas, line, max(1.3, width * span) + rims, ink)


def _runs(reading: Reading, path: Sequence[int]) -> list[Floats]:
    """A route's lines, which stop at the rim of a dot, as that may hold a sign."""
    runs = [np.array(run)[:, :2] for run in route(reading.puzzle, reading.layout, path).runs]
    dots = {node for nodes in reading.puzzle.dots.values() for node in nodes}
    for end, inner in (0, 1), (-1, -2):
        if path[end] in dots:
            way = runs[end][inner] - runs[end][end]
            reach = DOT_SPAN / 2 * cell_span(reading.layout, path[end])
            runs[end][end] += way * min(0.9, reach / (np.hypot(*way) or 1))
    return runs


def _draw_faint(canvas: Pixels, reading: Reading, stubs: Sequence[LabelledPipe]) -> None:
    for label, nodes in stubs:
        runs, width = _runs(reading, nodes), PIPE_SPAN * cell_span(reading.layout, nodes[0])
        box, corner = brush.box_around(canvas, np.concatenate(runs), width)
        opacity = np.zeros(canvas[box].shape[:2], np.uint8)
        for level, inset in (255, 0), (FAINT, max(2, FAINT_OUTLINE * width)):
            for run in runs if opacity.size else ():
                brush.line(opacity, run - corner, width - inset, (level,) * 3)
        brush.blend(canvas[box], np.full_like(canvas[box], reading.colours[label]), opacity / 255)


def _draw_ghost(
    canvas: Pixels, reading: Reading, label: str, nodes: Sequence[int], shift: float, short: bool
) -> None:
    span = cell_span(reading.layout, nodes[0])
    dashes, runs = [], _runs(reading, nodes)
    for run in runs:
        run += shift * span
        along = np.r_[0, np.linalg.norm(np.diff(run, axis=0), axis=1).cumsum()]
        last = along[-1] - GHOST_SHORT * span * (short and run is runs[-1])
        for stop in np.arange(last, DASH * span, -max(DASH_PERIOD * span, 1)):
            ends = [stop - DASH * span, stop]
            dashes.append(np.stack([np.interp(ends, along, axis) for axis in run.T], axis=1))
    ink = ink_on(as_colour(floor_colour(reading.picture, reading.layout, nodes[1])))
    colour = mix(reading.colours[label], ink, GHOST_PALENESS) if label else ink
    _draw_rimmed(canvas, dashes, GHOST_WIDTH, span, colour)


def _draw_arrow(canvas: Pixels, reading: Reading, path: Sequence[int]) -> None:
    if len(path) < 2:
        return
    span, runs = cell_span(reading.layout, path[-1]), _runs(reading, path)
    tip, back = runs[-1][-1], runs[-1][-2] - runs[-1][-1]
    back *= ARROW_HEAD * span / (np.hypot(*back) or 1)
    aside = 0.8 * back[::-1] * (1, -1)
    head = np.array([tip + back + aside, tip, tip + back - aside])
    _draw_rimmed(canvas, [*runs, head], ARROW_WIDTH, span)


def _draw_letters(canvas: Pixels, reading: Reading, label_at: Mapping[int, str]) -> None:
    puzzle, layout = reading.puzzle, reading.layout
    marks = marks_for(puzzle)
    dots = {node: label for label, nodes in puzzle.dots.items() for node in nodes}
    for node in sorted(label_at.keys() - dots.keys() - shared_cells(puzzle, layout).keys()):
        label, radius = label_at[node], BADGE_RADIUS * cell_span(layout, node)
        draw_dot(canvas, layout.centres[node], radius, reading.colours[label], marks[label])
    for node, label in dots.items():  # over any sign of the picture's, which would contradict ours
        centre, radius = layout.centres[node], float(layout.dot_radii[node])
        draw_dot(canvas, centre, radius, reading.colours[label], marks[label])
