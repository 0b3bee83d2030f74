"""The board within a mesh: the types that the outline stages fill, and their shared checks."""

from dataclasses import dataclass

import numpy as np

from flowvision.reading.dots import Paint
from flowvision.reading.mesh import Mesh
from flowvision.reading.raster import Flags
from flowvision.reading.sides import Sides

SMALLEST_PIECE = 3  # in a piece of a board; a button with a round icon is one cell


@dataclass(frozen=True)
class Flaw:
    """Something seen that no sound board has."""

    message: str
    cells: tuple[int, ...] = ()  # of the mesh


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
    flaws: tuple[Flaw, ...] = ()


def flaws_where(message: str, cells: Flags) -> tuple[Flaw, ...]:
    return (Flaw(message, tuple(np.flatnonzero(cells).tolist())),) if cells.any() else ()


def enclosed_cells(mesh: Mesh, sides: Sides, missing: int) -> Flags:
    """Cells in the picture with all but `missing` of their sides drawn, or lost to its edge."""
    if mesh.lattice is None:
        return np.ones(len(mesh.centres), bool)
    undrawn = mesh.count(~sides.whole & ~sides.at_edge)
    shown = mesh.count(~sides.shown) == 0
    return np.asarray(shown & (undrawn <= missing) & (mesh.count(sides.whole) >= 2))


def pieces_with_dots(mesh: Mesh, paint: Paint, enclosed: Flags) -> Flags:
    """The enclosed cells that hang together with a dot, walls or no walls."""
    links = mesh.sides[mesh.hands(enclosed).all(1)]
    kept, left = np.zeros(len(enclosed), bool), paint.dots & enclosed
    while left.any():
        piece = mesh.flood(np.arange(len(left)) == left.argmax(), links)
        if piece.sum() >= SMALLEST_PIECE:
            kept |= piece
        left &= ~piece
    return kept
