"""The toolkit's JSON of `schema_version` 2: cells, channels (our nodes) and adjacencies."""

import json
from collections.abc import Mapping

from solver.formats.graph_json.builder import Builder, position_of
from solver.formats.graph_json.document import Value
from solver.formats.limits import MAX_CELLS, MAX_NODES, TOO_MANY_CELLS
from solver.formats.regrid import Shape
from solver.geometry import HEXAGONS, RINGS, SQUARES
from solver.look import colours_of, read_colours, with_colours
from solver.puzzle import Puzzle
from solver.wording import shortened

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
# The toolkit has one of these in every file, so both are read as the game's own rule for bridges.
BRIDGE_RULES = {"multi_channel_cell_color_policy": ("distinct", "allow")}
# The values that ask for nothing but what a pipe is anyway.
PATH_RULES = {
    "endpoint_degree": (1,),
    "internal_degree": (2,),
    "connected": (True,),
    "minimum_nodes": (2, None),
    "maximum_nodes": (None,),
}


def is_schema_2(root: object) -> bool:
    if not isinstance(root, dict) or ("space" in root and "topology" not in root):
        return False
    return "schema_version" in root or root.get("format") == FORMAT


def read(root: Value) -> Puzzle | None:
    for key, wanted in ("schema_version", VERSION), ("format", FORMAT):
        if root[key].data != wanted:
            root[key].error(f'"{key}" must be {json.dumps(wanted)}; no other is read')
            return None
    root.check_keys(TOP_KEYS)
    topology = root["topology"]
    channels = topology["channels"]
    if not channels.as_dict() or topology["adjacencies"].data is None:
        topology.error('"topology" must list its "channels" and "adjacencies"')
        return None
    if len(channels.as_dict()) > MAX_NODES or len(topology["cells"].as_dict()) > MAX_CELLS:
        channels.error(TOO_MANY_CELLS)
        return None
    builder, cells = Builder(channels.as_dict()), _nodes_by_cell(topology)
    builder.tiles = [(name, tuple(nodes)) for name, nodes in cells.items() if len(nodes) > 1]
    for adjacency in topology["adjacencies"].items():
        _read_adjacency(builder, adjacency)
    builder.walls -= builder.edges  # a blocked adjacency does not cancel an open one
    _read_layout(builder, root)
    builder.add_pairs(root["terminals"], "endpoints")
    puzzle = builder.puzzle(root, _must_be_filled(root["rules"], cells))
    if puzzle is None:
        return None
    codes = {label: pair["color"].data for label, pair in root["terminals"].members().items()}
    return with_colours(puzzle, (read_colours(json.dumps(codes)) or {}) | colours_of(puzzle))


def _nodes_by_cell(topology: Value) -> dict[str, list[int]]:
    cells: dict[str, list[int]] = {name: [] for name in topology["cells"].as_dict()}
    for node, channel in enumerate(topology["channels"].members().values()):
        cell = channel["cell"]
        if isinstance(cell.data, str) and cell.data in cells:
            cells[cell.data].append(node)
        else:
            cell.error(f'the channel {channel.name} must name one of the "cells" as its "cell"')
    for name, cell in topology["cells"].members().items():
        if not cells[name] and not topology.document.errors:
            cell.error(f"the cell {cell.name} has no channel; add one, or remove the cell")
    return cells


def _read_adjacency(builder: Builder, adjacency: Value) -> None:
    adjacency.check_keys(("id", "a", "b", "kind", "state", "group", "data"))
    edge = builder.edge(adjacency, [adjacency[end]["channel"] for end in "ab"], "an adjacency")
    state, is_warp = adjacency["state"], adjacency["kind"].data == "warp"
    if state.data not in ("open", "blocked", None):
        state.error(f'a state is "open" or "blocked", not {state.kind}')
    elif edge and state.data != "blocked":
        builder.edges.add(edge)
        if is_warp:
            builder.warps.add(edge)
    elif edge and not is_warp:
        builder.walls.add(edge)


def _read_layout(builder: Builder, root: Value) -> None:
    """A channel stands at its own position, or else at its cell's."""
    display, channels = root["display"], root["topology"]["channels"]
    positions = [
        position_of(display["channels"][name], "position")
        or position_of(display["cells"][str(channel["cell"].data)], "position")
        for name, channel in channels.members().items()
    ]
    builder.place(channels, positions)
    builder.flip_y()
    match root["topology"]["template"].data:  # only a hint: the graph decides
        case {"id": str(name), "parameters": dict(given)} if name in TEMPLATES:
            geometry, *keys = TEMPLATES[name]
            rows, cols = map(given.get, keys)
            if isinstance(rows, int) and isinstance(cols, int):
                builder.shape = Shape(geometry, rows, cols)
                builder.has_positions &= not geometry.curved  # its rings have other radii than ours


def _must_be_filled(rules: Value, cells: Mapping[str, list[int]]) -> bool:
    """Reports by name each rule that our engines do not keep."""
    coverage = rules["coverage"]
    _check_rules(rules, BRIDGE_RULES, groups=("coverage", "paths"))
    _check_rules(rules["paths"], PATH_RULES)
    _check_rules(coverage, {"mode": ("all-cells", "optional")}, groups=("overrides",))
    fill = coverage["mode"].data != "optional"
    for name, bounds in coverage["overrides"].members().items():
        if lanes := len(cells.get(name, ())):
            ours = {"min_used_channels": (lanes * fill,), "max_used_channels": (lanes,)}
            _check_rules(bounds, ours)
        else:
            bounds.error(f"the overrides name the missing cell {bounds.name}")
    return fill


def _check_rules(
    rules: Value, allowed: Mapping[str, tuple[object, ...]], groups: tuple[str, ...] = ()
) -> None:
    for key, rule in rules.members().items():
        if key not in groups and rule.data not in allowed.get(key, ()):
            name = ".".join(shortened(str(part)) for part in rule.path)
            advice = "remove it to solve the board by the game's own rules"
            rule.error(f"the rule {name} cannot be honoured; {advice}")
