"""The cells that the game shows beyond a warp, fading away from the board."""

from collections.abc import Mapping

import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.routes import PIPE_SPAN
from flowvision.drawing.sides import dashes
from flowvision.layout import Colour, Floats, Layout, Pixels
from samples.look import THICK_LINE, THIN_LINE, GameLook
from solver.puzzle import Puzzle

FADE = (0.2, 0.9)  # cells past the gate over which all fades out
DASH_PERIOD = 0.115  # of a cell
CRESCENT = 0.17  # cells, at its thickest


def draw_ghosts(
    canvas: Pixels,
    puzzle: Puzzle,
    layout: Layout,
    look: GameLook,
    dots: Mapping[int, Colour],
    pipes: Mapping[tuple[int, int], Colour],
) -> None:
    """`dots` are by node, and `pipes` by the (node, neighbour) of each warp end that has one."""
    ends = [step for warp in sorted(puzzle.graph.warps) for step in (warp, warp[::-1])]
    middles = np.array([2 * np.array(layout.gates[end]) - layout.centres[end[0]] for end in ends])
    unit = min(canvas.shape[:2])
    for (node, other), middle in zip(ends, middles, strict=True):
        outward = middle - layout.centres[node]
        cell, aside = float(np.hypot(*outward)), outward[::-1] * (0.5, -0.5)
        box, corner = brush.box_around(canvas, middle[None], 0.6 * cell)
        layer, gate = canvas[box].copy(), middle - outward / 2 - corner
        sides = [np.array([gate + way, gate + way + outward]) for way in (aside, -aside)]
        if pipe := pipes.get((node, other)):
            brush.fill(layer, np.concatenate([sides[0], sides[1][::-1]]), look.tint(pipe))
            brush.line(layer, np.array([gate, gate + outward]), PIPE_SPAN * cell, pipe)
        elif other in dots:
            _crescent(layer, middle - corner, outward, layout.dot_radii[other], dots[other])
        for side, way in zip(sides, (aside, -aside), strict=True):
            paired = np.linalg.norm(middles - (middle + 2 * way), axis=1).min() < cell / 4
            width, colour = (THIN_LINE, look.line) if paired else (THICK_LINE, look.wall)
            solid = np.array([[side[0], side[0] + FADE[0] * outward]])[: 0 if paired else 1]
            for piece in np.concatenate([solid, dashes(side[None], DASH_PERIOD * cell, 0.6)]):
                beads = [(x, y, width * unit / 2) for x, y in piece.tolist()]
                brush.stroke(layer, beads, colour, round_ends=False)
        x, y = brush.coordinates(box)
        past = ((x - middle[0]) * outward[0] + (y - middle[1]) * outward[1]) / cell**2 + 0.5
        brush.blend(canvas[box], layer, np.interp(past, FADE, (1, 0)))


def _crescent(layer: Pixels, centre: Floats, outward: Floats, radius: float, dot: Colour) -> None:
    """The near rim of the dot at the warp's other end."""
    x, y = brush.coordinates((slice(0, layer.shape[0]), slice(0, layer.shape[1])))
    hollow = centre + CRESCENT * outward
    from_hollow = np.hypot(x - hollow[0], y - hollow[1]) - radius
    inside = (radius - np.hypot(x - centre[0], y - centre[1])).clip(0, 1)
    opacity = 0.7 * inside * (0.3 + from_hollow / (CRESCENT * np.hypot(*outward))).clip(0, 1)
    brush.blend(layer, np.full_like(layer, dot), opacity)
