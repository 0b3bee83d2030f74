from itertools import islice

import pytest

import solver
from benchmarks.roomy_board import roomy_board
from solver.deadline import Deadline
from solver.roomy import roomy_pass
from solver.sat.backend import MiniSat
from solver.verifier import why_wrong
from tests.solver.boards import board


def first_found(puzzle):
    return next(filter(None, islice(roomy_pass(puzzle, Deadline(None)), 10)), None)


@pytest.mark.parametrize("kind", ["square", "hex", "circle"])
@pytest.mark.parametrize("pairs", [1, 4, 12])
def test_routes_grow_to_fill_the_board(kind, pairs):
    for seed in range(2):
        puzzle = roomy_board(kind, 20, pairs, seed)
        assert why_wrong(puzzle, first_found(puzzle)) is None, seed


def test_a_roomy_board_needs_no_sat(monkeypatch):
    monkeypatch.delattr(MiniSat, "run_slice")
    assert solver.solve(roomy_board("square", 30, 12, seed=0)).status == "solved"


def test_a_route_leaves_its_dot_by_the_corner_that_needs_it():
    puzzle = board("/".join([".A......", ".B......", *["........"] * 4, "...AB...", "........"]))
    paths = first_found(puzzle)
    assert paths["A"][:3] == (1, 0, 8)
    assert why_wrong(puzzle, paths) is None


def test_a_tight_board_is_left_to_sat():
    assert list(roomy_pass(board("A...B/...../C...D/A.CDB"), Deadline(None))) == []
