"""What .flow text means, in both dialects."""

import pickle

import pytest

from solver.errors import InvalidInput
from solver.formats import FormatError, load, parse
from solver.puzzle import Grid
from tests.solver.formats.helpers import around, only_problem, problems, steps


def test_a_plain_board():
    puzzle = parse("Z.B\nZ#B\n")
    assert puzzle.grid == Grid("square", ("Z.B", "Z#B"))
    assert puzzle.fill is True
    assert puzzle.meta == ()
    assert steps(puzzle) == ["0,0-0,1", "0,0-1,0", "1,0-2,0", "2,0-2,1"]
    places = {label: [puzzle.place(node) for node in dots] for label, dots in puzzle.dots.items()}
    assert places == {"B": [(0, 2), (1, 2)], "Z": [(0, 0), (1, 0)]}


def test_a_line_with_no_colon_after_its_key_is_a_row():
    assert parse("#A..#\n#A..#\n#####").grid.rows == ("#A..#", "#A..#", "#####")


def test_metadata_keeps_its_order_its_case_and_its_colons():
    puzzle = parse("# Title: Day 3: hard\n# type: square\nA.A\n#source:  me \n# my-key_2:\n")
    assert puzzle.meta == (("Title", "Day 3: hard"), ("source", "me"), ("my-key_2", ""))


@pytest.mark.parametrize("comment", ["# a comment", "#", "#\tsee also: this", "# 1 2 3", "# A.A"])
def test_comments_mean_nothing(comment):
    text = f"{comment}\nA.A\n{comment}\nB.B"
    assert parse(text) == parse("A.A\nB.B")
    assert problems(text) == []


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("# . A\nA . .", ("#.A", "A..")),
        ("A..\n# . A\n...", ("A..", "#.A", "...")),
        ("#\n# A .\n# . A", ("#A.", "#.A")),
        ("# # #\nA . A", ("###", "A.A")),
        ("A\n#\nA", ("A", "#", "A")),
    ],
)
def test_a_spaced_row_may_start_with_a_hole(text, rows):
    assert parse(text).grid.rows == rows


def test_a_spaced_line_of_another_length_is_an_error_unless_it_is_only_a_rule():
    assert only_problem("A . A\n# . . .").startswith("2:1: this row has 4 cells, not 3")
    assert problems("# - - - - -\nA.A") == []


@pytest.mark.parametrize(
    ("words", "fill"), [("1 true yes y on TRUE Yes", True), ("0 false no n off False", False)]
)
def test_the_words_for_fill(words, fill):
    for word in words.split():
        parsed = load(f"# fill: {word}\nA.A")
        assert (parsed.puzzle.fill, parsed.problems) == (fill, ())


def test_filling_is_optional_under_any_word_for_false():
    assert parse("# fill_required: No\nA.A").fill_optional


def test_a_bridge_is_two_lanes_that_do_not_meet():
    puzzle = parse("#AB#\nC++C\n#AB#")
    assert around(puzzle, "1,1:h") == {"0,1", "2,1:h"}
    assert around(puzzle, "1,1:v") == {"1,0", "1,2"}


def test_hex_rows_two_and_four_are_shifted_right():
    puzzle = parse("# type: hex\nA..\n...\n...\n..A")
    assert around(puzzle, "1,1") == {"0,1", "2,1", "1,0", "2,0", "1,2", "2,2"}
    assert around(puzzle, "1,2") == {"0,2", "2,2", "0,1", "1,1", "0,3", "1,3"}


def test_rings_close_and_a_core_touches_the_first():
    rings = "# type: circle\nA.#.\n...A\n"
    assert around(parse(rings), "0,0") == {"1,0", "3,0", "0,1"}
    assert "core" not in parse(rings + "# core: false").graph.names
    assert around(parse(rings + "# core: true"), "core") == {"0,0", "1,0", "3,0"}


def test_one_ring_alone_is_a_board():
    assert steps(parse("# type: circle\nA.A")) == ["0,0-1,0", "0,0-2,0", "1,0-2,0"]
    assert steps(parse("# type: circle\nAA")) == ["0,0-1,0"]


@pytest.mark.parametrize(
    "walls", ["r1c1-r1c2 r1c2-r2c2", "R2C2-R1C2, r1c2 - r1c1", "r1c1\u2013r1c2;r1c2-r2c2 r1c1-r1c2"]
)
def test_walls_take_edges_away(walls):
    puzzle = parse(f"# walls: {walls}\nA.\n.A")
    assert steps(puzzle) == ["0,0-0,1", "0,1-1,1"]
    assert steps(puzzle, puzzle.graph.walls) == ["0,0-1,0", "1,0-1,1"]


def test_walls_follow_the_geometry():
    assert "0,1" not in around(parse("# type: hex\n# walls: r1c2-r2c1\nA.\n.A"), "1,0")
    assert around(parse("# type: circle\n# walls: r1c1-r1c4\nA..A"), "0,0") == {"1,0"}


def test_a_warp_enters_a_bridge_by_the_lane_in_its_line():
    puzzle = parse("# warps: r1c1-r1c3 r1c1-r3c1\n+.A\n...\nA..")
    assert steps(puzzle, puzzle.graph.warps) == ["0,0:h-2,0", "0,0:v-0,2"]


def test_a_warp_goes_round_a_wall_with_a_warning():
    text = "# walls: r1c1-r1c2\n# warps: r1c1-r1c2\nAA"
    assert steps(parse(text)) == ["0,0-1,0"]
    assert only_problem(text).endswith("the warp r1c1-r1c2 joins cells that are neighbours already")


def test_a_directive_may_be_repeated_with_the_same_meaning():
    text = "# type: hex\n# fill: yes\n# note: x\nA.A\n# TYPE: Hex\n# fill: true\n# note: x"
    assert parse(text) == parse("# type: hex\n# note: x\nA.A")


def test_wrong_dot_counts_load_but_do_not_parse():
    text = "A.B\nA.A\nC.C"
    assert load(text).puzzle.dots == {"A": (0, 3, 5), "B": (2,), "C": (6, 8)}
    assert problems(text) == [
        "1:3: B has 1 dot (r1c3); it needs exactly 2",
        "2:3: A has 3 dots (r1c1, r2c1, r2c3); it needs exactly 2",
    ]
    with pytest.raises(InvalidInput) as caught:
        parse(text)
    assert caught.value.exit_code == 2
    assert str(caught.value).startswith("line 1, column 3: B has 1 dot")
    assert str(caught.value).endswith("(and 1 more)")


def test_an_empty_board_loads_for_an_editor():
    assert load("..\n..").puzzle.grid.rows == ("..", "..")
    assert only_problem("..\n..").startswith("1:1: the board has no dots")


def test_the_error_crosses_between_processes():
    with pytest.raises(FormatError) as caught:
        parse("A?")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.problems, str(copy)) == (caught.value.problems, str(caught.value))
