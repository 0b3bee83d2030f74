"""A title above a board is its title, and a faulty row is never taken for one."""

import pytest

from solver import parse, parse_all
from solver.formats import load
from solver.look import with_metadata
from tests.solver.formats.helpers import only_problem

BOARDS = [
    "A...A\nB...B",
    "# type: hex\n# fill: false\nA . A\nB . B",
    "10001\n20002",
    "1 0 1\n2 0 2",
    "1,,1\n2,,2",
    "3 2\n1;0;1\n2;0;2",
    "red . red\nblue . blue",
]
TITLES = [
    "Level 7, from the train",
    "My first level",
    "Classic 5x5 - Level 30",
    "daily puzzle",
    "PUZZLE",
    "[Level 3]",
    "St. Ives",
    "パズル",
]


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_title_changes_nothing_else(board, gap):
    for title in TITLES:
        puzzle = parse(title + gap + board)
        assert puzzle.metadata("title") == title
        assert with_metadata(puzzle, "title", None) == parse(board)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Monday puzzle,,\n1,0,1\n2,0,2", "Monday puzzle"),
        ('"Monday, ""hard""",,\n,,\n1,,1\n2,,2', 'Monday, "hard"'),
        ("Monday\t\t\nSaved on 5 May\t\t\n1\t\t1\n2\t\t2", "Monday; Saved on 5 May"),
        ("Title: Mine\nA.A\nB.B", "Mine"),
        ("Pack\n# title: Mine\nA.A\nB.B", "Mine"),
        ("Hexes 3\n# type: hex\nA.A\nB.B", "Hexes 3"),
    ],
)
def test_titles_as_they_are_typed_and_saved(text, title):
    puzzle = parse(text)
    assert (puzzle.metadata("title"), puzzle.grid.rows) == (title, ("A.A", "B.B"))


def test_each_board_has_the_title_above_it_and_problems_keep_their_lines():
    text = "Monday\nA.A\n\nTuesday\n3 1\nB.B\n3 1\nC.C\n"
    assert [each.metadata("title") for each in parse_all(text)] == ["Monday", "Tuesday", "Tuesday"]
    assert only_problem("Monday\n\nA.A\nB..").startswith("4:1: B has 1 dot")


@pytest.mark.parametrize(
    "first", ["AABB", "ABC..", "ABC", "CCA.", "type: hex", "fill = false", "Hexes 3", "#comment"]
)
def test_what_may_be_a_row_or_a_rule_is_no_title(first):
    assert not load(f"{first}\nA.A\nB.B").is_valid


@pytest.mark.parametrize("first", ["red,,rde", "red,,,red"])
def test_a_faulty_row_of_words_is_no_title(first):
    assert not load(f"{first}\n1,,1\n2,,2").is_valid


def test_a_row_that_spells_a_word_stays_a_row():
    assert len(parse("Red\nRed").dots) == 3
