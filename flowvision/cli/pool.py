"""Worker processes that can die, or be stopped, one at a time.

A worker's death must cost only the task at fault, and thousands of tiny tasks must be cheap.
No library that we tried does both:

- `ProcessPoolExecutor` and loky 3.7 fail every waiting task when a worker dies, and `Pool` waits
  for ever. None of them can end a running task either, as the page's deadlines need.
- Pebble 5.2 survives a busy worker's death, but an idle one's breaks its pool for good. It took
  twelve times as long as this module over 5,572 empty tasks, and four times in fixed chunks,
  which fail as a whole and leave slow boards queued behind each other.

The page's workers are anyio's, which can be cancelled from its event loop.

Workers are spawned on every system, so that what is tested on one is what runs on the others.
They write no files.
"""

import gc
import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

from flowvision.cli import GC_ALLOCATIONS

Item = TypeVar("Item")
Returned = TypeVar("Returned")

WAKE_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits
# A tiny board takes less time than its trip to a worker, so quick tasks travel in shares.
SHARE_SECONDS = 0.02  # after this long, a worker hands back the rest; a picture takes longer
LARGEST_SHARE = 64  # tasks
WORKER_SETTINGS = {
    "OMP_NUM_THREADS": "1",  # there is a worker for each core already
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONSAFEPATH": "1",  # or a `signal.py` among the user's files would be imported
}


class Worker:
    def __init__(self, work: Callable[..., None], uses_opencv: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs, work, uses_opencv), daemon=True)
        self.process.start()
        theirs.close()
        self.share: list[int] = []  # the numbers of the tasks that it has
        self.next_share_size = 1  # how many to give it next

    def give(self, waiting: deque[int], tasks: Sequence[object], suspects: Set[int]) -> None:
        self.share = [waiting.popleft()]
        while waiting and len(self.share) < self.next_share_size and self.share[0] not in suspects:
            self.share.append(waiting.popleft())
        with suppress(OSError):  # it is dead, which the wait for its answer will show
            self.pipe.send([tasks[number] for number in self.share])

    def take(self, waiting: deque[int]) -> list[tuple[int, Any]]:
        """Its events. Tasks that it has no time for go back to the head of the queue."""
        events, state = self.pipe.recv()
        numbered, finished = [], 0
        for event in events:
            numbered.append((self.share[finished], event))
            finished += event is None
        kept = finished + (state == "working")
        waiting.extendleft(reversed(self.share[kept:]))
        self.share = self.share[finished:kept]
        self.next_share_size = min(2 * finished, LARGEST_SHARE) if state == "in time" else finished
        return numbered

    def stop(self) -> int | None:
        """Returns its exit code."""
        self.process.kill()
        self.process.join()
        self.pipe.close()
        return self.process.exitcode


def spread(
    work: Callable[[Item, Callable[[Returned], object]], None],
    tasks: Sequence[Item],
    jobs: int,
    lost: Callable[[Item, str], Returned],
    uses_opencv: bool,
) -> Generator[list[tuple[int, Returned | None]], None, None]:
    """Each task's number with what `work` emits for it, and then with None, as they come.

    `lost` answers for a task whose worker died.
    """
    waiting = deque(range(len(tasks)))
    suspects: set[int] = set()  # shared a worker that died, so each is now tried alone
    workers: list[Worker] = []
    answers: list[tuple[int, Returned | None]] = []
    try:
        while True:
            for worker in workers:
                if waiting and not worker.share:
                    worker.give(waiting, tasks, suspects)
            while waiting and len(workers) < jobs:
                with _start_conditions():
                    workers.append(Worker(work, uses_opencv))
                workers[-1].give(waiting, tasks, suspects)
            yield answers  # only now, so that no worker waits while files are written
            answers = []
            busy = [worker for worker in workers if worker.share]
            if not busy:
                return
            ready = wait([worker.pipe for worker in busy], WAKE_SECONDS)
            for worker in (worker for worker in busy if worker.pipe in ready):
                try:
                    answers += worker.take(waiting)
                except (EOFError, OSError):
                    workers.remove(worker)
                    cause, share = _cause_of_death(worker.stop()), worker.share
                    if len(share) == 1:
                        answers += [(share[0], lost(tasks[share[0]], cause)), (share[0], None)]
                    else:
                        suspects.update(share)
                        waiting.extendleft(reversed(share))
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


def _cause_of_death(exit_code: int | None) -> str:
    if exit_code is not None and exit_code < 0:
        return (signal.strsignal(-exit_code) or f"signal {-exit_code}").lower()
    return f"exit code {exit_code}"


def _serve(pipe: Any, work: Callable[..., None], uses_opencv: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    gc.set_threshold(GC_ALLOCATIONS)
    if uses_opencv:
        import cv2

        cv2.setNumThreads(1)
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            _work_on_share(pipe, work, pipe.recv())


def _work_on_share(pipe: Any, work: Callable[..., None], share: list[object]) -> None:
    events: list[object] = []
    end = time.perf_counter() + SHARE_SECONDS

    def emit(event: object) -> None:
        if events and time.perf_counter() > end:  # a long task's results do not wait for its end
            pipe.send((events, "working"))
            events.clear()
        events.append(event)

    for task in share:
        work(task, emit)
        events.append(None)
        if time.perf_counter() > end:
            break
    pipe.send((events, "in time" if time.perf_counter() <= end else "late"))
