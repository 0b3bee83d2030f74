"""python-sat's MiniSat, called directly where that works and through its public class otherwise.

The public class is slow to import and adds a Python call to each clause. The compiled module
behind it is private, and may change in any release.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import repeat
from typing import Protocol

Clause = Sequence[int]

LEAVE_SIGNALS_ALONE = 0


class Binding(Protocol):
    """The part of `pysat.solvers.MinisatGH` that is used."""

    def append_formula(self, formula: Iterable[Clause]) -> object: ...
    def nof_vars(self) -> int: ...
    def prop_budget(self, budget: int) -> None: ...
    def solve_limited(self, *, expect_interrupt: bool) -> bool | None: ...
    def interrupt(self) -> None: ...
    def clear_interrupt(self) -> None: ...
    def get_model(self) -> list[int]: ...
    def delete(self) -> None: ...


class Direct:
    def __init__(self) -> None:
        import pysolvers

        self.calls = pysolvers
        self.handle = pysolvers.minisatgh_new()

    def append_formula(self, formula: Iterable[Clause]) -> None:
        deque(map(self.calls.minisatgh_add_cl, repeat(self.handle), formula), maxlen=0)

    def nof_vars(self) -> int:
        return int(self.calls.minisatgh_nof_vars(self.handle))

    def prop_budget(self, budget: int) -> None:
        self.calls.minisatgh_pbudget(self.handle, budget)

    def solve_limited(self, *, expect_interrupt: bool) -> bool | None:
        verdict: bool | None = self.calls.minisatgh_solve_lim(
            self.handle, (), LEAVE_SIGNALS_ALONE, int(expect_interrupt)
        )
        return verdict

    def interrupt(self) -> None:
        if self.handle is not None:  # it comes from another thread
            self.calls.minisatgh_interrupt(self.handle)

    def clear_interrupt(self) -> None:
        self.calls.minisatgh_clearint(self.handle)

    def get_model(self) -> list[int]:
        return self.calls.minisatgh_model(self.handle) or []

    def delete(self) -> None:
        if self.handle is not None:
            handle, self.handle = self.handle, None
            self.calls.minisatgh_del(handle)


@cache
def best_binding() -> Callable[[], Binding]:
    with suppress(Exception):  # there is no telling how a private call will fail
        if _works(Direct()):
            return Direct
    from pysat.solvers import MinisatGH

    public: Callable[[], Binding] = MinisatGH
    return public


def _works(minisat: Binding) -> bool:
    """Makes every call once, on clauses with one model and then on clauses with none."""
    try:
        minisat.append_formula([(1, 2), (-1,)])
        minisat.prop_budget(1000)
        minisat.interrupt()
        minisat.clear_interrupt()
        seen = minisat.nof_vars(), minisat.solve_limited(expect_interrupt=True), minisat.get_model()
        minisat.append_formula([(-2,)])
        return seen == (2, True, [-1, 2]) and minisat.solve_limited(expect_interrupt=True) is False
    finally:
        minisat.delete()
