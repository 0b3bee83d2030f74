from dataclasses import replace

import pytest

import solver
from solver.deadline import Deadline
from solver.deduction.probing import Prober, rules_for
from solver.deduction.trails import Trails
from solver.generator import random_level
from solver.puzzle import Graph
from solver.sat.passes import sat_pass
from tests.solver.boards import board

LATTICES = ["square", "shaped", "bridges", "warps", "hex", "circle"]


def prober(puzzle):
    return Prober(puzzle, rules_for(puzzle), Deadline(None))


def test_deduction_alone_settles_an_easy_level():
    used, undecided = prober(board("..A/.BB/A##")).certainties()
    assert (sorted(used), undecided) == ([(0, 1), (0, 3), (1, 2), (3, 6), (4, 5)], [])


def test_a_bend_with_no_dot_down_its_diagonal_is_a_contradiction():
    assert prober(board("..../...A/..../.A..")).certainties() is None


def test_no_cell_joins_the_dots_of_two_colours():
    for rows, bends in (".AB/A../B..", 1), (".AB/B../A..", 0):
        probe = prober(board(rows))
        trails = Trails(probe.puzzle, probe.lattice, probe.dots)
        _, _, (south_east, *_) = probe._meet(probe.pending[0], trails, join_early=False)
        assert south_east & 1 == bends


@pytest.mark.parametrize("shape", LATTICES)
def test_probing_and_sat_agree_on_levels_with_pairs_swapped(shape):
    for seed in range(6):
        level = random_level(shape, 7, 6, seed)
        (first, second), (third, fourth) = level.dots["A"], level.dots["B"]
        swapped = replace(level, dots={**level.dots, "A": (first, third), "B": (second, fourth)})
        for puzzle in level, swapped:
            by_sat = sat_pass(puzzle, Deadline(None), fill=True, u_turns=False)
            expected = {tuple(paths.values()) for paths in by_sat if paths}
            assert {tuple(paths.values()) for paths in prober(puzzle).solutions(10**9)} == expected


@pytest.mark.parametrize(("shape", "axes"), [("square", 2), ("bridges", 2), ("hex", 3)])
def test_a_lattice_is_found_from_positions_alone(shape, axes):
    level = random_level(shape, 5, 5, seed=1)
    free = solver.Puzzle(replace(level.graph), level.dots)
    assert len(rules_for(free).lattice.axes) == axes
    assert next(prober(free).solutions(10**9)) == solver.solve(level).paths


@pytest.mark.parametrize("far", [0.3, 1e15, float("inf"), float("nan")])
def test_other_positions_are_no_lattice(far):
    graph = Graph(("a", "b", "c"), ((0.0, 0.0), (1.0, 0.0), (far, 1.3)), ((0, 1),))
    assert rules_for(solver.Puzzle(graph, {"A": (0, 1)})) is None


def test_the_graph_decides_where_its_grid_has_as_many_edges_but_others():
    walled_above, walled_below = (board("A./A.", walls=w) for w in ("r1c1-r1c2", "r1c1-r2c1"))
    puzzle = replace(walled_above, graph=replace(walled_below.graph))
    assert list(prober(puzzle).solutions(10**9)) == [{"A": (0, 1, 3, 2)}]
