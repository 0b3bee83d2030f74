import pytest

from solver import parse, solutions, solve
from solver.solving import as_solved
from solver.verifier import why_wrong

OPTIONAL = "# fill_required: false\n"


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_it_is_filled_where_that_is_possible(engine):
    puzzle = parse(OPTIONAL + "A..\nA..")
    result = solve(puzzle, engine, unique=True)
    assert (len(result.paths["A"]), result.note, result.unique) == (6, None, True)
    assert list(solutions(puzzle, engine)) == [result.paths]


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_otherwise_cells_stay_empty_and_the_result_says_so(engine):
    puzzle = parse(OPTIONAL + "A.\n.A")
    result = solve(puzzle, engine)
    assert result.note == "solved with 1 cell left empty, as no solution fills the board"
    assert why_wrong(as_solved(puzzle, result), result.paths) is None
    assert len(list(solutions(puzzle, engine))) == 2


def test_pairs_that_cross_stay_unsolvable_and_a_plain_file_stays_strict():
    assert solve(parse(OPTIONAL + "AB\nBA")).status == "unsolvable"
    assert solve(parse("A.\n.A")).status == "unsolvable"
