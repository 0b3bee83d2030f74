"""What every geometry says about its cells."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import pairwise

from solver.puzzle import Cell, Point


class Geometry(ABC):
    """All that differs between kinds of grid.

    Lengths are in cell widths, with y downwards. `cols` is the length of the board's rows.
    Where a cell may be None, that is the core.
    """

    name: str  # as after `# type:`
    takes_bridges = False
    takes_core = False  # one more cell, which touches all of the first row
    curved = False  # a row is an arc, so a pipe along it bends
    staggered = False  # every second row is shifted right by half a cell
    transposed_in_game = False  # the game shows a row of the text as a column
    axes: tuple[Cell, ...] = ()  # the steps, in `axial` cells, along which deduction works

    @abstractmethod
    def later_neighbours(self, cell: Cell, cols: int) -> Iterator[Cell]:
        """Half of a cell's neighbours, so that each pair comes up once, on the board or off it."""

    @abstractmethod
    def position(self, cell: Cell, cols: int) -> Point:
        """A cell's centre, with neighbours about 1 apart."""

    @abstractmethod
    def outline(self, cell: Cell | None, cols: int) -> list[Point]:
        """A cell's corners, in order."""

    def cell_at(self, point: Point) -> Cell | None:
        """The cell whose centre this is, about. None if that depends on the board's size."""
        return None

    def axial(self, cell: Cell) -> Cell:
        """The cell in coordinates in which every cell's neighbours are the same steps away."""
        return cell

    def are_neighbours(self, first: Cell, second: Cell, cols: int) -> bool:
        after_first = self.later_neighbours(first, cols)
        return second in after_first or first in self.later_neighbours(second, cols)

    def centre(self, cell: Cell | None, cols: int) -> Point:
        return self.position(cell, cols) if cell else (0.0, 0.0)

    def gate(self, cell: Cell | None, other: Cell | None, warp: bool, cols: int) -> Point | None:
        """Where a pipe leaves `cell` for `other`. None for a jump with no set way out."""
        return None if warp else half_way(self.centre(cell, cols), self.centre(other, cols))

    def exits(self, cell: Cell | None, cols: int) -> list[Point]:
        """Where a jump with no set way out may leave the cell."""
        corners = self.outline(cell, cols)
        return [half_way(start, end) for start, end in pairwise([*corners, corners[0]])]


def half_way(start: Point, end: Point) -> Point:
    return (start[0] + end[0]) / 2, (start[1] + end[1]) / 2


def polygon(corners: int, radius: float) -> list[Point]:
    """A regular one about (0, 0), clockwise from the top."""
    angles = (corner * math.tau / corners for corner in range(corners))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]
