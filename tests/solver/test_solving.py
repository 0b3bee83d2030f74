import _thread
import gc
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import pysolvers
import pytest

import solver
from solver import schedule
from solver.level import touches_itself
from solver.puzzle import Graph
from tests.solver.boards import ENGINES, MUST_TOUCH, ROOM_FOR_A_LOOP, board, hard_board, open_board

both_engines = pytest.mark.parametrize("engine", ENGINES)


def covered(result):
    return sorted(node for path in result.paths.values() for node in path)


@both_engines
def test_paths_run_from_the_first_dot_to_the_second(engine):
    result = solver.solve(board("A.B/B#A", fill="false", warps="r1c2-r2c3 r1c3-r2c1"), engine)
    assert (result.status, result.paths) == ("solved", {"A": (0, 1, 4), "B": (2, 3)})
    assert (result.reason, result.unique, result.second) == (None, None, None)


@both_engines
def test_a_board_whose_path_must_touch_itself(engine):
    puzzle = board(MUST_TOUCH)
    result = solver.solve(puzzle, engine)
    assert covered(result) == list(range(64))
    assert touches_itself(puzzle, result.paths)


@both_engines
def test_no_detached_loop(engine):
    assert covered(solver.solve(board(ROOM_FOR_A_LOOP), engine)) == list(range(36))


@both_engines
def test_unsolvable_filled_and_solvable_unfilled(engine):
    assert solver.solve(board("A.B/.#./A.B"), engine).status == "unsolvable"
    unfilled = solver.solve(board("A.B/.#./A.B", fill="false"), engine)
    assert unfilled.paths == {"A": (0, 3, 5), "B": (2, 4, 7)}


@both_engines
def test_an_unfilled_board_is_filled_where_it_can_be(engine):
    assert len(covered(solver.solve(board("A.../BB#./A...", fill="false"), engine))) == 11


def test_a_roomy_unfilled_board():
    dots = {"A": (65, 3530), "B": (115, 3490), "C": (1810, 1850)}
    assert solver.solve(open_board(60, dots, fill=False)).status == "solved"


def test_the_largest_board_with_ten_thousand_pairs():
    dots = {str(pair): (4 * pair, 4 * pair + 3) for pair in range(10_000)}
    assert len(covered(solver.solve(open_board(200, dots)))) == 40_000


@both_engines
def test_a_graph_without_positions(engine):
    graph = Graph(("a", "b", "c"), (), ((0, 1), (0, 2), (1, 2)))
    assert solver.solve(solver.Puzzle(graph, {"A": (0, 1)}), engine).paths == {"A": (0, 2, 1)}


@both_engines
def test_unique_gives_a_second_solution(engine):
    result = solver.solve(board("A../.../..A"), engine, unique=True)
    assert result.unique is False
    assert {result.paths["A"], result.second["A"]} == {
        (0, 1, 2, 5, 4, 3, 6, 7, 8),
        (0, 3, 6, 7, 4, 1, 2, 5, 8),
    }


@both_engines
def test_solutions_match_the_known_count_of_corner_to_corner_tours(engine):
    assert len(list(solver.solutions(open_board(5, {"A": (0, 24)}), engine))) == 104


def test_the_first_solution_stands_when_uniqueness_runs_out_of_time(monkeypatch):
    def slow(puzzle, deadline):
        yield {"A": (0, 1)}
        raise solver.OutOfTime

    monkeypatch.setattr(schedule, "solutions", slow)
    result = solver.solve(board("AA"), unique=True)
    assert (result.status, result.paths, result.unique) == ("solved", {"A": (0, 1)}, None)


def test_a_wrong_answer_is_never_passed_on(monkeypatch):
    monkeypatch.setattr(schedule, "solutions", lambda *_: (paths for paths in [{"A": (0, 2)}]))
    with pytest.raises(RuntimeError, match="not allowed"):
        solver.solve(board("A.A"))


@both_engines
@pytest.mark.parametrize("timeout", [0, 0.3])
def test_out_of_time_is_not_unsolvable(engine, timeout):
    result = solver.solve(hard_board(), engine, timeout)
    assert (result.status, result.paths, result.reason) == ("timeout", {}, None)
    with pytest.raises(solver.OutOfTime, match="longer timeout"):
        next(solver.solutions(hard_board(), engine, timeout / 10))


@both_engines
def test_ctrl_c_is_a_keyboard_interrupt(engine, no_gc_callbacks):
    puzzle = hard_board()
    timer = threading.Timer(0.3, _thread.interrupt_main)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            solver.solve(puzzle, engine)
    finally:
        timer.cancel()


@pytest.mark.parametrize("entry", [solver.solve, solver.solutions])
def test_bad_arguments_are_refused_at_once(entry):
    with pytest.raises(solver.InvalidInput, match="choose 'sat' or 'search'"):
        entry(board("A.A"), "guess")
    for timeout in (-1, float("nan")):
        with pytest.raises(solver.InvalidInput, match="0 or more seconds"):
            entry(board("A.A"), timeout=timeout)
    with pytest.raises(solver.InvalidInput, match="A has 1 dot"):
        entry(replace(board("A.A"), dots={"A": (0,)}))
    with pytest.raises(solver.InvalidInput, match=r"solver\.parse"):
        entry("A.A")


def test_the_answer_does_not_depend_on_threads_or_earlier_solves():
    puzzles = [board(ROOM_FOR_A_LOOP), board(MUST_TOUCH)] * 8
    with ThreadPoolExecutor(4) as pool:
        answers = [result.paths for result in pool.map(solver.solve, puzzles)]
    assert answers == [solver.solve(puzzle).paths for puzzle in puzzles[:2]] * 8


def test_every_sat_solver_is_freed(monkeypatch):
    calls = []
    for name in ("minisatgh_new", "minisatgh_del"):
        real = getattr(pysolvers, name)
        monkeypatch.setattr(
            pysolvers, name, lambda *args, name=name, real=real: calls.append(name) or real(*args)
        )
    solver.solve(board(MUST_TOUCH), unique=True)
    solver.solve(board("A.B/.#./A.B"))
    solver.solve(hard_board(), timeout=0.2)
    assert len(list(islice(solver.solutions(board(ROOM_FOR_A_LOOP)), 3))) == 3
    assert calls.count("minisatgh_new") == calls.count("minisatgh_del") > 3


def test_memory_stays_flat_over_ten_thousand_solves():
    def solve_new_boards(count):
        for _ in range(count):
            graph = Graph(("a", "b", "c"), ((0, 0), (1, 0), (2, 0)), ((0, 1), (1, 2)))
            solver.solve(solver.Puzzle(graph, {"A": (0, 2)}))
        gc.collect()
        return sys.getallocatedblocks()

    before = solve_new_boards(100)
    assert solve_new_boards(10_000) - before < 1000


def test_a_real_level_loads_no_heavy_library():
    code = (
        "import sys, solver; solver.solve(solver.parse('A.A'));"
        "print({'cv2', 'PIL', 'numpy', 'flowvision'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_public_names():
    assert set(solver.__all__) == {
        *("parse", "write", "solve", "solutions", "Puzzle", "Result"),
        *("parse_all", "explain", "Step", "generate", "rate", "Rating"),
        *("FlowError", "InvalidInput", "OutOfTime"),
    }
    assert all(getattr(solver, name).__name__ == name for name in solver.__all__)
    assert not hasattr(solver, "nothing")
