"""Candidate cells and the sides between them: the one form that all later stages work on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.lattice import SMALLEST_PITCH, Lattice, box_corners, transform
from flowvision.reading.raster import Flags, Ints
from flowvision.reading.view import View
from solver.geometry import HEX_ROW_HEIGHT

NO_CELL = -1
# Where a side is sampled, as shares of its length: 8 stretches of 3 samples. A stretch is about
# one of a warp's dashes, and the ends stay clear of the lines that cross there.
STRETCHES, STRETCH_SAMPLES = 8, 3
STATIONS = 0.5 + (np.arange(STRETCHES * STRETCH_SAMPLES) - 11.5) / 30
BEYOND_EVIDENCE = 5  # cells tiled past the lines found: a board's narrow arm has no long line

# To each neighbour, clockwise from the next in the row, as (rows, cols). Hexes are numbered on
# slanted axes here, so that the steps are the same in every row.
STEPS = {
    "square": np.array([(0, 1), (1, 0), (0, -1), (-1, 0)]),
    "hex": np.array([(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)]),
}
# (row, col) @ BASES[kind] is a cell's lattice (x, y).
BASES = {
    "square": np.array([(0.0, 1.0), (1.0, 0.0)]),
    "hex": np.array([(0.5, HEX_ROW_HEIGHT), (1.0, 0.0)]),
}


@dataclass(frozen=True, eq=False)
class Mesh:
    """In view pixels. It may hold far more than the board."""

    centres: Floats  # (cells, 2)
    frames: Floats  # (cells, 2, 2): `offset @ frame` is an offset in cell widths, in pixels
    outlines: tuple[Floats, ...]
    sides: Ints  # (sides, 2): the cells on either hand; the second may be NO_CELL
    courses: Floats  # (sides, stations, 2): points along each side
    normals: Floats  # (sides, stations, 2): across it towards the second cell, a cell width long
    lattice: Lattice | None = None  # and with it:
    places: Ints | None = None  # (cells, 2): (row, col)
    around: Ints | None = None  # (cells, steps): the side in each of STEPS' directions

    @cached_property
    def widths(self) -> Floats:
        return np.asarray(np.sqrt(np.abs(np.linalg.det(self.frames))))

    @cached_property
    def gates(self) -> Floats:
        """The middle of each side."""
        middle = len(STATIONS) // 2
        return np.asarray(self.courses[:, middle - 1 : middle + 1].mean(1))

    def beyond(self, cell: int, side: int) -> int:
        first, second = self.sides[side]
        return int(second if first == cell else first)

    def hands(self, cells: Flags) -> Flags:
        """(sides, 2): the flag of the cell on either hand; False where there is none."""
        return np.append(cells, False)[self.sides]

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


def tile(view: View, lattice: Lattice, beyond: float = BEYOND_EVIDENCE) -> Mesh:
    """Every cell of the lattice that is near its evidence and shows in the view."""
    steps, basis = STEPS[lattice.kind], BASES[lattice.kind]
    places = _visible_places(view, lattice, lattice.seen + np.array([[-beyond], [beyond]]))
    middles = places @ basis
    index = {place: cell for cell, place in enumerate(map(tuple, places.tolist()))}
    neighbours = np.array(
        [index.get((row, col), NO_CELL) for row, col in (places[:, None] + steps).reshape(-1, 2)],
        np.int64,
    ).reshape(-1, len(steps))

    # A shared side belongs to the cell that reaches it by one of the first half of the steps.
    half = len(steps) // 2
    owners, directions = np.nonzero((np.arange(len(steps)) < half) | (neighbours == NO_CELL))
    others = neighbours[owners, directions]
    around = np.zeros(neighbours.shape, np.int64)
    around[owners, directions] = np.arange(len(owners))
    shared = np.flatnonzero(others != NO_CELL)
    around[others[shared], directions[shared] + half] = shared

    outward = steps @ basis
    along = outward[:, ::-1] * (-1, 1) * np.tan(np.pi / len(steps))
    stations = outward[:, None] / 2 + (STATIONS - 0.5)[:, None] * along[:, None]
    centres = lattice.project(middles)
    ahead, behind = (lattice.project(middles[:, None] + np.eye(2) * way) for way in (0.5, -0.5))
    frames = ahead - behind
    courses = lattice.project(middles[owners, None] + stations[directions])
    normals = np.broadcast_to(outward[directions, None] @ frames[owners], courses.shape)
    outlines = tuple(lattice.project(middles[:, None] + (outward - along) / 2))
    sides = np.stack([owners, others], 1)
    return Mesh(centres, frames, outlines, sides, courses, normals, lattice, places, around)


def _visible_places(view: View, lattice: Lattice, bounds: Floats) -> Ints:
    basis = BASES[lattice.kind]
    reach = box_corners(bounds) @ np.linalg.inv(basis)
    (top, left), (bottom, right) = np.floor(reach.min(0)), np.ceil(reach.max(0))
    places = np.mgrid[int(top) : int(bottom) + 1, int(left) : int(right) + 1].reshape(2, -1).T
    middles = places @ basis
    depth = middles @ lattice.matrix[2, :2] + lattice.matrix[2, 2]
    seen_depth = lattice.seen.mean(0) @ lattice.matrix[2, :2] + lattice.matrix[2, 2]
    near = ((middles >= bounds[0]) & (middles <= bounds[1])).all(1) & (depth / seen_depth > 0.5)
    places, middles = places[near], middles[near]
    centres = transform(lattice.matrix, middles)
    axes = transform(lattice.matrix, middles[:, None] + np.eye(2)) - centres[:, None]
    widths = np.sqrt(np.abs(np.linalg.det(axes)))
    shown = (view.margin(centres) > -widths / 2) & (widths > SMALLEST_PITCH / 2)
    return np.asarray(places[shown], np.int64)
