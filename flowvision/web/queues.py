"""Bounded queues before the workers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

import anyio

from flowvision.web.refusal import Refusal, busy
from flowvision.web.workers import Value, Workers


class JobQueue:
    """One kind of work. Queues share idle workers, but none waits for another."""

    def __init__(self, workers: Workers, at_once: int, waiting: int, deadline: float) -> None:
        self.workers = workers
        self.places = at_once + waiting
        self.deadline = deadline  # seconds for a job, its wait in the queue included
        self.taken = 0
        self._turns = anyio.Semaphore(at_once)

    @contextmanager
    def place(self) -> Iterator[None]:
        """Taken before a request's body is read, so that the queue bounds memory too."""
        if self.taken >= self.places:
            raise busy()
        self.taken += 1
        try:
            yield
        finally:
            self.taken -= 1

    async def run(self, job: Callable[[], Value]) -> Value:
        with anyio.move_on_after(self.deadline):
            async with self._turns:  # before the job is pickled, so that no copy of it waits
                return await self.workers.run(job)
        raise Refusal(
            HTTPStatus.GATEWAY_TIMEOUT,
            f"No answer within {self.deadline:g} seconds. Try again, or use the command line.",
        )
