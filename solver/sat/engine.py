"""The order of work: the quick pass that real levels fall to, then the passes that are complete.

A pass yields solutions, some of them more than once, and None after each slice of work that gave
none. Slices are counted in the solver's own steps, so the answer does not depend on the clock.
Most levels never need the SAT passes, so those are imported where they are used.
"""

from collections.abc import Generator
from contextlib import closing
from itertools import islice

from solver.deadline import Deadline
from solver.deduction.probing import Prober, rules_for
from solver.puzzle import Paths, Puzzle

Pass = Generator[Paths | None, None, None]

# In undecided edges, summed over guesses. Past this, learning pays for building the clauses.
EFFORT_BEFORE_SAT = 25_000
HEAD_START = 25  # slices that a pass has to itself before the next one joins in


def solutions(puzzle: Puzzle, deadline: Deadline) -> Pass:
    """Every solution. When it ends, there is no other."""
    with closing(quick_pass(puzzle, deadline)) as quick:
        yield from iter(lambda: next(quick, None), None)  # as far as deduction gets

        from solver.reasons import cheap_reason
        from solver.sat.passes import sat_pass
        from solver.sat.routing import short_paths

        if cheap_reason(puzzle, deadline):
            return
        if puzzle.fill:
            yield from islice(quick, HEAD_START)
        elif paths := short_paths(puzzle, deadline):
            yield paths
        with closing(sat_pass(puzzle, deadline, fill=puzzle.fill, u_turns=True)) as full:
            if (yield from _tight_pass(puzzle, deadline, quick, full)):
                return
            for paths in full:
                yield paths
                yield from islice(quick, 1)


def quick_pass(puzzle: Puzzle, deadline: Deadline) -> Pass:
    """The filled solutions without U-turns. Its first None comes when deduction has given up."""
    prober = None
    if rules := rules_for(puzzle):
        prober = Prober(puzzle, rules, deadline)
        yield from prober.solutions(EFFORT_BEFORE_SAT)
        if not prober.pending:
            return
    yield None

    from solver.sat.passes import sat_pass

    known = prober.certainties() if prober else ([], list(puzzle.graph.edges))
    if known:
        yield from sat_pass(puzzle, deadline, fill=True, u_turns=False, known=known)


def _tight_pass(
    puzzle: Puzzle, deadline: Deadline, quick: Pass, full: Pass
) -> Generator[Paths | None, None, bool]:
    """Returns whether every solution has been given.

    Any solution can be pulled tight, into one without U-turns that may leave cells empty. So if
    the tight solutions all fill the board there are no others, and that is quicker to prove. The
    other passes take turns with this one, as any of them may be the quickest by far.
    """
    from solver.sat.passes import sat_pass

    with closing(sat_pass(puzzle, deadline, fill=False, u_turns=False)) as tight:
        for turn, paths in enumerate(tight):
            if paths and sum(map(len, paths.values())) < len(puzzle.graph.names):
                yield None if puzzle.fill else paths
                return False
            yield paths
            yield from islice(quick, 1)
            if turn >= HEAD_START:
                if not (step := list(islice(full, 1))):
                    break
                yield from step
    return True
