import json

import pytest

from solver.formats import Loaded, load, parse
from tests.solver.formats.helpers import only_problem, versioned_json


def test_it_is_the_same_board_as_in_flow():
    expected = parse("# title: Row\n# walls: r1c1-r1c2\n# warps: r1c1-r1c3\nA.A")
    assert load(versioned_json()) == Loaded(expected)


def test_optional_coverage_is_fill_false():
    assert parse(versioned_json(rules={"coverage": {"mode": "optional"}})).fill is False


def test_a_free_graph_is_turned_the_right_way_up():
    puzzle = parse(versioned_json().replace("0,0", "left"))
    assert puzzle.grid is None
    assert puzzle.graph.positions == ((0, 5), (1, 5), (2, 5))


def test_channels_of_one_cell_are_a_tile_and_the_rule_is_told():
    text = versioned_json().replace('"cell": "2,0"', '"cell": "1,0"')
    assert parse(text).graph.tiles == (("1,0", (1, 2)),)
    assert "warning: bridges are read as in the game" in only_problem(text)


@pytest.mark.parametrize(
    ("text", "culprit", "start"),
    [
        (versioned_json(schema_version=3), '"schema_version"', "only schema_version 2"),
        (versioned_json(rules={"paths": {"maximum_nodes": 4}}), '"max', "'maximum_nodes' cannot"),
        (versioned_json(rules={"coverage": {"overrides": {"0,0": {}}}}), '"over', "overrides"),
        (versioned_json(rules={"coverage": {"mode": "most"}}), '"mode"', "unknown mode 'most'"),
        (versioned_json().replace("blocked", "ajar"), '{"a"', "an adjacency needs"),
        (
            versioned_json().replace('"a": {"channel": "1,0"', '"a": {"channel": "z"'),
            '{"a": {"channel": "z"',
            "an edge names the missing node 'z'",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_points_into_the_file(text, culprit, start):
    (problem,) = load(text).problems
    assert problem.message.startswith(start)
    assert text[problem.column - 1 :].startswith(culprit)
    assert load(json.dumps(json.loads(text), indent=1)).problems[0].line > 1
