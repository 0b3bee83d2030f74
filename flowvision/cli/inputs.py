"""From the words on the command line to a list of inputs, in a fixed order."""

import os
import stat
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from io import BufferedReader
from pathlib import Path
from typing import cast

from flowvision.cli import folders
from flowvision.cli.files import Identity, identity
from flowvision.inputs.text import check_text
from flowvision.sources import (
    Content,
    media_format,
    picture_format,
    read_file,
    read_stream,
    stream_of,
)
from solver.errors import InvalidInput
from solver.formats import is_link

STDIN = "-"
DIGEST_DIGITS = 16  # of SHA-256, in hexadecimal: enough to tell any archive's pictures apart


@dataclass(frozen=True)
class Input:
    name: str  # as the user gave it, or as it was found in a folder
    path: Path | None = None  # None for what has no place to write beside: stdin, a link
    stem: str = ""  # what its outputs are called
    subfolder: Path = Path()  # within the folder that was given, to mirror under -o
    picture: bool = False  # or pages, or a recording
    data: bytes = b""  # the content, where there is no path
    error: str | None = None  # why it cannot be read, if that is known already
    may_be_other: bool = False  # a PDF or video in a folder, which is no failure without a board

    def content(self) -> Content:
        if self.path and self.picture and media_format(folders.head(self.path)):
            return self.path
        return self.read()

    def length(self) -> int:
        return self.path.stat().st_size if self.path else len(self.data)

    @property
    def is_one_picture(self) -> bool:
        return bool(picture_format(folders.head(self.path) if self.path else self.data))

    @cached_property
    def digest(self) -> str:
        from hashlib import file_digest

        with stream_of(self.path or self.data) as stream:
            return file_digest(cast(BufferedReader, stream), "sha256").hexdigest()[:DIGEST_DIGITS]

    def read(self) -> bytes:
        if self.error:
            raise InvalidInput(self.error)
        if self.path is None:
            return self.data
        data = read_file(self.path)
        if self.picture and not media_format(data) and not folders.holds_board(self.path):
            check_text(data)  # whoever named it .png wants no list of broken .flow rules
            raise InvalidInput("it is not a picture, nor a board; save the screenshot again")
        return data


@dataclass
class Gathered:
    inputs: list[Input] = field(default_factory=list)
    protected: set[Identity] = field(default_factory=set)  # files that must never be replaced
    passed_over: int = 0
    from_folder: bool = False

    @property
    def many(self) -> bool:
        """A folder is a batch even if it holds one picture, so that scripts see one behaviour."""
        return self.from_folder or len(self.inputs) + self.passed_over > 1


def gather(words: list[str], output: str | None = None, boards_only: bool = False) -> Gathered:
    """`output` is not searched. With `boards_only`, folders give all board files, and no others."""
    if words.count(STDIN) > 1:
        raise InvalidInput("stdin (-) can be read only once")
    found = Gathered()
    words = list(_expand_wildcards(words))
    named = {os.path.normpath(word) for word in words}
    sources = {str(Path(word).with_suffix("")) for word in named if Path(word).name} | named
    seen = {Path(word).absolute() for word in words}
    for word in words:
        if word != STDIN and word and os.path.isdir(word):  # noqa: PTH112 - Path's may raise
            found.from_folder = True
            _add_folder(found, Path(word), output, boards_only, seen)
        elif folders.solved_from(os.path.normpath(word)) & sources:  # `*.png`, on a second run
            found.passed_over += 1
        else:
            found.inputs.append(_named_input(word))
    files = [identity(0 if word == STDIN else word) for word in words]
    files += [identity(item.path) for item in found.inputs if item.path]
    found.protected = {file for file in files if file}
    return found


def from_bytes(name: str, stem: str, data: bytes) -> Input:
    return Input(name, stem=stem, picture=folders.is_picture(Path(), data), data=data)


def _expand_wildcards(words: list[str]) -> Iterator[str]:
    """Windows shells leave this to the program."""
    for word in words:
        if set(word) & set("*?") and not os.path.lexists(word) and not is_link(word):
            import glob

            # A folder may well be called `shots [old]`, so brackets are first taken as they are.
            patterns = word.replace("[", "[[]"), word
            matches = next(filter(None, map(glob.glob, patterns)), [word])
            yield from sorted(matches, key=folders.natural_order)
        else:
            yield word


def _named_input(word: str) -> Input:
    try:
        if word == STDIN:
            if sys.stdin is None:
                raise InvalidInput("stdin is closed")
            return from_bytes(word, "stdin", read_stream(sys.stdin.buffer))
        if not os.path.lexists(word) and is_link(word):
            return from_bytes(word, "link", os.fsencode(word))
        if not word:
            raise InvalidInput("the name is empty")
        if _is_stream(word):
            return from_bytes(word, "stdin", read_file(word))
    except InvalidInput as error:
        return Input(word, stem="stdin", error=str(error))
    path = Path(word)
    return Input(word, path, path.stem, picture=folders.is_picture(path, folders.head(path)))


def _is_stream(word: str) -> bool:
    """A pipe, as from `<(command)`: it can be read once, and only by this process."""
    try:
        return word.startswith(("/dev/fd/", "/dev/stdin")) or not stat.S_ISREG(
            Path(word).stat().st_mode
        )
    except OSError:
        return False


def _add_folder(
    found: Gathered, root: Path, output: str | None, boards_only: bool, seen: set[Path]
) -> None:
    wanted = 0
    for entry in folders.walk(root, identity(output) if output else None, boards_only):
        wanted += entry.wanted
        if not entry.wanted:
            found.passed_over += 1
        elif entry.path.absolute() not in seen or entry.error:
            seen.add(entry.path.absolute())
            path, subfolder, _, picture, error, may_be_other = entry
            found.inputs.append(
                Input(str(path), path, path.stem, subfolder, picture, b"", error, may_be_other)
            )
    if not wanted:
        kinds = "board files" if boards_only else "pictures or board files"
        found.inputs.append(Input(str(root), error=f"there are no {kinds} in this folder"))
