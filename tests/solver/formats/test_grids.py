"""Other tools' grids. `/` stands for a line break."""

from pathlib import Path

import pytest

from solver import InvalidInput, parse, parse_all, solve, write
from solver.formats import FormatError, load, split
from solver.formats.pieces import Piece
from solver.formats.plain import NO_BOARD
from solver.look import signs_of
from tests.solver.formats.helpers import only_problem


def lines(text):
    return text.replace("/", "\n")


def boards(text):
    return ["/".join(puzzle.grid.rows) for puzzle in parse_all(lines(text))]


@pytest.mark.parametrize(
    "text",
    [
        "1 0 0 1/2 0 0 3/0 2 3 0",
        "1001/2003/0230",
        "1..1/2..3/.23.",
        "1,,,1/2,,,3/,2,3,",
        "1\t\t\t1/2\t\t\t3/\t2\t3\t",
        "1;0;0;1;/2;0;0;3;/0;2;3;0;/;;;;",
        '"1","0","0","1"/"2","0","0","3"/"0","2","3","0"',
        "| 1 | - | - | 1 |/| 2 | - | - | 3 |/| - | 2 | 3 | - |",
        " 0 -1 -1  0/ 1 -1 -1  2/-1  1  2 -1",
        "01, 00, 00, 01/02, 00, 00, 03/00, 02, 03, 00",
        "1.0 0.0 0.0 1.0/2.0 0.0 0.0 3.0/0.0 2.0 3.0 0.0",
        "1.0e+00 -1.0 -1.0 1E+00/2 -1 -1 3/-1 2 3 -1",
        'sep=;/"4";"3"/1;0;0;1/2;0;0;3/0;2;3;0',
        "30 0 0 30/31 0 0 100/0 31 100 0",
        "1 x x 1/2 x x 3/x 2 3 x",
        "A00A/B00C/0BC0",
        "A..A/a..b/.ab.",
        "4 3/1 0 0 1/2 0 0 3/0 2 3 0",
        "3 4/1 0 0 1/2 0 0 3/0 2 3 0",
        "4,3,,/1,,,1/2,,,3/,2,3,",
        "4x3//1001/2003/0230",
        "4 3/3/1001/2003/0230",
        "4 3 3/a..a/b..c/.bc.",
        "#comment/# 5 5//4 3/A..A/B..C/.BC./0 0",
        "1##1/2##3/#23#",
        "|1| | |1|/|2| | |3|/| |2|3| |",
        "4 3/|1| | |1|/|2| | |3|/| |2|3| |",
        "\uff14\u3000\uff13/\uff11\uff0e\uff0e1/2..3/.23.",
        "1/4 3/1 0 0 1/2 0 0 3/0 2 3 0",
        "Level 7:/4x3/A..A/B..C/.BC.",
        "[[1,0,0,1],[2,0,0,3],[0,2,3,0]]",
        "[/ [/  1,/  null, null, 1],/ [2, None, None, 3,],/ [null, 2, 3, null],/]",
        "[[1 0 0 1]/ [2 0 0 3]/ [0 2 3 0]]",
        "[1, 0, 0, 1]/[2, 0, 0, 3]/[0, 2, 3, 0]",
        "{{'A','.','.','A'}, {'B','.','.','C'}, {'.','B','C','.'}};",
        '["A..A", "B..C", ".BC."]',
    ],
)
def test_every_habit_gives_the_same_board(text):
    assert boards(text) == ["A..A/B..C/.BC."]
    assert parse(lines(text)).fill_optional


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 0 1/2 0 2", ["A.A/B.B"]),
        ("A\t\tA/B\t\tB", ["A.A/B.B"]),
        ("\tA\tA/B\tB\t", [".AA/BB."]),
        ("0 . 0/1 . 1", ["A.A/B.B"]),
        ("1\t\t1/\t\t/2\t\t2", ["A.A/.../B.B"]),
        ("3/2/1 0 1/2 0 0/2 0 0", ["A.A/B../B.."]),
        ("3/2/101/200/200/3/1/101/000/000", ["A.A/B../B..", "A.A/.../..."]),
        ("3/101/200/200", ["A.A/B../B.."]),
        ("3 2/#.A/A..", ["#.A/A.."]),
        ("1 2/0 0/1 2", ["AB/../AB"]),
        ("2 3/1 2/0 0/1 2/2 2/1 0/1 0", ["AB/../AB", "A./A."]),
        ("3 2/A.A/B.B//# next/2 3/AB/../AB", ["A.A/B.B", "AB/../AB"]),
        ("A.A/B.B//AB/../AB", ["A.A/B.B", "AB/../AB"]),
        ("1 0 1/2 0 2///1 1 0/2 0 2", ["A.A/B.B", "AA./B.B"]),
        ("1 0 1//2 0 2", ["A.A/B.B"]),
        ("1,0,1/2,0,2/,,/1,1,0/2,0,2", ["A.A/B.B", "AA./B.B"]),
        ("3;2;/1;0;1/2;0;2/;;/3;2;/1;1;0/2;0;2", ["A.A/B.B", "AA./B.B"]),
        ("1,,1/2,,2/,,/3,,3/4,,4", ["A.A/B.B/.../C.C/D.D"]),
        ("2/3 2/1 0 1/2 0 2/3 1/1 0 1", ["A.A/B.B", "A.A"]),
        ("2/1 2/1 2", ["AB/AB"]),
        ("Grid 01/A.A/B.B/Grid 02/C.C/D.D", ["A.A/B.B", "C.C/D.D"]),
        ("[[[1,0,1],[0,0,0]],/[[0,0,0],[1,0,1]]]", ["A.A/...", ".../A.A"]),
        ("5 2/|1||1|/|2||2|", [".A.A./.B.B."]),
        ("# type: hex/A.A/B.B/# type: square/AA/BB", ["A.A/B.B", "AA/BB"]),
    ],
)
def test_sizes_counts_and_many_boards(text, expected):
    assert boards(text) == expected


