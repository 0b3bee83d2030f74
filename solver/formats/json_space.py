"""Reads graph JSON that has a "space", in both its forms."""

from solver.formats.json_axis import AXIS_KEY, DOWN, UP
from solver.formats.json_document import Document, Path
from solver.formats.json_grid import read_grid
from solver.formats.json_nodes import read_nodes
from solver.formats.json_parts import (
    Members,
    Space,
    items,
    kind_of,
    members,
    metadata,
    nodes_named,
    warn_of_unknown_keys,
)
from solver.formats.regrid import cell_of
from solver.geometry import GEOMETRIES, SQUARES
from solver.puzzle import Edge, Puzzle
from solver.wording import quoted

AXIS_ITEMS = ((AXIS_KEY, UP), (AXIS_KEY, DOWN))  # about the file, not the puzzle
CHANGE_KEYS = ("warps", "walls", "edge_overrides")
FORMS = {  # by type: the reader, the keys at the top, and the keys of "space"
    "graph": (read_nodes, ("terminals", "tiles"), ("nodes", "edges", "tiles", "shape")),
    "square": (read_grid, (), ("grid",)),
}


def read(document: Document) -> Puzzle | None:
    root = document.root
    if not isinstance(root, dict) or not isinstance(root.get("space"), dict):
        forms = 'an object that holds a "space" object, or a list of rows alone'
        document.error((), f"this JSON is not a board, which is {forms}")
        return None
    fill = _fill(document, root.get("fill", True))
    meta = tuple(item for item in metadata(document, root) if item not in AXIS_ITEMS)
    space = _space(document, root, root["space"])
    if space is None:
        return None
    return space.puzzle(document, fill, meta)


def _fill(document: Document, value: object) -> bool:
    if value not in (True, False):
        document.error(("fill",), f"fill must be true or false, not {kind_of(value)}")
    return bool(value)


def _space(document: Document, root: Members, given: Members) -> Space | None:
    kind = given.get("type", "square" if "grid" in given and "nodes" not in given else "graph")
    if not isinstance(kind, str) or kind.strip().lower() not in FORMS:
        named = quoted(kind) if isinstance(kind, str) else f"({kind_of(kind)})"
        advice = 'use "graph" with nodes and edges, or "square" with a grid'
        document.error(("space", "type"), f"unknown type {named}; {advice}")
        return None
    read_form, top_keys, own_keys = FORMS[kind.strip().lower()]
    warn_of_unknown_keys(document, (), root, ("space", *top_keys, "fill", "meta"))
    warn_of_unknown_keys(document, ("space",), given, ("type", *own_keys, *CHANGE_KEYS))
    space = read_form(document, root, given)
    if space is not None:
        if "edges" in own_keys:
            space.edges = set(_pairs(document, space, ("space", "edges"), given, "an edge"))
        _change_edges(document, space, given)
    return space


def _pairs(
    document: Document, space: Space, path: Path, parent: Members, noun: str
) -> dict[Edge, int]:
    """The edges in a list of id pairs, each with its index there."""
    edges = {}
    for index, pair in enumerate(items(document, path, parent.get(str(path[-1])))):
        if not isinstance(pair, list) or len(pair) != 2:
            document.error((*path, index), f'{noun} must be a list of two ids, such as ["a", "b"]')
            continue
        try:
            first, second = space.nodes[pair[0]], space.nodes[pair[1]]
        except (KeyError, TypeError):
            if not (ends := nodes_named(document, space, (*path, index), pair, noun)):
                continue
            first, second = ends
        if first == second:
            message = f"{noun} names {quoted(str(pair[0]))} twice; it needs two nodes"
            document.error((*path, index), message)
        else:
            edges[(first, second) if first < second else (second, first)] = index
    return edges


def _change_edges(document: Document, space: Space, given: Members) -> None:
    path = ("space", "edge_overrides")
    overrides = members(document, path, given.get("edge_overrides"))
    warn_of_unknown_keys(document, path, overrides, ("add", "remove"))
    space.warps = set(_pairs(document, space, ("space", "warps"), given, "a warp"))
    added = space.warps.union(_pairs(document, space, (*path, "add"), overrides, "an added edge"))
    removed: set[Edge] = set()
    names = list(space.nodes)
    for where, parent, noun in (
        (("space", "walls"), given, "a wall"),
        ((*path, "remove"), overrides, "a removed edge"),
    ):
        for edge, index in _pairs(document, space, where, parent, noun).items():
            ends = names[edge[0]], names[edge[1]]
            between = f"{noun} between {quoted(ends[0])} and {quoted(ends[1])}"
            touching = edge in space.edges or _cells_touch(*ends)
            if edge in added:  # the order in which the two apply would decide the board
                document.error((*where, index), f"{between} is also added as an edge; keep one")
            elif touching is False and parent is given:
                document.error((*where, index), f"{between}: the cells are not neighbours")
            elif not touching:
                document.note((*where, index), f"{between} takes no edge away", warning=True)
            removed.add(edge)
            if parent is given:
                space.walls.add(edge)
    space.edges = (space.edges | added) - removed


def _cells_touch(first: str, second: str) -> bool | None:
    """Whether two ids can be neighbours on a grid; None if the ids do not tell."""
    start, end = cell_of(first), cell_of(second)
    if start is None or end is None:
        return None
    if SQUARES.are_neighbours(start, end, 0):
        return True
    cols = max(start[1], end[1]) + 1  # the fewest, at which a ring closes between the two
    touch = any(geometry.are_neighbours(start, end, cols) for geometry in GEOMETRIES.values())
    return None if touch else False
