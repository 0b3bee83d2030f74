"""Work on another thread, as Python cannot act on Ctrl-C during a long call into OpenCV."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, Queue
from typing import TypeVar

Value = TypeVar("Value")

CTRL_C_SECONDS = 0.1  # between looks for Ctrl-C, which does not end a wait on Windows
NAME = "flowvision"
AHEAD = 4  # values that may wait, each perhaps with a picture


def on_a_thread(work: Callable[[Callable[[Value], None]], object]) -> Iterator[Value]:
    """What `work` hands to the function that it is given."""
    queue: Queue[tuple[Value] | Exception | None] = Queue(AHEAD)

    def run() -> None:
        try:
            work(lambda value: queue.put((value,)))
            queue.put(None)
        except Exception as error:
            queue.put(error)

    thread = threading.Thread(target=run, name=NAME, daemon=True)
    thread.start()
    while True:
        with suppress(Empty):
            handed = queue.get(timeout=CTRL_C_SECONDS)
            if handed is None:
                thread.join()
                return
            if isinstance(handed, Exception):
                raise handed
            yield handed[0]


def interruptibly(work: Callable[[], Value]) -> Value:
    def run(emit: Callable[[Value], None]) -> None:
        emit(work())

    (value,) = on_a_thread(run)
    return value


def is_working() -> bool:
    return any(thread.name == NAME for thread in threading.enumerate())
