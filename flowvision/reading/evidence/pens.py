"""Tells a wall from a pen stroke along a side, which the classifier's patch alone cannot.

A board's walls share a colour, run from corner to corner, and keep out of its cells.
"""

import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.patches import line_weights, weights_within
from flowvision.reading.pixels.raster import LOW_RANK, Flags, Ints, median, sample
from flowvision.reading.pixels.strokes import measure_strokes
from flowvision.reading.pixels.view import View

WALL_HUE = 0.85  # cosine between two walls' colours; glare and moire leave more
SAME_INK = 1 / 3  # of a wall's weight; its own thinnest place has over a half

_ACROSS = np.linspace(-0.08, 0.08, 9)  # cell widths: short of a dot


def with_pen_strokes(
    view: View, mesh: Mesh, patches: tuple[Pixels, Pixels], contents: Floats, lines: Floats
) -> Floats:
    """`lines`, where a wall that may be a stroke is as likely open, and a sure one is a cover."""
    walls = np.flatnonzero(lines.argmax(1) == Line.WALL)
    if not len(walls):
        return lines
    lines = lines.copy()
    if isinstance(mesh, LatticeMesh):
        suspects = _break_off(view, mesh, walls) | _run_into_cells(mesh, patches, contents, walls)
        _move(lines, walls[suspects], Line.WALL, Line.OPEN, share=1 / 2)
    else:
        # Odd cells' walls swell where they meet, like a cover. No cover has just their colour.
        thick = np.flatnonzero(np.isin(lines.argmax(1), (Line.WALL, Line.BORDER)))
        gaps = _hue_gaps(view, mesh, thick)
        alike = thick[gaps <= 2 * np.percentile(gaps, 100 - LOW_RANK)]
        _move(lines, np.intersect1d(walls, alike), Line.COVERED, Line.WALL)
    _move(lines, walls[_hue_gaps(view, mesh, walls) > 1 - WALL_HUE], Line.WALL, Line.COVERED)
    return lines


def _move(lines: Floats, sides: Ints, source: Line, target: Line, share: float = 1) -> None:
    lines[sides, target] += share * lines[sides, source]
    lines[sides, source] *= 1 - share


def _hue_gaps(view: View, mesh: Mesh, sides: Ints) -> Floats:
    """By side: 1 less the cosine between its colour and that of most of these."""
    points = mesh.courses[sides] + np.multiply.outer(_ACROSS, mesh.normals[sides])
    brightest = sample(view.grey, points).argmax(0)[None, ..., None]
    colours = median(np.take_along_axis(sample(view.colour, points), brightest, 0)[0], 1)
    inks = 256 - colours if view.light else colours + 1
    hues = inks / np.linalg.norm(inks, axis=1, keepdims=True)
    return np.asarray(np.abs(1 - median(hues @ hues.T, 1)))


def _break_off(view: View, mesh: Mesh, walls: Ints) -> Flags:
    strengths = measure_strokes(view.grey, mesh.courses[walls], mesh.normals[walls]).strength
    return np.asarray(strengths.min(1) < SAME_INK * strengths.max(1))


def _run_into_cells(
    mesh: Mesh, patches: tuple[Pixels, Pixels], contents: Floats, walls: Ints
) -> Flags:
    """Those with a line of their own weight in a blank cell at one of their corners."""
    blank = np.isin(contents.argmax(1), (Content.EMPTY, Content.COVERED))
    gaps = np.linalg.norm(mesh.gates[walls, None] - mesh.centres[blank], axis=-1)
    # Among squares those cells are 1.12 widths away, and the next 1.5.
    strays = weights_within(patches[0][blank]) * (gaps < 1.3 * mesh.widths[blank])
    return np.asarray(strays.max(1, initial=0) > SAME_INK * line_weights(patches[1][walls]))
