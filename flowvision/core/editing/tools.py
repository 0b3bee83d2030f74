"""The tools that change a cell or the line between two, on a grid or on a free-form board."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from flowvision.drawing.places import ids_by_node, nodes_by_id
from solver.errors import InvalidInput
from solver.geometry import GEOMETRIES, from_grid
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
    Puzzle,
    cell_name,
)
from solver.wording import quoted

Pair = TypeVar("Pair", CellPair, Edge)

CELLS_OF_TOOL = {"dot": 1, "erase": 1, "hole": 1, "bridge": 1, "move": 2, "wall": 2, "warp": 2}
SQUARES_ONLY = "only a board of squares can take a new bridge"


def used(puzzle: Puzzle, tool: str, ids: Sequence[str], label: str = "") -> Puzzle:
    """A tool used where its work is already done takes that work back."""
    if puzzle.grid:
        return from_grid(edited_grid(puzzle.grid, tool, ids, label), puzzle.fill, puzzle.meta)
    return edited_graph(puzzle, tool, ids, label)


def moved_dot(puzzle: Puzzle, start: str, end: str) -> Puzzle:
    ids = ids_by_node(puzzle)
    labels = {ids[node]: label for label, nodes in puzzle.dots.items() for node in nodes}
    if start not in labels or end in labels or ids.count(end) != 1:
        raise InvalidInput("a dot can be moved to an empty cell only")
    return used(used(puzzle, "erase", [start]), "dot", [end], labels[start])


def restored(puzzle: Puzzle, cell: str, earlier: Puzzle) -> Puzzle:
    """Gives a cell back the dot, the walls and the warps that a hole or a bridge had taken."""
    grid, old = puzzle.grid, earlier.grid
    if grid is None or old is None or (grid.kind, cells_of(grid)) != (old.kind, cells_of(old)):
        return puzzle
    row, col = place = cells_of(grid)[cell]
    gone = [at for at in cells_of(grid).values() if grid.rows[at[0]][at[1]] == HOLE]
    walls = without(old.walls - without(old.walls, [place]), gone)
    warps = without(old.warps - without(old.warps, [place]), gone)
    if len(puzzle.dots.get(old.rows[row][col], ())) < 2:  # unless its dot is elsewhere by now
        grid = marked(grid, place, old.rows[row][col])
    grid = replace(grid, walls=grid.walls | walls, warps=grid.warps | warps)
    return from_grid(grid, puzzle.fill, puzzle.meta)


def missing(name: str) -> InvalidInput:
    return InvalidInput(f"the board has no cell {quoted(name)}")


def toggled(
    tool: str, pair: Pair, adjacent: bool, walls: frozenset[Pair], warps: frozenset[Pair]
) -> tuple[frozenset[Pair], frozenset[Pair]]:
    """The walls and warps after the wall or warp tool."""
    if tool == "wall":
        if not adjacent:
            raise InvalidInput("a wall goes between two cells that touch")
        return walls ^ {pair}, warps - {pair}
    if adjacent and pair not in warps:
        raise InvalidInput("those cells touch already; a warp joins cells that do not")
    return walls, warps ^ {pair}


def without(pairs: frozenset[Pair], places: Iterable[Cell | int]) -> frozenset[Pair]:
    gone = set(places)
    return frozenset(pair for pair in pairs if gone.isdisjoint(pair))


def touch(grid: Grid, pair: CellPair) -> bool:
    return GEOMETRIES[grid.kind].are_neighbours(*pair, len(grid.rows[0]))


def cells_of(grid: Grid) -> dict[str, Cell]:
    """By name, holes included."""
    return {
        cell_name((row, col)): (row, col)
        for row, marks in enumerate(grid.rows)
        for col in range(len(marks))
    }


def marked(grid: Grid, cell: Cell, mark: str) -> Grid:
    row, col = cell
    marks = grid.rows[row][:col] + mark + grid.rows[row][col + 1 :]
    return replace(grid, rows=(*grid.rows[:row], marks, *grid.rows[row + 1 :]))


def edited_grid(grid: Grid, tool: str, ids: Sequence[str], label: str) -> Grid:
    cells = cells_of(grid)
    if grid.core and CORE in ids:
        raise InvalidInput("the centre cell can hold no dot, wall or warp in a board of rings")
    for name in ids:
        if name not in cells:
            raise missing(name)
    if len(ids) == 2:
        first, second = sorted(cells[name] for name in ids)
        if any(grid.rows[row][col] == HOLE for row, col in (first, second)):
            raise InvalidInput(f"a {tool} cannot be put on a hole")
        pair = first, second
        walls, warps = toggled(tool, pair, touch(grid, pair), grid.walls, grid.warps)
        return replace(grid, walls=walls, warps=warps)

    if tool == "bridge" and not GEOMETRIES[grid.kind].takes_bridges:
        raise InvalidInput(SQUARES_ONLY)
    if tool == "dot" and label not in set(LETTERS):
        raise InvalidInput("a dot on a grid is a letter from A to Z")
    row, col = cell = cells[ids[0]]
    old = grid.rows[row][col]
    mark = {"dot": label, "hole": HOLE, "bridge": BRIDGE, "erase": EMPTY}[tool]
    if mark == HOLE or old == mark == EMPTY:
        grid = replace(grid, walls=without(grid.walls, [cell]), warps=without(grid.warps, [cell]))
    return marked(grid, cell, EMPTY if old == mark else mark)


def edited_graph(puzzle: Puzzle, tool: str, ids: Sequence[str], label: str) -> Puzzle:
    graph, lanes = puzzle.graph, nodes_by_id(puzzle)
    for name in ids:
        if name not in lanes:
            raise missing(name)
    nodes = lanes[ids[0]]
    if tool == "bridge":
        raise InvalidInput(SQUARES_ONLY)
    if tool == "hole":
        return without_nodes(puzzle, nodes)

    borders = (frozenset(graph.edges) - graph.warps) | graph.walls
    if len(ids) == 2:
        pairs = [(min(one, other), max(one, other)) for one in nodes for other in lanes[ids[1]]]
        pair = next((pair for pair in pairs if pair in borders | graph.warps), pairs[0])
        walls, warps = toggled(tool, pair, pair in borders, graph.walls, graph.warps)
        return replace(puzzle, graph=rewired(graph, borders, walls, warps))

    old = next((name for name, dots in puzzle.dots.items() if set(dots) & set(nodes)), None)
    if tool == "erase" and old is None:
        walls, warps = without(graph.walls, nodes), without(graph.warps, nodes)
        return replace(puzzle, graph=rewired(graph, borders, walls, warps))
    dots = {
        name: tuple(dot for dot in held if dot not in nodes) for name, held in puzzle.dots.items()
    }
    if tool == "dot" and label != old:
        if len(nodes) > 1:
            raise InvalidInput("a bridge cannot hold a dot")
        dots[label] = (*dots.get(label, ()), *nodes)
    return replace(puzzle, dots={name: held for name, held in dots.items() if held})


def rewired(
    graph: Graph, borders: frozenset[Edge], walls: frozenset[Edge], warps: frozenset[Edge]
) -> Graph:
    edges = tuple(sorted((borders - walls) | warps))
    return replace(graph, edges=edges, walls=walls, warps=warps)


def without_nodes(puzzle: Puzzle, gone: tuple[int, ...]) -> Puzzle:
    graph = puzzle.graph
    staying = [node for node in range(len(graph.names)) if node not in gone]
    number = {node: index for index, node in enumerate(staying)}

    def renumbered(nodes: Iterable[int]) -> tuple[int, ...]:
        return tuple(number[node] for node in nodes if node in number)

    def edges(pairs: Iterable[Edge]) -> frozenset[Edge]:
        return frozenset(
            (number[low], number[high]) for low, high in without(frozenset(pairs), gone)
        )

    smaller = Graph(
        names=tuple(graph.names[node] for node in staying),
        positions=tuple(graph.positions[node] for node in staying),
        edges=tuple(sorted(edges(graph.edges))),
        warps=edges(graph.warps),
        walls=edges(graph.walls),
        tiles=tuple((name, renumbered(held)) for name, held in graph.tiles if renumbered(held)),
    )
    dots = {label: renumbered(held) for label, held in puzzle.dots.items() if renumbered(held)}
    return replace(puzzle, graph=smaller, dots=dots)
