"""Where the meaning of .flow text is open, we say what is in the way and where."""

import pytest

from solver.formats import load
from tests.solver.formats.helpers import only_problem, problems

BOARD = "A.A\nB#B\nC+C\n"

ERRORS = [
    ("A.A\nB.b", "2:3: upper and lower case are mixed at 'b'"),
    ("a.a\n  b . B", "2:7: upper and lower case are mixed at 'B'"),
    ("A1A\nB.B", "1:2: the digit '1' is not a cell"),
    ("# type: square\n1.1\n...", "2:1: the digit '1' is not a cell"),
    ("A\u2026?A", "1:3: '?' is not a cell"),
    ("A.A\n.\u0410.", "2:2: '\u0410' (U+0410) is not a cell"),
    ("A\u2014A\nB-B", "1:2: the long dash '\u2014' may be one cell or several"),
    ("A.A\nB-B", "2:2: '-' and '.' are mixed"),
    ("A_A\nB-B", "1:2: '_' and '-' are mixed"),
    (BOARD + "My level", "4:1: 'My level' is not a row; start a title with '# title: '"),
    ("A...A\nLevel", "2:1: 'Level' is not a row"),
    ("# fill: true\n3x3\n" + BOARD, "2:1: '3x3' is not a row"),
    (BOARD + "  // easy", "4:3: '// easy' is not a row"),
    ("#comment\n" + BOARD, "1:1: '#comment' is not a row"),
    (BOARD + "PUZZLE", "4:4: this row has 6 cells, not 3; if it is no row, start a title with"),
    ("type: hex\nA.A", "1:1: 'type: hex' is not a row; a directive starts '# type:'"),
    ("A.A\nB.B  # the last", "2:6: a comment needs a line of its own"),
    ("AB. BA\n.....", "1:1: 'AB.' is not one cell"),
    ("A..A\nB.B\nC.C", "1:4: this row has 4 cells, not 3; rows must be equally long"),
    ("A.A\nB.B\n..", "3:3: this row has 2 cells, not 3"),
    (
        "# type: hex\n#type:circle\nA.A",
        "2:7: type is given twice, as 'circle' here and 'hex' on line 1",
    ),
    (
        "# fill: true\nA.A\n# Fill: no",
        "3:9: fill is given twice, as 'no' here and 'true' on line 1",
    ),
    ("# title: a\n# title: A\nA.A", "2:10: title is given twice"),
    ("# walls: r1c1-r1c2\n# walls: r1c2-r1c3\nA.A", "2:10: walls is given twice"),
    ("# type: cube\nA.A", "1:9: unknown type 'cube'; use square, hex or circle"),
    ("# type:\nA.A", "1:8: unknown type ''"),
    (
        "# walls: r1c1-r1c2 r1c1-r1c3\n" + BOARD,
        "1:20: the wall r1c1-r1c3 is between cells that are not neighbours",
    ),
    ("# walls: r1c2-r2c1\n" + BOARD, "1:10: the wall r1c2-r2c1 is between cells that are not"),
    ("# walls: r1c2-r2c2\n" + BOARD, "1:10: the wall r1c2-r2c2 names r2c2, which is a hole"),
    ("# walls: r0c1-r1c1\n" + BOARD, "1:10: the wall r0c1-r1c1 names r0c1, off a board of 3 rows"),
    (
        "# walls: 1,1-1,2\n" + BOARD,
        "1:10: '1,1-1,2' is not a wall; write two cells, as in r1c1-r1c2",
    ),
    ("# walls: r1c1-r1c2-r1c3\n" + BOARD, "1:10: 'r1c1-r1c2-r1c3' is not a wall"),
    (BOARD + " # warps: r1c1-r2c2", "4:11: the warp r1c1-r2c2 names r2c2, which is a hole"),
    ("# warps: r1c1-r1c4\n" + BOARD, "1:10: the warp r1c1-r1c4 names r1c4, off a board"),
    ("# warps: r1c1-r1c1\n" + BOARD, "1:10: the warp r1c1-r1c1 names one cell twice"),
    ("# warps: r1c1-r3c2\n" + BOARD, "1:10: the warp r1c1-r3c2 could enter either lane"),
    (
        "# edge_overrides: x\nA.A",
        "1:3: edge_overrides has no .flow form; use '# walls:' and '# warps:', or JSON",
    ),
    ("# core: true\nA.A", "1:3: only a circle has a core"),
    ("# type: hex\nA+A", "2:2: a bridge needs a square board, not hex"),
    ("# type: circle\nA+A", "2:2: a bridge needs a square board, not circle"),
    ("", "1:1: there is no board here"),
    ("# title: nothing\n", "1:1: there is no board here"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "1:1: this is not text"),
    ("A.A".encode("utf-16")[:-1], "1:1: the UTF-16 text is cut short or damaged"),
    ("```\r\n\r\nA?A\r\n```".encode("utf-16"), "3:2: '?' is not a cell"),
    ("# type: hex\nA\t\tA\nB\t\tB", "1:1: in .flow, tabs only part cells"),
    ("A .\n . .\nA .", "2:1: these indents look like hexagons"),
    ("# type: hex\n A .\n. .\n A .", "2:1: rows 1, 3, 5... are indented"),
]


