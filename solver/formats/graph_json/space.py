"""JSON that has a "space": either nodes and edges, or a square grid of marks."""

import re

from solver.formats.directives import CELLS, SYNONYMS
from solver.formats.graph_json.builder import AXIS_KEY, Builder, position_of
from solver.formats.graph_json.document import Value
from solver.formats.limits import MAX_CELLS, MAX_NODES, TOO_MANY_CELLS
from solver.formats.regrid import Shape, cell_of
from solver.formats.rows import EMPTIES, TO_CLEAN, mixed_marks
from solver.geometry import GEOMETRIES, SQUARES, from_grid
from solver.geometry.recognition import Tiling, lies_as
from solver.puzzle import (
    BRIDGE,
    CORE,
    EMPTY,
    FALSE_WORDS,
    HOLE,
    LETTERS,
    TRUE_WORDS,
    Edge,
    Grid,
    Puzzle,
)
from solver.wording import counted, quoted

CHANGE_KEYS = ("warps", "walls", "edge_overrides")
OUR_KEYS = ["meta", "fill", "terminals", "space"]  # every version writes all four, in this order


def read(root: Value) -> Puzzle | None:
    if not isinstance(root.data, dict) or not isinstance(root["space"].data, dict):
        forms = 'an object that holds a "space" object, or a list of rows alone'
        root.error(f"this JSON is not a board, which is {forms}")
        return None
    space, fill = root["space"], root.data.get("fill", True)
    if fill not in (True, False):
        root["fill"].error(f"fill must be true or false, not {root['fill'].kind}")
    keys = space.as_dict()
    kind = str(keys.get("type", "square" if "grid" in keys and "nodes" not in keys else "graph"))
    read_form = {"graph": _read_graph, "square": _read_grid}.get(kind.strip().lower())
    if read_form is None:
        advice = 'use "graph" with nodes and edges, or "square" with a grid'
        space["type"].error(f"unknown type {quoted(kind)}; {advice}")
        return None
    builder = read_form(root, space)
    if builder is None:
        return None
    _change_edges(builder, space)
    _check_meta(root, bool(fill))
    return builder.puzzle(root, bool(fill))


def _is_as_we_write(root: Value) -> bool:
    return [key for key in root.as_dict() if key in OUR_KEYS] == OUR_KEYS


def _check_meta(root: Value, fill: bool) -> None:
    """A rule in "meta" has no effect. Our own files pass any "meta" on, and must still open."""
    for typed, value in root["meta"].members().items():
        key, text = SYNONYMS.get(typed.lower(), typed.lower()), str(value.data).lower()
        if key == "fill" and text in (FALSE_WORDS if fill else TRUE_WORDS):
            advice = f'write "fill": {str(not fill).lower()} beside "space"'
        elif key in ("walls", "warps") and not root["space"][key].data and _lists_cells(value):
            advice = f'list pairs of ids under "{key}" in "space"'
        else:
            continue
        report = value.warn if _is_as_we_write(root) else value.error
        report(f'{value.name} has no effect in "meta"; {advice}, or remove it')


def _lists_cells(value: Value) -> bool:
    given = value.data
    return bool(given if isinstance(given, list) else re.fullmatch(CELLS, str(given), re.I))


def _read_graph(root: Value, space: Value) -> Builder | None:
    root.check_keys(("space", "terminals", "tiles", "fill", "meta"))
    space.check_keys(("type", "nodes", "edges", "tiles", "shape", *CHANGE_KEYS))
    nodes = space["nodes"]
    if not isinstance(nodes.data, dict):
        nodes.error('"nodes" must list the cells, such as {"a": {"pos": [0, 0]}}')
        return None
    builder = Builder(nodes.data)
    _read_tiles(builder, [*root["tiles"].members().values(), *space["tiles"].members().values()])
    match space["shape"].data:  # our own note of the grid. It is only a hint: the graph decides
        case {"type": str(kind), "rows": int(rows), "cols": int(cols)} if kind in GEOMETRIES:
            builder.shape = Shape(GEOMETRIES[kind], rows, cols)
    # As in .flow, a bridge counts once and the core not at all.
    uncounted = (CORE in nodes.data) + sum(len(lanes) - 1 for _, lanes in builder.tiles)
    if len(nodes.data) > min(MAX_NODES, MAX_CELLS + uncounted):
        nodes.error(TOO_MANY_CELLS)
        return None
    builder.place(nodes, [position_of(node, "pos") for node in nodes.members().values()])
    if builder.has_positions and _y_points_up(root, builder):
        builder.flip_y()
    builder.add_pairs(root["terminals"])
    builder.edges = set(_edges(builder, space["edges"], "an edge"))
    return builder


def _read_tiles(builder: Builder, tiles: list[Value]) -> None:
    """Keeps the tiles that group nodes. A tile of one node says nothing."""
    taken: set[int] = set()
    for tile in tiles:
        lanes = builder.nodes_named(tile.items(), f"the tile {tile.name}") or ()
        if len(set(lanes) - taken) < len(lanes):
            tile.error(f"the tile {tile.name} holds a node that is in a tile already; keep one")
        elif len(lanes) > 1:
            builder.tiles.append((str(tile.path[-1]), lanes))
        taken.update(lanes)


