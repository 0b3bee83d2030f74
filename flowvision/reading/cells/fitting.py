"""Moves a lattice onto the lines that are really there, to a fraction of a pixel."""

from dataclasses import replace

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.lattice import BENT, Lattice, tile, transform
from flowvision.reading.cells.mesh import STATIONS
from flowvision.reading.pixels.limits import HAIRLINE
from flowvision.reading.pixels.strokes import STRETCH_SAMPLES, measure_strokes
from flowvision.reading.pixels.view import View

REWEIGHTINGS = 4  # so that text and pipes beside a line stop pulling
SQUARE_ON = (1, 0, 1, 0, 1, 1, 0, 0)  # the entries of a perspective that only scale and shift


def refine(view: View, lattice: Lattice, threshold: float, beyond: float) -> Lattice:
    """The lattice, refitted to the lines up to `beyond` cells past those that it has seen.

    `threshold` is the contrast, in grey levels, that makes a line.
    """
    mesh = tile(view, lattice, beyond)
    if not len(mesh.sides):
        return lattice
    stretches = np.arange(len(STATIONS)).reshape(-1, STRETCH_SAMPLES)
    clear = stretches[list(lattice.shape.clear_stretches)].ravel()
    courses, normals = mesh.courses[:, clear], mesh.normals[:, clear]
    strokes = measure_strokes(view.grey, courses, normals)
    points, normals = courses[:, 1::STRETCH_SAMPLES], normals[:, 1::STRETCH_SAMPLES]
    is_whole = view.margin(points) > HAIRLINE  # a line that the picture's edge cuts has no middle
    good = (strokes.contrast.min(1, keepdims=True) > threshold) & is_whole
    if good.sum() < 2 * len(SQUARE_ON):  # twice the unknowns
        return lattice
    units = normals[good] / np.linalg.norm(normals[good], axis=1, keepdims=True)
    stray = BENT / 2 * float(np.median(mesh.widths))  # a line this far from the fit counts half
    nudge = _nudge(points[good], units, strokes.shift[good], stray, view.span, lattice.square_on)
    return replace(lattice, matrix=nudge @ lattice.matrix)


def _nudge(
    points: Floats, units: Floats, shifts: Floats, stray: float, span: float, square_on: bool
) -> Floats:
    """The small perspective change that best moves each point by its shift, along its unit."""
    centre = points.mean(0)
    tidy = np.array([[1, 0, -centre[0]], [0, 1, -centre[1]], [0, 0, span]]) / span
    untidy = np.array([[span, 0, centre[0]], [0, span, centre[1]], [0, 0, 1]])
    near = transform(tidy, points)
    whole = np.c_[near, np.ones(len(near))]
    outward = (near * units).sum(1, keepdims=True)
    effects = np.c_[whole * units[:, :1], whole * units[:, 1:], -near * outward]
    if square_on:
        effects *= SQUARE_ON
    weights = np.ones(len(points))
    for _ in range(REWEIGHTINGS):
        weighted = effects.T * weights
        change = np.linalg.lstsq(weighted @ effects, weighted @ shifts, rcond=None)[0]
        weights = 1 / (1 + ((effects @ change - shifts) / stray) ** 2)
    step = np.eye(3) + np.append(change / span, 0).reshape(3, 3)
    return np.asarray(untidy @ step @ tidy)
