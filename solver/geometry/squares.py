"""Squares in rows and columns."""

from collections.abc import Iterator

from solver.geometry.base import Geometry
from solver.puzzle import Cell, Point

CORNERS = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
SPARE_EXIT = 0.55  # of the way to a corner: for a jump from a cell whose four sides are taken


class Squares(Geometry):
    name = "square"
    takes_bridges = True
    axes = ((0, 1), (1, 0))

    def later_neighbours(self, cell: Cell, cols: int) -> Iterator[Cell]:
        row, col = cell
        yield row, col + 1
        yield row + 1, col

    def position(self, cell: Cell, cols: int) -> Point:
        return float(cell[1]), float(cell[0])

    def cell_at(self, point: Point) -> Cell:
        return round(point[1]), round(point[0])

    def outline(self, cell: Cell | None, cols: int) -> list[Point]:
        x, y = self.centre(cell, cols)
        return [(x + right, y + down) for right, down in CORNERS]

    def gate(self, cell: Cell | None, other: Cell | None, warp: bool, cols: int) -> Point | None:
        if cell and other and (way := heading(cell, other, warp)):
            return cell[1] + way[1] / 2, cell[0] + way[0] / 2
        return None

    def exits(self, cell: Cell | None, cols: int) -> list[Point]:
        x, y = self.centre(cell, cols)
        spare = [(x + right * SPARE_EXIT, y + down * SPARE_EXIT) for right, down in CORNERS]
        return super().exits(cell, cols) + spare


def heading(cell: Cell, other: Cell, warp: bool) -> Cell | None:
    """The step, in (rows, cols), by which a pipe leaves `cell` for `other`.

    A warp along a row or column leaves away from its other end. Any other jump has no heading.
    """
    down, right = other[0] - cell[0], other[1] - cell[1]
    if bool(down) == bool(right):
        return None
    length = abs(down + right)
    way = -1 if warp or length > 1 else 1
    return way * down // length, way * right // length


SQUARES = Squares()
