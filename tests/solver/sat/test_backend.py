"""MiniSat where python-sat's budgets do not hold, as on Windows."""

import threading

import pytest
from pysat.solvers import MinisatGH

import solver
from benchmarks.hard_board import hard_board
from solver import schedule
from solver.deadline import Deadline
from solver.sat import backend
from tests.solver.boards import open_board

STUCK = 20  # seconds, after which a solver that ignores its slice is stopped and the test fails


@pytest.fixture
def like_windows(monkeypatch):
    """Budgets are ignored. Gives the slices that had to be stopped from outside."""
    stuck, solve = [], MinisatGH.solve_limited

    def watched(minisat, **options):
        watch = threading.Timer(STUCK, lambda: stuck.append(minisat.interrupt()))
        watch.start()
        try:
            return solve(minisat, **options)
        finally:
            watch.cancel()
            watch.join()

    monkeypatch.setattr(MinisatGH, "prop_budget", lambda minisat, budget: None)
    monkeypatch.setattr(MinisatGH, "solve_limited", watched)
    monkeypatch.setattr(backend, "USE_TIMER", True)
    return stuck


def test_the_timeout_holds_without_budgets(like_windows):
    threads = threading.active_count()
    assert solver.solve(solver.parse(hard_board()), timeout=0.4).status == "timeout"
    assert (like_windows, threading.active_count()) == ([], threads)


def test_passes_take_turns_without_budgets(like_windows, monkeypatch):
    monkeypatch.setattr(schedule, "HEAD_START", 1)
    turns, run_slice = [], backend.MiniSat.run_slice
    monkeypatch.setattr(backend.MiniSat, "run_slice", lambda m: turns.append(m) or run_slice(m))
    work = schedule.solutions(solver.parse(hard_board()), Deadline(None))
    while len(turns) < 9:
        assert next(work) is None
    work.close()
    assert len(set(turns[-3:])) == 3, "the quick, the tight and the full pass"
    assert not like_windows


def test_answers_are_whole_without_budgets(like_windows):
    assert len(list(solver.solutions(open_board(5, {"A": (0, 24)})))) == 104
