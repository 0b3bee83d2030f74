import json

import pytest

from solver.formats import Parsed, load, parse, write
from tests.solver.formats.helpers import graph_json, grid_json, only_problem, problems, steps


def square_json(cols, rows, space=None, place=lambda col, row: [col, row]):
    cells = [(col, row) for col in range(cols) for row in range(rows)]
    nodes = {f"{col},{row}": {"pos": place(col, row)} for col, row in cells}
    edges = [[f"{col},{row}", f"{col + 1},{row}"] for col, row in cells if col + 1 < cols]
    edges += [[f"{col},{row}", f"{col},{row + 1}"] for col, row in cells if row + 1 < rows]
    space = {"nodes": nodes, "edges": edges} | (space or {})
    return graph_json(space, terminals={"A": [f"{cols - 1},{rows - 1}", "0,0"]})


def test_a_free_graph():
    puzzle = parse(graph_json(fill=False, meta={"title": "Chain"}))
    assert puzzle.graph.names == ("a", "b", "c", "d")
    assert puzzle.graph.positions == ((0, 0), (1, -1), (2, -4), (3, -9))
    assert steps(puzzle) == ["a-b", "b-c", "c-d"]
    assert (puzzle.dots, puzzle.fill, puzzle.grid) == ({"A": (0, 3)}, False, None)
    assert puzzle.meta == (("title", "Chain"),)


def test_warps_and_overrides_add_edges_and_walls_and_overrides_remove_them():
    overrides = {"add": [["a", "c"]], "remove": [["c", "b"]]}
    space = {"warps": [["d", "a"]], "walls": [["b", "a"]], "edge_overrides": overrides}
    puzzle = parse(graph_json(space))
    assert steps(puzzle) == ["a-c", "a-d", "c-d"]
    assert steps(puzzle, puzzle.graph.warps) == ["a-d"]
    assert steps(puzzle, puzzle.graph.walls) == ["a-b"]


def test_tiles_are_read_at_the_top_or_in_the_space():
    tiles = {"a": ["a"], "cross": ["b", "c"], "d": ["d"]}
    assert parse(graph_json(tiles=tiles)).graph.tiles == (("cross", (1, 2)),)
    assert parse(graph_json({"tiles": tiles})) == parse(graph_json(tiles=tiles))


def test_any_number_of_pairs_with_any_labels():
    labels = [f"pair {number}" for number in range(40)]
    puzzle = parse(grid_json([labels, labels]))
    assert list(puzzle.dots) == labels
    assert [puzzle.place(node) for node in puzzle.dots["pair 39"]] == ["39,0", "39,1"]


@pytest.mark.parametrize(
    "rows",
    [
        [["#", "A", "."], ["B", "+", "B"], [".", "A", "."]],
        [["#", "a", "-"], ["b", "+", "b"], ["-", "a", "-"]],
        ["#A.", "B+B", ".A."],
    ],
)
def test_the_second_form_is_the_flow_board(rows):
    assert load(grid_json(rows)) == Parsed(parse("#A.\nB+B\n.A."))


def test_the_second_form_takes_walls_and_warps():
    text = grid_json(["A.A#"], {"walls": [["0,0", "1,0"]], "warps": [["0,0", "2,0"]]})
    assert parse(text) == parse("# walls: r1c1-r1c2\n# warps: r1c1-r1c3\nA.A#")


@pytest.mark.parametrize(
    "place",
    [
        lambda col, row: [col, -row, 0.0],
        lambda col, row: [40 + 97.5 * col, 300 + 97.5 * row],
        lambda col, row: [str(col), str(row)],
        lambda col, row: None,
    ],
)
def test_a_graph_that_is_a_grid_becomes_one_but_answers_in_ids(place):
    puzzle = parse(square_json(3, 2, place=place))
    assert puzzle == parse("A..\n..A")
    assert [puzzle.place(node) for node in puzzle.dots["A"]] == ["0,0", "2,1"]


def test_a_grids_lacking_edges_are_walls_and_its_long_ones_are_warps():
    overrides = {"add": [["0,1", "2,1"]], "remove": [["0,0", "1,0"]]}
    puzzle = parse(square_json(3, 2, {"edge_overrides": overrides}))
    assert puzzle == parse("# walls: r1c1-r1c2\n# warps: r2c1-r2c3\nA..\n..A")


def test_a_grids_wall_may_be_missing_from_its_edges_already():
    text = square_json(3, 1, {"edges": [["1,0", "2,0"]], "walls": [["0,0", "1,0"]]})
    assert load(text) == Parsed(parse("# walls: r1c1-r1c2\nA.A"))


