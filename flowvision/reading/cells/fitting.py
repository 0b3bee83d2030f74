"""Moves a lattice onto the lines that are really there, to a fraction of a pixel."""

from dataclasses import replace

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.lattice import Lattice, tile, transform
from flowvision.reading.cells.mesh import STATIONS
from flowvision.reading.pixels.strokes import STRETCH_SAMPLES, measure_strokes
from flowvision.reading.pixels.view import View

ROUNDS = 4  # of reweighting, so that text and pipes beside a line stop pulling
STRAY = 0.02  # cell widths; a line this far from the fit counts half
STIFFNESS = 1e-3  # holds still what the lines leave open
CLEAR_MARGIN = 4  # px; a line nearer the picture's edge is cut, and its middle is not its own
SQUARE_ON = (1, 0, 1, 0, 1, 1, 0, 0)  # the entries of a perspective that only scale and shift
FEWEST_MEASURES = 2 * len(SQUARE_ON)  # twice the unknowns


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
    good = (strokes.contrast.min(1, keepdims=True) > threshold) & (
        view.margin(points) > CLEAR_MARGIN
    )
    if good.sum() < FEWEST_MEASURES:
        return lattice
    units = normals[good] / np.linalg.norm(normals[good], axis=1, keepdims=True)
    stray = STRAY * float(np.median(mesh.widths))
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
    for _ in range(ROUNDS):
        weighted = effects.T * weights
        change = np.linalg.solve(weighted @ effects + STIFFNESS * np.eye(8), weighted @ shifts)
        weights = 1 / (1 + ((effects @ change - shifts) / stray) ** 2)
    step = np.eye(3) + np.append(change / span, 0).reshape(3, 3)
    return np.asarray(untidy @ step @ tidy)
