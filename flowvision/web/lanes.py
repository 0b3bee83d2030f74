"""Bounded queues before worker processes.

Threads would not do: Python work holds the interpreter's lock against the request loop, and a
thread cannot be ended when its deadline passes or its client leaves.
"""

import os
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

import anyio
import anyio.to_process

from flowvision.web.memory import release_when_idle
from flowvision.web.refusal import Refusal, busy

Value = TypeVar("Value")

STDERR = 2


class Lane:
    """One kind of work. Lanes share idle processes, but none waits for another."""

    def __init__(self, workers: int, waiting: int, deadline: float) -> None:
        self.workers = workers
        self.places = workers + waiting
        self.deadline = deadline  # seconds for a job, its wait in the queue included
        self.taken = 0
        self._turns = anyio.Semaphore(workers)
        self._limiter = anyio.CapacityLimiter(workers)  # in place of the one that all would share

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
        """`job` must pickle. Cancelling the call ends its process."""
        with anyio.move_on_after(self.deadline):
            try:
                async with self._turns:  # anyio would pickle the job first, and wait with the copy
                    return await anyio.to_process.run_sync(
                        in_worker, [job], cancellable=True, limiter=self._limiter
                    )
            # The last two come from a worker that Ctrl-C reached before it could ignore that.
            except (anyio.BrokenWorkerProcess, ProcessLookupError, KeyboardInterrupt):
                raise Refusal(
                    HTTPStatus.INTERNAL_SERVER_ERROR,
                    "The worker process died, perhaps for lack of memory. Try again.",
                ) from None
        raise Refusal(
            HTTPStatus.GATEWAY_TIMEOUT,
            f"No answer within {self.deadline:g} seconds. Try again, or use the command line.",
        )


def in_worker(holder: list[Callable[[], Value]]) -> Value:
    """The job is taken out of its list, since an idle worker keeps its last arguments."""
    # Ctrl-C reaches every process of the terminal; the server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Nobody reads this pipe, so a decoder's warnings would fill it and block.
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), STDERR)
    try:
        return holder.pop()()
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback itself does not pickle
        raise error.with_traceback(None) from None  # and would keep the job's pictures alive
    finally:
        release_when_idle()