def test_grid_ids_alone_do_not_make_a_grid():
    assert parse(square_json(3, 2, place=lambda col, row: [col * col, row])).grid is None
    slanted = parse(square_json(3, 2, {"edge_overrides": {"add": [["0,0", "1,1"]]}}))
    assert slanted.grid is None
    assert "0,0-1,1" in steps(slanted)


@pytest.mark.parametrize(
    "shape", [{"type": "hex", "rows": 2, "cols": 3}, {"type": "square", "rows": 1, "cols": 1}, 7]
)
def test_a_shape_that_does_not_fit_the_nodes_is_passed_over(shape):
    assert parse(square_json(3, 2, {"shape": shape})) == parse("A..\n..A")


@pytest.mark.parametrize("header", ["# type: hex\n", "# type: circle\n# core: true\n"])
def test_hexagons_and_rings_are_known_without_the_shape(header):
    puzzle = parse(header + "A...\n.#.A")
    written = json.loads(write(puzzle, "json"))
    del written["space"]["shape"]
    assert parse(json.dumps(written)) == puzzle


def test_nodes_without_positions_are_set_apart():
    text = graph_json({"nodes": {name: {} for name in "abcd"}})
    assert len(set(parse(text).graph.positions)) == 4


def test_ids_may_be_numbers_or_spell_an_accent_either_way():
    space = {"type": " Graph ", "nodes": {"1": {}, "\xe9": {}}, "edges": [[1, "e\u0301"]]}
    assert steps(parse(graph_json(space, terminals={"A": ["\xe9", 1]}))) == ["1-\xe9"]


# The text, what the problem's place points at, and the start of its message.
ERRORS = [
    (graph_json({"edges": [["a", "b"], ["b", "z"]]}), '"z"', "an edge names the missing node 'z'"),
    (graph_json({"warps": [["z", "b"]]}), '"z"', "a warp names the missing node 'z'"),
    (graph_json({"walls": [["z", "b"]]}), '"z"', "a wall names the missing node 'z'"),
    (graph_json(terminals={"A": ["a", "z"]}), '"z"', "the pair 'A' names the missing node 'z'"),
    (graph_json(tiles={"t": ["a", "z"]}), '"z"', "the tile 't' names the missing node 'z'"),
    (graph_json(tiles={"s": ["a"], "t": ["a"]}), '"t"', "the tile 't' holds a node that is in"),
    (graph_json({"edges": [["a", None]]}), "null", "an edge must name nodes by id, not null"),
    (graph_json({"edges": [["b"]]}), '["b"]', "an edge must be a list of two ids"),
    (graph_json({"edges": [["b", "b"]]}), '["b", "b"]', "an edge names 'b' twice"),
    (graph_json({"edges": {}}), '"edges"', "'edges' must be a list, not an object"),
    (
        graph_json({"warps": [["a", "d"]], "walls": [["d", "a"]]}),
        '["d"',
        "a wall between 'a' and 'd' is also added",
    ),
    (
        square_json(3, 3, {"walls": [["2,2", "0,0"]]}),
        '["2,2", "0,0"]',
        "a wall between '0,0' and '2,2': the cells are not neighbours",
    ),
    (graph_json({"wall": [["a", "b"]]}), '"wall"', "'wall' would be ignored; write \"walls\""),
    (graph_json(Fill=False), '"Fill"', "'Fill' would be ignored; write \"fill\""),
    (graph_json(walls=[["a", "b"]]), '"walls"', "'walls' is in the wrong place"),
    (graph_json({"fill": False}), '"fill"', "'fill' is in the wrong place"),
    (
        square_json(3, 3, {"edge_overrides": {"remove": [["2,2", "0,0"]]}}),
        '["2,2", "0,0"]',
        "a removed edge between '0,0' and '2,2': the cells are not neighbours",
    ),
    (graph_json({"type": "cube"}), '"type"', "unknown type 'cube'"),
    (graph_json({"nodes": ["a"]}), '"nodes"', '"nodes" must list the cells'),
    (graph_json().replace('{"pos": [1, 1]}', "[1, 1]"), '"b"', "'b' must be an object"),
    (graph_json().replace("[1, 1]", "[1, NaN]"), '"pos": [1', "the pos of 'b' must be [x, y]"),
    (graph_json(fill="false"), '"fill"', "fill must be true or false, not the string 'false'"),
    (graph_json(meta={"fill": False}), '"fill"', "'fill' has no effect in \"meta\"; write"),
    (grid_json(["A.A"], meta={"Fill": "no"}), '"Fill"', "'Fill' has no effect"),
    (grid_json(["A.A"], meta={"walls": "r1c1-r1c2"}), '"walls"', "'walls' has no effect"),
    (graph_json(meta={"warps": [["a", "c"]]}), '"warps"', "'warps' has no effect"),
    (graph_json(fill_required=False), '"fill_required"', "'fill_required' is in the wrong place"),
    (graph_json(meta=[1]), '"meta"', "'meta' must be an object, not a list"),
    (graph_json(terminals=[]), '"terminals"', "'terminals' must be an object, not a list"),
    (graph_json(terminals={"A": "a"}), '"A"', "'A' must be a list, not the string 'a'"),
    (graph_json(fill=True)[:-1] + ', "fill": false}', '"fill": false', "'fill' is given twice"),
    (grid_json(["A.A", ".."]), '".."', "row 2 has 2 cells, not 3"),
    (grid_json([["A", 0, "A"]]), "0", 'a cell must be ".", "#", "+" or a label, not a number'),
    (grid_json(["A.A", "B.b"]), '"B.b"', "upper and lower case are mixed at 'b'"),
    (grid_json([["A", ".", "_", "A"]]), '"_"', "'_' and '.' are mixed"),
    (grid_json([]), '"grid"', '"grid" must list rows of cells'),
    ('{"name": "package"}', "{", "this JSON is not a board"),
    ("[1, 2]", "[", "this JSON is not a board"),
    ('{"schema_version": 2}', "{", '"format" must be "flow-solver-puzzle"'),
    ("{'space': 1}", "'space'", "this is not valid JSON: strings need straight double quotes"),
    ('{"space" 1}', "1}", "this is not valid JSON: expecting ':' delimiter"),
    ("// mine\n" + graph_json(), "//", "this is not valid JSON, which has no comments"),
    (graph_json()[:-9], "", "the JSON stops before its end; the file may be cut short"),
    ('{"space": ' + "9" * 5000 + "}", "{", "a number in this JSON has thousands of digits"),
]


