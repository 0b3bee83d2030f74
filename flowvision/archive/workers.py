"""Jobs in worker processes, where a crash costs only the job that caused it."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from threading import Thread
from typing import TypeVar

Task = TypeVar("Task")
Value = TypeVar("Value")

MOST_WORKERS = 61  # the pool's own limit on Windows
WORKER_SETTINGS = {
    "OPENCV_FOR_THREADS_NUM": "1",  # there is a worker for each core already
    "PYTHONSAFEPATH": "1",  # or a `signal.py` among the user's files would be imported
}


def map_in_workers(
    function: Callable[[Task], Value], tasks: Sequence[Task], workers: int
) -> Generator[Value | None, None, None]:
    """Each task's value, in order; None for a task that kills its worker.

    A death breaks the whole pool, and does not say whose it was. So the first unfinished task is
    tried alone, and then the others go to a new pool.
    """
    futures: dict[int, Future[Value]] = {}
    turn = 0
    while turn < len(tasks):
        with _pool(min(workers, len(tasks) - turn)) as pool, suppress(BrokenProcessPool):
            for number in range(turn, len(tasks)):
                if number not in futures:
                    futures[number] = pool.submit(function, tasks[number])
            while turn < len(tasks):
                yield futures.pop(turn).result()
                turn += 1
            return
        futures = {number: each for number, each in futures.items() if _has_value(each)}
        yield futures.pop(turn).result() if turn in futures else _alone(function, tasks[turn])
        turn += 1


def _has_value(future: Future[Value]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None


def _alone(function: Callable[[Task], Value], task: Task) -> Value | None:
    with _pool(1) as pool, suppress(BrokenProcessPool):
        return pool.submit(function, task).result()
    return None


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    """Its workers are spawned, so that all systems behave alike."""
    os.environ.update(WORKER_SETTINGS)
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(min(workers, MOST_WORKERS), context, _start_worker) as pool:
        try:
            yield pool
        except BaseException:  # Ctrl-C does not wait for a hard board
            for worker in multiprocessing.active_children():
                worker.kill()
            raise


def _start_worker() -> None:
    """It leaves Ctrl-C to us. If we are killed it ends too, or it would wait for work for ever."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
