"""The order of work: the quick pass that real levels fall to, then the passes that are complete."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from itertools import islice
from typing import TYPE_CHECKING

from solver.deadline import Deadline
from solver.deduction.probing import Prober, rules_for
from solver.puzzle import Paths, Puzzle

if TYPE_CHECKING:
    from solver.sat.passes import Pass

# In undecided edges, summed over guesses. Past this, learning pays for building the clauses.
EFFORT_BEFORE_SAT = 25_000
HEAD_START = 20  # slices that a pass has to itself before the next one joins in


def solutions(puzzle: Puzzle, deadline: Deadline) -> Generator[Paths, None, None]:
    """Every solution, some of them more than once."""
    with closing(quick_pass(puzzle, deadline)) as quick:
        yield from filter(None, islice(quick, HEAD_START))
        yield from _complete(puzzle, deadline, quick)


def quick_pass(puzzle: Puzzle, deadline: Deadline) -> "Pass":
    """The filled solutions without U-turns, some of them more than once."""
    known = None
    if rules := rules_for(puzzle):
        prober = Prober(puzzle, rules, deadline)
        yield from prober.solutions(EFFORT_BEFORE_SAT)
        if not prober.pending or not (known := prober.certainties()):
            return
    from solver.sat.passes import sat_pass  # most levels never need Glucose loaded

    yield from sat_pass(puzzle, deadline, fill=True, u_turns=False, known=known)


def _complete(puzzle: Puzzle, deadline: Deadline, quick: "Pass") -> Iterator[Paths]:
    """Takes turns between the passes, as any of them may be the quickest by far.

    Any solution can be pulled tight, into one without U-turns that may leave cells empty. So if
    the tight solutions all fill the board, there are no others, and that is quicker to prove.
    """
    from solver.reasons import cheap_reason
    from solver.sat.passes import sat_pass

    if cheap_reason(puzzle, deadline):
        return
    with ExitStack() as stack:
        tight = stack.enter_context(closing(sat_pass(puzzle, deadline, fill=False, u_turns=False)))
        full = stack.enter_context(
            closing(sat_pass(puzzle, deadline, fill=puzzle.fill, u_turns=True))
        )
        for turn, paths in enumerate(tight):
            slack = paths and sum(map(len, paths.values())) < len(puzzle.graph.names)
            if paths and not (slack and puzzle.fill):
                yield paths
            if slack:
                break
            yield from filter(None, islice(quick, 1))
            if turn >= HEAD_START:
                step = list(islice(full, 1))
                if not step:
                    return
                yield from filter(None, step)
        else:
            return
        tight.close()
        for paths in full:
            yield from filter(None, (paths, next(quick, None)))