def _y_points_up(root: Value, builder: Builder) -> bool:
    """It does for the toolkit and for us, but our version 1 wrote it downwards."""
    if (axis := root["meta"][AXIS_KEY].data) in ("up", "down"):
        return axis == "up"
    if _is_as_we_write(root):
        nodes = root["space"]["nodes"].as_dict().values()
        if all(isinstance(node, dict) and len(node["pos"]) == 2 for node in nodes):
            return False
    # Where the ids name a grid's cells, its first row is on top.
    cells, positions = list(filter(None, map(cell_of, builder.nodes))), builder.positions
    tilings = (Tiling(each, cells, 0) for each in GEOMETRIES.values() if not each.curved)
    if cells and len(cells) == len(positions) and any(lies_as(positions, t) for t in tilings):
        first, last = (positions[cells.index(end(cells))] for end in (min, max))
        return last[1] <= first[1]
    return True


def _read_grid(root: Value, space: Value) -> Builder | None:
    """Labels may be any strings. If all are letters, they mean what they do in .flow rows."""
    root.check_keys(("space", "fill", "meta"))
    space.check_keys(("type", "grid", *CHANGE_KEYS))
    rows = _rows(space["grid"])
    if rows is None:
        return None
    marks = [str(cell.data) for row in rows for cell in row]
    are_letters = set(marks) <= {*LETTERS, *LETTERS.lower(), *EMPTIES, HOLE, BRIDGE}
    are_letters &= len(set(filter(str.isalpha, marks))) <= len(LETTERS)
    mixed = mixed_marks([mark for mark in marks if are_letters or not mark.isalpha()])
    plain = ("".join(str(c.data) if c.data in (HOLE, BRIDGE) else EMPTY for c in r) for r in rows)
    empty_board = from_grid(Grid(SQUARES.name, tuple(plain)))
    builder = Builder(empty_board.graph.names)
    builder.positions = list(empty_board.graph.positions)
    builder.edges, builder.tiles = set(empty_board.graph.edges), list(empty_board.graph.tiles)
    builder.shape = Shape(SQUARES, len(rows), len(rows[0]))
    builder.dot_values[None], builder.can_count_dots = space["grid"], not mixed
    dots: dict[str, list[int]] = {}
    for node, (row, col) in enumerate(filter(None, empty_board.cells)):
        mark = str(rows[row][col].data)
        if mark in mixed:
            rows[row][col].error(mixed.pop(mark))
        elif mark not in (*EMPTIES, BRIDGE):
            label = mark.translate(TO_CLEAN) if are_letters else mark
            dots.setdefault(label, []).append(node)
            builder.dot_values[label] = rows[row][col]
    builder.dots = {label: tuple(nodes) for label, nodes in dots.items()}
    return builder


def _rows(grid: Value) -> list[list[Value]] | None:
    """Each row is a list of strings, or one string with a character for each cell."""
    given = grid.data if isinstance(grid.data, list) else []
    if not given or not all(isinstance(row, list | str) and row for row in given):
        grid.error('"grid" must list rows of cells, such as [["A", ".", "A"]]')
        return None
    if sum(map(len, given)) > MAX_CELLS:
        grid.error(TOO_MANY_CELLS)
        return None
    errors, rows = grid.document.errors, []
    for number, row in enumerate(grid.items(), 1):
        row.data = list(given[number - 1])
        rows.append(row.items())
        if len(rows[-1]) != len(rows[0]):
            lengths = f"{counted(len(rows[-1]), 'cell')}, not {len(rows[0])}"
            row.error(f"row {number} has {lengths}; rows must be equally long")
        for cell in rows[-1]:
            if not (isinstance(cell.data, str) and cell.data.strip()):
                cell.error(f'a cell must be ".", "#", "+" or a label, not {cell.kind}')
    return rows if grid.document.errors == errors else None


def _edges(builder: Builder, pairs: Value, noun: str) -> dict[Edge, Value]:
    edges, nodes = {}, builder.nodes
    for pair in pairs.items():
        match pair.data:
            case [str(a), str(b)] if a in nodes and b in nodes and a != b:  # nearly always
                edges[min(nodes[a], nodes[b]), max(nodes[a], nodes[b])] = pair
            case [_, _]:
                if edge := builder.edge(pair, pair.items(), noun):
                    edges[edge] = pair
            case _:
                pair.error(f'{noun} must be a list of two ids, such as ["a", "b"]')
    return edges


def _change_edges(builder: Builder, space: Value) -> None:
    overrides, names = space["edge_overrides"], list(builder.nodes)
    overrides.check_keys(("add", "remove"))
    builder.warps = set(_edges(builder, space["warps"], "a warp"))
    added = builder.warps.union(_edges(builder, overrides["add"], "an added edge"))
    walls = _edges(builder, space["walls"], "a wall")
    removed = walls | _edges(builder, overrides["remove"], "a removed edge")
    for edge, value in removed.items():
        first, second = names[edge[0]], names[edge[1]]
        noun = "a wall" if edge in walls else "a removed edge"
        between = f"{noun} between {quoted(first)} and {quoted(second)}"
        touching = edge in builder.edges or _cells_touch(first, second)
        if edge in added:  # the order in which the two apply would decide the board
            value.error(f"{between} is also added as an edge; keep one")
        elif touching is False:
            value.error(f"{between}: the cells are not neighbours")
        elif touching is None:  # a file may well leave a wall's edge out of its edges
            value.warn(f"{between} takes no edge away")
    builder.walls, builder.edges = set(walls), (builder.edges | added) - set(removed)


def _cells_touch(first: str, second: str) -> bool | None:
    """Whether two ids are neighbours on a grid; None if the ids do not tell."""
    start, end = cell_of(first), cell_of(second)
    if start is None or end is None:
        return None
    if SQUARES.are_neighbours(start, end, 0):
        return True
    cols = max(start[1], end[1]) + 1  # the fewest, at which a ring closes between the two
    may_touch = any(each.are_neighbours(start, end, cols) for each in GEOMETRIES.values())
    return None if may_touch else False
