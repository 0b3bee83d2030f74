from itertools import count, pairwise

import pytest

import solver
from solver import deadline
from solver.search import engine
from solver.search.replay import steps
from tests.solver.boards import MUST_TOUCH, board, hard_board, open_board


@pytest.mark.parametrize("limit", [1, 2, 7, 50])
def test_steps_are_thinned_and_end_in_the_solution(limit):
    puzzle = board(MUST_TOUCH)
    frames = steps(puzzle, limit=limit)
    assert limit // 2 <= len(frames) <= limit
    assert frames[-1] == solver.solve(puzzle, "search").paths


def test_a_step_runs_from_dot_to_dot_with_one_gap_at_most():
    puzzle = board(MUST_TOUCH)
    frames = steps(puzzle)
    assert frames[0] == {}
    for frame in frames:
        for label, path in frame.items():
            assert (path[0], path[-1]) == puzzle.dots[label]
            assert sum(b not in puzzle.graph.neighbours[a] for a, b in pairwise(path)) <= 1


def test_wrong_turns_are_shown():
    *frames, solution = steps(board(MUST_TOUCH))
    assert any(not set(frame[label]) <= set(solution[label]) for frame in frames for label in frame)


def test_without_a_solution_the_steps_so_far_are_given(monkeypatch):
    monkeypatch.setattr(deadline, "perf_counter", count().__next__)  # a second at each look
    frames = steps(hard_board(), timeout=2000, limit=10)
    assert 5 <= len(frames) <= 9
    assert frames[0] == {} != frames[-1]
    assert steps(board("AB/BA")) == []


def test_the_search_is_still_complete_when_its_queue_is_full(monkeypatch):
    monkeypatch.setattr(engine, "MOST_WAITING", 2)
    assert len(list(solver.solutions(open_board(5, {"A": (0, 24)}), "search"))) == 104
