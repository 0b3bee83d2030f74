"""Runs the routes for one household: one pool of worker processes, one queue and a deadline.

Threads would not do: Python work holds the interpreter's lock against the request loop, and a
thread cannot be ended when its deadline passes or its client leaves.
"""

import os
import signal
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http import HTTPStatus
from pathlib import Path

import anyio
import anyio.to_process

from flowvision.web.replies import Refusal
from flowvision.web.routes import Pictures, Reply, handle

WORKERS = 3  # so that two hard boards still hold nobody up
PLACES = 16  # for requests at work or waiting, each with a body of up to 30 MB
DEADLINE = 120.0  # seconds, with the wait: room for a long recording on a slow machine
STDERR = 2


class Service:
    def __init__(self) -> None:
        self.pictures = Pictures()
        self.requests: set[anyio.CancelScope] = set()  # one for each place that is taken
        self._turns = anyio.CapacityLimiter(WORKERS)

    @contextmanager
    def place(self) -> Iterator[anyio.CancelScope]:
        """Taken before a request's body is read, so that the queue bounds memory too."""
        if len(self.requests) >= PLACES:
            busy = "The server is busy. Try again in a moment."
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, busy)
        with anyio.CancelScope() as scope:
            self.requests.add(scope)
            try:
                yield scope
            finally:
                self.requests.remove(scope)

    async def start(self) -> None:
        """Has a worker ready for the first visit."""
        with suppress(Refusal):
            drawn = await self.run("overlay", {"step": ""}, b"A.A")
            await self.run("overlay", {}, drawn.body)  # which loads the reader

    def stop(self) -> None:
        for scope in self.requests:
            scope.cancel()

    async def run(self, route: str, parameters: Mapping[str, str], body: bytes) -> Reply:
        """The worker is lent the one picture that it needs. Cancelling the call ends it."""
        lent = Pictures()
        if (key := parameters.get("picture")) is not None:
            lent.add(self.pictures.find(key), key)
        try:
            with anyio.fail_after(DEADLINE):
                reply, opened = await anyio.to_process.run_sync(
                    in_worker, route, parameters, body, lent, cancellable=True, limiter=self._turns
                )
        except TimeoutError:
            late = f"No answer within {DEADLINE:g} seconds. Try again, or use the command line."
            raise Refusal(HTTPStatus.GATEWAY_TIMEOUT, late) from None
        # The last two come from a worker that Ctrl-C reached before it could ignore that.
        except (anyio.BrokenWorkerProcess, ProcessLookupError, KeyboardInterrupt):
            died = "The worker process died, perhaps for lack of memory. Try again."
            raise Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, died) from None
        for key, screenshot in opened.kept.items():
            self.pictures.add(screenshot, key)
        return reply


def in_worker(
    route: str, parameters: Mapping[str, str], body: bytes, pictures: Pictures
) -> tuple[Reply, Pictures]:
    """Gives the reply, and the pictures that the request has opened."""
    # Ctrl-C reaches every process of the terminal; the server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Nobody reads this pipe, so a decoder's warnings would fill it and block.
    with Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), STDERR)
    try:
        reply = handle(route, parameters, body, pictures)
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback itself does not pickle
        raise
    pictures.kept.pop(parameters.get("picture", ""), None)
    return reply, pictures
