"""Both engines agree with a brute-force count on small random boards of every geometry."""

from itertools import islice
from random import Random

import pytest

import solver
from solver import schedule
from solver.deadline import Deadline
from solver.reasons import cheap_reason
from solver.sat import backend
from tests.solver.brute_force import GEOMETRIES, every_solution, makes_u_turn, random_puzzle

SEEDS = range(60)
MOST_LISTED = 30

pytestmark = pytest.mark.parametrize("geometry", GEOMETRIES)


def listed(answers):
    return [tuple(paths.values()) for paths in answers if paths]


@pytest.mark.parametrize("fill", [True, False], ids=["filled", "unfilled"])
@pytest.mark.parametrize("name", ["sat", "search"])
def test_verdict_uniqueness_and_list(geometry, name, fill):
    counts = set()
    for seed in SEEDS:
        puzzle = random_puzzle(geometry, seed, fill)
        truth = every_solution(puzzle)
        counts.add(min(len(truth), 2))

        result = solver.solve(puzzle, name, unique=True)
        assert result.status == ("solved" if truth else "unsolvable"), seed
        assert result.unique == (len(truth) == 1 if truth else None), seed
        assert set(listed([result.paths, result.second])) <= truth, seed
        assert result.second != result.paths, seed

        found = listed(islice(solver.solutions(puzzle, name), MOST_LISTED))
        assert len(found) == len(set(found) & truth) == min(len(truth), MOST_LISTED), seed
    assert counts == {0, 1, 2}, "the boards should have none, one and many solutions"


@pytest.mark.parametrize("fill", [True, False], ids=["filled", "unfilled"])
def test_the_list_is_whole_however_the_passes_take_turns(geometry, fill, monkeypatch):
    """Small boards end within one slice, so slices are cut short and passes held up at random."""
    random, run_slice, delays = Random(geometry), backend.MiniSat.run_slice, {}

    def held_up(minisat):
        delay = delays.setdefault(minisat, random.choice([0, 0.5, 0.9]))
        return None if random.random() < delay else run_slice(minisat)

    monkeypatch.setattr(backend.MiniSat, "run_slice", held_up)
    monkeypatch.setattr(backend, "SLICE", 1)
    monkeypatch.setattr(schedule, "EFFORT_BEFORE_SAT", 0)
    for seed in SEEDS:
        monkeypatch.setattr(schedule, "HEAD_START", seed % 3)
        puzzle = random_puzzle(geometry, seed, fill)
        truth = every_solution(puzzle)
        found = listed(islice(solver.solutions(puzzle), MOST_LISTED))
        assert len(found) == len(set(found) & truth) == min(len(truth), MOST_LISTED), seed


def test_reasons_are_true(geometry):
    for seed in SEEDS:
        filled, unfilled = (random_puzzle(geometry, seed, fill) for fill in (True, False))
        if every_solution(filled):
            assert cheap_reason(filled, Deadline(None)) is None, seed
        else:
            hinted = "can be solved with cells left empty" in solver.solve(filled).reason
            assert hinted == bool(every_solution(unfilled)), seed


@pytest.mark.parametrize("effort", [0, 1, schedule.EFFORT_BEFORE_SAT])
def test_quick_pass_misses_no_solution_without_u_turns(geometry, effort, monkeypatch):
    monkeypatch.setattr(schedule, "EFFORT_BEFORE_SAT", effort)
    for seed in SEEDS:
        puzzle = random_puzzle(geometry, seed)
        truth = every_solution(puzzle)
        found = set(listed(schedule.solutions_without_u_turns(puzzle, Deadline(None))))
        assert {paths for paths in truth if not makes_u_turn(puzzle, paths)} <= found <= truth, seed
