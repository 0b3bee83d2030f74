from itertools import combinations
from random import Random

import pytest

import solver
from solver.coaching import judge, oracle
from tests.solver.boards import board, hard_board
from tests.solver.brute_force import GEOMETRIES, every_solution, holds, random_pipes, random_puzzle


@pytest.mark.parametrize("fill", [True, False], ids=["filled", "unfilled"])
@pytest.mark.parametrize("geometry", GEOMETRIES)
def test_verdicts_agree_with_brute_force(geometry, fill):
    seen = set()
    for seed in range(60):
        puzzle = random_puzzle(geometry, seed, fill)
        truth = every_solution(puzzle)
        pipes = random_pipes(puzzle, truth, Random(seed))
        judgement = judge(puzzle, pipes)
        if not truth:
            assert judgement is None, seed
            continue

        def possible(some, truth=truth):
            return any(holds(solution, some) for solution in truth)

        for pipe, wrong_at in zip(pipes, judgement.wrong_at, strict=True):
            astray = (node for n, node in enumerate(pipe, 1) if not possible([pipe[:n]]))
            assert wrong_at == next(astray, None), seed
            seen.add(wrong_at is None)
        right = [pipe for pipe in pipes if possible([pipe])]
        clash = [pipes[number] for number in judgement.clash]
        solution = tuple(judgement.paths.values())
        assert solution in truth and holds(solution, judgement.kept), seed
        if possible(right):
            assert holds(solution, right) and not clash, seed
        else:
            assert set(clash) <= set(right) and not possible(clash), seed
            assert all(map(possible, combinations(clash, len(clash) - 1))), seed
    assert seen == {True, False}


def test_pipes_that_are_each_possible_may_not_all_stay():
    judgement = judge(board("A../.../..A"), [(0, 1, 2), (8, 5)])
    assert (judgement.wrong_at, judgement.clash) == ((None, None), (0, 1))
    assert judgement.kept == ((0, 1, 2), (8,))


@pytest.mark.parametrize(
    ("pipe", "wrong_at"),
    [((0, 2), 2), ((0, 1, 0), 0), ((0, 1, 2, 5), 5), ((0, 3), 3), ((0,), None), ((2, 1, 0), None)],
)
def test_a_pipe_that_breaks_the_rules_is_wrong_where_it_does(pipe, wrong_at):
    assert judge(board("A.A/B.B"), [pipe]).wrong_at == (wrong_at,)


def test_where_filling_is_optional_an_answer_with_empty_cells_is_right():
    puzzle = solver.parse("# fill_required: false\n....\n.AB.\n....\nB..A")
    answer = (5, 9, 13, 14, 15), (6, 2, 1, 0, 4, 8, 12)
    assert judge(puzzle, answer).wrong_at == (None, None)
    assert judge(puzzle, answer[1:]).wrong_at == (None,)
    assert judge(puzzle, [(6, 7, 11, 10, 14)]).wrong_at != (None,)
    assert sum(map(len, judge(puzzle, []).paths.values())) == 16


def test_where_filling_is_optional_only_a_pipe_that_no_answer_holds_is_wrong():
    puzzle = solver.parse("# fill_required: false\nA..\n...\n..A")
    assert judge(puzzle, [(0, 1, 4, 7), (8, 5, 8)]).wrong_at == (None, 8)


def test_where_filling_is_optional_a_long_search_makes_no_pipe_wrong(monkeypatch):
    monkeypatch.setattr(oracle, "PROOF_SLICES", 0)
    puzzle = solver.parse("# fill_required: false\nA..\n...\n..A")
    assert judge(puzzle, [(0, 1, 2, 5, 8)]).wrong_at == (None,)


def test_an_untouched_board_gets_the_solution_that_solve_gives():
    puzzle = board("A../.../..A")
    assert judge(puzzle, []).paths == solver.solve(puzzle).paths


def test_pipes_may_come_as_paths_or_as_edges_in_any_order():
    puzzle = board("A../.../..A")
    assert judge(puzzle, {"A": (8, 7, 6)}).pipes == ((8, 7, 6),)
    assert judge(puzzle, [(6, 7), (7, 8)]).pipes == ((8, 7, 6),)


@pytest.mark.parametrize(
    ("drawn", "message"),
    [([(1, 4)], "at r1c2 leads to no dot"), ([(0, 9)], "no node 9"), ([0, 1], "node numbers")],
)
def test_what_is_no_pipe_is_refused(drawn, message):
    with pytest.raises(solver.InvalidInput, match=message):
        judge(board("A../.../..A"), drawn)


def test_no_verdict_is_guessed_when_time_runs_out():
    with pytest.raises(solver.OutOfTime):
        judge(hard_board(), [(0, 1)], timeout=0.05)
