"""What a finger or a mouse leaves on a board."""

import numpy as np

from flowvision.drawing import brush
from flowvision.layout import Colour, Floats, Pixels

HALO, HALO_OPACITY = 1.1, 0.4  # its radius in cells
OFF_CENTRE = np.array([0.25, 0.15])  # cells; a finger is seldom in the middle of one
KNOB = 0.25  # its radius in cells
TICK = np.array([(-0.16, 0), (-0.05, 0.12), (0.17, -0.13)])  # in cells
ARROW = np.array([(0, 0), (0, 16), (4, 12), (7, 19), (9, 18), (7, 11), (12, 11), (0, 0)]) / 19


def draw_halo(canvas: Pixels, centre: Floats, span: float, colour: Colour) -> None:
    """Under the finger that drags a pipe. `span` is a cell's width in pixels."""
    finger = centre + OFF_CENTRE * span
    box, _ = brush.box_around(canvas, finger[None], HALO * span)
    x, y = brush.coordinates(box)
    inside = (HALO * span - np.hypot(x - finger[0], y - finger[1])).clip(0, 1)
    brush.blend(canvas[box], np.full_like(canvas[box], colour), HALO_OPACITY * inside)


def draw_knob(canvas: Pixels, centre: Floats, span: float, colour: Colour) -> None:
    """On a loose end."""
    brush.disc(canvas, centre, KNOB * span, colour)


def draw_tick(canvas: Pixels, centre: Floats, span: float) -> None:
    """On the dots of a pipe that a hint gave."""
    brush.line(canvas, centre + TICK * span, 0.07 * span, (0, 0, 0))


def draw_pointer(canvas: Pixels, tip: Floats, height: float) -> None:
    brush.fill(canvas, tip + ARROW * height, (255, 255, 255))
    brush.line(canvas, tip + ARROW * height, height / 16, (0, 0, 0))
