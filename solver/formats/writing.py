"""Writes each format in one form. What a format cannot hold is refused, never dropped."""

import re
from collections.abc import Iterable
from functools import cache

from solver.errors import InvalidInput
from solver.formats.directives import BOARD_KEYS, KEY, pair_name, pair_problem
from solver.formats.limits import MAX_CELLS, MAX_TEXT_BYTES, TOO_MANY_CELLS, TOO_MUCH_TEXT
from solver.formats.link import SOLVER_PAGE, board_value
from solver.formats.regrid import grid_of
from solver.formats.text import size_in_bytes
from solver.geometry import GEOMETRIES
from solver.look import COLOURS_KEY, read_colours
from solver.puzzle import BRIDGE, Edge, Grid, Meta, Puzzle
from solver.wording import printable, quoted, shortened

GRID_DECIMALS = 4  # of a cell's width, in a grid's positions, which reading works out again
KEYS_NAMED = 3  # metadata keys listed in a message


def flow_grid(puzzle: Puzzle) -> Grid:
    """The puzzle's grid, if .flow can hold all of the puzzle."""
    try:
        grid = grid_of(puzzle)
        if not GEOMETRIES[grid.kind].takes_bridges and any(BRIDGE in row for row in grid.rows):
            raise InvalidInput(f"it has a bridge, and its type is {grid.kind}")
        _check_keys(puzzle.meta)
    except InvalidInput as error:
        raise InvalidInput(f".flow cannot hold this board: {error}; use JSON") from None
    return grid


def flow_text(puzzle: Puzzle) -> str:
    grid = flow_grid(puzzle)
    _check_grid(grid)
    directives = {"type": grid.kind, "fill": str(puzzle.fill).lower()}
    if grid.core:
        directives["core"] = "true"
    directives |= {key: _one_line(value) for key, value in _merged(puzzle.meta).items()}
    for key, pairs in (("walls", grid.walls), ("warps", grid.warps)):
        if pairs:
            directives[key] = " ".join(map(pair_name, sorted(pairs)))
    lines = [f"# {key}: {value}".rstrip() for key, value in directives.items()]
    return _within_limit("\n".join([*lines, *grid.rows, ""]))


def link_text(puzzle: Puzzle) -> str:
    value = board_value(puzzle)
    if puzzle.meta:
        keys = ", ".join(shortened(key) for key, _ in puzzle.meta[:KEYS_NAMED])
        raise InvalidInput(f"a link cannot hold metadata ({keys}); remove it, or use .flow")
    return f"{SOLVER_PAGE}?board={value}\n"


def json_text(puzzle: Puzzle) -> str:
    """In ASCII, one item a line, with what a person would correct in a draft at the top."""
    from json import dumps

    from solver.formats.json_document import Verbatim

    graph, grid = puzzle.graph, puzzle.grid
    if grid:
        _check_grid(grid)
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
        f'{name}: {{"pos": [{number(across)}, {number(down)}]}}'
        for name, (across, down) in zip(ids, graph.positions, strict=True)
    )
    space.append(_block('"nodes": {', nodes, "}", 3))
    space.append(pairs("edges", graph.walls.union(graph.edges) - graph.warps))
    space += [
        pairs(key, edges)
        for key, edges in (("walls", graph.walls), ("warps", graph.warps))
        if edges
    ]
    meta = (
        f"{dumps(key)}: {value if is_json(key, value) else dumps(value)}"
        for key, value in _merged(puzzle.meta).items()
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
    return _within_limit(_block("{", parts, "}", 1) + "\n")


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


def _check_grid(grid: Grid) -> None:
    """A grid put together in Python may say what no file could be read back as."""
    if sum(map(len, grid.rows)) > MAX_CELLS:
        raise InvalidInput(TOO_MANY_CELLS)
    for noun, pairs in (("wall", grid.walls), ("warp", grid.warps)):
        for pair in sorted(pairs):
            if problem := pair_problem(noun, pair, GEOMETRIES[grid.kind], grid.rows):
                raise InvalidInput(problem)


def _check_keys(meta: Meta) -> None:
    spellings: dict[str, str] = {}
    for key, _ in meta:
        if not re.fullmatch(KEY, key):
            raise InvalidInput(
                f"the metadata key {quoted(key)} is more than letters, digits, _ and -"
            )
        if key.lower() in BOARD_KEYS:
            raise InvalidInput(f"the metadata key {quoted(key)} would be read as a directive")
        if spellings.setdefault(key.lower(), key) != key:
            raise InvalidInput(f"the metadata key {quoted(key)} is there in two cases")


def _merged(meta: Meta) -> dict[str, str]:
    """A file gives a key once, so several notes become one."""
    values: dict[str, list[str]] = {}
    for key, value in meta:
        values.setdefault(key, []).append(value)
    return {key: "; ".join(parts) if parts[1:] else parts[0] for key, parts in values.items()}


def _one_line(value: str) -> str:
    """A line break would start a row, and the text may go straight to a terminal."""
    return printable(" ".join(value.replace("\t", " ").splitlines())).strip()


def _within_limit(text: str) -> str:
    if size_in_bytes(text) > MAX_TEXT_BYTES:
        raise InvalidInput(f"this board could not be read back: {TOO_MUCH_TEXT}")
    return text
