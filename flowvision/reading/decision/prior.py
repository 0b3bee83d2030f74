"""The solver as a prior: what it costs to believe that a puzzle is somebody's level.

A game's level has one solution, in which no path touches itself. That is evidence, not proof:
a board with a wall or a pair missing can pass too. Nor is it needed, as other apps' levels may
have many solutions or leave cells empty. So it is one more cost, beside those of the pixels.
"""

import math
import time
from dataclasses import replace
from typing import NamedTuple

import solver
from flowvision.reading.decision.board import CLEARLY_WORSE
from solver.level import assess
from solver.puzzle import FILL_OPTIONAL, Puzzle

SOLVER_BUDGET = 2.0  # seconds of processor time on one board of a picture
LONGEST_CHECK = 1.0  # seconds on one question; a real level takes milliseconds
LOOSE = CLEARLY_WORSE  # the cost of several solutions, or of one that runs beside itself
UNFILLED = 5.5  # the cost of cells left empty, which is also how a lost pair shows
SEVERAL_WAYS_NOTE = "solved in one of several ways"
EMPTY_CELLS_NOTE = "solved with cells left empty, as no solution fills the board"


class Verdict(NamedTuple):
    cost: float
    puzzle: Puzzle  # with the `fill` that it needs
    note: str | None = None  # for whoever expects a full board and one solution


class SolverPrior:
    def __init__(self) -> None:
        self.seconds = 0.0
        self.gave_up = False  # on the last puzzle: its time ran out before it found anything

    @property
    def is_spent(self) -> bool:
        return self.seconds > SOLVER_BUDGET

    def cost(self, puzzle: Puzzle, limit: float, strict: bool) -> Verdict:
        """Looks no further once the cost reaches `limit`. If `strict`, only a real level does."""
        start = time.process_time()
        found = assess(puzzle, LONGEST_CHECK)
        self.gave_up = found.timed_out and found.paths is None
        if found.paths is not None and found.unique is not False and not found.touches_itself:
            verdict = Verdict(0.0, puzzle)
        elif strict or limit <= LOOSE:
            verdict = Verdict(math.inf, puzzle)
        elif found.paths is not None:
            verdict = Verdict(LOOSE, puzzle, SEVERAL_WAYS_NOTE if found.unique is False else None)
        else:
            verdict = _by_any_paths(puzzle)
        self.seconds += time.process_time() - start
        return verdict


def _by_any_paths(puzzle: Puzzle) -> Verdict:
    unfilled = replace(puzzle, fill=False)
    # A blank cell that leads nowhere is a lane's end or a lost dot; nobody draws one on purpose.
    dots = {node for ends in puzzle.dots.values() for node in ends}
    if any(len(near) < 2 and node not in dots for node, near in enumerate(puzzle.graph.neighbours)):
        return Verdict(math.inf, puzzle)
    if solver.solve(unfilled, timeout=LONGEST_CHECK).status == "unsolvable":
        return Verdict(math.inf, puzzle)
    filled = solver.solve(puzzle, timeout=LONGEST_CHECK, unique=True)
    return {
        "solved": Verdict(LOOSE, puzzle, SEVERAL_WAYS_NOTE if filled.unique is False else None),
        "unsolvable": Verdict(UNFILLED, unfilled, EMPTY_CELLS_NOTE),
        "timeout": Verdict(UNFILLED, replace(puzzle, meta=(*puzzle.meta, FILL_OPTIONAL))),
    }[filled.status]
