"""Rings cut into sectors. A row is a ring, innermost first; sectors run clockwise from the top."""

import math
from collections.abc import Iterator

from solver.geometry.base import Geometry, polygon
from solver.puzzle import Cell, Point

ARC_STEP = math.radians(4)  # between corners of a cell: looks round at any size we draw
SIDE_MIDDLES = ((0.5, 0.5), (-0.5, 0.5), (0, 0), (0, 1))  # in (rings, sectors) from a cell's own


class Rings(Geometry):
    name = "circle"
    takes_core = True
    curved = True
    axes = ((0, 1), (1, 0))  # as squares, with a warp that closes each row

    def later_neighbours(self, cell: Cell, cols: int) -> Iterator[Cell]:
        ring, sector = cell
        if sector + 1 < cols:
            yield ring, sector + 1
        elif cols > 2:
            yield ring, 0
        yield ring + 1, sector

    def position(self, cell: Cell, cols: int) -> Point:
        return _at(cell[0], cell[1] + 0.5, cols)

    def outline(self, cell: Cell | None, cols: int) -> list[Point]:
        if cell is None:
            return polygon(round(math.tau / ARC_STEP), _first_radius(cols) - 0.5)
        ring, sector = cell
        pieces = 2 * math.ceil(math.tau / cols / ARC_STEP / 2)
        arc = [sector + piece / pieces for piece in range(pieces + 1)]
        outer = [_at(ring + 0.5, along, cols) for along in arc]
        return outer + [_at(ring - 0.5, along, cols) for along in reversed(arc)]

    def gate(self, cell: Cell | None, other: Cell | None, warp: bool, cols: int) -> Point | None:
        if warp:
            return None
        (ring, sector), *rest = sorted(filter(None, (cell, other)))
        if not rest:
            return _at(-0.5, sector + 0.5, cols)
        if rest[0][0] != ring:
            return _at(ring + 0.5, sector + 0.5, cols)
        return _at(ring, sector + 1 if rest[0][1] == sector + 1 else 0, cols)

    def exits(self, cell: Cell | None, cols: int) -> list[Point]:
        if cell is None:
            return self.outline(cell, cols)
        return [_at(cell[0] + out, cell[1] + along, cols) for out, along in SIDE_MIDDLES]


def _first_radius(cols: int) -> float:
    """In ring widths: far enough out that the first ring's cells are about one wide."""
    return max(1.5, cols / math.tau)


def _at(ring: float, sector: float, cols: int) -> Point:
    radius, angle = _first_radius(cols) + ring, math.tau * sector / cols
    return radius * math.sin(angle), -radius * math.cos(angle)


RINGS = Rings()
