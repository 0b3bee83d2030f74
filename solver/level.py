"""Does a board look like one of the game's levels? The reader's check on what it has read."""

from dataclasses import dataclass
from itertools import islice

from solver.deadline import Deadline
from solver.errors import OutOfTime
from solver.puzzle import Paths, Puzzle
from solver.sat.engine import one_pass


@dataclass(frozen=True)
class Assessment:
    paths: Paths | None
    unique: bool | None
    touches_itself: bool
    timed_out: bool


def touches(puzzle: Puzzle, paths: Paths) -> bool:
    owner = {node: label for label, path in paths.items() for node in path}
    inside = sum(owner[first] == owner[second] for first, second in puzzle.graph.edges)
    return inside > len(owner) - len(paths)


def assess(puzzle: Puzzle, timeout: float) -> Assessment:
    try:
        found = list(islice(one_pass(puzzle, Deadline(timeout), True, True), 4))
    except OutOfTime:
        return Assessment(None, None, True, True)
    if not found:
        return Assessment(None, None, True, False)
    best = min(found, key=lambda paths: touches(puzzle, paths))
    return Assessment(best, len(found) == 1, touches(puzzle, best), False)
