"""A graph laid out as bitboards, so that one operation on an int acts on every cell.

Each node has a slot, and a *plane* is an int with a bit a slot. Edges run along two axes on a
square lattice and three on a hexagonal one, and an edge lies at the slot that it starts from.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, count, pairwise
from typing import NamedTuple, cast

from solver.geometry import SQUARES
from solver.geometry.recognition import tiling_of
from solver.puzzle import HOLE, Cell, Edge, Graph, Grid, Puzzle

NO_EDGE = cast(Edge, ())
MOST_SLOTS_PER_NODE = 8  # a sparser drawing is no lattice
MOST_JUMP_LENGTHS = 16  # along an axis; each costs a few operations in every shift

_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
_MARKS_TO_FLAGS = bytes(code != ord(HOLE) for code in range(256))
_FLAGS_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")


def bits_of(flags: Iterable[object]) -> int:
    return int(bytes(map(bool, flags))[::-1].translate(_FLAGS_TO_DIGITS) or b"0", 2)


def _flags(bits: int) -> bytes:
    return bin(bits).encode()[:1:-1].translate(_DIGITS_TO_FLAGS)


class Jumps:
    """Stands in for an int as a shift, on an axis where warps or bridges make steps differ.

    `plane >> axis` brings each cell the bit of the next cell along; `<<` that of the one before.
    """

    def __init__(self, starts_by_length: dict[int, int]) -> None:
        lengths = starts_by_length.items()
        self.ahead = [(length, starts) for length, starts in lengths if length > 0]
        self.behind = [(-length, starts) for length, starts in lengths if length < 0]

    def __rrshift__(self, plane: int) -> int:
        moved = 0
        for length, starts in self.ahead:
            moved |= plane >> length & starts
        for length, starts in self.behind:
            moved |= plane << length & starts
        return moved

    def __rlshift__(self, plane: int) -> int:
        moved = 0
        for length, starts in self.ahead:
            moved |= (plane & starts) << length
        for length, starts in self.behind:
            moved |= (plane & starts) >> length
        return moved


class Bitboards(NamedTuple):
    places: Sequence[Cell]  # by node
    slots: Sequence[int]  # by node
    size: int  # bits in a plane
    cells: int  # the plane of all nodes
    axes: tuple[int | Jumps, ...]  # east, south; on hexagons east, south-east, south-west
    edges: Sequence[Edge]  # by bit, the axes' planes one after another; each from where it starts
    all_edges: int
    two_steps: frozenset[int]  # how far, in slots, one step or two can lead

    def listed(self, edge_bits: int) -> Iterator[Edge]:
        return compress(self.edges, _flags(edge_bits))

    def bits(self, edge_bits: int) -> Iterator[int]:
        return compress(count(), _flags(edge_bits))

    def edges_within(self, plane: int) -> int:
        """The bits of the edges that have both cells in the plane, and some spare bits."""
        edge_bits = 0
        for axis in reversed(self.axes):
            edge_bits = edge_bits << self.size | plane & plane >> axis
        return edge_bits

    def around(self, plane: int) -> int:
        """The cells one step from the plane's, and some spare bits."""
        cells = 0
        for axis in self.axes:
            cells |= plane << axis | plane >> axis
        return cells

    def planes(self, edge_bits: int) -> list[int]:
        return [edge_bits >> axis * self.size & self.cells for axis in range(len(self.axes))]


