"""The two streams: results on stdout, and everything else on stderr."""

import errno
import io
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, TextIO, TypeVar

from flowvision.archive.files import cause
from flowvision.inputs.progress import Progress
from solver.errors import InvalidInput
from solver.wording import printable

if sys.platform == "win32":
    import colorama

    colorama.just_fix_windows_console()

Item = TypeVar("Item")

PIPE_CHARACTERS = "─━┃•→"  # if the terminal's encoding lacks these, boards are shown in letters


class StdoutClosed(Exception):
    """Whatever read our stdout has closed it, as `head` does."""


class ProgressBar:
    """Of a batch's files, or of one input's pages or seconds. Only a terminal shows it."""

    def __init__(self) -> None:
        self._bar: Any = None

    def show(self, progress: Progress) -> None:
        if self._bar is None and sys.stderr.isatty():
            from tqdm import tqdm

            tqdm.set_lock(threading.RLock())  # its own is shared between processes, and would leak
            self._bar = tqdm(total=progress.total or None, unit=progress.unit, leave=False)
        if self._bar is not None:
            self._bar.update(progress.done - self._bar.n)

    def count(self, items: Iterable[Item], total: int, unit: str) -> Iterator[Item]:
        if total > 1:
            self.show(Progress(0, total, unit))
        for done, item in enumerate(items, 1):
            yield item
            if total > 1:
                self.show(Progress(done, total, unit))

    def aside(self) -> AbstractContextManager[object]:
        """A context in which to print past the bar."""
        return nullcontext() if self._bar is None else self._bar.external_write_mode(sys.stderr)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def prepare() -> None:
    """No character may stop a run, and a redirected board is UTF-8 with LF on every system."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, or there is no console
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            if name == "stdout" and not stream.isatty():
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="backslashreplace")


def shows_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    return b"?" not in PIPE_CHARACTERS.encode(sys.stdout.encoding, "replace")


def show(result: str | bytes) -> None:
    """Prints a result at once, so that a pipe's reader need not wait for the batch."""
    try:
        if isinstance(result, bytes):
            sys.stdout.buffer.write(result)
        else:
            sys.stdout.write(result)
        sys.stdout.flush()
    except OSError as error:
        _silence(sys.stdout)
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports the second
            raise StdoutClosed from None
        raise InvalidInput(f"cannot write the results: {cause(error)}") from None


def tell(message: str) -> None:
    """One line on stderr. File names and other text of the user's cannot act on the terminal."""
    try:
        print(printable(message), file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)


def _silence(stream: TextIO) -> None:
    # Otherwise Python fails again, loudly, when it flushes the stream at exit.
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
