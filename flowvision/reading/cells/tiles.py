"""The square lattice through the middles of uniform regions: for tiles with gaps for lines."""

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.cell_shapes import SQUARE
from flowvision.reading.cells.lattice import ON_LATTICE, Lattice
from flowvision.reading.pixels.limits import FEWEST_CELLS, SMALLEST_PITCH
from flowvision.reading.pixels.uniform import UniformRegions


def lattice_through(uniform: UniformRegions) -> Lattice | None:
    """None unless most of them lie on one, square on."""
    offsets = uniform.centres[:, None] - uniform.centres
    pitches = np.array(
        [_pitch(offsets[..., axis], offsets[..., 1 - axis], uniform.width) for axis in (0, 1)]
    )
    if not (pitches.min() >= SMALLEST_PITCH and pitches.max() < np.inf):
        return None
    # From the tile that most others agree with, ever further out as the pitch gets exact.
    agreeing = _misses(offsets / pitches) < ON_LATTICE
    origin = uniform.centres[agreeing.sum(1).argmax()]
    for reach in (3, 8, np.inf):
        places = (uniform.centres - origin) / pitches
        on = (_misses(places) < 2 * ON_LATTICE) & (np.abs(places).max(1) < reach + 0.5)
        whole = places[on].round()
        if np.ptp(whole, axis=0).min() == 0:
            return None
        fits = [np.polyfit(whole[:, axis], uniform.centres[on, axis], 1) for axis in (0, 1)]
        pitches, origin = np.transpose(fits)
    if on.sum() < max(FEWEST_CELLS, len(on) / 2):
        return None
    matrix = np.vstack([np.c_[np.diag(pitches), origin], (0, 0, 1)])
    return Lattice(SQUARE, matrix, np.array([whole.min(0) - 0.5, whole.max(0) + 0.5]))


def _pitch(along: Floats, aside: Floats, width: float) -> float:
    """The usual distance to the next tile in line."""
    in_line = (along > width / 2) & (np.abs(aside) < width / 4)
    nearest = np.where(in_line, along, np.inf).min(1)
    return float(np.sort(nearest)[len(nearest) // 4])


def _misses(places: Floats) -> Floats:
    return np.asarray(np.abs(places - places.round()).max(-1))
