"""MiniSat, run in short slices so that a deadline, Ctrl-C and other passes can act between them.

Glucose would not do: it looks at its budget only at restarts, which can be a second apart.
"""

from collections.abc import Iterable
from struct import calcsize

from solver.deadline import Deadline
from solver.sat.binding import Clause, best_binding

# python-sat reads a budget as a C long into 64 bits. Where a long is shorter, as on Windows, the
# other bits are left to chance, so slices are timed instead.
BUDGETS_HOLD = calcsize("l") == 8
SLICE = 200_000  # propagations: some tens of milliseconds
SLICE_SECONDS = 0.03
SECONDS_A_VARIABLE = 5e-6  # to assign it, on a slow machine


class MiniSat:
    """Each slice starts afresh, so it is never shorter than it takes to assign every variable."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.binding = best_binding()()

    def close(self) -> None:
        """Frees the solver, which the garbage collector would not do."""
        self.binding.delete()

    def add(self, clauses: Iterable[Clause]) -> None:
        for batch in self.deadline.batches(clauses):
            self.binding.append_formula(batch)

    def run_slice(self) -> bool | None:
        """Whether the clauses can be satisfied; None if that is not known yet."""
        self.deadline.check()
        variables = self.binding.nof_vars()
        if not BUDGETS_HOLD:
            return self._run_for(max(SLICE_SECONDS, variables * SECONDS_A_VARIABLE))
        self.binding.prop_budget(max(SLICE, variables + 1))
        return self._run()

    def model(self) -> list[int]:
        """Variable v's literal is at index v - 1."""
        return self.binding.get_model()

    def _run(self) -> bool | None:
        # Expecting an interrupt, python-sat releases the GIL and leaves Ctrl-C to Python.
        return self.binding.solve_limited(expect_interrupt=True)

    def _run_for(self, seconds: float) -> bool | None:
        from threading import Timer

        self.binding.clear_interrupt()
        timer = Timer(min(seconds, self.deadline.left()), self.binding.interrupt)
        try:
            timer.start()
            return self._run()
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()  # or it might interrupt the next slice, or a freed solver
