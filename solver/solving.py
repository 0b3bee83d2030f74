"""From a puzzle to verified answers, with either engine."""

from collections.abc import Iterator

from solver.deadline import Deadline
from solver.errors import OutOfTime
from solver.puzzle import Paths, Puzzle
from solver.result import Result
from solver.sat import engine as sat
from solver.verifier import flaw


def solutions(puzzle: Puzzle, engine: str = "sat", timeout: float | None = 30.0) -> Iterator[Paths]:
    for paths in sat.solutions(puzzle, Deadline(timeout)):
        if problem := flaw(puzzle, paths):
            raise RuntimeError(problem)
        yield paths


def solve(
    puzzle: Puzzle, engine: str = "sat", timeout: float | None = 30.0, unique: bool = False
) -> Result:
    clock = Deadline(timeout)
    found = solutions(puzzle, engine, timeout)
    paths = None
    try:
        paths = next(found, None)
        if paths is None:
            return Result("unsolvable", {}, clock.spent())
        if not unique:
            return Result("solved", paths, clock.spent())
        second = next(found, None)
        return Result("solved", paths, clock.spent(), None, second is None, second)
    except OutOfTime:
        return Result("solved" if paths else "timeout", paths or {}, clock.spent())
