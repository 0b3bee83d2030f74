import json
from dataclasses import replace

import pytest

from solver.errors import InvalidInput
from solver.formats import best_format, load, parse, write
from solver.formats.browser import first_broken_rule
from solver.geometry import from_grid
from solver.puzzle import Grid
from tests.solver.formats.helpers import graph_json, grid_json


def test_an_export_holds_type_fill_metadata_and_then_the_rows():
    puzzle = parse("a - b\n# source: me\n# - -\n# a comment\na - b\n#title:Mine")
    text = write(puzzle)
    assert text == "# type: square\n# fill: true\n# source: me\n# title: Mine\nA.B\n#..\nA.B\n"
    assert first_broken_rule(text.encode()) is None


def test_our_own_directives_are_written_in_one_form():
    puzzle = parse("#core:on\n#warps:R2C3-R1C1\n#walls:r2c1-r1c1,r1c1-r1c2\n#type:circle\nA..\n..A")
    assert write(puzzle) == (
        "# type: circle\n# fill: true\n# core: true\n"
        "# walls: r1c1-r1c2 r1c1-r2c1\n# warps: r1c1-r2c3\nA..\n..A\n"
    )


def test_json_is_the_first_form_with_every_node_in_a_tile():
    written = json.loads(write(parse("# walls: r1c1-r1c2\n# warps: r1c1-r1c3\nA+A"), "json"))
    assert written == {
        "meta": {},
        "fill": True,
        "terminals": {"A": ["0,0", "2,0"]},
        "space": {
            "type": "graph",
            "shape": {"type": "square", "rows": 1, "cols": 3},
            "nodes": {
                "0,0": {"pos": [0, 0]},
                "1,0:h": {"pos": [1, 0]},
                "1,0:v": {"pos": [1, 0]},
                "2,0": {"pos": [2, 0]},
            },
            "edges": [["0,0", "1,0:h"], ["1,0:h", "2,0"]],
            "walls": [["0,0", "1,0:h"]],
            "warps": [["0,0", "2,0"]],
        },
        "tiles": {"1,0": ["1,0:h", "1,0:v"], "0,0": ["0,0"], "2,0": ["2,0"]},
    }


@pytest.mark.parametrize(
    "text",
    [
        "# type: square\n# fill: true\n####\n#AA#\n####\n",
        "# type: hex\n# fill: false\n# title: One row\nA.A\n",
        "# type: circle\n# fill: true\n# core: true\nA.A##\n#####\n",
    ],
)
def test_json_keeps_what_its_nodes_do_not_show(text):
    assert write(parse(write(parse(text), "json"))) == text


@pytest.mark.parametrize("to", ["flow", "json"])
def test_a_draft_is_written_and_loads_again(to):
    draft = from_grid(Grid("square", ("A.A", "AB.")), meta=(("note", "check r2c1: A or B?"),))
    parsed = load(write(draft, to))
    assert parsed.puzzle == draft
    assert sorted(problem.message[:12] for problem in parsed.problems) == [
        "A has 3 dots",
        "B has 1 dot ",
    ]


@pytest.mark.parametrize("to", ["flow", "json"])
def test_several_notes_become_one(to):
    draft = replace(parse("A.A"), meta=(("note", "one"), ("title", "T"), ("note", "two")))
    assert parse(write(draft, to)).meta == (("note", "one; two"), ("title", "T"))


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r", "\x0b", "\x1c", "\x85", "\u2028"])
def test_a_line_break_in_a_title_adds_no_rows_or_directives(line_break):
    title = line_break.join(["Mine", "# fill: false", "B.B"])
    text = write(parse(grid_json(["A.A"], meta={"title": title})), "flow")
    assert text == "# type: square\n# fill: true\n# title: Mine # fill: false B.B\nA.A\n"


def test_written_text_holds_no_control_characters():
    title = "é\x1b]0;x\x07\x9b\u202e\ud800"
    puzzle = parse(grid_json(["A.A"], meta={"title": title}))
    assert "# title: é\\x1b]0;x\\x07\\x9b\\u202e\\ud800\n" in write(puzzle, "flow")
    assert write(puzzle, "json").replace("\n", "").isprintable()
    assert parse(write(puzzle, "json")).meta == (("title", title),)


def test_metadata_that_is_not_text_comes_back_as_it_was():
    meta = {"level": 3, "tags": ["a", {"b": None}], "text": "3"}
    puzzle = parse(grid_json(["A.A"], meta=meta))
    assert json.loads(write(puzzle, "json"))["meta"] == meta
    assert '# level: 3\n# tags: ["a", {"b": null}]\n' in write(puzzle, "flow")


def with_dots(text, terminals):
    return json.dumps(json.loads(write(parse(text), "json")) | {"terminals": terminals})


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (graph_json(), "it is a free graph"),
        (grid_json([["red", ".", "red"]]), "the label 'red' is not one letter"),
        (grid_json([[f"P{number}" for number in range(27)]] * 2), "it has 27 pairs"),
        (with_dots("A+A", {"A": ["0,0", "1,0:h"]}), "the dot on '1,0:h' is on the core, a bridge"),
        (with_dots("#type:circle\n#core:on\nA.A", {"A": ["0,0", "core"]}), "the dot on 'core'"),
        (grid_json(["A.A"], meta={"a\nB.B": "x"}), r"the metadata key 'a\\nB.B' is more than"),
        (grid_json(["A.A"], meta={"Fill": "true"}), "'Fill' would be read as a directive"),
        (grid_json(["A.A"], meta={"by": "x", "By": "y"}), "'By' is there in two cases"),
    ],
)
def test_flow_refuses_what_only_json_holds(text, reason):
    puzzle = parse(text)
    with pytest.raises(InvalidInput, match=f".flow cannot hold this board: .*{reason}.*; use JSON"):
        write(puzzle, "flow")
    assert best_format(puzzle) == "json"
    assert parse(write(puzzle)) == puzzle


def test_json_refuses_a_wall_that_is_a_warp_too():
    puzzle = parse("# walls: r1c1-r1c2\n# warps: r1c1-r1c2\nAA")
    with pytest.raises(InvalidInput, match="r1c1-r1c2 is both a wall and a warp"):
        write(puzzle, "json")
    assert parse(write(puzzle)) == puzzle


def test_a_grid_that_could_not_be_read_back_is_not_written():
    puzzle = from_grid(Grid("square", ("A.A",), walls=frozenset({((0, 0), (0, 2))})))
    with pytest.raises(InvalidInput, match="not neighbours"):
        write(puzzle)


def test_an_unknown_format():
    with pytest.raises(InvalidInput, match="unknown format 'xml'"):
        write(parse("A.A"), "xml")
