"""All that the cell finder must know of a regular kind of board: one `CellShape` for each."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.pixels.raster import Ints


@dataclass(frozen=True, eq=False)
class CellShape:
    """Cells are numbered (row, col) on axes along which every cell has the same neighbours."""

    kind: Literal["square", "hex"]
    steps: Ints  # (sides, 2): to each neighbour, clockwise from the next in the row
    basis: Floats  # (2, 2): `(row, col) @ basis` is a cell's middle, with neighbours 1 apart
    clear_stretches: tuple[int, int]  # two of a side's, where its line is best seen
    rows_may_run_down: bool  # the picture may be the board's text transposed
    most_skew: float  # a cell's long axis over its short one, in a photo taken askew

    def as_written(self, places: Ints) -> Ints:
        """(cells, 2) places as rows and columns of .flow text, from (0, 0)."""
        rows = places[:, 0] - places[:, 0].min()
        # The text takes back the slant of the axes, by shifting every second row.
        cols = places[:, 1] + np.floor(rows * self.basis[0, 0]).astype(int)
        return np.stack([rows, cols - cols.min()], 1)


SQUARE = CellShape(
    "square",
    steps=np.array([(0, 1), (1, 0), (0, -1), (-1, 0)]),
    basis=np.array([(0.0, 1.0), (1.0, 0.0)]),
    clear_stretches=(0, -1),  # pipes cover the middle
    rows_may_run_down=False,
    most_skew=math.inf,
)
HEXAGON = CellShape(
    "hex",
    steps=np.array([(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)]),
    basis=np.array([(0.5, math.sqrt(3) / 2), (1.0, 0.0)]),
    clear_stretches=(3, 4),  # the corners are blurred together
    rows_may_run_down=True,  # the game stands them flat side up
    most_skew=1.6,  # sheared by 1.73, hexagons have the centres of squares
)
CELL_SHAPES = (HEXAGON, SQUARE)
