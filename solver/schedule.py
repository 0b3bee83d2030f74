"""The default engine's order of work: the cheapest method first, then four passes in turns.

    U-turn      three edges of a four-cycle, or two of a triangle; the game's levels have none
    slice       a fixed amount of work, after which another pass may have a turn
    roomy pass  routes the pairs and grows the routes, where there is room; proves nothing
    quick pass  SAT, filled and without U-turns: finds a level's solution, but proves nothing
    tight pass  SAT without U-turns, and cells may stay empty. Any solution can be pulled tight,
                so if the tight solutions all fill the board, there are no others
    full pass   SAT with no assumption: finds every solution, but is slow to prove that it has

To pull a solution tight, take each short cut, and move each bend across an empty crook (the cell
inside it) in one fixed direction.

Any pass may be the quickest by far, which is why they take turns.
"""

from collections.abc import Generator
from contextlib import closing
from itertools import count

from solver.deadline import Deadline
from solver.deduction.probing import Prober, rules_for
from solver.puzzle import Paths, Puzzle
from solver.reasons import cheap_reason
from solver.roomy import roomy_pass
from solver.sat.passes import sat_pass

# Solutions, some of them more than once, and None for each slice of work that found none.
Slices = Generator[Paths | None, None, None]

# In undecided edges, summed over guesses. Past this, learning pays for building the clauses.
EFFORT_BEFORE_SAT = 25_000
HEAD_START = 25  # slices that a pass has to itself before the next one joins in


class Pass:
    """Work that is done a few slices at a time, and knows when it has none left."""

    def __init__(self, slices: Slices) -> None:
        self.slices = slices
        self.finished = False

    def run(self, slices: int = 1) -> Slices:
        try:
            for _ in range(slices):
                yield next(self.slices)
        except StopIteration:
            self.finished = True

    def close(self) -> None:
        self.slices.close()


def solutions(puzzle: Puzzle, deadline: Deadline) -> Slices:
    """Every solution. When it ends, there is no other."""
    prober = _prober(puzzle, deadline)
    deduced = None
    for deduced in prober.solutions(EFFORT_BEFORE_SAT) if prober else ():
        yield deduced

    if cheap_reason(puzzle, deadline):
        return
    with (
        closing(Pass(roomy_pass(puzzle, deadline))) as roomy,
        closing(Pass(_quick_pass(puzzle, deadline, prober))) as quick,
        closing(Pass(sat_pass(puzzle, deadline, fill=False, u_turns=False))) as tight,
        closing(Pass(sat_pass(puzzle, deadline, fill=puzzle.fill, u_turns=True))) as full,
    ):
        if deduced:
            roomy.close()  # this is a level, and only a proof is left to find
        if puzzle.fill:
            yield from quick.run(HEAD_START)
        yield from roomy.run()
        yield from _take_turns(puzzle, tight, full, beside=[quick, roomy])


def solutions_without_u_turns(puzzle: Puzzle, deadline: Deadline) -> Slices:
    """The filled solutions of the kind that a level has. A few with U-turns may be among them."""
    prober = _prober(puzzle, deadline)
    if prober:
        yield from prober.solutions(EFFORT_BEFORE_SAT)
    yield from _quick_pass(puzzle, deadline, prober)


def _take_turns(puzzle: Puzzle, tight: Pass, full: Pass, beside: list[Pass]) -> Slices:
    """Until the tight pass or the full pass has shown that every solution has been given."""
    tight_can_prove = True
    for turn in count():
        if tight_can_prove:
            for paths in tight.run():
                if paths and sum(map(len, paths.values())) < len(puzzle.graph.names):
                    tight_can_prove = False
                    tight.close()
                yield paths if tight_can_prove or not puzzle.fill else None
        if not tight.finished and (turn >= HEAD_START or not tight_can_prove):
            yield from full.run()
        if tight.finished or full.finished:
            return
        for other in beside:
            yield from other.run()


def _prober(puzzle: Puzzle, deadline: Deadline) -> Prober | None:
    rules = rules_for(puzzle)
    return Prober(puzzle, rules, deadline) if rules else None


def _quick_pass(puzzle: Puzzle, deadline: Deadline, prober: Prober | None) -> Slices:
    """SAT on the edges that deduction left open, unless probing has tried every case."""
    if prober and not prober.pending:
        return
    known = prober.certainties() if prober else ([], list(puzzle.graph.edges))
    if known:
        yield from sat_pass(puzzle, deadline, fill=True, u_turns=False, known=known)
