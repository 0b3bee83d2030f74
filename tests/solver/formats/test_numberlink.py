"""puzz.link addresses and the contest's format."""

import pytest

from solver import InvalidInput, parse, parse_all, write
from solver.formats import dropped, is_link
from tests.solver.formats.helpers import only_problem

PAGE = "https://puzz.link/p?"


@pytest.mark.parametrize(
    ("address", "fill"),
    [
        (PAGE + "numlin/3/2/1g12g2", False),
        ("http://pzv.jp/p.html?numberlink/3/2/1g12g2/", False),
        ("<puzz.link/p?numlin_edit%2F3%2F2%2F1g12g2&from=mail>", False),
        ("numlin/3/2/-10g-10+100g+100", False),
        (PAGE + "arukone/3/2/1g12g2", True),
        (PAGE + "arukone/e/3/2/1g12g2", False),
        (PAGE + "numlin/v:/3/2/1g12g2", False),
        (PAGE + "arukone/v:/e/3/2/1g12g2", False),
        (PAGE + "type=editor&numlin/3/2/1g12g2", False),
        (PAGE + "type=editor&pzprv3/numlin/2/3/1 . 1 /2 . 2 /0 0 /0 0 /0 0 0 /", False),
        (PAGE + "type=editor&pzprv3%2Fnumlin%2F2%2F3%2F1%20.%201%20%2F2%20.%202%20%2F", False),
    ],
)
def test_an_address_in_any_spelling(address, fill):
    puzzle = parse(address)
    assert (puzzle.grid.rows, puzzle.fill, is_link(address)) == (("A.A", "B.B"), fill, True)


def test_a_saved_file_gives_rows_before_columns_and_its_lines_are_left_out():
    saved = "pzprv3\nnumlin\n2\n3\n1 . 1 \n2 . 2 \n1 1 \n0 0 \n0 0 0 \n"
    assert parse_all(saved * 2) == [parse(PAGE + "numlin/3/2/1g12g2")] * 2


@pytest.mark.parametrize(
    "text",
    [
        PAGE + "numlin/3/2/-1eg-1e7g7",
        "30 0 30\n7 0 7",
        "SIZE 3X2\nLINE#30 (0,0)-(2,0)\nLINE#7 (0,1)-(2,1)",
    ],
)
def test_numbers_are_written_back_as_the_input_shows_them(text):
    puzzle = parse(write(parse(text), "flow"))
    assert write(puzzle, "puzzlink") == PAGE + "numlin/3/2/-1eg-1e7g7\n"
    assert dropped(puzzle, "puzzlink") is None


def test_a_pair_without_a_sign_takes_no_other_pairs_number():
    assert write(parse("# labels: B=1\nA.A\nB.B"), "puzzlink").endswith("/2g21g1\n")


def test_one_a_line_and_cells_that_are_not_reached_are_empty():
    text = f"# mine\n{PAGE}numlin/2/2/11\n\n{PAGE}numlin/21/2/1z1\n"
    assert [each.grid.rows[1][:2] for each in parse_all(text)] == ["..", "A."]


def test_an_address_in_metadata_or_a_folders_name_is_no_link():
    assert parse(f"# source: {PAGE}numlin/2/2/11\nA.A").grid.rows == ("A.A",)
    assert not is_link("numlin/level.flow")


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (PAGE + "nurikabe/3/2/1g1", "holds a 'nurikabe' puzzle"),
        (PAGE + "numlin/3", "must end like numlin/3/2/1g12g2"),
        (PAGE + "numlin/3/2/1g1.", "1:35: a dot here has no number"),
        (PAGE + "numlin/3/2/1g1-2", "'-' has no place here"),
        (PAGE + "numlin/3/1/1h1", "past the board's last cell"),
        (PAGE + "numlin/3/2/1g1a", "10 has 1 dot (r2c1)"),
        (PAGE + "numlin/999/999/11", "limit of 40,000 cells"),
        ("pzprv3\nslither\n1\n1\n.", "2:1: this holds a 'slither' puzzle"),
        ("pzprv3\nnumlin\n2\n3\n1 . 1", "stops before its last row"),
        ("pzprv3\nnumlin\n1\n3\n1 . -", "5:1: a dot here has no number"),
        ("pzprv3\nnumlin\n1\n3\n1 1", "5:1: this row must be 3 cells"),
        ("SIZE 3X2X4\nLINE_NUM 1\nLINE#1 (0,0,1) (2,0,3)", "has 4 layers"),
        ("SIZE 3X2\nLINE_NUM 2\nLINE#1 (0,0)-(2,0)", "2:1: LINE_NUM is 2, but the file gives 1"),
        ("SIZE 3X2\nLINE#1 (1,1)-(3,1)", "(3,1) is off a board of 3X2"),
        ("SIZE 3X2\nLINE#1 (1,1)-(1,1)", "(1,1) holds two dots"),
        ("SIZE 3X2\nLINE#1 (0,0)-(1,1)-(2,0)", "1 has 3 dots"),
        ("SIZE 3X2\nLINE#1 (0,0)-(1,1)\nVIA#a (1,0)", "3:1: 'VIA#a (1,0)' is not like"),
    ],
)
def test_what_is_wrong_is_named(text, part):
    assert part in only_problem(text)


def test_the_kind_that_is_written_keeps_the_rule_of_filling():
    assert write(parse("A.A\nB.B"), "puzzlink") == PAGE + "arukone/3/2/1g12g2\n"
    numbers = parse("1 0 1\n2 0 2")
    assert write(numbers, "puzzlink") == PAGE + "numlin/3/2/1g12g2\n"
    assert dropped(numbers, "puzzlink") is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("A#A", "holes"),
        ("A+A", "bridges"),
        ("# type: hex\nA.A", "hex"),
        ("#walls: r1c1-r1c2\nA.A", "walls"),
    ],
)
def test_an_address_refuses_what_would_change_the_puzzle(text, reason):
    with pytest.raises(InvalidInput, match=reason):
        write(parse(text), "puzzlink")


def test_the_contests_format_counts_x_and_y_from_0():
    text = "SIZE 3X2\nLINE_NUM 2\n\nLINE#1 (0,0)-(2,0)\nLINE#2 ( 0, 1, 1) (1,1,1)\n"
    found = [(each.grid.rows, each.fill) for each in parse_all(text * 2)]
    assert found == [(("A.A", "BB."), False)] * 2
