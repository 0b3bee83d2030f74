"""Writes graph JSON in its first form, with y upwards as the toolkit has it."""

from collections.abc import Iterable
from functools import cache
from json import dumps

from solver.errors import InvalidInput
from solver.formats.directives import pair_name
from solver.formats.graph_json.builder import AXIS_KEY
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.writing import check_grid, merged, within_limit
from solver.look import COLOURS_KEY, read_colours
from solver.puzzle import Edge, Puzzle, Verbatim

GRID_DECIMALS = 4  # of a cell's width, in a grid's positions, which reading works out again


def write(puzzle: Puzzle) -> str:
    """In ASCII, one item a line, with what a person would correct in a draft at the top."""
    graph, grid = puzzle.graph, puzzle.grid
    if grid:
        check_grid(grid)
        if both := grid.walls & grid.warps:
            reason = f"{pair_name(min(both))} is both a wall and a warp"
            raise InvalidInput(f"JSON cannot hold this board: {reason}; remove one, or use .flow")
    elif len(graph.names) - sum(len(lanes) - 1 for _, lanes in graph.tiles) > MAX_CELLS:
        raise InvalidInput(TOO_MANY_CELLS)
    ids = [dumps(name) for name in graph.names]

    def listed(nodes: Iterable[int]) -> str:
        return f"[{', '.join(ids[node] for node in nodes)}]"

    def pairs(key: str, edges: Iterable[Edge]) -> str:
        lines = [f"[{ids[first]}, {ids[second]}]" for first, second in sorted(edges)]
        return _block(f'"{key}": [', lines, "]", 3)

    @cache
    def number(value: float) -> str:
        exact = float(round(value, GRID_DECIMALS) if grid else value) + 0.0  # the sum clears a -0
        return dumps(exact).removesuffix(".0")

    def is_json(key: str, value: str) -> bool:
        return isinstance(value, Verbatim) or (key == COLOURS_KEY and bool(read_colours(value)))

    space = ['"type": "graph"']
    if grid:
        shape = {"type": grid.kind, "rows": len(grid.rows), "cols": len(grid.rows[0])}
        space.append(f'"shape": {dumps(shape)}')
    nodes = (
        f'{name}: {{"pos": [{number(across)}, {number(-down)}]}}'
        for name, (across, down) in zip(ids, graph.positions, strict=True)
    )
    space.append(_block('"nodes": {', nodes, "}", 3))
    space.append(pairs("edges", graph.walls.union(graph.edges) - graph.warps))
    space += [
        pairs(key, edges)
        for key, edges in (("walls", graph.walls), ("warps", graph.warps))
        if edges
    ]
    axis = {} if grid else {AXIS_KEY: "up"}  # a grid's ids show which way its rows run
    meta = (
        f"{dumps(key)}: {value if is_json(key, value) else dumps(value)}"
        for key, value in (merged(puzzle.meta) | axis).items()
    )
    terminals = (f"{dumps(label)}: {listed(nodes)}" for label, nodes in puzzle.dots.items())
    parts = [
        _block('"meta": {', meta, "}", 2),
        f'"fill": {dumps(bool(puzzle.fill))}',
        _block('"terminals": {', terminals, "}", 2),
        _block('"space": {', space, "}", 2),
    ]
    if graph.tiles:
        tiles = (f"{dumps(name)}: {listed(nodes)}" for name, nodes in _all_tiles(puzzle).items())
        parts.append(_block('"tiles": {', tiles, "}", 2))
    return within_limit(_block("{", parts, "}", 1) + "\n")


def _block(opening: str, items: Iterable[str], closing: str, depth: int) -> str:
    indent = " " * depth
    body = f",\n{indent}".join(items)
    return f"{opening}\n{indent}{body}\n{indent[1:]}{closing}" if body else opening + closing


def _all_tiles(puzzle: Puzzle) -> dict[str, tuple[int, ...]]:
    """Once there are tiles, the toolkit wants every node in one."""
    tiles = dict(puzzle.graph.tiles)
    grouped = {node for nodes in tiles.values() for node in nodes}
    for node, name in enumerate(puzzle.graph.names):
        if node not in grouped:
            while name in tiles:
                name += f"#{node}"
            tiles[name] = (node,)
    return tiles
