"""JSON of `schema_version` 2, and which way y points in each form."""

import json
from dataclasses import replace

import pytest

from solver import parse, write
from solver.look import colours_of
from tests.solver.formats.helpers import graph_json, only_problem, topology_json
from tests.solver.formats.test_frozen_files import VERSION_1

BRIDGED = parse("# walls: r1c1-r1c2\n# warps: r3c1-r3c3\n.A.\nB+B\n.A.")


@pytest.mark.parametrize(
    "puzzle",
    [
        BRIDGED,
        parse("# type: hex\n# fill: false\nA.#\n..A"),
        parse("# type: circle\n# core: true\nA..A\n...."),
        parse(graph_json()),
    ],
    ids=["square", "hex", "circle", "free"],
)
def test_every_kind_of_board_comes_as_it_was_saved(puzzle):
    assert parse(topology_json(puzzle)) == puzzle


def test_rings_of_other_radii_are_known_by_their_template():
    rings = parse("# type: circle\nA..A..\n......")
    far = tuple(
        (x * (1 + at // 6), y * (1 + at // 6)) for at, (x, y) in enumerate(rings.graph.positions)
    )
    saved = json.loads(topology_json(replace(rings, graph=replace(rings.graph, positions=far))))
    saved["topology"]["template"] = {"id": "ring", "parameters": {"rings": 2, "sectors": 6}}
    assert parse(json.dumps(saved)) == rings


def test_colours_in_meta_win_over_the_terminals_own():
    saved = json.loads(topology_json(BRIDGED, meta={"terminal_colors": {"A": "#010203"}}))
    for terminal in saved["terminals"].values():
        terminal["color"] = "#ff0000"
    assert colours_of(parse(json.dumps(saved))) == {"A": (1, 2, 3), "B": (255, 0, 0)}


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ({"paths": {"minimum_nodes": 3}}, "rules.paths.minimum_nodes"),
        ({"paths": {"maximum_nodes": 9}}, "rules.paths.maximum_nodes"),
        ({"paths": {"internal_degree": 4}}, "rules.paths.internal_degree"),
        ({"paths": {"connected": False}}, "rules.paths.connected"),
        ({"coverage": {"mode": "half"}}, "rules.coverage.mode"),
        ({"coverage": {"overrides": {"0,0": {"min_used_channels": 0}}}}, "overrides.0,0.min_used"),
        ({"coverage": {"overrides": {"1,1": {"max_used_channels": 1}}}}, "overrides.1,1.max_used"),
        ({"diagonals": True}, "rules.diagonals"),
    ],
)
def test_a_rule_that_we_cannot_honour_is_refused_by_name(rules, name):
    assert name in only_problem(topology_json(BRIDGED, rules=rules))


def test_our_own_bridge_rule_spelled_out_is_accepted():
    rules = {
        "coverage": {"overrides": {"1,1": {"min_used_channels": 2}}},
        "multi_channel_cell_color_policy": "allow",
    }
    assert parse(topology_json(BRIDGED, rules=rules)) == BRIDGED


def test_another_version_is_refused():
    assert '"schema_version" must be 2' in only_problem(topology_json(BRIDGED, schema_version=3))


def test_we_write_y_upwards_and_read_it_back_in_any_order_of_keys():
    puzzle = parse((VERSION_1 / "free.json").read_bytes())
    written = json.loads(write(puzzle))
    assert written["space"]["nodes"]["top"]["pos"] == [0, 1.5]
    assert parse(json.dumps(dict(reversed(written.items())))) == puzzle


@pytest.mark.parametrize(
    ("first", "second"),
    [([0, -300], [0, -420]), ([0, 420, 0], [0, 300, 0]), ([0, 2], [0, 1])],
)
def test_y_points_up_in_other_tools_files(first, second):
    nodes = {"a": {"pos": first}, "d": {"pos": second}}
    (_, upper), (_, lower) = parse(
        graph_json({"nodes": nodes, "edges": [["a", "d"]]})
    ).graph.positions
    assert upper < lower


@pytest.mark.parametrize("down", [1, -1])
def test_a_grids_ids_tell_which_way_its_rows_run(down):
    nodes = {f"0,{row}": {"pos": [0, down * row]} for row in range(2)}
    text = graph_json({"nodes": nodes, "edges": [list(nodes)]}, terminals={"red": list(nodes)})
    assert parse(text).graph.positions == ((0, 0), (0, 1))
