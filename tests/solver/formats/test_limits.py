import json
from dataclasses import replace

import pytest

from solver.errors import InvalidInput
from solver.formats import MAX_TEXT_BYTES, load, parse, write
from tests.solver.formats.helpers import graph_json, grid_json, only_problem, problems

LARGEST = ["A" + "." * 198 + "A", *["." * 200] * 198, "+" * 200]


def test_text_to_8_mb():
    text = "A.A\n# note: ".ljust(MAX_TEXT_BYTES, "x")
    assert parse(text).grid.rows == ("A.A",)
    for longer in (text + "x", text.encode() + b"x", text[:-1] + "é"):
        assert only_problem(longer) == "1:1: the text is over the limit of 8 MB"


def test_nothing_is_written_that_is_too_long_to_read():
    with pytest.raises(InvalidInput, match="limit of 8 MB"):
        write(replace(parse("A.A"), meta=(("note", "x" * MAX_TEXT_BYTES),)))


def test_the_largest_board_goes_through_json_and_back():
    puzzle = parse("\n".join(LARGEST))
    assert len(puzzle.graph.names) == 40_200
    assert parse(write(puzzle, "json")) == puzzle


@pytest.mark.parametrize(
    "make",
    [
        lambda: "\n".join([*LARGEST, "."]),
        lambda: "AA" + "#" * 39_999,
        lambda: "A . A\n" + "# . .\n" * 13_333,
        lambda: grid_json([*LARGEST, "."]),
        lambda: graph_json({"nodes": {str(number): {} for number in range(40_001)}}),
    ],
)
def test_one_cell_more_is_refused(make):
    assert only_problem(make()).endswith(": the board is over the limit of 40,000 cells")


def test_two_far_ids_do_not_make_a_vast_grid():
    space = {"nodes": {"0,0": {}, "99999999,99999999": {}}, "edges": []}
    assert parse(graph_json(space, terminals={"A": list(space["nodes"])})).grid is None


def test_json_to_32_deep():
    def nested(depth):
        return graph_json(meta={"deep": json.loads("[" * (depth - 2) + "]" * (depth - 2))})

    assert problems(nested(32)) == []
    assert problems(graph_json(meta={"brackets in a string": '"' + "[" * 99})) == []
    message = "the JSON is nested deeper than the limit of 32"
    assert only_problem(nested(33)).endswith(message)
    assert only_problem("[" * 100_000) == f"1:1: {message}"


@pytest.mark.parametrize("text", ["A?\n" * 5_000, graph_json({"edges": [0] * 5_000})], ids=len)
def test_a_flood_of_errors_is_cut_off(text):
    found = problems(text)
    assert len(found) == 1_001
    assert "stopped after 1,000 problems" in found[-1]


def test_a_flood_of_warnings_does_not_stop_a_reading():
    assert load("# warps:" + " r1c1-r1c2" * 5_000 + "\nA.A").is_valid
