"""A doubt while the reader still works on a mesh, before cells have become nodes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from flowvision.doubts import Cause
from flowvision.reading.pixels.raster import Flags


@dataclass(frozen=True)
class CellDoubt:
    cause: Cause
    cells: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()


def doubts_where(cause: Cause, cells: Flags, sides: ArrayLike = ()) -> tuple[CellDoubt, ...]:
    """One doubt, or none if there are no such cells."""
    places = (tuple(np.flatnonzero(each).tolist()) for each in (cells, sides))
    return (CellDoubt(cause, *places),) if cells.any() else ()