def test_a_blank_line_in_flow_text_still_means_nothing():
    puzzle = parse(lines("A.A/B.B//C.C/D.D"))
    assert (len(puzzle.grid.rows), puzzle.fill_optional) == (4, False)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("4 4/1 0 0 1/2 0 0 2", "1:1: the size is given as 4 × 4, but the grid has 2 rows of 4"),
        ("3/3/101/200/200", "1:1: the count of pairs is given as 3, but the grid has 2"),
        ("4/3/1001/2003/0230", "1:1: the size is given as 4 × 4"),
        ("300 300/" + ("." * 300 + "/") * 300, "1:1: the board is over the limit of 40,000"),
        ("2 2/1 1/0 0", "1:1: this line may be the board's size or its first row"),
        ("1 0 1/2 0 2//3 0 3/4 0 4", "3:1: these rows may be one board or several"),
        ("1,0,1/2,0,2/,,/3,0,3/4,0,4", "3:1: these rows may be one board or several"),
        ("AaaA/BbbB", "1:1: this looks like a printed solution"),
        ("AAAA/BBBC/DDCC", "1:1: this looks like a printed solution"),
        ("0 0 0/1 1 1", "1:1: this looks like a printed solution"),
        ("1 1 1/1 1 1/1 2 2", "1:1: this looks like a printed solution"),
        ("1 0 1/2 . 2/0 0 0", "2:3: '.' and '0' may each be an empty cell"),
        ("3 2/1#1/..#", "2:2: the two '#' may be a pair or holes"),
        (",,,/,,,/1,,,1", "1:1: the outer rows or columns of empty fields may be cells or padding"),
        ("1,2,/2,1,", "1:1: the outer rows or columns of empty fields may be cells or padding"),
        ("1 0 1/2 0/3 0 3", "2:4: this row has 2 cells, not 3"),
        ("1 0 1/0 12 0", "2:3: 12 has 1 dot (r2c2)"),
        ("|1|0|1|/|0|0|2|", "2:6: 2 has 1 dot (r2c3)"),
        ("[[1,0,1],/ [0,0,0], [0,2,0]]", "2:14: 2 has 1 dot (r3c2)"),
        ("\x1b[31mA\x1b[0m.A/B.B", "1:1: this text has a terminal's colour codes"),
        ("Rm.m/R.b.", "2:3: b has 1 dot (r2c3)"),
    ],
    ids=lambda value: value[:24],
)
def test_what_could_be_two_boards_says_what_is_in_the_way(text, start):
    assert only_problem(lines(text)).startswith(start)


