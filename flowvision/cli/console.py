"""The two streams: results on stdout, and everything else on stderr."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from solver.errors import InvalidInput
from solver.wording import printable

PIPE_CHARACTERS = "─━┃•→"  # if the terminal's encoding lacks these, boards are shown in letters


class ReaderGone(Exception):
    """Whatever read our stdout has closed it, as `head` does."""


_held: list[list[str]] = []  # results that `in_one_write` has yet to print


def prepare() -> None:
    """No character may stop a run, and a redirected board is UTF-8 with LF on every system."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, or there is no console
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            redirected = name == "stdout" and not stream.isatty()
            if redirected:
                stream.reconfigure(encoding="utf-8", newline="\n")
            stream.reconfigure(errors="backslashreplace")


def shows_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    try:
        PIPE_CHARACTERS.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return _enable_escape_codes()


def _enable_escape_codes() -> bool:
    """A Windows console obeys colour codes only when asked to, and an old one cannot."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        virtual_terminal = 0x0004
        kernel = ctypes.windll.kernel32
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno()))
        mode = ctypes.c_ulong()
        return bool(
            kernel.GetConsoleMode(handle, ctypes.byref(mode))
            and kernel.SetConsoleMode(handle, mode.value | virtual_terminal)
        )
    return True


def show(result: str | bytes) -> None:
    """Prints a result at once, so that a pipe's reader need not wait for the batch."""
    if _held and isinstance(result, str):
        _held[-1].append(result)
    else:
        _print_held()
        _print(result)


@contextmanager
def in_one_write() -> Iterator[None]:
    """For results that are ready together: a write for each would cost a tenth of a tiny board."""
    _held.append([])
    try:
        yield
        _print_held()
    finally:
        _held.pop()


def _print_held() -> None:
    if _held and _held[-1]:
        text, _held[-1] = "".join(_held[-1]), []
        _print(text)


def _print(result: str | bytes) -> None:
    try:
        if isinstance(result, bytes):
            sys.stdout.buffer.write(result)
        else:
            sys.stdout.write(result)
        sys.stdout.flush()
    except OSError as error:
        _silence(sys.stdout)
        if error.errno in (errno.EPIPE, errno.EINVAL):  # Windows reports the second
            raise ReaderGone from None
        raise InvalidInput(f"cannot write the results: {cause(error)}") from None


def tell(message: str) -> None:
    """One line on stderr. File names and other text of the user's cannot act on the terminal."""
    _print_held()
    try:
        print(printable(message), file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)


def _silence(stream: TextIO) -> None:
    # Otherwise Python fails again, loudly, when it flushes the stream at exit.
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def cause(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    return (error.strerror or str(error)).lower()


def describe_bug(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "ran out of memory; try a smaller picture, or fewer --jobs"
    if sys.flags.dev_mode:
        import traceback

        traceback.print_exception(error)
    return (
        f"internal error ({type(error).__name__}: {str(error).strip()}); "
        "`python -X dev -m flowvision ...` shows where"
    )


def shell_word(path: object) -> str:
    """A path as the user can paste it into a command."""
    word = str(path)
    if word.startswith("-") and word != "-":
        word = f".{os.sep}{word}"
    if sys.platform == "win32":
        return f'"{word}"' if set(word) & set(" &()^;,'") else word
    import shlex

    return shlex.quote(word)
