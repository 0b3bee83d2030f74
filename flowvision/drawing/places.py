"""The places that a player taps. A hole is one with no node, and a bridge one with two."""

from collections.abc import Iterable
from dataclasses import replace

from solver.geometry import from_grid
from solver.puzzle import CORE, EMPTY, Graph, Puzzle, cell_name


def ids_by_node(puzzle: Puzzle) -> list[str]:
    if puzzle.grid:
        return [cell_name(cell) if cell else CORE for cell in puzzle.cells]
    ids = list(puzzle.graph.names)
    for _, lanes in puzzle.graph.tiles:
        for node in lanes:
            ids[node] = puzzle.graph.names[lanes[0]]
    return ids


def nodes_by_id(puzzle: Puzzle) -> dict[str, tuple[int, ...]]:
    nodes: dict[str, tuple[int, ...]] = {}
    for node, name in enumerate(ids_by_node(puzzle)):
        nodes[name] = (*nodes.get(name, ()), node)
    return nodes


def bare(puzzle: Puzzle) -> Puzzle:
    """The board with every hole filled and every wall open, and nothing on it."""
    if puzzle.grid:
        rows = (EMPTY * len(puzzle.grid.rows[0]),) * len(puzzle.grid.rows)
        return from_grid(replace(puzzle.grid, rows=rows, walls=frozenset(), warps=frozenset()))
    graph = puzzle.graph
    edges = tuple(sorted((set(graph.edges) - graph.warps) | graph.walls))
    return Puzzle(Graph(graph.names, graph.positions, edges, tiles=graph.tiles), {})


def cell_names(puzzle: Puzzle) -> list[str]:
    """By node, as the player counts rows and columns. They outlast a change of shape."""
    if not puzzle.grid:
        return ids_by_node(puzzle)
    as_grid = replace(puzzle, by_id=False)
    return [as_grid.describe(node) for node in range(len(puzzle.graph.names))]


def nodes_along(puzzle: Puzzle, cells: Iterable[str]) -> tuple[int, ...]:
    """A path through cells of these names, for as long as each follows on from the last."""
    names = cell_names(puzzle)
    choices: Iterable[int] = range(len(names))
    path: list[int] = []
    for cell in cells:
        node = next((node for node in choices if names[node] == cell), None)
        if node is None:
            break
        path.append(node)
        choices = puzzle.graph.neighbours[node]  # which tells a bridge's lanes apart
    return tuple(path)
