"""MiniSat, run in short slices so that a deadline, Ctrl-C and other passes can act between them.

Glucose would not do: it looks at its budget only at restarts, which can be a second apart.
"""

import sys
from collections.abc import Iterable, Sequence
from threading import Timer

from solver.deadline import Deadline

Clause = Sequence[int]

# python-sat reads a budget as a C long into 64 bits. On Windows a long is shorter, which leaves
# the other bits to chance, so slices are timed there. The browser's build has this fixed.
USE_TIMER = sys.platform == "win32"
SLICE = 200_000  # propagations: some tens of milliseconds
SLICE_SECONDS = 0.03
SECONDS_PER_VARIABLE = 5e-6  # to assign it, on a slow machine


class MiniSat:
    """Each slice starts afresh, so it is never shorter than it takes to assign every variable."""

    def __init__(self, deadline: Deadline) -> None:
        from pysat.solvers import MinisatGH  # only now, as deduction alone solves most levels

        self.deadline = deadline
        self.solver = MinisatGH()

    def close(self) -> None:
        self.solver.delete()

    def add(self, clauses: Iterable[Clause]) -> None:
        for batch in self.deadline.batches(clauses):
            self.solver.append_formula(batch)

    def run_slice(self) -> bool | None:
        """Whether the clauses can be satisfied; None if that is not known yet."""
        self.deadline.check()
        variables = self.solver.nof_vars()
        if USE_TIMER:
            return self._run_for(max(SLICE_SECONDS, variables * SECONDS_PER_VARIABLE))
        self.solver.prop_budget(max(SLICE, variables + 1))
        return self._run()

    def model(self) -> list[int]:
        """Variable v's literal is at index v - 1."""
        return list(self.solver.get_model())

    def _run(self) -> bool | None:
        # Expecting an interrupt, python-sat releases the GIL and leaves Ctrl-C to Python.
        satisfiable: bool | None = self.solver.solve_limited(expect_interrupt=True)
        return satisfiable

    def _run_for(self, seconds: float) -> bool | None:
        self.solver.clear_interrupt()
        timer = Timer(min(seconds, self.deadline.left()), self.solver.interrupt)
        try:
            timer.start()
            return self._run()
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()  # or it might interrupt the next slice, or a freed solver
