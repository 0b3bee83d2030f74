"""Writing files so that nothing is lost: whole or not at all, and never over an input."""

import errno
import os
import stat
from collections.abc import Set
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from flowvision.cli.console import cause
from solver.errors import InvalidInput

Identity = tuple[int, int] | str  # one for each file, whatever links lead to it


def identity(file: str | Path | int) -> Identity | None:
    """None if there is no such file."""
    try:
        facts = os.stat(file)  # noqa: PTH116 - it may be a descriptor
    except (OSError, ValueError):
        return None
    if facts.st_ino or isinstance(file, int):
        return facts.st_dev, facts.st_ino
    return os.path.normcase(os.path.realpath(file))  # some network drives number no files


def refuse_input(path: Path, protected: Set[Identity]) -> None:
    if identity(path) in protected:
        raise InvalidInput(f"{path} is an input, and inputs are never overwritten; name another")


def prepare_folder(folder: Path) -> None:
    """Finds out before the work, not after it, that the results have nowhere to go."""
    try:
        _make_folder(folder)
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, "")
    except FileExistsError:
        raise InvalidInput(f"{folder} is a file, not a folder; choose another with -o") from None
    except OSError as error:
        raise _refusal(f"to {folder}", error) from None


def _make_folder(folder: Path) -> None:
    """The standard library's way is recursive, and fails at a depth of a thousand."""
    missing = takewhile(lambda path: not path.is_dir(), (folder, *folder.parents))
    for path in reversed(list(missing)):
        path.mkdir(exist_ok=True)


def write_file(path: Path, data: bytes) -> None:
    # Hidden and short, so that no later run takes it for an input and any name has room.
    partial = path.parent / f".flowvision-{os.urandom(6).hex()}.part"
    try:
        mode = path.stat().st_mode if os.path.exists(path) else None  # noqa: PTH110
        if mode is not None and (not stat.S_ISREG(mode) or path.parent == Path("/dev")):
            path.write_bytes(data)  # a device or a pipe is written to, never replaced
            return
        _make_folder(path.parent)
        with partial.open("xb") as stream:
            stream.write(data)
            if mode is not None:  # the old content goes only once the new is on the disk
                stream.flush()
                os.fsync(stream.fileno())
        if mode is not None:
            with suppress(OSError):  # some drives have no permissions
                partial.chmod(stat.S_IMODE(mode))
        _replace(partial, path)
    except OSError as error:
        raise _refusal(str(path), error) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _replace(partial: Path, path: Path) -> None:
    try:
        partial.replace(path)
    except PermissionError as error:
        if getattr(error, "winerror", None) is None:
            raise
        # The folder has just taken a file, so Windows objects to the old one.
        why = "another program has it open; close it"
        if os.path.lexists(path) and not os.access(path, os.W_OK):
            why = "it is read-only; clear that in its properties"
        raise InvalidInput(f"cannot write {path}: {why}, or choose another place with -o") from None


def _refusal(what: str, error: OSError) -> InvalidInput:
    why, advice = cause(error), "choose another place with -o"
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        why = "the folder is read-only"
    elif error.errno in (errno.ENOSPC, errno.EDQUOT):
        advice = f"free some space, or {advice}"
    return InvalidInput(f"cannot write {what}: {why}; {advice}")
