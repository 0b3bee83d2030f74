"""Geometries: which cells of a grid are neighbours, where they lie, and the graph that makes."""

from collections.abc import Iterator

from solver.geometry.base import Geometry
from solver.geometry.graphs import from_grid
from solver.geometry.hexagons import HEX_ROW_HEIGHT, HEXAGONS
from solver.geometry.kinds import GEOMETRIES, geometry_of
from solver.geometry.rings import RINGS
from solver.geometry.squares import SQUARES
from solver.puzzle import Cell, GridKind

__all__ = [
    "GEOMETRIES",
    "HEXAGONS",
    "HEX_ROW_HEIGHT",
    "RINGS",
    "SQUARES",
    "Geometry",
    "from_grid",
    "geometry_of",
    "later_neighbours",
]


def later_neighbours(kind: GridKind, cell: Cell, cols: int) -> Iterator[Cell]:
    return GEOMETRIES[kind].later_neighbours(cell, cols)
