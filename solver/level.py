"""Does a board look like one of the game's levels? The reader's check on what it has read."""

from contextlib import closing
from dataclasses import dataclass
from itertools import islice

from solver.errors import OutOfTime
from solver.puzzle import Paths, Puzzle
from solver.schedule import solutions_without_u_turns
from solver.solving import begin, verified

MOST_SOLUTIONS = 20  # looked through for one that does not touch itself; a level has just one


@dataclass(frozen=True)
class Assessment:
    """Of the filled solutions without U-turns alone, so no `paths` does not prove it unsolvable."""

    paths: Paths | None
    unique: bool | None  # None with no solution, or if time ran out after the first
    touches_itself: bool  # False only if no path of `paths` runs beside itself
    timed_out: bool


def assess(puzzle: Puzzle, timeout: float) -> Assessment:
    """Raises InvalidInput if the puzzle is not valid."""
    deadline = begin(puzzle, timeout)
    best, count, touching, timed_out = None, 0, True, False
    with closing(verified(puzzle, solutions_without_u_turns(puzzle, deadline))) as answers:
        try:
            for paths in islice(answers, MOST_SOLUTIONS):
                count += 1
                if touching:
                    best, touching = paths, touches_itself(puzzle, paths)
                if count > 1 and not touching:
                    break
        except OutOfTime:
            timed_out = True
    known = count > 1 or (count == 1 and not timed_out)
    return Assessment(best, count == 1 if known else None, touching, timed_out)


def touches_itself(puzzle: Puzzle, paths: Paths) -> bool:
    """Whether an edge that no path takes joins two cells of one path. A wall is no edge."""
    owner = {node: label for label, path in paths.items() for node in path}
    within = sum(
        owner.get(first, 0) == owner.get(second, 1) for first, second in puzzle.graph.edges
    )
    return within > len(owner) - len(paths)
