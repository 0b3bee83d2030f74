"""A board file that is on the disk, and what it records of the picture that it came from.

# source: pack.mp4, 0:07
# source_sha256: b20779ac8ecf1a28
# read_as: 5d0e4c6f1a9b3e27         the id of the level that we read, so that an edit shows
# read_with: --crop 0,400,720,720   if any such option was given
# copied_as: 91c2e07b44d8a3f5       in our copy of a correction, so that a later edit shows
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from flowvision.archive import naming
from flowvision.archive.files import head
from flowvision.archive.input import Input
from flowvision.board import Board
from flowvision.doubts import doubts_of, with_doubts
from flowvision.reading.options import ReadOptions
from flowvision.sources import HEAD_BYTES
from solver import formats
from solver.puzzle import Puzzle
from solver.sameness import level_id
from solver.solving import solve

SOURCE, DIGEST, READ_AS, READ_WITH = "source", "source_sha256", "read_as", "read_with"
COPIED_AS, REPAIRED = "copied_as", "repaired"


def with_source(board: Board, picture: Input, options: ReadOptions) -> Puzzle:
    """A picture's board as its file holds it. The picture's folder is left out, as private."""
    name = (picture.path.name if picture.path else picture.stem).encode(errors="replace").decode()
    level = level_id(board.puzzle)
    read_as = board.puzzle.metadata(READ_AS) or level
    source = {
        SOURCE: f"{name}, {board.origin.where}" if board.origin.where else name,
        DIGEST: picture.digest,
        READ_AS: read_as,
        READ_WITH: options.as_flags(),
        COPIED_AS: level if level != read_as else "",
        REPAIRED: "; ".join(board.reading.repairs) if board.reading else "",
    }
    others = (entry for entry in board.puzzle.meta if entry[0] not in source)
    meta = (*(entry for entry in source.items() if entry[1]), *others)
    return with_doubts(replace(board.puzzle, meta=meta), board.doubts)


def recorded_digest(path: Path) -> str | None:
    """Without parsing the file: there may be thousands, and an edit may have broken it."""
    start = head(path, HEAD_BYTES) if path.is_file() else b""
    found = re.search(DIGEST.encode() + rb'"?: *"?([0-9a-f]+)', start)
    return found[1].decode() if found else None


@dataclass(frozen=True)
class BoardFile:
    path: Path
    data: bytes
    parsed: formats.Parsed

    @classmethod
    def at(cls, path: Path) -> Self:
        """A file that is missing, or holds no board, has no `puzzle`."""
        data = head(path, formats.MAX_TEXT_BYTES + 1) if path.is_file() else b""
        return cls(path, data, formats.load(data))

    @property
    def puzzle(self) -> Puzzle | None:
        return self.parsed.puzzle

    def metadata(self, key: str) -> str | None:
        return self.puzzle.metadata(key) if self.puzzle else None

    @cached_property
    def digest(self) -> str | None:
        return self.metadata(DIGEST) if self.puzzle else recorded_digest(self.path)

    @cached_property
    def level(self) -> str | None:
        return level_id(self.puzzle) if self.puzzle else None

    def holds(self, data: bytes) -> bool:
        """Whether it has the level of that text, with the same rule of filling."""
        if self.data == data:
            return True
        ours, other = self.puzzle, formats.load(data).puzzle
        if ours is None or other is None:
            return False
        return (self.level, ours.fill_optional) == (level_id(other), other.fill_optional)

    @property
    def is_draft(self) -> bool:
        return naming.is_draft(self.path.name)

    @property
    def ending(self) -> str:
        return naming.DRAFT * self.is_draft + self.path.suffix

    @property
    def has_doubts(self) -> bool:
        return bool(self.puzzle and doubts_of(self.puzzle))

    @property
    def is_edited(self) -> bool:
        """Whether it is plain that the user has changed a board that we read."""
        if self.puzzle is None:
            return bool(self.digest)
        return self.metadata(READ_AS) not in (None, self.level)

    @property
    def may_be_users(self) -> bool:
        """Edited, or a confirmed draft. Without `read_as`, a file may be typed or corrected."""
        is_unchanged = self.metadata(READ_AS) and not self.is_draft
        return self.is_edited or bool(self.puzzle and not is_unchanged and not self.has_doubts)

    @property
    def is_copy(self) -> bool:
        return bool(self.level and self.metadata(COPIED_AS) == self.level)

    @cached_property
    def fault(self) -> str | None:
        """Why it cannot be a picture's board, if it cannot."""
        try:
            result = solve(self.parsed.valid_puzzle())
        except formats.FormatError as error:
            return str(error)
        return None if result.status == "solved" else "no solution is found for it"
