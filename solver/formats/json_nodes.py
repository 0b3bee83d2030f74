"""The first form of graph JSON: nodes with positions, tiles and terminals."""

import math

from solver.formats.json_axis import points_up
from solver.formats.json_document import Document, Path
from solver.formats.json_parts import Members, Space, items, kind_of, members, nodes_named
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.regrid import Shape, cell_of
from solver.geometry import GEOMETRIES
from solver.puzzle import Point
from solver.wording import quoted

FARTHEST_POSITION = 1e12  # in any unit; drawing squares distances, which must stay finite
LANES = 2  # nodes in a bridge's cell, which counts once towards the limit
NODES = ("space", "nodes")


def read_nodes(document: Document, root: Members, given: Members) -> Space | None:
    nodes = given.get("nodes")
    if not isinstance(nodes, dict):
        path = NODES if "nodes" in given else ("space",)
        document.error(path, '"nodes" must list the cells, such as {"a": {"pos": [0, 0]}}')
        return None
    if len(nodes) > LANES * MAX_CELLS + 1:
        document.error(NODES, TOO_MANY_CELLS)
        return None
    space = Space({name: node for node, name in enumerate(nodes)})
    _read_tiles(document, space, ("tiles",), root.get("tiles"))
    _read_tiles(document, space, ("space", "tiles"), given.get("tiles"))
    space.shape = _shape(given.get("shape"))
    has_core = "core" in nodes and space.shape is not None  # which .flow does not count either
    if len(nodes) - has_core - sum(len(lanes) - 1 for _, lanes in space.tiles) > MAX_CELLS:
        document.error(NODES, TOO_MANY_CELLS)
        return None
    place_nodes(document, space, NODES, [_position(document, *node) for node in nodes.items()])
    if space.has_positions and points_up(root, nodes, space):
        space.turn_over()
    _read_terminals(document, space, root)
    return space


def _read_tiles(document: Document, space: Space, path: Path, value: object) -> None:
    """Keeps the tiles that group nodes. A tile of one node says nothing."""
    taken = {node for _, lanes in space.tiles for node in lanes}
    for name, ids in members(document, path, value).items():
        here, owner = (*path, name), f"the tile {quoted(name)}"
        lanes = nodes_named(document, space, here, items(document, here, ids), owner) or ()
        if len(set(lanes)) < len(lanes) or not taken.isdisjoint(lanes):
            document.error(here, f"{owner} holds a node that is in a tile already; keep it in one")
        elif len(lanes) > 1:
            space.tiles.append((name, lanes))
        taken.update(lanes)


def _shape(value: object) -> Shape | None:
    """Our own note of the grid that was written. It is only a hint: the graph decides."""
    match value:
        case {"type": str(kind), "rows": int(rows), "cols": int(cols)} if kind in GEOMETRIES:
            return Shape(GEOMETRIES[kind], rows, cols)
    return None


def place_nodes(document: Document, space: Space, path: Path, given: list[Point | None]) -> None:
    """At the given positions if all have one, otherwise by their ids or on a ring."""
    nodes = space.nodes
    space.positions = [position for position in given if position]
    if len(space.positions) == len(given):
        return
    if space.positions and not document.broken:
        name = list(nodes)[given.index(None)]
        message = f'{quoted(name)} has no "pos", so the other positions are ignored'
        document.note((*path, name), message, warning=True)
    space.has_positions = False
    space.positions = [(float(cell[1]), float(cell[0])) for cell in map(cell_of, nodes) if cell]
    if len(space.positions) < len(given):  # on a ring, no edge runs through another node
        radius, step = max(1.0, len(given) / math.tau), math.tau / len(given)
        angles = (node * step for node in range(len(given)))
        space.positions = [
            (radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles
        ]


def _position(document: Document, name: str, node: object) -> Point | None:
    if not isinstance(node, dict):
        message = f'the node {quoted(name)} must be like {{"pos": [0, 0]}}, not {kind_of(node)}'
        document.error((*NODES, name), message)
        return None
    return position_at(document, (*NODES, name, "pos"), node.get("pos"))


def position_at(document: Document, path: Path, given: object) -> Point | None:
    """`path` ends with the id of what is placed, and the key of its position."""
    if given is None:
        return None
    if isinstance(given, list) and len(given) in (2, 3):  # the toolkit adds a height, for its plots
        try:
            across, down = float(given[0]), float(given[1])
        except (TypeError, ValueError, OverflowError):
            across = down = math.nan
        if abs(across) <= FARTHEST_POSITION and abs(down) <= FARTHEST_POSITION:
            return across, down
    wanted = f"[x, y], two numbers within ±{FARTHEST_POSITION:g}"
    document.error(path, f"the {path[-1]} of {quoted(str(path[-2]))} must be {wanted}")
    return None


def _read_terminals(document: Document, space: Space, root: Members) -> None:
    terminals = root.get("terminals")
    space.board_path = ("terminals",) if "terminals" in root else ()
    space.dots_in_doubt = not isinstance(terminals, dict | None)
    for label, ids in members(document, ("terminals",), terminals).items():
        path = space.dot_paths[label] = ("terminals", label)
        owner = f"the pair {quoted(label)}"
        nodes = nodes_named(document, space, path, items(document, path, ids), owner)
        if nodes is not None and isinstance(ids, list | None):
            space.dots[label] = nodes
    if isinstance(terminals, dict) and terminals and not space.dots:
        space.dots_in_doubt = True
