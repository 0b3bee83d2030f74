import re
from functools import cache
from itertools import pairwise, product
from random import Random

import pytest

import solver
from solver.coaching import judge, oracle
from solver.generator import random_level
from solver.level import touches_itself
from tests.solver.boards import MUST_TOUCH, board
from tests.solver.brute_force import GEOMETRIES, every_solution, random_pipes, random_puzzle

SHAPES = ["square", "shaped", "bridges", "warps", "hex", "circle", "graph"]


TIDY_RULES = {"beside_itself", "edge", "nested_bends"}


def edges_of(paths):
    return {tuple(sorted(step)) for path in paths for step in pairwise(path)}


@cache
def walks(shape):
    levels = [random_level(shape, 7, 7, seed) for seed in range(3)]
    return [(level, list(solver.explain(level))) for level in levels]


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
            assert all(edges >= edges_of(nodes for _, nodes in step.context) for edges in agreeing)
            if step.rule in TIDY_RULES or "touch itself" in step.reason:
                labelled = (dict(zip(puzzle.dots, paths, strict=True)) for paths in truth)
                assert not any(touches_itself(puzzle, paths) for paths in labelled), seed
            left = agreeing
            drawn.update(step.edges)
        assert left == [drawn], seed
    assert {"one_way", "choice"} <= rules


@pytest.mark.parametrize("shape", SHAPES)
def test_first_steps_end_a_level_in_a_game_that_keeps_one_half_of_a_pipe(shape):
    for level, steps in walks(shape):
        held, taken = {}, []
        while step := next(solver.explain(level, held), None):
            pipe = held.get(step.label, step.nodes[:1])
            assert pipe[-1] == step.nodes[0], "drawing it would erase the half that is there"
            held[step.label] = pipe + step.nodes[1:]
            taken.append(step)
        assert edges_of(held.values()) == edges_of(solver.solve(level).paths.values())
        assert taken == steps
        assert [step for step in steps if "finishes the level" in step.reason] == steps[-1:]
        assert "choice" not in {step.rule for step in steps}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_other_way_of_a_step_is_taken_or_shown_as_a_ghost(shape):
    for level, steps in walks(shape):
        drawn = {dot for pair in level.dots.values() for dot in pair}
        for step in steps:
            taken = drawn.union(step.nodes, *(nodes for _, nodes in step.context))
            ghosts = {nodes[:2] for _, nodes in step.ghosts}
            is_settled = [
                all(
                    near in taken or (node, near) in ghosts for near in level.graph.neighbours[node]
                )
                for node in step.nodes
            ]
            # A step that joins may be argued from both ends, which leaves the cell where they meet.
            unsettled = (
                is_settled.count(False) if step.nodes[-1] in drawn else not all(is_settled[:-1])
            )
            assert step.rule == "trial" or unsettled <= (step.nodes[-1] in drawn), step
            assert bool(step.ghosts) == ("dashed" in step.reason)
            drawn.update(step.nodes)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_step_lists_the_cells_that_its_reason_names(shape):
    level, _ = walks(shape)[0]
    for step in solver.explain(level, describe="<{}>".format):
        assert set(map(int, re.findall(r"<(\d+)>", step.reason))) == set(step.named)


def test_a_step_goes_round_a_corner_and_marks_what_the_other_way_would_strand():
    step = next(solver.explain(board("....A/.B.C./...EC/DAB.E/....D"), names={"D": "red"}))
    assert (step.rule, step.nodes) == ("corner", (15, 20, 21, 22, 23, 24))
    assert (step.ghosts, step.stranded) == ((("D", (15, 10)),), (20,))
    assert step.reason == (
        "Red must connect along the edge: the dashed way would strand corner r5c1."
    )


def test_a_forced_stub_is_context_and_no_step_of_its_own():
    step = next(solver.explain(board("E.EB./.D.C./.A.../...BC/DA...")))
    assert (step.nodes, step.context) == ((3, 4, 9, 14, 13, 18), (("C", (8, 7, 12)),))
    assert step.reason == "Given the faint stubs, pipe B has only one way to connect."


