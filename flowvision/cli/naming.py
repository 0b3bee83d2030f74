"""Where each input's outputs go, so that no two inputs share one."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from flowvision.cli.inputs import Input
from flowvision.inputs import Found


class OutputName(NamedTuple):
    """An input's output paths, without their endings."""

    alone: Path  # for its only board
    several: Path  # to be followed by `-1`, `-2`...

    def base(self, found: Found) -> Path:
        return self.alone if found.alone else numbered(self.several, found, "")


def output_names(inputs: Sequence[Input], chosen: Sequence[Path]) -> list[OutputName]:
    """Beside an `a-1.png`, the boards of `a.pdf` are `a.pdf-1`, `a.pdf-2`..."""
    numbers = (re.fullmatch(r"(?s)(.*)-[0-9]+", _folded(base)) for base in chosen)
    taken = {match[1] for match in numbers if match}

    def several(item: Input, base: Path) -> Path:
        if not taken or _folded(base) not in taken:
            return base
        return with_ending(base, (item.path and item.path.suffix) or ".board")

    return [
        OutputName(base, several(item, base)) for item, base in zip(inputs, chosen, strict=True)
    ]


def numbered(path: Path, found: Found, suffix: str | None = None) -> Path:
    """`out-2.png` for the second of several boards, where the user named `out.png`."""
    if found.alone:
        return path
    suffix = path.suffix if suffix is None else suffix
    return path.parent / f"{path.name.removesuffix(suffix)}-{found.number}{suffix}"


def names_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112


def bases(inputs: Sequence[Input], folder: Path | None) -> list[Path]:
    """Each input's output path without its suffix: in `folder`, or else beside the input.

    Inputs that would share a name all give it up. If the first kept it, a picture added later
    could take over the board file of another.
    """
    owners = [item.path.absolute() if item.path else item.name for item in inputs]
    choices = {owner: _choices(item, folder) for owner, item in zip(owners, inputs, strict=True)}
    chosen = {owner: next(choice) for owner, choice in choices.items()}
    while clashes := _clashes(chosen):
        before = dict(chosen)
        chosen |= {owner: next(choices[owner], chosen[owner]) for owner in clashes}
        if chosen == before:
            break
    return [chosen[owner] for owner in owners]


def _clashes(chosen: dict[Path | str, Path]) -> list[Path | str]:
    sharing = defaultdict(list)
    for owner, base in chosen.items():
        sharing[_folded(base)].append(owner)
    return [owner for owners in sharing.values() if len(owners) > 1 for owner in owners]


def _folded(base: Path) -> str:
    """Windows and macOS tell neither case nor the spellings of an accent apart."""
    return unicodedata.normalize("NFC", os.path.abspath(base)).casefold()  # noqa: PTH100


def _choices(item: Input, folder: Path | None) -> Iterator[Path]:
    beside = item.path.parent if item.path else Path()
    place = folder / item.subfolder if folder else beside
    yield place / (item.stem or "board")
    if item.path:
        yield place / item.path.name
        if folder:  # the same name, from several folders
            depth = len(item.subfolder.parts)
            origin = item.path.resolve().parents
            top = origin[depth].name if depth < len(origin) else ""
            yield folder / top / item.subfolder / item.stem
    from zlib import crc32

    origin_name = item.path.absolute() if item.path else item.name
    yield place / f"{item.stem}-{crc32(os.fsencode(origin_name)):08x}"


def with_ending(base: Path, ending: str) -> Path:
    """Unlike `with_suffix`, it leaves the dots of `level 3.5` alone."""
    return base.parent / (base.name + ending)
