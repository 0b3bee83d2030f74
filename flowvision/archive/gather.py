"""From the words on a command line to a list of inputs, in a fixed order."""

import glob
import os
import stat
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from flowvision.archive import folders, naming
from flowvision.archive.files import Identity, identity
from flowvision.archive.input import Input
from flowvision.sources import read_file, read_stream
from solver.errors import InvalidInput
from solver.formats import is_link
from solver.wording import natural_order

STDIN = "-"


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
    seen = {Path(word).absolute() for word in words}
    starts = seen | {path.parent / path.stem for path in seen}
    for word in words:
        if word != STDIN and os.path.isdir(word):  # noqa: PTH112 - Path's may raise
            found.from_folder = True
            _add_folder(found, word, output, boards_only, seen)
        elif _is_overlay_of_one(Path(word).absolute(), starts):  # `*.png`, on a second run
            found.passed_over += 1
        else:
            found.inputs.append(_named_input(word))
    files = [identity(0 if word == STDIN else word) for word in words]
    files += [identity(item.path) for item in found.inputs if item.path]
    found.protected = {file for file in files if file}
    return found


def _expand_wildcards(words: list[str]) -> Iterator[str]:
    """Windows shells leave this to the program."""
    for word in words:
        if set(word) & set("*?") and not os.path.lexists(word) and not is_link(word):
            # A folder may well be called `shots [old]`, so brackets are first taken as they are.
            patterns = word.replace("[", "[[]"), word
            matches = next(filter(None, map(glob.glob, patterns)), [word])
            yield from sorted(matches, key=natural_order)
        else:
            yield word


def _is_overlay_of_one(path: Path, starts: set[Path]) -> bool:
    originals = (path.parent / start for start in naming.numbers(path.name))
    return naming.is_overlay(path.name) and not starts.isdisjoint(originals)


def _named_input(word: str) -> Input:
    try:
        if word == STDIN:
            if sys.stdin is None:
                raise InvalidInput("stdin is closed")
            return Input.of_bytes(word, "stdin", read_stream(sys.stdin.buffer))
        if not os.path.lexists(word) and is_link(word):
            return Input.of_bytes(word, "link", os.fsencode(word))
        if not word:
            raise InvalidInput("the name is empty")
        if _is_stream(word):
            return Input.of_bytes(word, "stdin", read_file(word))
    except InvalidInput as error:
        return Input(word, stem="stdin", error=str(error))
    return Input.of_file(word)


def _is_stream(word: str) -> bool:
    """A pipe, as from `<(command)`: it can be read once, and only by this process."""
    try:
        is_file = stat.S_ISREG(Path(word).stat().st_mode)
    except OSError:
        return False
    return word.startswith(("/dev/fd/", "/dev/stdin")) or not is_file


def _add_folder(
    found: Gathered, root: str, output: str | None, boards_only: bool, seen: set[Path]
) -> None:
    items = list(folders.walk(Path(root), identity(output) if output else None, boards_only))
    found.passed_over += items.count(None)
    for item in filter(None, items):
        if item.error or Path(item.name).absolute() not in seen:
            seen.add(Path(item.name).absolute())
            found.inputs.append(item)
    if not any(items):
        kinds = "board files" if boards_only else "pictures or board files"
        found.inputs.append(Input(root, error=f"there are no {kinds} in this folder"))
