"""The model: every board is a graph, and a puzzle is a graph with dots on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from solver.notebook import board_svg
from solver.wording import counted

Cell = tuple[int, int]  # (row, col), from 0
CellPair = tuple[Cell, Cell]  # the smaller cell first
Edge = tuple[int, int]  # two nodes, the smaller first
Point = tuple[float, float]  # (x, y), y downwards
Paths = Mapping[str, tuple[int, ...]]  # label -> its nodes, from one dot to the other
GridKind = str  # the name of a geometry, such as "hex"
Meta = tuple[tuple[str, str], ...]  # (key, value), in the file's order

EMPTY, HOLE, BRIDGE = ".", "#", "+"
CORE = "core"
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # the labels that a grid can hold
# Metadata that means something to us. A tool that does not know it still has a sound puzzle.
SHOWN = ("shown", "transposed")
FILL_OPTIONAL = ("fill_required", "false")
TRUE_WORDS = frozenset({"1", "true", "yes", "y", "on"})
FALSE_WORDS = frozenset({"0", "false", "no", "n", "off"})


class Verbatim(str):
    """A metadata value that was not a string, as JSON text, so that JSON gets it back as it was."""


def cell_name(cell: Cell) -> str:
    """As people and .flow files give it: `r2c5`, counted from 1."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


@dataclass(frozen=True)
class Grid:
    """A board as .flow text lays it out. Each row holds `.`, `#`, `+` and `A` to `Z`."""

    kind: GridKind
    rows: tuple[str, ...]
    walls: frozenset[CellPair] = frozenset()
    warps: frozenset[CellPair] = frozenset()
    core: bool = False


@dataclass(frozen=True)
class Graph:
    """Nodes are numbered from 0. Engines need `edges` alone; the rest is for files and drawing."""

    names: tuple[str, ...]
    positions: tuple[Point, ...]
    edges: tuple[Edge, ...]  # every step that a path may take, warps included
    warps: frozenset[Edge] = frozenset()  # those of `edges` that jump
    walls: frozenset[Edge] = frozenset()  # neighbours kept apart; not in `edges`
    tiles: tuple[tuple[str, tuple[int, ...]], ...] = ()  # nodes that share a cell: bridge lanes

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        around: list[list[int]] = [[] for _ in self.names]
        for first, second in self.edges:
            around[first].append(second)
            around[second].append(first)
        return tuple(map(tuple, around))

    @cached_property
    def steps(self) -> frozenset[tuple[int, int]]:
        """Each edge, in both directions."""
        return frozenset([*self.edges, *[(second, first) for first, second in self.edges]])

    @cached_property
    def is_sound(self) -> bool:
        """Whether each edge is listed once and joins two of the nodes, the smaller first."""
        size = len(self.names)
        strays = [first for first, second in self.edges if not 0 <= first < second < size]
        return not strays and len(self.steps) == 2 * len(self.edges)


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A board that need not be valid yet: a label may have any number of dots."""

    graph: Graph
    dots: Mapping[str, tuple[int, ...]]  # label -> nodes
    fill: bool = True
    meta: Meta = ()
    grid: Grid | None = None  # None on a free graph
    cells: tuple[Cell | None, ...] = field(default=(), compare=False)  # by node; None at the core
    by_id: bool = field(default=False, compare=False)  # its file named nodes by id, even on a grid

    def __repr__(self) -> str:
        kind = self.grid.kind if self.grid else "free-form"
        return f"<Puzzle: {kind}, {self.size}, {counted(len(self.dots), 'pair')}>"

    def _repr_svg_(self) -> str:
        return board_svg(self)

    @property
    def size(self) -> str:
        """Columns and rows, as in `9x12`; on a free graph, as in `45 cells`."""
        if self.grid:
            return f"{len(self.grid.rows[0])}x{len(self.grid.rows)}"
        spare_lanes = sum(len(lanes) - 1 for _, lanes in self.graph.tiles)
        return f"{len(self.graph.names) - spare_lanes} cells"

    def metadata(self, key: str) -> str | None:
        """The value of a key, which is given in lower case and may stand in any."""
        return next((value for given, value in self.meta if given.lower() == key), None)

    @property
    def transposed(self) -> bool:
        """Whether the player sees each row of the grid as a column."""
        return self.grid is not None and self._lower(SHOWN[0]) == SHOWN[1]

    @property
    def fill_optional(self) -> bool:
        """Whether cells may stay empty after all, if no solution fills the board."""
        return self.fill and self._lower(FILL_OPTIONAL[0]) in FALSE_WORDS

    def _lower(self, key: str) -> str:
        return (self.metadata(key) or "").lower()

    def place(self, node: int) -> Cell | str:
        """A node as results give it: (row, col) on a .flow board, otherwise its id."""
        cell = self.cells[node] if self.cells and not self.by_id else None
        return cell or self.graph.names[node]

    def describe(self, node: int) -> str:
        """A node as messages give it: `r2c5`, counted from 1 as the player sees it, or its id."""
        place = self.place(node)
        if isinstance(place, str):
            return place
        return cell_name(place[::-1] if self.transposed else place)
