"""Candidate cells and the sides between them: the one form that all later stages work on."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.pixels.raster import Flags, Ints
from flowvision.reading.pixels.strokes import STRETCH_SAMPLES

NO_CELL = -1
# Where a side is sampled, as shares of its length. The ends stay clear of the lines that cross.
STATIONS = 0.5 + (np.arange(8 * STRETCH_SAMPLES) - 11.5) / 30
OVERSHOOT = 0.15  # of a side's length: enough to see whether its line goes on


@dataclass(frozen=True, eq=False)
class Mesh:
    """In view pixels. It may hold far more than the board."""

    centres: Floats  # (cells, 2)
    frames: Floats  # (cells, 2, 2): `offset @ frame` is an offset in cell widths, in pixels
    outlines: tuple[Floats, ...]
    sides: Ints  # (sides, 2): the two cells that it parts; the second may be NO_CELL
    courses: Floats  # (sides, stations, 2): points along each side
    normals: Floats  # (sides, stations, 2): across it towards the second cell, a cell width long

    @cached_property
    def widths(self) -> Floats:
        return np.asarray(np.sqrt(np.abs(np.linalg.det(self.frames))))

    @cached_property
    def gates(self) -> Floats:
        """The middle of each side."""
        middle = len(STATIONS) // 2
        return np.asarray(self.courses[:, middle - 1 : middle + 1].mean(1))

    @property
    def likely(self) -> Flags:
        """The cells that the finder saw for itself, and did not merely infer."""
        return np.ones(len(self.centres), bool)

    @property
    def is_lane(self) -> Flags:
        """By cell: it is a windmill's or an overpass's lane, whose walls are no sides."""
        return np.zeros(len(self.centres), bool)

    @property
    def lower_lanes(self) -> Ints:
        """The cells that run beneath others, the deepest first."""
        return np.zeros(0, np.int64)

    def extended(self, count: int) -> tuple[Floats, Floats]:
        """Courses and normals at `count` points, which run on past both ends of each side."""
        mix, straight_on = _mixes(count)
        return (mix + straight_on) @ self.courses, mix @ self.normals

    def flanking(self, cells: Flags) -> Flags:
        """(sides, 2): the flags of the two cells at each side; False where there is none."""
        return np.concatenate([cells, [False]])[self.sides]

    def count(self, sides: Flags) -> Ints:
        """How many of these sides each cell has."""
        cells = self.sides[sides]
        return np.bincount(cells[cells != NO_CELL], minlength=len(self.centres))

    def flood(self, seeds: Flags, links: Ints) -> Flags:
        """The cells that the seeds reach over `links`, which are (links, 2) cells."""
        reached = seeds.copy()
        while len(front := links[reached[links[:, 0]] != reached[links[:, 1]]]):
            reached[front] = True
        return reached


@cache
def _mixes(count: int) -> tuple[Floats, Floats]:
    """(count, stations): what interpolates between the stations, and what goes on past the ends."""
    shares = np.linspace(-OVERSHOOT, 1 + OVERSHOOT, count)
    mix = np.array([np.interp(shares, STATIONS, row) for row in np.eye(len(STATIONS))]).T
    past = (shares - shares.clip(STATIONS[0], STATIONS[-1])) / np.ptp(STATIONS)
    straight_on = np.zeros_like(mix)
    straight_on[:, 0], straight_on[:, -1] = -past, past
    return mix, straight_on
