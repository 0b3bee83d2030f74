"""Which files of a folder are inputs, and which are other files or our own earlier outputs."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from flowvision.cli.console import cause
from flowvision.cli.files import Identity, identity
from flowvision.sources import HEAD_BYTES, media_format, picture_format
from solver import formats
from solver.errors import InvalidInput
from solver.formats.text import decode
from solver.puzzle import Puzzle

# A file with one of these that holds no picture is a damaged picture, and is reported.
PICTURE_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".avif"}
BOARD_SUFFIXES = {".flow", ".json", ".link"}
SOLVED = r"(?s)(?:(.*)\.)?solved\.(?:png|jpe?g|webp)"
DRAFT = r"(?s).*\.draft\.(?:flow|json)"
LONGER_STEM = r"(?s)(.+?)(?:\.[0-9a-f]{8})?(?:-([0-9]{1,9}))?"  # `a-2`, `a.1f3c09be`, or both
SOURCE_KEY = "source"  # in a board's metadata: the name of its picture
DEBUG_PAGE, DEBUG_REPORT, DEBUG_PICTURE = "index.html", "report.json", r"\d+-[\w-]+\.png"
ANIMATED = rb"(?s)GIF8.*NETSCAPE2\.0|RIFF.{4}WEBPVP8X.*?ANIM"
ROW = r"[A-Z0-9.#+]+"
BOARDS_TRIED = 4  # of a file of many; half must be valid, as a note may quote one link
EMPTY_SHARE = 0.3  # of a board's cells, at least; a note in capitals has next to no full stops


class Entry(NamedTuple):
    path: Path
    subfolder: Path
    wanted: bool
    picture: bool = False
    error: str | None = None
    may_be_other: bool = False


def walk(root: Path, output: Identity | None, boards_only: bool) -> Iterator[Entry]:
    """Files first, then subfolders. Links to folders are not followed, so there is no cycle."""
    waiting = [Path()]
    while waiting:
        subfolder = waiting.pop()
        folder = root / subfolder
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: natural_order(entry.name))
        except OSError as error:
            yield Entry(folder, subfolder, True, error=f"cannot read this folder: {cause(error)}")
            continue
        visible = [entry for entry in entries if not entry.name.startswith(".")]
        inner = [entry.name for entry in visible if entry.is_dir(follow_symlinks=False)]
        files = [entry for entry in visible if not entry.is_dir(follow_symlinks=False)]
        yield from _sort_files(folder, subfolder, files, boards_only)
        waiting += [
            subfolder / name
            for name in reversed(inner)
            if output is None or identity(folder / name) != output
        ]


def _sort_files(
    folder: Path, subfolder: Path, files: list[os.DirEntry[str]], boards_only: bool
) -> Iterator[Entry]:
    debugged = debug_outputs(folder)
    entries = []
    for file in files:
        path = folder / file.name
        start = head(path) if os.path.isfile(file) else b""  # noqa: PTH113 - a pipe would block
        if is_picture(path, start):
            ours = re.fullmatch(SOLVED, file.name) or re.match(ANIMATED, start)
            wanted = not (ours or file.name in debugged or boards_only or _is_special(file))
            may_be_other = bool(media_format(start)) and not picture_format(start)
            entries.append(Entry(path, subfolder, wanted, True, may_be_other=may_be_other))
        else:
            wanted = file.name not in debugged and not _is_special(file) and holds_board(path)
            entries.append(Entry(path, subfolder, wanted))
    pictures = [entry.path for entry in entries if entry.picture and entry.wanted]
    converted = {name for path in pictures for name in (path.stem, path.name)}
    boards = [entry.path for entry in entries if entry.wanted and not entry.picture]
    made = set() if boards_only else _made_by_convert(boards, converted)
    for entry in entries:
        yield entry._replace(wanted=False) if entry.path in made else entry


def board_in(path: Path) -> Puzzle | None:
    """The board of a file that may not be valid yet."""
    return formats.load(head(path, formats.MAX_TEXT_BYTES + 1)).puzzle


def _made_by_convert(boards: list[Path], picture_names: set[str]) -> set[Path]:
    """Drafts, pictures' boards, and copies: named after another board file, and the same board."""

    @cache
    def pieces_of(path: Path) -> list[formats.Piece]:
        return formats.split(head(path, formats.MAX_TEXT_BYTES + 1))

    def is_copy(path: Path, original: Path, number: int) -> bool:
        pieces = pieces_of(original)[number - 1 : number]
        return any(_same_board(pieces_of(path)[0].load(), piece.load()) for piece in pieces)

    made = set()
    namesakes: dict[str, list[Path]] = defaultdict(list)
    # An original comes before its copies: notes.txt, then notes.flow, notes.json, notes.txt.flow.
    for path in sorted(boards, key=lambda path: (path.suffix in BOARD_SUFFIXES, path.stem, path)):
        longer = re.fullmatch(LONGER_STEM, path.stem)
        stem, number = (longer[1], int(longer[2] or 0)) if longer else (path.stem, 0)
        if path.suffix in BOARD_SUFFIXES and (
            re.fullmatch(DRAFT, path.name)
            or path.stem in picture_names
            or (stem in picture_names and _source_of(path).startswith(stem))
            or any(is_copy(path, other, 1) for other in namesakes[path.stem])
            or any(
                is_copy(path, other, number) for other in namesakes[stem] if pieces_of(other)[1:]
            )
        ):
            made.add(path)
        for name in {path.stem, path.name}:
            namesakes[name].append(path)
    return made


