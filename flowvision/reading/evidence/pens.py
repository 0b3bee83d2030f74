"""A board's walls share a colour. The classifier sees none, so a pen along a side can fool it."""

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.evidence.choices import Line
from flowvision.reading.pixels.raster import median, sample
from flowvision.reading.pixels.view import View

WALL_HUE = 0.85  # cosine between two walls' colours; glare and moire leave more

_ACROSS = np.linspace(-0.08, 0.08, 9)  # cell widths: short of a dot


def with_pen_strokes(view: View, mesh: Mesh, lines: Floats) -> Floats:
    """`lines`, where a wall of another colour than most is a cover instead."""
    walls = np.flatnonzero(lines.argmax(1) == Line.WALL)
    if not len(walls):
        return lines
    points = mesh.courses[walls] + np.multiply.outer(_ACROSS, mesh.normals[walls])
    brightest = sample(view.grey, points).argmax(0)[None, ..., None]
    colours = median(np.take_along_axis(sample(view.colour, points), brightest, 0)[0], 1)
    inks = 256 - colours if view.light else colours + 1
    hues = inks / np.linalg.norm(inks, axis=1, keepdims=True)
    strokes = walls[median(hues @ hues.T, 1) < WALL_HUE]
    lines = lines.copy()
    lines[strokes, Line.COVERED] += lines[strokes, Line.WALL]
    lines[strokes, Line.WALL] = 0
    return lines
