"""Printed Numberlink, where bare digits or letters mark the pairs and the colours are ours."""

import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.cover import DOT_SHADES, dot_colour, floor_colour
from flowvision.drawing.routes import cell_span
from flowvision.layout import Colour, Floats, Layout, Pixels
from flowvision.reading.result import Reading

FRAME_WIDTH = 0.1  # of a cell: enough to tell its colour, and clear of two digits
EDGE: Colour = (80, 80, 80)  # so that a pale pipe shows on white paper
EDGE_PIXELS = 1.5


def has_bare_signs(reading: Reading) -> bool:
    """As against signs on coloured dots, which the game can show too."""
    if not reading.lettered:
        return False
    shown = [
        np.abs(dot_colour(reading.picture, reading.layout, node) - reading.colours[label]).max()
        < DOT_SHADES
        for label, nodes in reading.puzzle.dots.items()
        for node in nodes
    ]
    return 2 * sum(shown) < len(shown)


def draw_edged(canvas: Pixels, run: list[brush.Bead], colour: Colour) -> None:
    brush.stroke(canvas, [(x, y, half + EDGE_PIXELS) for x, y, half in run], EDGE)
    brush.stroke(canvas, run, colour)


def frame_sign(canvas: Pixels, reading: Reading, node: int, colour: Colour) -> None:
    """Printed digits may fill their cell, so a pipe ends at a frame round all of it."""
    layout = reading.layout
    frame = _frame(layout, node)
    box, corner = brush.box_around(canvas, frame, 0)
    inside = np.zeros(canvas[box].shape[:2], np.uint8)
    if inside.size:
        brush.fill(inside, frame - corner, (1, 1, 1))
        brush.blend(canvas[box], reading.picture[box], inside.astype(np.float32))
    half = FRAME_WIDTH * cell_span(layout, node) / 2
    draw_edged(canvas, [(x, y, half) for x, y in frame.tolist()], colour)


def is_on_tile(reading: Reading, node: int, colour: Colour) -> bool:
    """Whether a sign is printed on a whole cell of that colour, where it may outgrow a dot."""
    floor = floor_colour(reading.picture, reading.layout, node)
    return reading.lettered and bool(np.abs(floor - colour).max() < DOT_SHADES)


def cover_sign(canvas: Pixels, layout: Layout, node: int, colour: Colour) -> None:
    brush.fill(canvas, _frame(layout, node), colour)


def _frame(layout: Layout, node: int) -> Floats:
    centre, outline = layout.centres[node], layout.outlines[node]
    return np.asarray(centre + (np.vstack([outline, outline[:1]]) - centre) * (1 - FRAME_WIDTH))
