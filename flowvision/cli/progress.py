"""The progress bar: of a batch's tasks, or of the pages or seconds of one long input."""

import sys
import threading
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from flowvision.inputs import Progress


class ProgressBar:
    """Shows nothing unless stderr is a terminal."""

    def __init__(self, tasks: int, unit: str) -> None:
        """With no `tasks`, it appears only if the one input reports its progress."""
        self._counts_tasks = bool(tasks)
        self._is_wanted = sys.stderr.isatty()
        self._bar = _bar(tasks, unit) if tasks and self._is_wanted else None

    def task_done(self) -> None:
        if self._bar is not None and self._counts_tasks:
            self._bar.set_postfix_str("", refresh=False)
            self._bar.update()

    def show(self, progress: Progress) -> None:
        if not self._is_wanted:
            return
        if self._bar is None:
            self._bar = _bar(progress.total, progress.unit)
        if self._counts_tasks:
            self._bar.set_postfix_str(f"{progress.done}/{progress.total or '?'} {progress.unit}")
        else:
            self._bar.update(progress.done - self._bar.n)

    def aside(self) -> AbstractContextManager[object]:
        """A context in which to print past the bar."""
        return nullcontext() if self._bar is None else self._bar.external_write_mode(sys.stderr)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _bar(total: int, unit: str) -> Any:
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # its own is shared between processes, and would leak
    return tqdm(total=total or None, unit=unit, leave=False, dynamic_ncols=True, miniters=1)
