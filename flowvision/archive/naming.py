"""The names of outputs, and the way back from such a name to its input.

shot.flow    pack-3.flow    shot.draft.flow    shot.solved.png
shot.1f3c09be.flow     a tag, where the usual name holds another board
shot.jpg.flow          the input's whole name, where two inputs share a stem
"""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from zlib import crc32

from flowvision.archive.input import Input
from flowvision.board import Origin

BOARD_SUFFIXES = (".flow", ".json", ".link")
DRAFT, SOLVED = ".draft", ".solved.png"
TAG_DIGITS = 8  # hexadecimal

_OUTPUT = re.compile(
    r"(?P<name>(?P<tagged>(?P<stem>.+?)(\.[0-9a-f]{8})?)(-(?P<number>[0-9]{1,9}))?)"
    r"((\.draft)?\.(flow|json|link)|\.solved\.(png|jpe?g|webp))",
    re.DOTALL,
)


def numbers(name: str) -> dict[str, int | None]:
    """By the stem or name of each input that this output may be from, the board's number there.

    `a-2.flow` is the only board of `a-2.png`, or the second of `a.pdf`.
    """
    if not (match := _OUTPUT.fullmatch(name)):
        return {}
    number = int(match["number"]) if match["number"] else None
    return {match["stem"]: number, match["tagged"]: number, match["name"]: None}


def is_draft(name: str) -> bool:
    return name.endswith(tuple(DRAFT + suffix for suffix in BOARD_SUFFIXES))


def is_overlay(name: str) -> bool:
    return bool(re.fullmatch(r"(?s)(.*\.)?solved\.(png|jpe?g|webp)", name))


def numbered(path: Path, origin: Origin) -> Path:
    """`out-2.png` for the second of several boards, where the user named `out.png`."""
    return path if origin.alone else path.with_stem(f"{path.stem}-{origin.number}")


def with_ending(base: Path, ending: str) -> Path:
    """Unlike `with_suffix`, it leaves the dots of `level 3.5` alone."""
    return base.parent / (base.name + ending)


def tags(digest: str) -> Iterator[str]:
    """What to put after a stem until a name is free: nothing, then the digest, counted on."""
    yield ""
    for tag in range(int(digest[:TAG_DIGITS], 16), 16**TAG_DIGITS):
        yield f".{tag:0{TAG_DIGITS}x}"


def names_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or os.path.isdir(output)  # noqa: PTH112


def bases(inputs: Sequence[Input], folder: Path | None) -> list[Path]:
    """Each input's output path without its ending: in `folder`, or else beside the input.

    Inputs that would share a name all give it up. If the first kept it, a picture added later
    could take over the overlay of another.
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


def bases_for_numbers(inputs: Sequence[Input], chosen: Sequence[Path]) -> list[Path]:
    """What `-1`, `-2`... follow. Beside an `a-1.png`, the boards of `a.pdf` are `a.pdf-1`..."""
    matches = (re.fullmatch(r"(?s)(.*)-[0-9]+", _folded(base)) for base in chosen)
    taken = {match[1] for match in matches if match}
    return [
        with_ending(base, Path(item.name).suffix or ".board") if _folded(base) in taken else base
        for item, base in zip(inputs, chosen, strict=True)
    ]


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
            parents = item.path.resolve().parents
            top = parents[depth].name if depth < len(parents) else ""
            yield folder / top / item.subfolder / item.stem
    whole_name = item.path.absolute() if item.path else item.name
    yield place / f"{item.stem}-{crc32(os.fsencode(whole_name)):08x}"