def lay_out(puzzle: Puzzle) -> Bitboards | None:
    """None for a graph that is no square or hexagonal lattice. Rings count as square."""
    tiling = tiling_of(puzzle)
    if tiling is None or not tiling.geometry.axes or None in tiling.cells:
        return None
    geometry, grid, cells = tiling.geometry, puzzle.grid, list(filter(None, tiling.cells))
    if grid and geometry is SQUARES and not grid.warps:
        plain = _from_rows(grid, cells)
        if _holds(plain, puzzle.graph):
            return plain
    cells = list(map(geometry.axial, cells))
    rows, cols = zip(*cells, strict=True)
    width = max(cols) - min(cols) + 2
    first = min(rows) * width + min(cols)
    slots = [row * width + col - first for row, col in cells]
    size = max(slots) + 1
    if size > MOST_SLOTS_PER_NODE * len(slots):
        return None
    taken = set(slots)
    if len(taken) < len(slots):
        # A bridge's second lane lies in a layer of its own.
        taken = set()
        for node, slot in enumerate(slots):
            slots[node] += size * (slot in taken)
            taken.add(slots[node])
        size *= 2
        if len(taken) < len(slots):
            return None

    axes = tuple(down * width + right for down, right in geometry.axes)
    plane_start = {length: axis * size for axis, length in enumerate(axes)}
    edges = [NO_EDGE] * (size * len(axes))
    jumps = []
    for start, end in puzzle.graph.edges:
        offset = plane_start.get(slots[end] - slots[start])
        if offset is None:
            jumps.append((start, end))
        else:
            edges[offset + slots[start]] = start, end
    plane = bits_of(map(taken.__contains__, range(size)))
    lattice = Bitboards(cells, slots, size, plane, axes, edges, bits_of(edges), _two_steps(axes))
    if not jumps:
        return lattice
    return _with_jumps(lattice, width, jumps) if geometry.axes == SQUARES.axes else None


def _from_rows(grid: Grid, places: list[Cell]) -> Bitboards:
    """The commonest boards, laid out from their text at once rather than edge by edge."""
    marks = HOLE.join(grid.rows).encode()
    flags = marks.translate(_MARKS_TO_FLAGS)
    size, width = len(marks), len(grid.rows[0]) + 1
    cells = int(flags[::-1].translate(_FLAGS_TO_DIGITS), 2)
    edge_bits = cells & cells >> 1 | (cells & cells >> width) << size
    for (row, col), (other_row, other_col) in grid.walls:
        slot = min(row * width + col, other_row * width + other_col)
        edge_bits &= ~(1 << slot + size * (row != other_row))
    nodes = list(accumulate(flags, initial=0))  # by slot: the nodes before it, so its own number
    edges = [*pairwise(nodes), *zip(nodes, nodes[width:], strict=False)]
    slots, axes = list(compress(count(), flags)), (1, width)
    return Bitboards(places, slots, size, cells, axes, edges, edge_bits, _two_steps(axes))


def _two_steps(lengths: Sequence[int]) -> frozenset[int]:
    steps = [0, *lengths, *(-length for length in lengths)]
    return frozenset([one + other for one in steps for other in steps])


def _holds(plain: Bitboards, graph: Graph) -> bool:
    """The rows do not show a bridge's second lane, or a graph that was changed afterwards."""
    if (len(plain.slots), plain.all_edges.bit_count()) != (len(graph.names), len(graph.edges)):
        return False
    return graph.steps.issuperset(plain.listed(plain.all_edges))


def _with_jumps(plain: Bitboards, width: int, jumps: list[Edge]) -> Bitboards | None:
    """Adds the edges of warps and bridges. None if a cell then has two edges on one side."""
    cells, slots, edges = plain.places, plain.slots, list(plain.edges)
    planes = plain.planes(plain.all_edges)
    starts = [{1: planes[0]}, {width: planes[1]}]
    arrivals = [planes[0] << 1, planes[1] << width]
    for jump in jumps:
        start, end = sorted(jump, key=cells.__getitem__)
        rows, cols = cells[end][0] - cells[start][0], cells[end][1] - cells[start][1]
        if rows + cols > 1:  # a warp leaves by the far end of its line
            start, end = end, start
        axis = int(rows > 0)
        bit = axis * plain.size + slots[start]
        if edges[bit] != NO_EDGE or arrivals[axis] >> slots[end] & 1:
            return None
        edges[bit] = start, end
        arrivals[axis] |= 1 << slots[end]
        length = slots[end] - slots[start]
        starts[axis][length] = starts[axis].get(length, 0) | 1 << slots[start]
        if len(starts[axis]) > MOST_JUMP_LENGTHS:
            return None
    axes = tuple(Jumps(lengths) if len(lengths) > 1 else min(lengths) for lengths in starts)
    reach = _two_steps([*starts[0], *starts[1]])
    return plain._replace(axes=axes, edges=edges, all_edges=bits_of(edges), two_steps=reach)
