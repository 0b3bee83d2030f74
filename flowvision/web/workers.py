"""The processes that jobs run in.

Threads would not do: Python work holds the interpreter's lock against the request loop, and a
thread cannot be ended when its deadline passes or its client leaves.
"""

import asyncio
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

import anyio
import anyio.to_process

from flowvision.web.memory import release_when_idle
from flowvision.web.refusal import Refusal

Value = TypeVar("Value")

STDERR = 2
SPARE_SECONDS = 5.0  # without work, before all workers but one end; a new one takes about 0.5 s
HEAVY_MODULE = "sklearn"  # it takes 100 MB that only the end of its process gives back


class Workers:
    """anyio's pool, counted. It starts a process whenever all are busy, and ends none unasked."""

    def __init__(self, warm_up: Callable[[], object] = os.getpid) -> None:
        self.warm_up = warm_up  # the first job of a worker that replaces a heavy one
        self.alive = self.busy = 0
        self._retiring: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], Value]) -> Value:
        """`job` must pickle. Cancelling the call ends its process."""
        try:
            return await self._run(job)
        finally:
            self._put_off_retiring()

    async def _run(self, job: Callable[[], Value]) -> Value:
        self.busy += 1
        self.alive = max(self.alive, self.busy)
        own_turn = anyio.CapacityLimiter(1)  # the queues set the limits, in place of anyio's
        try:
            return await anyio.to_process.run_sync(
                in_worker, [job], cancellable=True, limiter=own_turn
            )
        except asyncio.CancelledError:
            self.alive -= 1
            raise
        # The last two come from a worker that Ctrl-C reached before it could ignore that.
        except (anyio.BrokenWorkerProcess, ProcessLookupError, KeyboardInterrupt):
            self.alive -= 1
            message = "The worker process died, perhaps for lack of memory. Try again."
            raise Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, message) from None
        except Exception as error:
            # anyio's frame holds the error that it raises. That cycle would keep each refused
            # upload until the server is next idle.
            raise error.with_traceback(None) from None
        finally:
            self.busy -= 1

    def cancel_retiring(self) -> None:
        """Call it before the loop closes, which would leave a task begun meanwhile unfinished."""
        if self._retiring:
            self._retiring.cancel()

    def _put_off_retiring(self) -> None:
        self.cancel_retiring()
        loop = asyncio.get_running_loop()
        self._retiring = loop.call_later(SPARE_SECONDS, lambda: loop.create_task(self._retire()))

    async def _retire(self) -> None:
        while self.alive > 1 and not self.busy:
            with suppress(Refusal):
                await self._run(partial(os._exit, 0))
        if self.alive and not self.busy:
            with suppress(Refusal):
                await self._run(end_if_heavy)
            if not self.alive:
                with suppress(Refusal):
                    await self._run(self.warm_up)


def end_if_heavy() -> None:
    if HEAVY_MODULE in sys.modules:
        os._exit(0)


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
