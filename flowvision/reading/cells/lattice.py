"""Cells of one shape laid over the view, and their mesh."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.cell_shapes import SQUARE, CellShape
from flowvision.reading.cells.mesh import NO_CELL, STATIONS, Mesh
from flowvision.reading.pixels.limits import SHORT_OF_A_DOT, SMALLEST_PITCH
from flowvision.reading.pixels.raster import Flags, Ints
from flowvision.reading.pixels.view import View

ON_LATTICE = 0.06  # cell widths between a region's middle and its lattice cell's
BENT = 0.04  # cell widths off the lattice; a straight line, or its cell's middle, is within 0.02
BEYOND_EVIDENCE = 4  # cells tiled past the lines found: a board's narrow arm has no long line


@dataclass(frozen=True, eq=False)
class Lattice:
    """`matrix` takes lattice (x, y) to view pixels. Neighbours are 1 apart, a centre at (0, 0)."""

    shape: CellShape
    matrix: Floats  # (3, 3)
    seen: Floats  # (2, 2): the least and greatest lattice (x, y) that gave evidence

    @property
    def square_on(self) -> bool:
        """Neither turned nor in perspective, as in a screenshot."""
        return not self.matrix[[0, 1, 2, 2], [1, 0, 0, 1]].any()

    def project(self, points: Floats) -> Floats:
        """(..., 2) lattice points in view pixels."""
        return transform(self.matrix, points)

    def upright(self, view: View) -> Floats:
        """(3, 3): what takes a photo's tilt out of the picture, and leaves the board in place."""
        steps = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
        seen = view.to_picture(self.project(self.seen.mean(0) + steps))
        axes = (seen[:2] - seen[2:]) / 2
        across, down = np.abs(axes[0])
        nearest = np.copysign(np.eye(2)[:: 1 if across > down else -1], axes)
        straight = seen.mean(0) + steps @ (nearest * np.linalg.norm(axes, axis=1, keepdims=True))
        return np.asarray(cv2.getPerspectiveTransform(*np.array([seen, straight], "f4")), float)

    def locate(self, points: Floats) -> Floats:
        """(..., 2) view pixels as (row, col), whole at a cell's middle."""
        flat = transform(np.linalg.inv(self.matrix).astype(np.float64), points)
        return np.asarray(flat @ np.linalg.inv(self.shape.basis))

    def misses(self, points: Floats) -> Floats:
        """How far each of (points, 2) view pixels is from a cell's middle, in cell widths."""
        places = self.locate(points)
        return np.asarray(np.linalg.norm((places - places.round()) @ self.shape.basis, axis=1))


@dataclass(frozen=True, eq=False)
class LatticeMesh(Mesh):
    """A mesh whose cells have rows and columns."""

    lattice: Lattice
    places: Ints  # (cells, 2): (row, col)
    around: Ints  # (cells, steps): the side in the direction of each of the shape's steps

    @property
    def likely(self) -> Flags:
        middles, (least, most) = self.places @ self.lattice.shape.basis, self.lattice.seen
        return np.asarray(((middles > least) & (middles < most)).all(1))

    def repeated_by(self, other: "LatticeMesh") -> bool:
        """Whether the cells that the other's finder saw are all here, and as large."""
        centres = other.centres[other.likely]
        if (
            other.lattice.shape is not self.lattice.shape
            or not len(centres)
            or not len(self.centres)
        ):
            return False
        places = set(map(tuple, self.lattice.locate(centres).round().tolist()))
        return bool(
            self.lattice.misses(centres).max() < ON_LATTICE / 2
            and places <= set(map(tuple, self.places.tolist()))
            and round(np.median(other.widths) / np.median(self.widths)) == 1
        )


def is_square(mesh: Mesh) -> bool:
    return isinstance(mesh, LatticeMesh) and mesh.lattice.shape is SQUARE


def transform(matrix: Floats, points: Floats) -> Floats:
    if not points.size:  # OpenCV would give None
        return points
    moved = cv2.perspectiveTransform(np.asarray(points, float).reshape(1, -1, 2), matrix)
    return np.asarray(moved, float).reshape(points.shape)


def lattice_over(view: View, cols: int, rows: int) -> Lattice:
    """The lattice of this size that fills the view."""
    across, down = view.grey.shape[1] / cols, view.grey.shape[0] / rows
    matrix = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
    return Lattice(SQUARE, matrix, np.array([[-0.5, -0.5], [cols - 0.5, rows - 0.5]]))


def tile(view: View, lattice: Lattice, beyond: float = BEYOND_EVIDENCE) -> LatticeMesh:
    """Every cell of the lattice that is near its evidence and shows in the view."""
    steps, basis = lattice.shape.steps, lattice.shape.basis
    places = _visible_places(view, lattice, lattice.seen + np.array([[-beyond], [beyond]]))
    middles = places @ basis
    neighbours = _cells_at(places[:, None] + steps, places)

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
    return LatticeMesh(centres, frames, outlines, sides, courses, normals, lattice, places, around)


def _cells_at(wanted: Ints, places: Ints) -> Ints:
    """The cell at each of (..., 2) rows and columns, or NO_CELL; none is over a step outside."""
    corner = places.min(0, initial=0) - 1
    cells = np.full(places.max(0, initial=0) - corner + 2, NO_CELL)
    cells[*(places - corner).T] = np.arange(len(places))
    return np.asarray(cells[*np.moveaxis(wanted - corner, -1, 0)])


def _visible_places(view: View, lattice: Lattice, bounds: Floats) -> Ints:
    basis = lattice.shape.basis
    corners = np.array(list(product(*bounds.T)))
    reach = corners @ np.linalg.inv(basis)
    (top, left), (bottom, right) = np.floor(reach.min(0)), np.ceil(reach.max(0))
    counts = int(bottom - top) + 1, int(right - left) + 1
    places = np.indices(counts).reshape(2, -1).T + np.array([top, left], np.int64)
    middles = places @ basis
    depth = middles @ lattice.matrix[2, :2] + lattice.matrix[2, 2]
    seen_depth = lattice.seen.mean(0) @ lattice.matrix[2, :2] + lattice.matrix[2, 2]
    near = ((middles >= bounds[0]) & (middles <= bounds[1])).all(1) & (depth / seen_depth > 0.5)
    places, middles = places[near], middles[near]
    centres = transform(lattice.matrix, middles)
    axes = transform(lattice.matrix, middles[:, None] + np.eye(2)) - centres[:, None]
    widths = np.sqrt(np.abs(np.linalg.det(axes)))
    # A sliver at the picture's edge holds only lines, which its neighbour's sides show too.
    shown = (view.margin(centres) > (SHORT_OF_A_DOT - 0.5) * widths) & (widths > SMALLEST_PITCH / 2)
    return np.asarray(places[shown], np.int64)
