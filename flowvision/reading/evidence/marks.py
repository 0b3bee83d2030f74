"""Thin marks inside cells: a bridge's rails, or something that we do not model."""

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.cells.mesh import NO_CELL, Mesh
from flowvision.reading.evidence.paint import Paint
from flowvision.reading.evidence.sides import Sides
from flowvision.reading.pixels.raster import Flags, as_pixels, sample, square, weakest_channel
from flowvision.reading.pixels.ridges import Ridges
from flowvision.reading.pixels.strokes import measure_strokes
from flowvision.reading.pixels.view import View

RAIL_OFFSET = 0.18  # cell widths from the middle to each rail
RAIL_ENDS = np.array([-0.40, -0.34, -0.28, 0.28, 0.34, 0.40])  # its flat parts, beside the hump
RAIL = 0.9  # the weakest of a bridge's four rail ends, over an ordinary line
WHITE = 0.45  # of the brightest paint; the fringe that JPEG leaves along a pipe is dimmer
MARK_CONTRAST = 0.45  # of an ordinary line's
MARK_DEPTHS = np.linspace(0.1, 0.62, 9)  # of the way from a cell's middle to its sides
BRIGHT = 1.6  # times an ordinary line's contrast; walls and text have twice or more
MARKED = 0.03  # share of a cell's inside; one line across it covers more


def rail_weights(view: View, mesh: LatticeMesh, sides: Sides, paint: Paint, cells: Flags) -> Floats:
    """By cell: the weight of its bridge's rails, lying either way. Four pipe ends count too."""
    rails = np.stack(np.meshgrid(RAIL_ENDS, (-RAIL_OFFSET, RAIL_OFFSET)), -1)
    offsets = np.concatenate([rails, rails[..., ::-1]])  # (4 rails, stations, 2)
    across = np.array([(0, 1), (0, 1), (1, 0), (1, 0)])[:, None].repeat(len(RAIL_ENDS), 1)
    weights = np.zeros(len(cells))
    for piped in (False, True):
        chosen = cells & ~paint.dots & (paint.painted == piped)
        if not chosen.any():
            continue
        # Rails are white, so they stand out even beside a bright pipe in its weakest channel.
        image = weakest_channel(view.colour) if piped and not view.light else view.grey
        frames = mesh.frames[chosen, None]
        courses = mesh.centres[chosen, None, None] + offsets @ frames
        shape = (-1, len(RAIL_ENDS), 2)
        strokes = measure_strokes(image, courses.reshape(shape), (across @ frames).reshape(shape))
        white = strokes.contrast + strokes.ground > (WHITE * paint.colours.max() if piped else 0)
        weights[chosen] = (strokes.strength * white).reshape(-1, 2, 4).min(2).max(
            1
        ) / sides.strength
    crossings = cells & ~paint.dots & paint.crossed[mesh.around].all(1)
    return np.where(crossings, np.maximum(weights, 2 * RAIL), weights)


def marked_cells(ridges: Ridges, mesh: Mesh, sides: Sides, cells: Flags) -> Flags:
    """Which of these cells, which should be blank, have lines or text inside."""
    side, flank = np.nonzero(mesh.flanking(cells) & (mesh.sides != NO_CELL))
    owners = mesh.sides[side, flank]
    centres = mesh.centres[owners, None].astype(np.float32)
    spokes = mesh.courses[side, 1::3].astype(np.float32) - centres
    heights = sample(ridges.height, centres + np.multiply.outer(MARK_DEPTHS.astype("f4"), spokes))
    marks = (heights > max(ridges.threshold, MARK_CONTRAST * sides.contrast)).mean((0, 2))
    totals = np.bincount(owners, marks, len(cells))
    return totals > MARKED * np.bincount(owners, minlength=len(cells))


def no_thin_line(ridges: Ridges, mesh: Mesh, sides: Sides, paint: Paint) -> Pixels:
    """Masks walls and text, dots, and the strips between dots where the game may draw a chain."""
    bright = as_pixels(ridges.height > BRIGHT * sides.contrast)
    mask = as_pixels(cv2.dilate(bright, square(ridges.widest // 2)))
    width = round(2 * float(paint.radii.max()))
    for cell in np.flatnonzero(paint.dots):
        cv2.circle(
            mask, paint.spots[cell].round().astype(int).tolist(), width * 3 // 5, 1, cv2.FILLED
        )
    for side in np.flatnonzero(mesh.flanking(paint.dots).all(1)):
        first, second = paint.spots[mesh.sides[side]]
        cv2.polylines(
            mask, [np.array([first, mesh.gates[side], second], np.int32)], False, 1, width
        )
    return mask
