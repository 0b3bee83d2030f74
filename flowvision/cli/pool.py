"""Worker processes that can die, or be stopped, one at a time.

The standard library's pools cannot: when a worker dies, `ProcessPoolExecutor` fails every task and
`Pool` waits for ever, and neither says which task was at fault. Workers are spawned on every
system, so that what is tested on one is what runs on the others. They write no files.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")

WAKE_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits
WORKER_SETTINGS = {
    "OMP_NUM_THREADS": "1",  # there is a worker for each core already
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONSAFEPATH": "1",  # or a `signal.py` among the user's files would be imported
}


class Worker:
    def __init__(self, work: Callable[[Any], Any], uses_opencv: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, work, uses_opencv), daemon=True)
        self.process.start()
        theirs.close()
        self.task = -1

    def give(self, number: int, task: object) -> None:
        self.task = number
        with suppress(OSError):  # it is dead, which the wait for its answer will show
            self.pipe.send(task)

    def stop(self) -> int | None:
        """Returns its exit code."""
        self.process.kill()
        self.process.join()
        self.pipe.close()
        return self.process.exitcode


def spread(
    work: Callable[[Task], Answer],
    tasks: Sequence[Task],
    jobs: int,
    lost: Callable[[Task, str], Answer],
    uses_opencv: bool,
) -> Generator[tuple[int, Answer], None, None]:
    """Each task's number and answer, as they come. `lost` answers for a task whose worker died."""
    waiting = enumerate(tasks)
    workers: list[Worker] = []

    def employ(worker: Worker | None) -> None:
        if (task := next(waiting, None)) is None:
            if worker:
                workers.remove(worker)
                worker.stop()
            return
        if worker is None:
            with _start_conditions():
                workers.append(worker := Worker(work, uses_opencv))
        worker.give(*task)

    try:
        for _ in range(jobs):
            employ(None)
        while workers:
            ready = wait([worker.pipe for worker in workers], WAKE_SECONDS)
            for worker in [worker for worker in workers if worker.pipe in ready]:
                number = worker.task
                try:
                    answer = worker.pipe.recv()
                except (EOFError, OSError):
                    workers.remove(worker)
                    answer = lost(tasks[number], _ending(worker.stop()))
                    employ(None)
                else:
                    employ(worker)
                yield number, answer
    finally:
        for worker in workers:  # all at once first, in case a second Ctrl-C cuts this short
            worker.process.kill()
        for worker in workers:
            worker.stop()


@contextmanager
def _start_conditions() -> Iterator[None]:
    """What a worker inherits: its settings, and deafness to Ctrl-C until it can ignore it."""
    before = {name: os.environ.get(name) for name in WORKER_SETTINGS}
    os.environ.update(WORKER_SETTINGS)
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # its start would lift the block
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def _ending(exit_code: int | None) -> str:
    if exit_code is not None and exit_code < 0:
        return (signal.strsignal(-exit_code) or f"signal {-exit_code}").lower()
    return f"exit code {exit_code}"


def _serve(pipe: Any, work: Callable[[Any], Any], uses_opencv: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    if uses_opencv:
        import cv2

        cv2.setNumThreads(1)
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            pipe.send(work(pipe.recv()))
