"""Draws the empty board of a puzzle that came without a picture."""

import math

import cv2
import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.bridges import find_bridges
from flowvision.drawing.marks import draw_dot
from flowvision.drawing.plan import as_seen, has_disc_cells, moved, page_size, plan_layout
from flowvision.drawing.routes import is_jump
from flowvision.drawing.sides import dashes, sort_sides, warp_links
from flowvision.layout import Colour, Layout, Pixels
from flowvision.palette import board_colours, marks_for
from flowvision.reading.result import Reading
from solver.puzzle import Puzzle

PAGE: Colour = (10, 11, 16)
FLOOR: Colour = (22, 24, 33)
LINE: Colour = (66, 72, 94)
WALL: Colour = (205, 214, 240)
WARP: Colour = (135, 145, 178)

COMFORTABLE_PAGE = 1000  # pixels along the longer side, while the cells allow it
CELL_RANGE = (32, 110)  # pixels: from where letters are still easy to read to where it is ample
MOST_PIXELS = 12e6  # bounds the time and memory that a huge board takes
LONGEST_SIDE = 16000  # pixels: WebP holds no more
LINE_WIDTH, WALL_WIDTH, DASH_PERIOD = 0.02, 0.075, 0.17  # in cells


def draw_board(puzzle: Puzzle) -> Reading:
    """As if read from a picture, so that `draw_overlay` and `animate` work on it."""
    plan = as_seen(puzzle, plan_layout(puzzle, COMFORTABLE_PAGE))  # large: page_size rounds little
    cols, rows = (side / COMFORTABLE_PAGE for side in page_size(plan))
    cell = min(
        math.floor(np.clip(COMFORTABLE_PAGE / max(cols, rows), *CELL_RANGE)),
        math.sqrt(MOST_PIXELS / (cols * rows)),
        LONGEST_SIDE / max(cols, rows),
    )
    layout = moved(plan, cell / COMFORTABLE_PAGE)
    width, height = page_size(layout)
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), PAGE, cv2.FILLED)
    draw_cells = _draw_discs if has_disc_cells(puzzle) else _draw_tiles
    draw_cells(picture, puzzle, layout, cell)
    for bridge in find_bridges(puzzle, layout):
        bridge.draw_rails(picture, WALL)
    colours = board_colours(puzzle)
    for label, mark in marks_for(puzzle).items():
        for node in puzzle.dots[label]:
            draw_dot(picture, layout.centres[node], layout.dot_radii[node], colours[label], mark)
    return Reading(puzzle, picture, layout, colours)


def _draw_tiles(canvas: Pixels, puzzle: Puzzle, layout: Layout, cell: float) -> None:
    for outline in layout.outlines:
        brush.fill(canvas, outline, FLOOR)
    sides = sort_sides(puzzle, layout)
    brush.lines(canvas, sides.open, LINE_WIDTH * cell, LINE)
    brush.lines(canvas, dashes(sides.warps, DASH_PERIOD * cell), LINE_WIDTH * cell, WARP)
    _draw_warp_links(canvas, puzzle, layout, cell)
    brush.lines(canvas, np.concatenate([sides.border, sides.walls]), WALL_WIDTH * cell, WALL)


def _draw_discs(canvas: Pixels, puzzle: Puzzle, layout: Layout, cell: float) -> None:
    graph = puzzle.graph
    steps = [edge for edge in graph.edges if not is_jump(layout, *edge)]
    brush.lines(canvas, layout.centres[np.array(steps, dtype=int)], WALL_WIDTH * cell, LINE)
    _draw_warp_links(canvas, puzzle, layout, cell)
    for first, second in graph.walls:
        start, end = layout.centres[first], layout.centres[second]
        aside = (end - start)[::-1] * (1, -1) * cell / 3 / (math.dist(start, end) or 1)
        bar = (start + end) / 2 + np.array([aside, -aside])
        brush.line(canvas, bar, WALL_WIDTH * cell, WALL)
    for centre, outline in zip(layout.centres, layout.outlines, strict=True):
        radius = math.dist(centre, outline[0])
        brush.disc(canvas, centre, radius, LINE)
        brush.disc(canvas, centre, radius - max(1, LINE_WIDTH * cell), FLOOR)


def _draw_warp_links(canvas: Pixels, puzzle: Puzzle, layout: Layout, cell: float) -> None:
    for link in warp_links(puzzle, layout):
        brush.lines(canvas, dashes(link[None], DASH_PERIOD * cell, 0.3), 1, WARP)
        for gate in link:
            brush.disc(canvas, gate, WALL_WIDTH * cell, WARP)
