"""Writing files so that nothing is lost: whole or not at all, and never over an input."""

import errno
import os
import stat
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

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


def head(path: Path, length: int) -> bytes:
    """Empty if the file cannot be read; reading it in full will say why."""
    try:
        with path.open("rb") as stream:
            return stream.read(length)
    except OSError:
        return b""


def prepare_folder(folder: Path) -> None:
    """Finds out before the work, not after it, that the results have nowhere to go."""
    with _writing(f"to {folder}"):
        try:
            _make_folder(folder)
        except FileExistsError:
            raise InvalidInput(f"{folder} is a file, not a folder; give -o another") from None
        if not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, "")


def write_file(path: Path, data: bytes) -> None:
    """Replaces any file of that name, once the new one is on the disk."""
    with _writing(str(path)):
        mode = path.stat().st_mode if os.path.exists(path) else None  # noqa: PTH110
        if mode is not None and (not stat.S_ISREG(mode) or path.parent == Path("/dev")):
            path.write_bytes(data)  # a device or a pipe is written to, never replaced
            return
        with _hidden_copy(path, data, durable=mode is not None) as hidden:
            if mode is not None:
                with suppress(OSError):  # some drives have no permissions
                    hidden.chmod(stat.S_IMODE(mode))
            hidden.replace(path)


def create_file(path: Path, data: bytes) -> bool:
    """False if the name is taken, even by another run a moment ago."""
    with _writing(str(path)), _hidden_copy(path, data, durable=False) as hidden:
        try:
            path.touch(exist_ok=False)  # the system lets only one process succeed at this
        except FileExistsError:
            return False
        hidden.replace(path)
    return True


def cause(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "the disk is full"
    return (error.strerror or str(error)).lower()


@contextmanager
def _hidden_copy(path: Path, data: bytes, durable: bool) -> Iterator[Path]:
    # Hidden and short, so that no later run takes it for an input and any name has room.
    hidden = path.parent / f".flowvision-{os.urandom(6).hex()}.part"
    _make_folder(path.parent)
    try:
        with hidden.open("xb") as stream:
            stream.write(data)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        yield hidden
    finally:
        with suppress(OSError):
            hidden.unlink()


def _make_folder(folder: Path) -> None:
    """The standard library's way is recursive, and fails at a depth of a thousand."""
    missing = takewhile(lambda path: not path.is_dir(), (folder, *folder.parents))
    for path in reversed(list(missing)):
        path.mkdir(exist_ok=True)


@contextmanager
def _writing(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = cause(error)
        if isinstance(error, PermissionError) and getattr(error, "winerror", None):
            why = "another program has it open, or it is read-only"  # Windows will not rename it
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            why = "the folder is read-only"
        raise InvalidInput(f"cannot write {what}: {why}; choose another place with -o") from None
