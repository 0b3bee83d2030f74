import re
from itertools import pairwise, product
from random import Random

import pytest

import solver
from solver.coaching import judge, oracle
from solver.coaching.sentences import TIDY
from solver.generator import random_level
from solver.level import touches_itself
from tests.solver.boards import MUST_TOUCH, board
from tests.solver.brute_force import GEOMETRIES, every_solution, random_pipes, random_puzzle

SHAPES = ["square", "shaped", "bridges", "warps", "hex", "circle", "graph"]


def edges_of(paths):
    return {tuple(sorted(step)) for path in paths for step in pairwise(path)}


@pytest.mark.parametrize("fill", [True, False], ids=["filled", "unfilled"])
@pytest.mark.parametrize("geometry", GEOMETRIES)
def test_a_step_is_called_forced_only_if_every_solution_takes_it(geometry, fill):
    rules = set()
    for seed, played in product(range(60), [False, True]):
        puzzle = random_puzzle(geometry, seed, fill)
        if not (truth := every_solution(puzzle)):
            continue
        pipes = random_pipes(puzzle, truth, Random(seed)) if played else []
        drawn = edges_of(judge(puzzle, pipes).kept)
        left = [edges for edges in map(edges_of, truth) if drawn <= edges]
        for step in solver.explain(puzzle, pipes):
            rules.add(step.rule)
            agreeing = [edges for edges in left if edges.issuperset(step.edges)]
            assert (agreeing != left) == (step.rule == "choice"), seed
            assert drawn.isdisjoint(step.edges), seed
            if "itself" in step.reason:
                labelled = (dict(zip(puzzle.dots, paths, strict=True)) for paths in truth)
                assert not any(touches_itself(puzzle, paths) for paths in labelled), seed
            left = agreeing
            drawn.update(step.edges)
        assert left == [drawn], seed
    assert {"one_way", "choice"} <= rules


@pytest.mark.parametrize("shape", SHAPES)
def test_a_levels_steps_grow_its_pipes_into_its_solution(shape):
    for seed in range(3):
        level = random_level(shape, 7, 7, seed)
        paths = solver.solve(level).paths
        steps = list(solver.explain(level))
        heads = {dot for pair in level.dots.values() for dot in pair}
        for step in steps:
            assert step.rule != "choice"
            assert set(step.nodes) <= set(paths[step.label])
            assert step.marks
            heads.remove(step.nodes[0])
            heads.add(step.nodes[-1])
        assert sorted(e for step in steps for e in step.edges) == sorted(edges_of(paths.values()))
        assert list(solver.explain(level, steps[:4])) == steps[4:]
        assert list(solver.explain(level, paths)) == []


@pytest.mark.parametrize("shape", SHAPES)
def test_a_reason_names_where_its_stretch_ends_and_marks_what_it_names(shape):
    for step in solver.explain(random_level(shape, 7, 7, seed=0), describe="<{}>".format):
        named = set(map(int, re.findall(r"<(\d+)>", step.reason)))
        assert {step.nodes[0], step.nodes[-1]} <= named <= set(step.marks)


def test_a_mistake_comes_first_and_is_taken_back():
    puzzle = board("A..A/B..B")
    mistake, *steps = solver.explain(puzzle, [(0, 1, 5, 6)], names={"A": "dark red", "B": "blue"})
    assert (mistake.rule, mistake.nodes, mistake.edges) == ("mistake", (1, 5, 6), ())
    assert mistake.reason == (
        "Dark red goes wrong at r2c2: that would cut off blue, with no way left between "
        "r2c1 and r2c4. Take it back to r1c2."
    )
    assert edges_of([(1, 2, 3), (4, 5, 6, 7)]) == {edge for step in steps for edge in step.edges}


def test_of_two_pipes_that_cannot_both_stay_the_shorter_gives_way():
    first = next(solver.explain(board("A../.../..A"), [(8, 5), (0, 1, 2)]))
    assert (first.rule, first.nodes) == ("clash", (8, 5))


def test_cells_are_named_as_the_caller_does_and_a_label_keeps_its_case():
    puzzle = solver.Puzzle(board("A.A").graph, {"a\x1b": (0, 2)})
    (step,) = solver.explain(puzzle, describe="xyz".__getitem__)
    assert step.reason == r"a\x1b has only one way out of x, and no choice until it joins up at z."
    assert step.marks == (0, 2)


def test_running_beside_itself_is_no_reason_where_a_solution_does():
    assert not any("itself" in step.reason for step in solver.explain(board(MUST_TOUCH)))


def test_without_a_proof_nothing_is_claimed(monkeypatch):
    level = random_level("square", 9, 9, seed=1)
    assert any(TIDY in step.reason for step in solver.explain(level))
    monkeypatch.setattr(oracle, "PROOF_SLICES", 0)
    assert not any(TIDY in step.reason for step in solver.explain(level))
    first = next(solver.explain(board("A../.../..A")))
    assert (first.rule, first.reason.endswith("There may be others.")) == ("choice", True)


def test_an_easy_first_step_waits_for_no_proof(monkeypatch):
    monkeypatch.delattr(oracle.Oracle, "_within_reason")
    assert next(solver.explain(board(MUST_TOUCH))).rule == "one_way"


def test_a_board_without_a_solution_is_refused_at_once():
    with pytest.raises(solver.InvalidInput, match="no solution to explain"):
        solver.explain(board("AB/BA"))


def test_a_board_that_need_not_be_filled_is_explained_as_it_is_solved():
    puzzle = board("A.B/.#./A.B", fill_required="false")
    drawn = {edge for step in solver.explain(puzzle) for edge in step.edges}
    assert drawn == edges_of(solver.solve(puzzle).paths.values())
