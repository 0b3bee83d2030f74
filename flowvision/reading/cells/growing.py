"""Regions to the square or hex lattice that they lie on, if they lie on one.

A lattice is a better mesh than the regions themselves: it has no trouble with a broken line.
"""

from collections import deque

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.cell_shapes import CellShape
from flowvision.reading.cells.lattice import BENT, ON_LATTICE, Lattice
from flowvision.reading.cells.mesh import NO_CELL, Mesh
from flowvision.reading.pixels.limits import FEWEST_CELLS, MOST_GUESSES

STEP_TOLERANCE = 0.25  # cell widths between a neighbour and where the seed's axes expect it
REGULAR = 0.85  # share of a board's cells on a lattice that makes it a grid
FEWEST_BENT = 4  # the cells around one corner


def grow_lattice(mesh: Mesh, shape: CellShape) -> Lattice | None:
    """The lattice of this shape through most of the cells' centres; None if few lie on one."""
    around: list[list[int]] = [[] for _ in mesh.centres]
    for first, second in mesh.sides[mesh.sides[:, 1] != NO_CELL].tolist():
        around[first].append(second)
        around[second].append(first)
    inner = [cell for cell, near in enumerate(around) if len(near) == len(shape.steps)]
    # In a lattice, a cell lies in the middle of its neighbours.
    inner.sort(
        key=lambda cell: np.hypot(*(mesh.centres[around[cell]].mean(0) - mesh.centres[cell]))
    )
    grown = [_grow(mesh.centres, around, seed, shape) for seed in inner[:MOST_GUESSES]]
    places = max(grown, key=len, default={})
    if len(places) < FEWEST_CELLS:
        return None
    middles = np.array(list(places.values())) @ shape.basis
    tolerance = ON_LATTICE * float(mesh.widths[0])
    matrix, agree = cv2.findHomography(middles, mesh.centres[list(places)], cv2.RANSAC, tolerance)
    if matrix is None or agree.sum() < FEWEST_CELLS:
        return None
    middles = middles[agree.ravel() > 0]
    seen = np.array([middles.min(0) - 0.5, middles.max(0) + 0.5])
    lattice = Lattice(shape, np.asarray(matrix, np.float64), seen)
    middle = seen.mean(0)
    frame = lattice.project(middle + np.eye(2) / 2) - lattice.project(middle - np.eye(2) / 2)
    return lattice if np.linalg.cond(frame) < shape.most_skew else None


def is_regular(lattice: Lattice, centres: Floats) -> bool:
    """Whether these regions must be read on the lattice or not at all.

    As free cells they would miss its bridges, and merge beside a broken line. A grid with a few
    cells bent out of shape is free-form, though.
    """
    off = lattice.misses(centres)
    places = np.unique(lattice.locate(centres).round(), axis=0)
    bent = (off > BENT).sum() >= FEWEST_BENT and off.max() < STEP_TOLERANCE
    return bool((off < ON_LATTICE).mean() > REGULAR and not (bent and len(places) == len(off)))


def _grow(
    centres: Floats, around: list[list[int]], seed: int, shape: CellShape
) -> dict[int, Floats]:
    """Number the cells (row, col) outwards from the seed, step by step."""
    axes = _axes(centres[around[seed]] - centres[seed], shape)
    if abs(np.linalg.det(axes)) < 1:
        return {}
    to_steps = np.linalg.inv(axes)
    allowed = set(map(tuple, shape.steps.tolist()))
    places = {seed: np.zeros(2)}
    queue = deque([seed])
    while queue:
        cell = queue.popleft()
        for other in around[cell]:
            if other not in places:
                step = (centres[other] - centres[cell]) @ to_steps
                if (
                    np.abs(step - step.round()).max() < STEP_TOLERANCE
                    and tuple(step.round()) in allowed
                ):
                    places[other] = places[cell] + step.round()
                    queue.append(other)
    return places


def _axes(spokes: Floats, shape: CellShape) -> Floats:
    """The steps, in pixels, to the next row and to the next cell of a row."""
    units = spokes / np.linalg.norm(spokes, axis=1, keepdims=True)
    turned = shape.rows_may_run_down and units[:, 1].max() > units[:, 0].max()
    along = int(units[:, int(turned)].argmax())
    sines = (units[along, 0] * units[:, 1] - units[along, 1] * units[:, 0]) * (-1 if turned else 1)
    angles = np.arctan2(sines, units @ units[along])
    return spokes[[int(np.abs(angles - 2 * np.pi / len(spokes)).argmin()), along]]
