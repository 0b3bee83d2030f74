import pytest

import solver
from solver import level
from solver.level import Assessment, assess
from tests.solver.boards import board, hard_board


def test_a_level_has_one_solution_that_does_not_touch_itself():
    paths = {"A": (0, 1, 2), "B": (3, 4, 5)}
    assert assess(board("A.A/B.B"), 10) == Assessment(paths, True, False, False)


def test_a_board_that_needs_a_u_turn_is_no_level():
    assert assess(board("AA/.."), 10) == Assessment(None, None, True, False)


def test_a_path_beside_itself_is_noticed_unless_a_wall_is_between():
    rows = "AA./.#./..."
    assert assess(board(rows), 10).touches_itself
    assert not assess(board(rows, walls="r1c1-r1c2"), 10).touches_itself


def test_a_path_that_crosses_itself_on_a_bridge_does_not_touch():
    assert not assess(board("#A#/A+./#.."), 10).touches_itself


def test_two_solutions_are_not_unique():
    puzzle = board("A.../.AB./.#B./....")
    assert assess(puzzle, 10).unique is False


def test_out_of_time():
    assert assess(hard_board(), 0) == Assessment(None, None, True, True)


def test_a_first_solution_is_kept_when_time_runs_out(monkeypatch):
    def slow(puzzle, deadline):
        yield {"A": (0, 1)}
        raise solver.OutOfTime

    monkeypatch.setattr(level, "solutions_without_u_turns", slow)
    assert assess(board("AA"), 1) == Assessment({"A": (0, 1)}, None, False, True)


def test_an_invalid_puzzle_is_refused():
    with pytest.raises(solver.InvalidInput, match="no dots"):
        assess(solver.Puzzle(board("AA").graph, {}), 1)