def _source_of(path: Path) -> str:
    board = board_in(path)
    return (board and board.metadata(SOURCE_KEY)) or ""


def _same_board(copy: formats.Loaded, original: formats.Loaded) -> bool:
    return copy.puzzle is not None and copy.puzzle == original.puzzle and not copy.problems


def _is_special(file: os.DirEntry[str]) -> bool:
    """A pipe, a device or a link to a folder. A broken link is not: it is worth reporting."""
    return os.path.exists(file) and not os.path.isfile(file)  # noqa: PTH110, PTH113


def head(path: Path, length: int = HEAD_BYTES) -> bytes:
    """Empty if the file cannot be read; reading it in full will say why."""
    try:
        with path.open("rb") as stream:
            return stream.read(length)
    except OSError:
        return b""


def is_picture(path: Path, start: bytes) -> bool:
    return media_format(start) is not None or path.suffix.lower() in PICTURE_SUFFIXES


def holds_board(path: Path) -> bool:
    """Whether the file is meant as a board, even a faulty one, rather than as a note or data."""
    if path.suffix.lower() == ".flow":
        return True
    start = head(path)
    if b"\0\0\0\0" in start:  # in no text, even UTF-32: a video need not be read further
        return False
    data = start if len(start) < HEAD_BYTES else head(path, formats.MAX_TEXT_BYTES + 1)
    try:
        text = decode(data)
    except InvalidInput:
        return False
    if text.lstrip().startswith("{"):
        return '"space"' in text or '"terminals"' in text
    valid = [piece.load().is_valid for piece in formats.split(text)[:BOARDS_TRIED]]
    if 2 * sum(valid) >= len(valid):
        return True
    lines = ["".join(line.split()) for line in text[:HEAD_BYTES].splitlines() if line.strip()]
    rows = [line for line in lines if re.fullmatch(ROW, line)]
    empty = sum(row.count(".") for row in rows)
    return 2 * len(rows) > max(2, len(lines)) and empty >= EMPTY_SHARE * sum(map(len, rows))


def debug_outputs(folder: Path) -> set[str]:
    """What `debug` wrote here: its page, its report and the pictures that this names."""
    if not os.path.lexists(folder / DEBUG_REPORT) or b"flowvision" not in head(folder / DEBUG_PAGE):
        return set()
    report = head(folder / DEBUG_REPORT, formats.MAX_TEXT_BYTES).decode(errors="replace")
    return {DEBUG_PAGE, DEBUG_REPORT, *re.findall(f'"({DEBUG_PICTURE})"', report)}


def solved_from(name: str) -> set[str]:
    """`shot` for `shot.solved.png`; `book-2` and `book` for `book-2.solved.png`."""
    match = re.fullmatch(SOLVED, name)
    return {match[1], re.sub(r"-[0-9]+$", "", match[1])} if match and match[1] else set()


def natural_order(name: str) -> tuple[list[str | int], str]:
    """`level2` before `level10`, and the same on every system."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], name
