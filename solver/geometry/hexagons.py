"""Hexagons that stand on a corner, with every second row shifted right."""

import math
from collections.abc import Iterator

from solver.geometry.base import Geometry, polygon
from solver.puzzle import Cell, Point

HEX_ROW_HEIGHT = math.sqrt(3) / 2  # in cell widths
CORNERS = polygon(6, 1 / math.sqrt(3))


class Hexagons(Geometry):
    name = "hex"
    staggered = True
    transposed_in_game = True
    axes = ((0, 1), (1, 0), (1, -1))

    def later_neighbours(self, cell: Cell, cols: int) -> Iterator[Cell]:
        row, col = cell
        yield row, col + 1
        yield row + 1, col
        yield row + 1, col + 1 if row % 2 else col - 1

    def position(self, cell: Cell, cols: int) -> Point:
        row, col = cell
        return col + row % 2 / 2, row * HEX_ROW_HEIGHT

    def cell_at(self, point: Point) -> Cell:
        row = round(point[1] / HEX_ROW_HEIGHT)
        return row, round(point[0] - row % 2 / 2)

    def axial(self, cell: Cell) -> Cell:
        row, col = cell
        return row, col - row // 2

    def outline(self, cell: Cell | None, cols: int) -> list[Point]:
        x, y = self.centre(cell, cols)
        return [(x + right, y + down) for right, down in CORNERS]


HEXAGONS = Hexagons()
