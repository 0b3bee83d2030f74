"""Which files of a folder are inputs, and which are other files or our own earlier outputs."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from flowvision.archive import files, naming
from flowvision.archive.files import Identity, cause, head, identity
from flowvision.archive.input import Input, holds_board
from flowvision.sources import HEAD_BYTES, MAX_BYTES, OUR_MARK, media_format, picture_format
from solver.errors import InvalidInput
from solver.wording import natural_order

DEBUG_PAGE, DEBUG_REPORT = "index.html", "report.json"
ANIMATED = re.compile(rb"GIF8.*NETSCAPE2\.0|RIFF.{4}WEBPVP8X.*?ANIM|\x89PNG.*?acTL", re.DOTALL)


def walk(root: Path, output: Identity | None, boards_only: bool) -> Iterator[Input | None]:
    """Each file as an input, or as None if it is passed over; then the subfolders, but `output`.

    Links to folders are not followed, so there is no cycle. `boards_only` gives every board file,
    our own too, and no picture.
    """
    waiting = [Path()]
    while waiting:
        subfolder = waiting.pop()
        folder = root / subfolder
        try:
            with os.scandir(folder) as listing:
                entries = [entry for entry in listing if not entry.name.startswith(".")]
        except OSError as error:
            yield Input(str(folder), error=f"cannot read this folder: {cause(error)}")
            continue
        entries.sort(key=lambda entry: natural_order(entry.name))
        inner = [entry.name for entry in entries if entry.is_dir(follow_symlinks=False)]
        ours = debug_outputs(folder)
        found = [
            None if entry.name in ours else _as_input(folder / entry.name, subfolder, boards_only)
            for entry in entries
            if not entry.is_dir(follow_symlinks=False)
        ]
        inputs = [item for item in found if item]
        yield from [None] * (len(found) - len(inputs))
        yield from inputs if boards_only else _with_namesakes(inputs)
        waiting += [
            subfolder / name
            for name in reversed(inner)
            if output is None or identity(folder / name) != output
        ]


def _as_input(path: Path, subfolder: Path, boards_only: bool) -> Input | None:
    # A pipe would block. A broken link does not exist, and is worth reporting.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        return None
    item = replace(Input.of_file(str(path)), subfolder=subfolder)
    if not item.is_media:
        is_wanted = boards_only or not naming.is_draft(path.name)
        return item if is_wanted and holds_board(path) else None
    start = head(path, HEAD_BYTES)
    is_animated = bool(ANIMATED.match(start))
    if boards_only or naming.is_overlay(path.name):
        return None
    if (is_animated or media_format(start) == "PDF") and OUR_MARK in head(path, MAX_BYTES):
        return None
    is_long = is_animated or bool(media_format(start) and not picture_format(start))
    return replace(item, may_be_other=is_long)


def _with_namesakes(inputs: list[Input]) -> list[Input]:
    """Board files named after another input go with it: only its boards show if they are copies."""

    def originals_first(item: Input) -> tuple[bool, bool, int]:
        return not item.is_media, item.name.endswith(naming.BOARD_SUFFIXES), len(item.stem)

    namesakes: dict[str, list[Input]] = {}  # by the original's name
    originals: dict[str, str] = {}  # by each stem and file name that its outputs may start with
    for item in sorted(inputs, key=originals_first):
        file_name = Path(item.name).name
        starts = () if item.is_media else reversed(naming.numbers(file_name))
        original = next((originals[start] for start in starts if start in originals), item.name)
        if original == item.name:
            namesakes[original] = []
        else:
            namesakes[original].append(item)
        for start in item.stem, file_name:
            originals.setdefault(start, original)
    kept = (item for item in inputs if item.name in namesakes)
    return [replace(item, namesakes=tuple(namesakes[item.name])) for item in kept]


def debug_outputs(folder: Path) -> set[str]:
    """What `debug` wrote here: its page, its report and the pictures that this names."""
    if b"flowvision" not in head(folder / DEBUG_PAGE, HEAD_BYTES):
        return set()
    report = head(folder / DEBUG_REPORT, MAX_BYTES).decode(errors="replace")
    pictures = re.findall(r'"(\d+-[\w-]+\.png)"', report)
    return {DEBUG_PAGE, DEBUG_REPORT, *pictures} if report else set()


def write_debug_outputs(folder: Path, outputs: dict[str, bytes], protected: set[Identity]) -> None:
    """In place of those of an earlier run, which may have reached more stages."""
    files.prepare_folder(folder)
    earlier = debug_outputs(folder)
    for name in outputs:
        files.refuse_input(folder / name, protected)
    for name in {DEBUG_PAGE, DEBUG_REPORT} - earlier:
        if os.path.lexists(folder / name):
            raise InvalidInput(f"{folder / name} is not ours to replace; give -o another folder")
    for name, data in outputs.items():
        files.write_file(folder / name, data)
    for name in earlier - outputs.keys():
        if identity(folder / name) not in protected:
            (folder / name).unlink(missing_ok=True)
