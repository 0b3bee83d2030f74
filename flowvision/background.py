"""Work on another core. Unlike `concurrent.futures`, this does not import `logging`."""

from collections.abc import Callable
from threading import Thread
from typing import TypeVar

Value = TypeVar("Value")


def in_background(work: Callable[[], Value]) -> Callable[[], Value]:
    """Starts `work`. What it returns waits for the value, or raises the work's error."""
    values: list[Value] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            values.append(work())
        except BaseException as error:
            errors.append(error)

    def wait() -> Value:
        thread.join()
        if errors:
            raise errors.pop()
        return values.pop()

    thread = Thread(target=run)
    thread.start()
    return wait