@pytest.mark.parametrize("shape", ["square", "bridges", "warps"])
def test_the_stubs_of_a_step_give_no_other_pipe_away(shape):
    for level, steps in walks(shape):
        paths = solver.solve(level).paths
        lacking = {label: set(path[1:-1]) for label, path in paths.items()}
        for step in steps:
            shown = {node for _, nodes in step.context for node in nodes}
            assert not any(len(cells) > 1 and cells <= shown for cells in lacking.values()), step
            lacking[step.label] -= set(step.nodes)


def test_a_pair_that_is_called_after_its_dot_has_that_cell_labelled():
    (step,) = solver.explain(board("A.A"), names={"A": "pair r1c3"})
    assert step.reason.startswith("Pair r1c3 has") and step.named == (2,)


def test_a_warp_is_mentioned():
    (step,) = solver.explain(board(".A#A.", warps="r1c1-r1c5"))
    assert "only one way to connect, through the warp" in step.reason


def test_a_mistake_comes_first_and_is_taken_back():
    puzzle = board("A..A/B..B")
    mistake, *steps = solver.explain(puzzle, [(0, 1, 5, 6)], names={"A": "dark red", "B": "blue"})
    assert (mistake.rule, mistake.nodes, mistake.edges) == ("mistake", (1, 5, 6), ())
    assert mistake.reason == (
        "Dark red goes wrong at r2c2. That route would cut blue off, so take it back to r1c2."
    )
    assert mistake.stranded == (4, 7)
    assert edges_of([(1, 2, 3), (4, 5, 6, 7)]) == {edge for step in steps for edge in step.edges}


def test_of_two_pipes_that_cannot_both_stay_the_shorter_gives_way():
    first = next(solver.explain(board("A../.../..A"), [(8, 5), (0, 1, 2)]))
    assert (first.rule, first.nodes) == ("clash", (8, 5))


@pytest.mark.parametrize(
    ("names", "subject"),
    [({}, r"Pipe a\x1b"), ({"a\x1b": "7"}, "Pipe 7"), ({"a\x1b": "dark red"}, "Dark red")],
)
def test_a_pair_is_named_as_the_caller_does(names, subject):
    puzzle = solver.Puzzle(board("A.A").graph, {"a\x1b": (0, 2)})
    (step,) = solver.explain(puzzle, names=names)
    assert step.reason == f"{subject} has only one way to connect. That finishes the level."


def test_running_beside_itself_is_no_reason_where_a_solution_does():
    assert not any("touch itself" in step.reason for step in solver.explain(board(MUST_TOUCH)))


def test_without_a_proof_nothing_is_claimed(monkeypatch):
    level = random_level("square", 9, 9, seed=1)
    assert any(step.rule in TIDY_RULES for step in solver.explain(level))
    monkeypatch.setattr(oracle, "PROOF_SLICES", 0)
    assert not any(step.rule in TIDY_RULES for step in solver.explain(level))
    first = next(solver.explain(board("A../.../..A")))
    assert (first.rule, first.reason.endswith("There may be others.")) == ("choice", True)


def test_an_easy_first_step_waits_for_no_proof(monkeypatch):
    monkeypatch.delattr(oracle.Oracle, "_within_reason")
    assert next(solver.explain(board(MUST_TOUCH))).rule in ("one_way", "corner")


def test_a_board_without_a_solution_is_refused_at_once():
    with pytest.raises(solver.InvalidInput, match="no solution to explain"):
        solver.explain(board("AB/BA"))


def test_a_board_that_need_not_be_filled_is_explained_as_it_is_solved():
    puzzle = board("A.B/.#./A.B", fill_required="false")
    drawn = {edge for step in solver.explain(puzzle) for edge in step.edges}
    assert drawn == edges_of(solver.solve(puzzle).paths.values())
