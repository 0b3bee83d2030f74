"""Builds the graph of a grid."""

from functools import lru_cache

from solver.geometry.kinds import GEOMETRIES
from solver.puzzle import (
    BRIDGE,
    CORE,
    EMPTY,
    HOLE,
    LETTERS,
    Cell,
    CellPair,
    Edge,
    Graph,
    Grid,
    GridKind,
    Meta,
    Puzzle,
)

# A pack's levels share a few shapes, and building the graph is most of the cost of parsing.
SHAPES_KEPT = 32
LARGEST_SHAPE_KEPT = 1_000  # cells, so that all the kept shapes take under 20 MB
WITHOUT_DOTS = str.maketrans(LETTERS, EMPTY * len(LETTERS))


def from_grid(grid: Grid, fill: bool = True, meta: Meta = ()) -> Puzzle:
    """Nodes are numbered in reading order: a bridge's `h` lane, then its `v`; the core last.

    Walls and warps must name cells of the board. Boards of one shape may share their graph.
    """
    marks = "".join(grid.rows)
    build = _kept_shape if len(marks) <= LARGEST_SHAPE_KEPT else _shape
    walls, warps = frozenset(grid.walls), frozenset(grid.warps)
    graph, cells = build(
        grid.kind, marks.translate(WITHOUT_DOTS), len(grid.rows[0]), walls, warps, grid.core
    )
    by_node = marks.replace(HOLE, "").replace(BRIDGE, EMPTY * 2)
    dots = {label: _nodes_of(label, by_node) for label in sorted(set(by_node)) if label.isalpha()}
    return Puzzle(graph, dots, fill, meta, grid, cells)


def _nodes_of(label: str, by_node: str) -> tuple[int, ...]:
    if by_node.count(label) == 2:  # nearly always, and found without a loop
        return by_node.find(label), by_node.rfind(label)
    return tuple(node for node, mark in enumerate(by_node) if mark == label)


def _shape(
    kind: GridKind,
    marks: str,
    cols: int,
    walls: frozenset[CellPair],
    warps: frozenset[CellPair],
    core: bool,
) -> tuple[Graph, tuple[Cell | None, ...]]:
    """The graph of an empty board, and each node's cell."""
    geometry = GEOMETRIES[kind]
    names: list[str] = []
    cells: list[Cell | None] = []
    lanes: dict[Cell, tuple[int, int]] = {}  # a cell's node along its row, and across it
    tiles = []
    for index, mark in enumerate(marks):
        if mark == HOLE:
            continue
        row, col = cell = divmod(index, cols)
        node, name = len(names), f"{col},{row}"
        if mark == BRIDGE:
            names += f"{name}:h", f"{name}:v"
            cells += cell, cell
            lanes[cell] = node, node + 1
            tiles.append((name, lanes[cell]))
        else:
            names.append(name)
            cells.append(cell)
            lanes[cell] = node, node

    def link(first: Cell, second: Cell) -> Edge:
        lane = first[0] != second[0]
        start, end = lanes[first][lane], lanes[second][lane]
        return (start, end) if start < end else (end, start)

    jumps = frozenset(link(*pair) for pair in warps)
    closed = frozenset(link(*pair) for pair in walls) - jumps
    steps = [
        link(cell, other)
        for cell in lanes
        for other in geometry.later_neighbours(cell, cols)
        if other in lanes
    ]
    positions = [geometry.position(cell, cols) for cell in cells if cell]
    if core:
        steps += [(lanes[cell][1], len(names)) for cell in lanes if cell[0] == 0]
        names.append(CORE)
        cells.append(None)
        positions.append((0.0, 0.0))
    if closed or jumps:
        steps = [step for step in steps if step not in closed and step not in jumps] + [*jumps]
    edges = tuple(sorted(steps))
    return Graph(tuple(names), tuple(positions), edges, jumps, closed, tuple(tiles)), tuple(cells)


_kept_shape = lru_cache(SHAPES_KEPT)(_shape)
