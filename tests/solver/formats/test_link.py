import pytest

from solver.errors import InvalidInput
from solver.formats import dropped, is_link, load, parse, parse_all, write
from solver.formats.link import board_value
from tests.solver.formats.helpers import graph_json, only_problem

BOARD = "A.B\n.#.\nA.B"
URL = "https://flowpuzzlesolver.net/solve/?board=A.B-.%23.-A.B"


@pytest.mark.parametrize(
    "link",
    [
        URL,
        f"<{URL}>",
        f"  {URL}#top\n",
        f"{URL}&from=chat",
        "http://127.0.0.1:8765/solve/?token=x&board=A.B-.%23.-A.B",
        "flowpuzzlesolver.net/solve/?board=A.B-.#.-A.B",
        "/solve/?board=A%2EB%2D.%23.%2dA.B",
        "?board=A.B-.%23.-A.B",
        "board=A.B-.%23.-A.B",
        "A.B-.%23.-A.B",
        "A.B-.#.-A.B",
        "a.b-.%23.-a.b",
    ],
)
def test_a_link_in_any_form(link):
    assert is_link(link)
    assert parse(link) == parse(BOARD)


@pytest.mark.parametrize(
    ("link", "rows"),
    [
        ("#A-A.", ("#A", "A.")),
        ("?board=AA.-..#", ("AA.", "..#")),
        ("?board=AA-..-#.", ("AA", "..", "#.")),
        ("AB-AB", ("AB", "AB")),
        ("?board=A%E2%80%A6-\u2026A", ("A...", "...A")),
    ],
)
def test_links_that_look_like_something_else(link, rows):
    assert parse(link).grid.rows == rows


@pytest.mark.parametrize(
    "text",
    [
        "my-level.flow",
        "MY-LEVEL.FLOW",
        "a-b.png",
        "my-shots",
        "shots/A.A-B.B",
        "-",
        "",
        "A.A",
        BOARD,
    ],
)
def test_file_names_and_rows_are_not_links(text):
    assert not is_link(text)


@pytest.mark.parametrize(
    ("link", "start"),
    [
        ("?board=A.A-.%23-...", "1:8: row 2: this row has 2 cells, not 3"),
        ("?board=%23.A-A1.", "1:8: row 2: the digit '1' is not a cell"),
        ("?board=A+A-...", "1:8: a link cannot hold a bridge"),
        ("?board=A.A", "1:8: a link holds 2 to 20 rows and columns, and this has 1 row"),
        ("?board=", "1:8: a link holds 2 to 20 rows and columns"),
        ("AA" + "-.." * 20, "1:1: a link holds 2 to 20 rows and columns, and this has 21 rows"),
        ("-".join(["A" + "." * 20] * 2), "1:1: a link holds 2 to 20 rows and columns"),
        ("AA" + "." * 18 + ("-" + "%23" * 20) * 19, "1:1: the link is over the limit of 1,000"),
        ("https://flowpuzzlesolver.net/solve/", "1:1: this address has no board= part"),
        ("?board=AA-..&board=BB-..", "1:20: board= is given twice"),
    ],
)
def test_a_bad_link(link, start):
    assert only_problem(link).startswith(start)
    assert load(link).puzzle is None


def test_a_link_with_a_bad_pair_loads_for_repair():
    assert load("\n board=A.A-%23.B").puzzle.grid.rows == ("A.A", "#.B")
    assert only_problem("\n board=A.A-%23.B").startswith("2:8: B has 1 dot (r2c3)")


def test_writing_a_link():
    assert write(parse(BOARD), "link") == URL + "\n"
    assert board_value(parse("# title: x\n" + BOARD)) == "A.B-.%23.-A.B"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("# type: hex\n" + BOARD, "its type is hex"),
        ("# fill: false\n" + BOARD, "its cells may stay empty"),
        ("# walls: r1c1-r1c2\n# warps: r1c1-r1c3\n" + BOARD, "it has walls; it has warps"),
        ("# fill_required: false\nA.\n.A", "it may need cells left empty"),
        ("A+A\n...", "it has bridges"),
        ("A.A", "it is 3 × 1, and a link holds 2 to 20"),
        ("AA\n" + "..\n" * 20, "it is 2 × 21"),
        ("AA" + "." * 18 + ("\n" + "#" * 20) * 19, "the limit is 1,000"),
        (graph_json(), "it is a free graph"),
    ],
)
def test_a_link_refuses_what_it_cannot_hold(text, reason):
    with pytest.raises(InvalidInput, match=reason):
        write(parse(text), "link")


def test_a_board_to_fill_where_possible_is_a_link_if_that_is_possible():
    numbers = parse("# fill_required: false\nA.A\nB.B")
    assert (board_value(numbers), dropped(numbers, "link")) == ("A.A-B.B", None)


def test_metadata_is_left_out_with_a_warning():
    titled = parse("# title: x\n" + BOARD)
    assert write(titled, "link") == URL + "\n"
    assert "left out (title)" in dropped(titled, "link")
    assert dropped(titled, "flow") is dropped(parse(BOARD), "link") is None


def test_addresses_one_a_line_are_a_board_each():
    assert parse_all(f"{URL}\n\n{URL}\n") == [parse(BOARD)] * 2
