"""A time limit that long loops look at as they go."""

from collections.abc import Iterable, Iterator
from itertools import islice
from time import perf_counter
from typing import TypeVar

from solver.errors import OutOfTime

Item = TypeVar("Item")

BATCH = 1000  # items between looks at the clock: a few milliseconds of work


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        """None sets no limit."""
        self.seconds = float("inf") if seconds is None else seconds
        self.restart()

    def restart(self) -> None:
        self.start = perf_counter()

    def spent(self) -> float:
        return perf_counter() - self.start

    def left(self) -> float:
        return self.seconds - self.spent()

    def check(self) -> None:
        if perf_counter() - self.start > self.seconds:
            raise OutOfTime(f"no verdict within {self.seconds:g} s; allow a longer timeout")

    def batches(self, items: Iterable[Item]) -> Iterator[list[Item]]:
        """The items, a batch at a time, with a look at the clock before each."""
        rest = iter(items)
        while batch := list(islice(rest, BATCH)):
            self.check()
            yield batch
