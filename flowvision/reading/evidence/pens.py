"""Tells the board's own lines from a pen stroke, which the classifier's patch alone cannot.

A board's walls have the hue of its border, run from corner to corner, and keep out of its cells.
"""

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.pixels.limits import EDGE_SLACK
from flowvision.reading.pixels.raster import LOW_RANK, Flags, Ints, sample
from flowvision.reading.pixels.ridges import NOISE_FACTOR
from flowvision.reading.pixels.strokes import measure_strokes
from flowvision.reading.pixels.view import View

WALL_HUE = 0.85  # cosine between a wall's colour and the lines'; glare and moire leave more
BORDER_HUE = 0.995  # the same with the border's, in a clean picture; the game gives 0.999
THINNEST = 1 / 4  # of a wall's strongest stretch; its weakest has a third or more, even in a blur
BOLD = 1.3  # of an ordinary line's weight; a tint or a halo colours a line, but thins it
INK_SPREAD = 0.2  # of a stroke's contrast: how far its colour varies along it

_ACROSS = np.linspace(-0.08, 0.08, 9)  # cell widths: short of a dot


def with_pen_strokes(view: View, mesh: Mesh, contents: Floats, lines: Floats) -> Floats:
    """`lines`, where each wall that may be a pen's is as likely to be open.

    Between regions it is a cover instead, as the stroke may have split a cell.
    """
    seen = lines.argmax(1)
    walls = np.flatnonzero(seen == Line.WALL)
    if not len(walls):
        return lines
    lines, drawn = lines.copy(), np.flatnonzero(np.isin(seen, (Line.OPEN, Line.WALL, Line.BORDER)))
    suspects = _hues(view, mesh, walls) @ np.median(_hues(view, mesh, drawn), 0) < WALL_HUE
    suspects |= unlike_the_border(view, mesh, lines, walls)
    suspects |= _run_into_cells(view, mesh, contents, walls)
    if isinstance(mesh, LatticeMesh):
        suspects |= _break_off(view, mesh, walls)
        _move(lines, walls[suspects], Line.WALL, Line.OPEN, share=1 / 2)
    else:
        # Odd cells' walls swell into spikes and look a little like covers, but for their colour.
        thick = np.flatnonzero(np.isin(seen, (Line.WALL, Line.BORDER)))
        plain = np.intersect1d(walls, thick[_of_one_colour(view, mesh, thick)])
        _move(lines, plain, Line.COVERED, Line.WALL, share=1)
        _move(lines, walls[suspects], Line.WALL, Line.COVERED, share=1)
    return lines


def with_split_cells(view: View, mesh: Mesh, weights: Floats, lines: Floats) -> Floats:
    """`lines`, where a bold open side of another hue is a cover: a dark pen passes for a line."""
    sides = np.flatnonzero(lines.argmax(1) == Line.OPEN)
    if isinstance(mesh, LatticeMesh) or not len(sides):
        return lines
    hues, lines = _hues(view, mesh, sides), lines.copy()
    strokes = sides[(hues @ np.median(hues, 0) < WALL_HUE) & (weights[sides] > BOLD)]
    _move(lines, strokes, Line.OPEN, Line.COVERED, share=1)
    return lines


def unlike_the_border(view: View, mesh: Mesh, lines: Floats, sides: Ints) -> Flags:
    """Those whose hue is further from the border's than its own stretches stray."""
    border = np.flatnonzero(lines.argmax(1) == Line.BORDER)
    if not (len(border) and len(sides)):
        return np.zeros(len(sides), bool)
    unlike = np.ones(len(sides), bool)
    # A touch halo changes a line's own hue, and a streak what it adds to the ground.
    for hues_of in (_hues, _hues_over_ground):
        own = hues_of(view, mesh, border)
        usual = np.median(own, 0) / np.linalg.norm(np.median(own, 0))
        noise = np.percentile(1 - own @ usual, 100 - LOW_RANK)
        unlike &= hues_of(view, mesh, sides) @ usual < BORDER_HUE - NOISE_FACTOR**2 * noise
    return unlike


