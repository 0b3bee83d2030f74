"""How hard a level is for a person, judged by the steps in which the coach would solve it."""

import sys
from math import sqrt
from typing import Literal, NamedTuple

from solver.coaching import WEIGHTS, Judgement, steps_after
from solver.coaching.oracle import Oracle
from solver.deadline import Deadline
from solver.errors import InvalidInput, OutOfTime
from solver.level import touches_itself
from solver.puzzle import Paths, Puzzle
from solver.solving import as_solved, solve

Difficulty = Literal["easy", "medium", "hard", "expert"]

# The game's median 7 × 7, 9 × 9, 10 × 10 and 12 × 12 take one each.
SCORES: dict[Difficulty, range] = {
    "easy": range(65),
    "medium": range(65, 110),
    "hard": range(110, 160),
    "expert": range(160, sys.maxsize),
}


class Rating(NamedTuple):
    """`score` grows with the work that a person must do, and `difficulty` is its band."""

    score: int
    difficulty: Difficulty


def rate(puzzle: Puzzle, timeout: float | None = 30.0) -> Rating:
    """Raises InvalidInput unless the puzzle has exactly one solution.

    Raises OutOfTime if the proof of that, or one of the coach's steps, takes `timeout` seconds.
    """
    result = solve(puzzle, timeout=timeout, unique=True)
    if result.status == "unsolvable" or result.second:
        count = "more than one solution" if result.second else "no solution"
        raise InvalidInput(f"this board has {count}, so it has no rating")
    if not result.unique:
        raise OutOfTime(f"no rating within {timeout:g} s, as it may have a second solution")
    return rate_solved(as_solved(puzzle, result), result.paths, timeout)


def rate_solved(puzzle: Puzzle, paths: Paths, timeout: float | None = None) -> Rating:
    """For a puzzle whose only solution is known to be `paths`."""
    # Told all there is to know, the coach asks the engine nothing, so its steps never depend on
    # what could be proved in time.
    oracle = Oracle(puzzle, Deadline(timeout))
    oracle.known, oracle.knows_all = [paths], True
    oracle.is_tidy = not touches_itself(puzzle, paths)
    steps = steps_after(Judgement((), (), (), (), paths, oracle))
    work = sum(WEIGHTS[step.rule] + len(step.edges) for step in steps)
    # The coach sees at once where to look next. A person is guided by the dots, and searches
    # longer where they are few. The game has about one pair for each row.
    score = round(work * sqrt(len(puzzle.graph.names)) / len(puzzle.dots))
    return Rating(score, next(word for word, scores in SCORES.items() if score in scores))
