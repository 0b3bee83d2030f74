"""MiniSat, run in short slices so that a deadline and Ctrl-C can act between them.

Glucose would not do: it looks at its budget only at restarts, which can be a second apart.

This calls python-sat's compiled module, not its `pysat.solvers` wrapper. The wrapper is slow to
import, adds a Python call to each clause, and on the main thread takes over Ctrl-C and jumps out
of the solver's code.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import repeat

import pysolvers

from solver.deadline import Deadline

Clause = Sequence[int]

SLICE = 200_000  # propagations: some tens of milliseconds
LEAVE_SIGNALS_ALONE, RELEASE_THE_GIL = 0, 1


class MiniSat:
    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.handle = pysolvers.minisatgh_new()

    def close(self) -> None:
        """Frees the solver, which the garbage collector would not do."""
        if self.handle is not None:
            handle, self.handle = self.handle, None
            pysolvers.minisatgh_del(handle)

    def add(self, clauses: Iterable[Clause]) -> None:
        for batch in self.deadline.batches(clauses):
            deque(map(pysolvers.minisatgh_add_cl, repeat(self.handle), batch), maxlen=0)

    def run_slice(self) -> bool | None:
        """Whether the clauses can be satisfied; None if that is not known yet."""
        self.deadline.check()
        # Each slice starts afresh, so it must be long enough to reach a model or a conflict.
        variables = pysolvers.minisatgh_nof_vars(self.handle)
        pysolvers.minisatgh_pbudget(self.handle, max(SLICE, variables + 1))
        verdict: bool | None = pysolvers.minisatgh_solve_lim(
            self.handle, (), LEAVE_SIGNALS_ALONE, RELEASE_THE_GIL
        )
        return verdict

    def model(self) -> list[int]:
        """Variable v's literal is at index v - 1."""
        return pysolvers.minisatgh_model(self.handle) or []
