"""Every kind of grid. A new one is a `Geometry` in a file of its own, and an entry here."""

from solver.geometry.base import Geometry
from solver.geometry.hexagons import HEXAGONS
from solver.geometry.rings import RINGS
from solver.geometry.squares import SQUARES
from solver.puzzle import Puzzle

GEOMETRIES: dict[str, Geometry] = {each.name: each for each in (SQUARES, HEXAGONS, RINGS)}


def geometry_of(puzzle: Puzzle) -> Geometry | None:
    """None on a free graph."""
    return GEOMETRIES[puzzle.grid.kind] if puzzle.grid else None