def _move(lines: Floats, sides: Ints, source: Line, target: Line, share: float) -> None:
    lines[sides, target] += share * lines[sides, source]
    lines[sides, source] *= 1 - share


def _crests(view: View, mesh: Mesh, sides: Ints) -> Floats:
    """(sides, stations, 2): the brightest point of each one's line."""
    points = mesh.courses[sides] + np.multiply.outer(_ACROSS, mesh.normals[sides])
    brightest = sample(view.grey, points).argmax(0)[None, ..., None]
    return np.asarray(np.take_along_axis(points, brightest, 0)[0])


def _hues(view: View, mesh: Mesh, sides: Ints) -> Floats:
    """(sides, 3): each one's colour, as a unit vector."""
    colours = np.median(sample(view.colour, _crests(view, mesh, sides)), 1)
    inks = 256 - colours if view.light else colours + 1
    return np.asarray(inks / np.linalg.norm(inks, axis=1, keepdims=True))


def _hues_over_ground(view: View, mesh: Mesh, sides: Ints) -> Floats:
    """The same, of what each line adds to the ground beside it."""
    points = mesh.courses[sides] + np.multiply.outer(_ACROSS, mesh.normals[sides])
    ranks = sample(view.grey, points).argsort(0)[[0, -1], ..., None]
    ground, crest = sample(view.colour, np.take_along_axis(points, ranks, 0)).astype(float)
    inks = np.abs(np.median(crest - ground, 1)) + 1
    return np.asarray(inks / np.linalg.norm(inks, axis=1, keepdims=True))


def _of_one_colour(view: View, mesh: Mesh, sides: Ints) -> Flags:
    """Those about as near to the usual hue as three quarters of them are."""
    hues = _hues(view, mesh, sides)
    gaps = np.linalg.norm(hues - np.median(hues, 0), axis=1)
    return np.asarray(gaps <= 2 * np.percentile(gaps, 100 - LOW_RANK))


def _break_off(view: View, mesh: Mesh, walls: Ints) -> Flags:
    strengths = measure_strokes(view.grey, mesh.courses[walls], mesh.normals[walls]).strength
    return np.asarray(strengths.min(1) < THINNEST * strengths.max(1))


def _run_into_cells(view: View, mesh: Mesh, contents: Floats, walls: Ints) -> Flags:
    """Those whose ink, followed as far as it goes, gets well clear of every side."""
    crests = _crests(view, mesh, walls).round().clip(0, np.array(view.grey.shape[::-1]) - 1)
    greys = sample(view.grey, crests)
    seeds = crests[np.arange(len(walls)), greys.argsort(1)[:, -greys.shape[1] // 4]].astype(int)
    spreads = INK_SPREAD * (greys.max(1) - np.median(sample(view.grey, mesh.centres))).clip(0)
    inks = np.zeros(np.add(view.grey.shape, 2), np.uint8)  # numbered, with the rim OpenCV wants
    for number, (seed, spread) in enumerate(zip(seeds.tolist(), spreads.tolist(), strict=True)):
        flags = 8 | cv2.FLOODFILL_MASK_ONLY | cv2.FLOODFILL_FIXED_RANGE | (number % 255 + 1) << 8
        cv2.floodFill(view.colour, inks, seed, 0, (spread,) * 3, (spread,) * 3, flags)
    inks = inks[1:-1, 1:-1]
    return np.isin(inks[*seeds.T[::-1]], inks[_middles(view, mesh, contents) & (inks > 0)])


def _middles(view: View, mesh: Mesh, contents: Floats) -> Flags:
    """By pixel: well inside a cell of the board. Not a bridge, whose rails may touch a wall."""
    cells = ~np.isin(contents.argmax(1), (Content.OUTSIDE, Content.BRIDGE))
    outlines = [mesh.outlines[cell].round().astype(np.int32) for cell in np.flatnonzero(cells)]
    mask = cv2.fillPoly(np.zeros(view.grey.shape, np.uint8), outlines, 1)
    rim = max(1, round(2 * EDGE_SLACK * float(np.median(mesh.widths))))
    return np.asarray(cv2.polylines(mask, outlines, True, 0, rim) > 0)
