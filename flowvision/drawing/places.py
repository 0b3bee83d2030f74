"""The places that a player taps. A hole is one with no node, and a bridge one with two."""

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