@pytest.mark.parametrize(("text", "start"), ERRORS)
def test_an_open_meaning_is_one_error_with_its_place(text, start):
    assert only_problem(text).startswith(start)
    assert load(text).puzzle is None


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        *((typed, "type: hex") for typed in ("# type = hex", "#type=hex", "# Type : hex")),
        *((typed, "type: hex") for typed in ("# type hex", "# tpye: hex", "# shape: hex")),
        *((typed, "fill: no") for typed in ("# fil: no", "# filled: no", "## fill: no")),
        ("# fill required: false", "fill_required: false"),
        ("# fill-required: false", "fill_required: false"),
        ("# wall: r1c1-r1c2", "walls: r1c1-r1c2"),
        ("# walls r1c1-r1c2", "walls: r1c1-r1c2"),
        ("# wraps: r1c1-r1c3", "warps: r1c1-r1c3"),
        ("# portals: r1c1-r1c3", "warps: r1c1-r1c3"),
        ("# type\uff1a hex", "type: hex"),
    ],
)
def test_a_misspelt_directive_is_an_error_that_gives_the_right_spelling(typed, right):
    assert only_problem(f"{typed}\nA.A\nB.B").endswith(f"write '# {right}'")
    if "required" not in right:
        assert not load(f"{typed}\n1 0 1\n2 0 2").is_valid
        assert not load(f"{typed}\n3 2\nA.A\nB.B").is_valid


@pytest.mark.parametrize(
    ("comment", "right"),
    [
        *((comment, "type: hex") for comment in ("# hex", "# A 3x2 hex board", "# Hexes, level 3")),
        ("# rings", "type: circle"),
        ("# no fill", "fill: false"),
    ],
)
def test_a_comment_in_place_of_a_directive_is_an_error(comment, right):
    assert f"write '# {right}'" in only_problem(f"{comment}\nA.A\nB.B")
    assert not load(f"{comment}\n1 0 1\n2 0 2").is_valid
    assert problems(f"# type: square\n# fill: true\n{comment}\nA.A\nB.B") == []


@pytest.mark.parametrize("comment", ["# note: hex", "# circle the dots", "# rings a bell", "# a"])
def test_a_comment_may_mention_a_kind_of_board(comment):
    assert problems(f"{comment}\nA.A\nB.B") == []


def test_a_list_of_walls_that_runs_on_is_not_cut_short():
    assert "would be ignored" in only_problem("# walls: r1c1-r1c2\n#  r2c1-r2c2\nA.A\nB.B")
    assert "write '# core: yes'" in only_problem("# type: circle\n# centre: yes\nA.A.\nB.B.")


@pytest.mark.parametrize("value", ["hex", "false", "true", "1", "r1c1-r1c2", "A r1c1 r1c2"])
def test_our_own_metadata_is_never_taken_for_a_misspelling(value):
    keys = "source source_sha256 doubts read_as title note shown labels terminal_colors drawn_pipes"
    keys += " unclear_pipes pipes repaired read_with copied_as level difficulty outlines seed"
    lines = "".join(f"# {key}: {value}\n" for key in keys.split())
    assert problems(lines + "A.A") == []


@pytest.mark.parametrize("key", ["fill", "fill_required", "core"])
def test_a_switch_of_neither_meaning_is_an_error_but_loads_for_repair(key):
    text = f"# {key}: ture\nA.A"
    assert only_problem(text).endswith(f"is 'ture'; write '# {key}: true' or '# {key}: false'")
    assert (load(text).is_valid, load(text).puzzle.grid.rows) == (False, ("A.A",))


def test_words_like_a_directives_are_plain_metadata_and_comments():
    assert problems("# file: a.txt\n# score: 1\n# Fill every cell\n# walls 2 and 3\nA.A") == []
    assert problems("# type: square\n# shape: circle\nA.A") == []


def test_one_reading_finds_every_problem_in_the_files_order():
    text = "#Level one\n# fill: maybe\nA.A.\nB7..\nC.C\n# warps: r1c1-r9c1\n"
    starts = [
        "1:1: '#Level one' is not a row",
        "2:9: fill is 'maybe'",
        "4:1: B has 1 dot",
        "4:2: the digit '7'",
        "5:4: this row has 3 cells, not 4",
        "6:10: the warp r1c1-r9c1 names r9c1",
    ]
    for found, start in zip(problems(text), starts, strict=True):
        assert found.startswith(start)


def test_a_message_quotes_little_and_no_control_character():
    found = only_problem("# type: \x1b[2J" + "x" * 500 + "\nA.A")
    assert found.startswith("1:9: unknown type '\\x1b[2Jxxx")
    assert len(found) < 150


@pytest.mark.parametrize(("typed", "mark"), [("# bridges: r1c2", "+"), ("# hole = r1c2", "#")])
def test_a_list_of_bridges_or_holes_is_not_taken_for_a_note(typed, mark):
    assert only_problem(f"{typed}\nA.A\nB.B").endswith(f"in the rows, as {mark}")