@pytest.mark.parametrize(
    "text",
    [
        "4,4/1,1,1/1,4,1",
        "0 0 3 0/0 1 1 2/3 1 2 2",
        "R 0 1 3 4/G 1 1 1 2",
        "A 0 0/A 0 4/B 1 0/B 1 4",
        "[[[0, 1], [0, 1]], [[1, 0], [1, 0]]]",
        "[(0, 0), (0, 4)]",
    ],
)
def test_coordinates_are_refused_by_name(text):
    assert "a list of coordinates is not read" in only_problem(lines(text))


@pytest.mark.parametrize(
    "text",
    [
        "Shopping list/milk, eggs/2 apples",
        "hello",
        "BUY MILK",
        "Dear Sir.../Yours",
        "a,b/Bob,3/Ann,4",
    ],
)
def test_prose_gets_one_line(text):
    assert only_problem(lines(text)) == f"1:1: {NO_BOARD}"


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_a_png_that_went_through_powershell_gets_one_line(encoding):
    text = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x04".decode("cp437")
    mangled = "\r\n".join(text.replace("\r\n", "\n").split("\n")).encode(encoding, "replace")
    assert "damaged by PowerShell" in only_problem(mangled)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (",,,/,1,,1/,2,,2", "A.A/B.B"),
        ("1,,1,/2,,2,/,,,", "A.A/B.B"),
        ("1,0,1,/2,0,2,", "A.A/B.B"),
        ("\t1\t\t1/\t2\t\t2", "A.A/B.B"),
        (",,/,2,/1,2,1", ".../.B./ABA"),
        ("3,2,,/,,,/,1,,1/,2,,2", "A.A/B.B"),
        ("4x3/,,,/,1,,1/,2,,2", "..../.A.A/.B.B"),
    ],
)
def test_empty_outer_fields_are_cells_only_if_the_board_needs_them(text, expected):
    assert boards(text) == [expected]


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("8 0 8/12 0 12", {"H": "8", "L": "12"}),
        ("0 . 0/100 . 100", {"A": "0", "B": "100"}),
        ("b.b/A.A", {"A": "A", "B": "b"}),
        ("3 2/a.a/c.c", {"A": "a", "C": "c"}),
        ("A0A/B0B", {}),
    ],
)
def test_pairs_keep_the_signs_that_the_grid_shows(text, signs):
    assert signs_of(parse(lines(text))) == signs


def test_past_26_pairs_the_labels_stay_and_cells_are_rows_and_columns():
    labels = [chr(code) for code in range(ord("A"), ord("c"))]
    puzzle = parse(f"3 {len(labels)}\n" + "\n".join(f"{label}.{label}" for label in labels))
    assert list(puzzle.dots) == labels
    assert [puzzle.place(node) for node in solve(puzzle).paths["_"]] == [(30, 0), (30, 1), (30, 2)]
    assert parse(write(puzzle)).graph == puzzle.graph


def test_a_faulty_board_spoils_no_other_and_is_blamed_by_the_files_line():
    text = lines("3 2/A.A/B.B/3 3/A.A/3 2/A.A/B../3 2/A.A/B.B")
    parsed = split(text)
    assert [[problem.line for problem in each.problems] for each in parsed] == [[], [4], [8], []]
    with pytest.raises(FormatError, match="line 4"):
        parse_all(text)


def test_a_part_of_a_file_is_parsed_without_the_rest(monkeypatch):
    found, parsed = split("3 1\nA.A\n" * 50), []
    parse_piece = Piece.parse
    monkeypatch.setattr(Piece, "parse", lambda piece: parsed.append(piece) or parse_piece(piece))
    assert (len(found), [board.line for board in found[10:12]], len(parsed)) == (50, [21, 23], 2)


def test_boards_after_the_closing_size_are_not_lost_in_silence():
    first, rest = split(lines("3 1/A.A/0 0/3 1/A.A"))
    assert first.is_valid
    assert str(rest.problems[0]).startswith("line 3, column 1: a size of 0 ends the file, but more")


def test_the_cell_limit_is_for_each_board():
    board = "150 150\nAA" + "." * 148 + ("\n" + "." * 150) * 149 + "\n"
    assert len(parse_all(board * 2)) == 2


def test_parse_takes_one_board_and_only_text():
    assert "holds 2 boards" in load(lines("3 1/A.A/3 1/A.A")).problems[0].message
    with pytest.raises(InvalidInput, match=r"pass path\.read_bytes\(\)"):
        parse(Path("level.flow"))


def test_the_first_error_named_is_not_a_count_of_dots():
    with pytest.raises(FormatError, match="this row has 2 cells"):
        parse("A.B\nC.D\n..")
