"""The toolkit's JSON of `schema_version` 2: cells, channels (our nodes) and adjacencies."""

import json

from solver.formats.json_axis import AXIS_KEY
from solver.formats.json_document import Document, Path
from solver.formats.json_nodes import LANES, place_nodes, position_at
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
from solver.formats.json_rules import must_be_filled
from solver.formats.limits import MAX_CELLS, TOO_MANY_CELLS
from solver.formats.regrid import Shape
from solver.geometry import HEXAGONS, RINGS, SQUARES
from solver.look import COLOURS_KEY, colours_of, read_colours, with_colours
from solver.puzzle import Edge, Puzzle
from solver.wording import quoted

FORMAT, VERSION = "flow-solver-puzzle", 2
TOP_KEYS = (
    *("format", "schema_version", "topology", "terminals", "rules"),
    *("display", "catalog", "meta", "extensions"),
)
TEMPLATES = {  # by id: the geometry, and the parameters that give its rows and columns
    "grid": (SQUARES, "height", "width"),
    "square-grid": (SQUARES, "height", "width"),
    "hex_grid": (HEXAGONS, "height", "width"),
    "hex-grid": (HEXAGONS, "height", "width"),
    "ring": (RINGS, "rings", "sectors"),
}
CHANNELS, ADJACENCIES = ("topology", "channels"), ("topology", "adjacencies")


def is_marked(root: object) -> bool:
    """Beside "space", the two marks are unknown keys of the older form, as they always were."""
    if not isinstance(root, dict) or (
        isinstance(root.get("space"), dict) and "topology" not in root
    ):
        return False
    return "schema_version" in root or root.get("format") == FORMAT


def read(document: Document) -> Puzzle | None:
    root = members(document, (), document.root)
    for key, wanted in ("schema_version", VERSION), ("format", FORMAT):
        if root.get(key) != wanted:
            document.error((key,), f'"{key}" must be {json.dumps(wanted)}; no other is read')
            return None
    warn_of_unknown_keys(document, (), root, TOP_KEYS)
    topology = members(document, ("topology",), root.get("topology"))
    channels = members(document, CHANNELS, topology.get("channels"))
    if not channels:
        document.error(CHANNELS, '"topology" must list its "channels"')
        return None
    if len(channels) > LANES * MAX_CELLS:
        document.error(CHANNELS, TOO_MANY_CELLS)
        return None
    space = Space({name: node for node, name in enumerate(channels)})
    cells = _cells(document, topology, channels)
    if len(cells) > MAX_CELLS:
        document.error(CHANNELS, TOO_MANY_CELLS)
        return None
    space.tiles = [(name, tuple(nodes)) for name, nodes in cells.items() if len(nodes) > 1]
    _read_adjacencies(document, space, topology)
    _read_positions(document, space, root, cells)
    _read_template(space, topology.get("template"))
    colours = _read_terminals(document, space, root)
    fill = must_be_filled(document, root, {name: len(nodes) for name, nodes in cells.items()})
    meta = tuple(item for item in metadata(document, root) if item[0] != AXIS_KEY)
    puzzle = space.puzzle(document, fill, meta)
    if puzzle is None or not (colours or puzzle.metadata(COLOURS_KEY)):
        return puzzle
    return with_colours(puzzle, (read_colours(json.dumps(colours)) or {}) | colours_of(puzzle))


def _cells(document: Document, topology: Members, channels: Members) -> dict[str, list[int]]:
    """Each cell's nodes."""
    listed = members(document, ("topology", "cells"), topology.get("cells"))
    cells: dict[str, list[int]] = {name: [] for name in listed}
    for node, (name, channel) in enumerate(channels.items()):
        cell = members(document, (*CHANNELS, name), channel).get("cell")
        if isinstance(cell, str) and cell in cells:
            cells[cell].append(node)
        else:
            message = f'the channel {quoted(name)} must name one of the "cells" as its "cell"'
            document.error((*CHANNELS, name, "cell"), message)
    for name, nodes in cells.items():
        if not nodes and not document.broken:
            message = f"the cell {quoted(name)} has no channel; add one, or remove the cell"
            document.error(("topology", "cells", name), message)
    return cells


def _read_adjacencies(document: Document, space: Space, topology: Members) -> None:
    if "adjacencies" not in topology:
        document.error(("topology",), '"topology" must list its "adjacencies"')
    for index, value in enumerate(items(document, ADJACENCIES, topology.get("adjacencies"))):
        path = (*ADJACENCIES, index)
        given = members(document, path, value)
        warn_of_unknown_keys(
            document, path, given, ("id", "a", "b", "kind", "state", "group", "data")
        )
        edge, state = _edge(document, space, path, given), given.get("state", "open")
        is_warp = given.get("kind") == "warp"
        if state not in ("open", "blocked"):
            message = f'a state is "open" or "blocked", not {kind_of(state)}'
            document.error((*path, "state"), message)
        elif edge and state == "open":
            space.edges.add(edge)
            space.warps.update([edge] * is_warp)
        elif edge and not is_warp:
            space.walls.add(edge)
    space.walls -= space.edges  # a blocked adjacency does not cancel an open one


def _edge(document: Document, space: Space, path: Path, given: Members) -> Edge | None:
    ids = [members(document, (*path, end), given.get(end)).get("channel") for end in "ab"]
    ends = nodes_named(document, space, path, ids, "an adjacency")
    if ends and ends[0] == ends[1]:
        document.error(path, f"an adjacency names {quoted(str(ids[0]))} twice; it needs two nodes")
        return None
    return (min(ends), max(ends)) if ends else None


def _read_positions(
    document: Document, space: Space, root: Members, cells: dict[str, list[int]]
) -> None:
    """A channel stands at its own position, or else at its cell's."""
    display = members(document, ("display",), root.get("display"))
    own = {name: [node] for name, node in space.nodes.items()}
    points = {}
    for key, holders in ("cells", cells), ("channels", own):
        for name, value in members(document, ("display", key), display.get(key)).items():
            path = ("display", key, name)
            given = members(document, path, value).get("position")
            if point := position_at(document, (*path, "position"), given):
                points.update(dict.fromkeys(holders.get(name, ()), point))
    place_nodes(document, space, CHANNELS, [points.get(node) for node in space.nodes.values()])
    if space.has_positions:
        space.turn_over()


def _read_template(space: Space, template: object) -> None:
    """It is only a hint of the grid: the graph decides."""
    match template:
        case {"id": str(name), "parameters": dict(given)} if name in TEMPLATES:
            geometry, *keys = TEMPLATES[name]
            rows, cols = map(given.get, keys)
            if isinstance(rows, int) and isinstance(cols, int):
                space.shape = Shape(geometry, rows, cols)
                space.has_positions &= not geometry.curved  # its rings have other radii than ours


def _read_terminals(document: Document, space: Space, root: Members) -> dict[str, str]:
    """Returns the colours that they name."""
    space.board_path = ("terminals",)
    colours = {}
    for label, value in members(document, ("terminals",), root.get("terminals")).items():
        path = space.dot_paths[label] = ("terminals", label, "endpoints")
        given = members(document, path[:-1], value)
        ids = items(document, path, given.get("endpoints"))
        nodes = nodes_named(document, space, path, ids, f"the pair {quoted(label)}")
        if nodes is not None:
            space.dots[label] = nodes
        if isinstance(colour := given.get("color"), str):
            colours[label] = colour
    space.dots_in_doubt = document.broken
    return colours
