"""The board within a mesh: the types that the outline stages fill, and their shared checks."""

from dataclasses import dataclass

import numpy as np

from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.evidence.paint import Paint
from flowvision.reading.evidence.sides import Sides
from flowvision.reading.pixels.raster import Flags

SMALLEST_PIECE = 3  # in a piece of a board; a button with a round icon is one cell


@dataclass(frozen=True)
class CellDoubt:
    """A `Doubt` from before the puzzle has nodes, so it names cells of the mesh."""

    message: str
    cells: tuple[int, ...] = ()


@dataclass(frozen=True)
class Warp:
    cells: tuple[int, int]
    sides: tuple[int, int]  # by which each is left


@dataclass(frozen=True, eq=False)
class Outline:
    """Which cells of the mesh are the board, and how they join."""

    cells: Flags
    walls: Flags  # by side
    warps: tuple[Warp, ...] = ()
    doubts: tuple[CellDoubt, ...] = ()


def doubts_where(message: str, cells: Flags) -> tuple[CellDoubt, ...]:
    return (CellDoubt(message, tuple(np.flatnonzero(cells).tolist())),) if cells.any() else ()


def enclosed_cells(mesh: Mesh, sides: Sides, missing: int) -> Flags:
    """Cells in the picture with all but `missing` of their sides drawn, or lost to its edge."""
    if not isinstance(mesh, LatticeMesh):
        return np.ones(len(mesh.centres), bool)
    undrawn = mesh.count(~sides.whole & ~sides.at_edge)
    shown = mesh.count(~sides.shown) == 0
    return np.asarray(shown & (undrawn <= missing) & (mesh.count(sides.whole) >= 2))


def pieces_with_dots(mesh: Mesh, paint: Paint, enclosed: Flags) -> Flags:
    """The enclosed cells that hang together with a dot, walls or no walls."""
    links = mesh.sides[mesh.flanking(enclosed).all(1)]
    kept, left = np.zeros(len(enclosed), bool), paint.dots & enclosed
    while left.any():
        piece = mesh.flood(np.arange(len(left)) == left.argmax(), links)
        if piece.sum() >= SMALLEST_PIECE:
            kept |= piece
        left &= ~piece
    return kept
