"""Flats to the square lattice through their middles: for boards with gaps, and no lines."""

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.cell_shapes import SQUARE
from flowvision.reading.cells.lattice import ON_LATTICE, Lattice
from flowvision.reading.pixels.flats import Flats
from flowvision.reading.pixels.limits import FEWEST_CELLS, SMALLEST_PITCH


def lattice_through(flats: Flats) -> Lattice | None:
    """None unless most of them lie on one, square on."""
    offsets = flats.centres[:, None] - flats.centres
    pitches = np.array(
        [_pitch(offsets[..., axis], offsets[..., 1 - axis], flats.width) for axis in (0, 1)]
    )
    if not (pitches.min() >= SMALLEST_PITCH and pitches.max() < np.inf):
        return None
    # From the flat that most others agree with, ever further out as the pitch gets exact.
    agreeing = _misses(offsets / pitches) < ON_LATTICE
    origin = flats.centres[agreeing.sum(1).argmax()]
    for reach in (3, 8, np.inf):
        places = (flats.centres - origin) / pitches
        on = (_misses(places) < 2 * ON_LATTICE) & (np.abs(places).max(1) < reach + 0.5)
        whole = places[on].round()
        if np.ptp(whole, axis=0).min() == 0:
            return None
        fits = [np.polyfit(whole[:, axis], flats.centres[on, axis], 1) for axis in (0, 1)]
        pitches, origin = np.transpose(fits)
    if on.sum() < max(FEWEST_CELLS, len(on) / 2):
        return None
    matrix = np.vstack([np.c_[np.diag(pitches), origin], (0, 0, 1)])
    return Lattice(SQUARE, matrix, np.array([whole.min(0) - 0.5, whole.max(0) + 0.5]))


def _pitch(along: Floats, aside: Floats, width: float) -> float:
    """The usual distance to the next flat in line."""
    in_line = (along > width / 2) & (np.abs(aside) < width / 4)
    nearest = np.where(in_line, along, np.inf).min(1)
    return float(np.sort(nearest)[len(nearest) // 4])


def _misses(places: Floats) -> Floats:
    return np.asarray(np.abs(places - places.round()).max(-1))
