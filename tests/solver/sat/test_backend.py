"""MiniSat where python-sat's budgets do not hold, and where its private calls have changed."""

import signal
import sys
import threading
from types import SimpleNamespace

import pysat.solvers
import pysolvers
import pytest

import solver
from benchmarks.hard_board import hard_board
from solver import schedule
from solver.deadline import Deadline
from solver.sat import backend, binding
from tests.solver.boards import MUST_TOUCH, board, open_board

STUCK = 20  # seconds, after which a solver that ignores its slice is stopped and the test fails


@pytest.fixture
def like_windows(monkeypatch):
    """Budgets are ignored. Gives the slices that had to be stopped from outside."""
    stuck, solve = [], pysolvers.minisatgh_solve_lim

    def watched(handle, *rest):
        watch = threading.Timer(STUCK, lambda: stuck.append(pysolvers.minisatgh_interrupt(handle)))
        watch.start()
        try:
            return solve(handle, *rest)
        finally:
            watch.cancel()
            watch.join()

    monkeypatch.setattr(pysolvers, "minisatgh_pbudget", lambda handle, budget: None)
    monkeypatch.setattr(pysolvers, "minisatgh_solve_lim", watched)
    monkeypatch.setattr(backend, "BUDGETS_HOLD", False)
    return stuck


@pytest.fixture
def change_calls(monkeypatch):
    """Changes what we import, and not what python-sat's own class has imported."""

    def change(**changes):
        calls = {name: call for name, call in (vars(pysolvers) | changes).items() if call}
        monkeypatch.setitem(sys.modules, "pysolvers", SimpleNamespace(**calls))
        binding.best_binding.cache_clear()

    yield change
    binding.best_binding.cache_clear()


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


def test_the_direct_calls_work_with_the_installed_release():
    assert binding.best_binding() is binding.Direct


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({"minisatgh_new": None}, id="gone"),
        pytest.param({"minisatgh_solve_lim": lambda handle, assumptions: True}, id="arguments"),
        pytest.param({"minisatgh_model": lambda handle: [0, -1, 2]}, id="meaning"),
    ],
)
def test_the_public_class_takes_over_when_a_private_call_changes(change_calls, changes):
    expected = solver.solve(board(MUST_TOUCH), unique=True)
    change_calls(**changes)
    result = solver.solve(board(MUST_TOUCH), unique=True)
    assert binding.best_binding() is pysat.solvers.MinisatGH
    assert (result.paths, result.second) == (expected.paths, expected.second)
    assert solver.solve(solver.parse(hard_board()), timeout=0.1).status == "timeout"


def test_ctrl_c_is_a_keyboard_interrupt_with_the_public_class(change_calls, no_gc_callbacks):
    change_calls(minisatgh_new=None)
    puzzle = solver.parse(hard_board())
    timer = threading.Timer(0.4, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            solver.solve(puzzle)
    finally:
        timer.cancel()
