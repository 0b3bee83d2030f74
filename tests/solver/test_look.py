import json

import pytest

from solver import parse, write
from solver.look import colours_of, signs_of, with_colours, with_signs, with_transposed

COLOURS = {"A": (0, 141, 0), "B": (236, 223, 0)}


def test_colours_are_written_as_the_toolkit_writes_them_and_come_back():
    puzzle = with_colours(parse("A.A\nB.B"), COLOURS)
    assert '# terminal_colors: {"A":"#008d00","B":"#ecdf00"}\n' in write(puzzle)
    as_json = write(parse(write(puzzle)), "json")
    assert json.loads(as_json)["meta"] == {"terminal_colors": {"A": "#008d00", "B": "#ecdf00"}}
    assert colours_of(parse(write(parse(as_json), "flow"))) == COLOURS
    assert with_colours(puzzle, {}).meta == ()


@pytest.mark.parametrize("value", ["red", "{", '{"A": 3, "Z": "#000000"}', '{"A":' + "[" * 9999])
def test_colours_that_make_no_sense_are_none(value):
    assert colours_of(parse(f"# terminal_colors: {value}\nA.A")) == {}


def test_a_transposed_board_names_cells_as_seen_and_keeps_its_places():
    puzzle = parse(write(with_transposed(parse("# type: hex\nA.A\nB.B"))))
    assert (puzzle.transposed, puzzle.describe(2), puzzle.place(2)) == (True, "r3c1", (0, 2))
    assert with_transposed(puzzle, False).describe(2) == "r1c3"


@pytest.mark.parametrize("to", ["flow", "json"])
def test_signs_come_back_through_a_file(to):
    signs = {"A": "12", "C": "="}
    puzzle = with_signs(parse("A.A\nB.B\nC.C"), signs)
    assert puzzle.meta == (("labels", "A=12 C=="),)
    assert signs_of(parse(write(puzzle, to))) == signs
    assert with_signs(puzzle, {}).meta == ()
