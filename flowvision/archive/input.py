"""One input of a command, and what kind of file it is."""

import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import file_digest
from io import BufferedReader
from pathlib import Path
from typing import Self, cast

from flowvision.archive.files import head
from flowvision.inputs.text import check_text
from flowvision.sources import HEAD_BYTES, Content, media_format, read_file, stream_of
from solver import formats
from solver.errors import InvalidInput
from solver.formats.text import decode

# A file with one of these that holds no picture is a damaged picture, and is reported.
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".avif")
DIGEST_DIGITS = 16  # of SHA-256, in hexadecimal: enough to tell any archive's pictures apart
BOARDS_TRIED = 4  # of a file of many; half must be valid, as a note may quote one link
EMPTY_SHARE = 0.3  # of a board's cells, at least; a note in capitals has next to no full stops


@dataclass(frozen=True)
class Input:
    name: str  # as the user gave it, or as it was found in a folder
    path: Path | None = None  # None for what has no place to write beside: stdin, a link
    stem: str = ""  # what its outputs are called
    subfolder: Path = Path()  # within the folder that was given, to mirror under -o
    is_media: bool = False  # a picture, pages or a recording
    data: bytes = b""  # the content, where there is no path
    error: str | None = None  # why it cannot be read, if that is known already
    may_be_other: bool = False  # a PDF or recording in a folder: no failure without a board
    namesakes: tuple["Input", ...] = ()  # board files beside it, named as its outputs would be

    @classmethod
    def of_file(cls, name: str) -> Self:
        path = Path(name)
        is_media = path.suffix.lower() in PICTURE_SUFFIXES or media_format(head(path, HEAD_BYTES))
        return cls(name, path, path.stem, is_media=bool(is_media))

    @classmethod
    def of_bytes(cls, name: str, stem: str, data: bytes) -> Self:
        return cls(name, stem=stem, is_media=bool(media_format(data)), data=data)

    @cached_property
    def digest(self) -> str:
        with stream_of(self.path or self.data) as stream:
            return file_digest(cast(BufferedReader, stream), "sha256").hexdigest()[:DIGEST_DIGITS]

    def content(self) -> Content:
        """A recording or a PDF may be too large to hold, so media stay on the disk."""
        if self.error:
            raise InvalidInput(self.error)
        if self.path is None:
            return self.data
        if media_format(head(self.path, HEAD_BYTES)):
            return self.path
        data = read_file(self.path)
        if self.is_media and not holds_board(self.path):
            check_text(data)  # whoever named it .png wants no list of broken .flow rules
            raise InvalidInput("it is not a picture, nor a board; save the screenshot again")
        return data


def holds_board(path: Path) -> bool:
    """Whether the file is meant as a board, even a faulty one, rather than as a note or data."""
    if path.suffix.lower() == ".flow":
        return True
    if b"\0\0\0\0" in head(path, HEAD_BYTES):  # in no text: a large file need not be read further
        return False
    try:
        text = decode(head(path, formats.MAX_TEXT_BYTES + 1))
    except InvalidInput:
        return False
    if text.lstrip().startswith("{"):
        return '"space"' in text or '"terminals"' in text
    valid = [board.is_valid for board in formats.split(text)[:BOARDS_TRIED]]
    if 2 * sum(valid) >= len(valid):
        return True
    lines = ["".join(line.split()) for line in text[:HEAD_BYTES].splitlines() if line.strip()]
    rows = [line for line in lines if re.fullmatch(r"[A-Z0-9.#+]+", line)]
    empty = sum(row.count(".") for row in rows)
    return 2 * len(rows) > max(2, len(lines)) and empty >= EMPTY_SHARE * sum(map(len, rows))
