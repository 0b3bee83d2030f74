"""The board files of one input: which earlier ones are kept, and where a new one goes.

A file is kept only if it holds the board that was read, or the user's correction of it. Any other
file stays as it is too, and the board is written beside it under a free name. To tell which, a
board from a picture records where it came from:

    # source: pack.mp4, 0:07
    # source_sha256: b20779ac8ecf1a28
    # read_as: 5d0e4c6f1a9b3e27         the id of the level as we wrote it, so that an edit shows
    # read_with: --crop 0,400,720,720   if any such option was given
"""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from flowvision.archive import naming
from flowvision.archive.files import create_file, head, write_file
from flowvision.archive.job import Job
from flowvision.board import Board, Failure, Origin
from flowvision.doubts import doubts_of, with_doubts
from solver import formats
from solver.errors import InvalidInput
from solver.puzzle import Puzzle
from solver.sameness import level_id, resembles
from solver.solving import solve
from solver.validation import problems

SOURCE, DIGEST, READ_AS, READ_WITH = "source", "source_sha256", "read_as", "read_with"
REPAIRED = "repaired"


@dataclass(frozen=True)
class BoardFile:
    path: Path
    data: bytes
    puzzle: Puzzle  # which need not be valid yet

    @classmethod
    def at(cls, path: Path) -> "BoardFile | None":
        data = head(path, formats.MAX_TEXT_BYTES + 1) if path.is_file() else b""
        puzzle = formats.load(data).puzzle
        return cls(path, data, puzzle) if puzzle else None

    @cached_property
    def level(self) -> str:
        return level_id(self.puzzle)

    @property
    def is_draft(self) -> bool:
        return self.path.stem.endswith(naming.DRAFT)

    @property
    def is_users(self) -> bool:
        """Whether the user has changed the board, or typed it. Old drafts do not record that."""
        read_as = self.puzzle.metadata(READ_AS)
        return read_as != self.level if read_as else not doubts_of(self.puzzle)


class Store:
    def __init__(self, job: Job, force: bool = False) -> None:
        """With `force`, earlier files count for nothing, and a board replaces its own."""
        self.job, self.force = job, force

    @cached_property
    def _earlier(self) -> list[BoardFile]:
        """Board files before drafts."""
        paths = (path for path in self.job.earlier if path.suffix in naming.BOARD_SUFFIXES)
        return sorted(filter(None, map(BoardFile.at, paths)), key=lambda file: file.is_draft)

    @cached_property
    def _earlier_by_level(self) -> dict[str, list[BoardFile]]:
        by_level: dict[str, list[BoardFile]] = {}
        for file in self._earlier:
            by_level.setdefault(file.level, []).append(file)
        return by_level

    def with_source(self, board: Board) -> Puzzle:
        """A picture's board as its file holds it. The picture's folder is left out, as private."""
        item, where = self.job.input, board.origin.where
        name = (item.path.name if item.path else item.stem).encode(errors="replace").decode()
        source = {
            SOURCE: f"{name}, {where}" if where else name,
            DIGEST: item.digest,
            READ_AS: board.puzzle.metadata(READ_AS) or level_id(board.puzzle),
            READ_WITH: self.job.options.as_flags(),
            REPAIRED: "; ".join(board.reading.repairs) if board.reading else "",
        }
        others = (entry for entry in board.puzzle.meta if entry[0] not in source)
        meta = (*(entry for entry in source.items() if entry[1]), *others)
        return with_doubts(replace(board.puzzle, meta=meta), board.doubts)

    def finished(self, suffixes: tuple[str, ...]) -> BoardFile | None:
        """The file of this very picture's only board, so that a rerun need not read it again."""
        for file in self._from_this_picture() if not self.force else ():
            meta = file.puzzle.metadata
            read_alike = meta(READ_AS) and (meta(READ_WITH) or "") == self.job.options.as_flags()
            if read_alike and file.path.suffix in suffixes and self._is_for(file, Origin()):
                return file
        return None

    def stand_in(self, failure: Failure) -> BoardFile | None:
        """The user's own version of a board that cannot be read, if it is valid and solves."""
        if self.force:
            return None
        if draft := failure.draft:
            same = self._earlier_by_level.get(level_id(draft.puzzle), [])
            files = [*self._corrections(draft), *(f for f in same if not doubts_of(f.puzzle))]
        else:  # it may have been read with --crop or --size
            files = [f for f in self._from_this_picture() if self._is_for(f, failure.origin)]
        valid = (file for file in files if not problems(file.puzzle))
        return next((file for file in valid if solve(file.puzzle).status == "solved"), None)

    def save(
        self, board: Board, text: str, ending: str, named: Path | None = None
    ) -> tuple[Path, BoardFile | None]:
        """Where the board now is, and the earlier file there if that was kept.

        `named` is a file that the user asked for: no other name will do.
        """
        data, usual = text.encode(), named or self.job.output(board.origin, ending)
        own = self._own_file(board, data, ending, named)
        if own and (not self.force or own.path in self.job.protected):
            return own.path, own
        if self.force and (path := own.path if own else usual) not in self.job.protected:
            write_file(path, data)
            return path, None
        if named and not create_file(named, data):
            raise InvalidInput(f"{named} holds something else; give -o another name, or --force")
        if named:
            return named, None
        tags = naming.tags(self.job.input.digest)
        paths = (self.job.output(board.origin, ending, tag) for tag in tags)
        return next(path for path in paths if create_file(path, data)), None

    def _own_file(
        self, board: Board, data: bytes, ending: str, named: Path | None
    ) -> BoardFile | None:
        """The earlier file of this kind that holds the board or its correction."""
        if named:
            file = BoardFile.at(named)
            holds_it = file and (file.data == data or file.level == level_id(board.puzzle))
            return file if file and (holds_it or self._corrects(file, board)) else None
        # As it reads back, since a link may give a board's rules in other words.
        written = formats.load(data).puzzle if self._earlier else None
        same = self._earlier_by_level.get(level_id(written), []) if written else []
        same = sorted(same, key=lambda file: not self._is_for(file, board.origin))
        files = [*self._corrections(board), *same]
        return next((f for f in files if naming.DRAFT * f.is_draft + f.path.suffix == ending), None)

    def _corrections(self, board: Board) -> list[BoardFile]:
        files = self._earlier if self.job.input.is_media else []
        return [file for file in files if self._corrects(file, board)]

    def _corrects(self, file: BoardFile, board: Board) -> bool:
        """Only a picture's board can be misread. A text that has changed is a new board."""
        item, meta = self.job.input, file.puzzle.metadata
        if not (item.is_media and meta(DIGEST) in (None, item.digest) and file.is_users):
            return False
        if meta(READ_AS) == (board.puzzle.metadata(READ_AS) or level_id(board.puzzle)):
            return True
        return self._is_for(file, board.origin) and resembles(file.puzzle, board.puzzle)

    def _from_this_picture(self) -> list[BoardFile]:
        """Board files with no doubts."""
        files = self._earlier if self.job.input.is_media else []
        ours = (file for file in files if file.puzzle.metadata(DIGEST) == self.job.input.digest)
        return [file for file in ours if not file.is_draft and not doubts_of(file.puzzle)]

    def _is_for(self, file: BoardFile, origin: Origin) -> bool:
        """Whether its name has that board's number. A name of the user's own fits any."""
        name, item = naming.parse(file.path.name), self.job.input
        starts = self.job.base.name, self.job.base_for_numbers.name, item.stem, Path(item.name).name
        numbers = [name.numbers[start] for start in starts if name and start in name.numbers]
        return not numbers or (None if origin.alone else origin.number) in numbers