@pytest.mark.parametrize(("text", "culprit", "start"), ERRORS, ids=[case[2] for case in ERRORS])
def test_an_error_points_at_its_value(text, culprit, start):
    parsed = load(text)
    (problem,) = parsed.problems
    assert problem.message.startswith(start)
    assert text.split("\n")[problem.line - 1][problem.column - 1 :].startswith(culprit)
    assert parsed.puzzle is None


def test_meta_that_agrees_with_the_board_or_that_we_passed_on_still_opens():
    assert problems(graph_json(fill=False, meta={"fill": False, "walls": 0, "warps": []})) == []
    written = json.loads(write(parse("A.A"), "json")) | {"meta": {"fill": False}}
    parsed = load(json.dumps(written))
    assert parsed.is_valid and parsed.puzzle.fill and parsed.puzzle.metadata("fill") == "false"
    assert ["has no effect" in problem.message for problem in parsed.problems] == [True]


def test_a_trailing_comma_is_named():
    assert only_problem(graph_json()[:-1] + ",}").endswith("remove the comma after the last item")


def test_every_problem_has_its_line_and_column():
    text = """{"space": {"nodes": {"a": {}, "b\\"]": {}, "c": {}},
  "edges": [["a", "x"],
            ["y", "c"]]},
 "terminals": {
   "\\u0041": ["a"]}}"""
    assert problems(text) == [
        "2:19: an edge names the missing node 'x'; add it or correct the id",
        "3:14: an edge names the missing node 'y'; add it or correct the id",
        "5:4: A has 1 dot (a); it needs exactly 2",
    ]


@pytest.mark.parametrize(
    ("terminals", "message"),
    [
        ({"A": ["a", "b", "c"]}, "A has 3 dots (a, b, c)"),
        ({"A": ["a", "a"]}, "both dots of A are on a"),
        ({"A": ["a", "b"], "B": ["b", "c"]}, "A and B both have a dot on b"),
        ({"\x1b[2J": []}, "'\\x1b[2J' has 0 dots"),
        ({}, "the board has no dots"),
    ],
)
def test_bad_pairs_still_load(terminals, message):
    text = graph_json(terminals=terminals)
    assert list(load(text).puzzle.dots) == list(terminals)
    assert message in only_problem(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (graph_json({"wall": []}), "warning: 'wall' is ignored; the keys here are"),
        (graph_json(title="Chain"), "warning: 'title' is ignored"),
        (graph_json({"walls": [["a", "d"]]}), "warning: a wall between 'a' and 'd' takes no edge"),
        (graph_json().replace('"pos": [1, 1]', ""), "warning: 'b' has no \"pos\""),
    ],
)
def test_what_has_no_effect_is_a_warning(text, message):
    assert message in only_problem(text)
    assert steps(parse(text)) == ["a-b", "b-c", "c-d"]
