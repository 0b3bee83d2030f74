"""The board files of one input: which earlier ones count, and where a new one goes.

The user's correction of a picture's board takes that board's place, in every command. A file is
kept only if it holds the board, or a correction of it. Any other file stays as it is too, and the
board is written beside it under a free name.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from pathlib import Path

from flowvision.archive import naming
from flowvision.archive.boardfile import DIGEST, READ_AS, READ_WITH, BoardFile
from flowvision.archive.files import Identity, create_file, identity, write_file
from flowvision.archive.job import Job
from flowvision.board import Board, Failure, Origin
from solver import formats
from solver.errors import InvalidInput
from solver.puzzle import Puzzle
from solver.sameness import level_id, resembles


class Store:
    def __init__(self, job: Job, force: bool = False) -> None:
        """With `force`, earlier files count for nothing, and are replaced."""
        self.job, self.force = job, force

    def finished(self, endings: tuple[str, ...]) -> BoardFile | None:
        """The file of this very picture's only board, so that a rerun need not read it again."""
        if self.force or self._users_files:
            return None
        for file in self._settled(Origin()):
            if file.ending in endings and self._is_read_alike(file):
                return file
        return None

    def stand_ins(self, found: Board | Failure) -> list[BoardFile]:
        """The files that may take the place of what was read, the best first."""
        if self.force or not self.job.input.is_media:
            return []
        if isinstance(found, Board):  # a typed file is not enough to overrule a sure reading
            files = (file for file in self._corrections(found) if file.digest)
            return [file for file in files if file.level != level_id(found.puzzle)]
        settled = self._settled(found.origin)
        if draft := found.draft:
            same = [file for file in self._holding(draft.puzzle) if not file.has_doubts]
            alike = (file for file in settled if self._resembles(file, draft))
            return [*self._corrections(draft), *same, *alike]
        # It may have been read with --crop, but another --crop means another board.
        asked = self.job.options.as_flags()
        return [file for file in settled if not asked or self._is_read_alike(file)]

    def save(
        self, board: Board, text: str, ending: str, named: Path | None = None
    ) -> Path | BoardFile:
        """The path that is written, or the earlier file that is kept.

        `named` is a file that the user asked for: no other name will do.
        """
        data = text.encode()
        paths = iter([named]) if named else self._names(board.origin, ending)
        usual = next(paths)
        own = self._own_file(board, data, ending, named)
        if self.force and (path := self._to_replace(usual, own, board.origin)):
            write_file(path, data)
            return path
        if own:
            return own
        for path in chain([usual], paths):
            if create_file(path, data):
                return path
            if (file := BoardFile.at(path)).holds(data):  # another run may have just written it
                return file
        raise InvalidInput(f"{named} holds something else; give -o another name, or --force")

    def _names(self, origin: Origin, ending: str) -> Iterator[Path]:
        tags = naming.tags(self.job.input.digest)
        return (self.job.output(origin, ending, tag) for tag in tags)

    def _to_replace(self, usual: Path, own: BoardFile | None, origin: Origin) -> Path | None:
        """Never an input, nor a file with another number, which that board is about to replace."""
        if own and self.job.is_numbered_for(own.path, origin):
            return None if own.path in self.job.protected else own.path
        is_ours = any(file.path == usual for file in self._from_this_picture)
        is_input = usual in self.job.protected or (
            identity(usual) in self._namesakes and not is_ours
        )
        return None if is_input else usual

    def _own_file(
        self, board: Board, data: bytes, ending: str, named: Path | None
    ) -> BoardFile | None:
        """The earlier file with this ending that holds the board, or a correction of it."""
        if named:
            files = [BoardFile.at(named)]
        elif self._earlier:
            # As it reads back, since a link may give a board's rules in other words.
            same = self._holding(formats.load(data).puzzle or board.puzzle)
            same.sort(key=lambda file: not self.job.is_numbered_for(file.path, board.origin))
            users = (file for file in self._users_files if file.path in self.job.earlier)
            files = [file for file in (*users, *same) if file.ending == ending]
        else:
            return None
        if not board.puzzle.metadata(DIGEST):  # or else it is a correction itself, and the best
            for file in files:
                # A faulty file with no sign of an edit may as well be an old misreading.
                if self._corrects(file, board) and (
                    file.is_edited or file.is_draft or not file.fault
                ):
                    return file
        return next((file for file in files if file.holds(data)), None)

    def _corrections(self, board: Board) -> list[BoardFile]:
        return [file for file in self._users_files if self._corrects(file, board)]

    def _corrects(self, file: BoardFile, board: Board) -> bool:
        """Only a picture's board can be misread. A text that has changed is a new board."""
        item = self.job.input
        if not (item.is_media and file.may_be_users):
            return False
        if file.path in self.job.earlier and file.metadata(READ_AS) == level_id(board.puzzle):
            return True  # however much was changed, and even if the picture was saved again
        if file.digest not in (None, item.digest):
            return False
        if file.puzzle is None:  # broken by an edit
            return self.job.is_numbered_for(file.path, board.origin)
        return self._resembles(file, board)

    def _resembles(self, file: BoardFile, board: Board) -> bool:
        """A file with another board's number is that board's, however alike they are."""
        number = self.job.number_in(file.path)
        fits = board.origin.alone or number in (None, board.origin.number)
        return fits and file.puzzle is not None and resembles(file.puzzle, board.puzzle)

    def _settled(self, origin: Origin) -> list[BoardFile]:
        """Those from this picture, with that board's number, that are no drafts nor doubtful."""
        return [
            file
            for file in self._from_this_picture
            if self.job.is_numbered_for(file.path, origin)
            and not (file.is_draft or file.has_doubts)
        ]

    def _is_read_alike(self, file: BoardFile) -> bool:
        return (file.metadata(READ_WITH) or "") == self.job.options.as_flags()

    def _holding(self, puzzle: Puzzle) -> list[BoardFile]:
        return list(self._by_level.get(level_id(puzzle), ()))

    @cached_property
    def _earlier(self) -> list[BoardFile]:
        paths = (path for path in self.job.earlier if path.suffix in naming.BOARD_SUFFIXES)
        return list(map(BoardFile.at, paths))

    @cached_property
    def _by_level(self) -> dict[str | None, list[BoardFile]]:
        by_level = defaultdict(list)
        for file in self._earlier:
            by_level[file.level].append(file)
        return by_level

    @cached_property
    def _from_this_picture(self) -> list[BoardFile]:
        item = self.job.input
        return [file for file in self._earlier if item.is_media and file.digest == item.digest]

    @cached_property
    def _users_files(self) -> list[BoardFile]:
        """The user's own edits before our copies of them, and board files before drafts."""
        if not self.job.input.is_media:
            return []
        elsewhere = self.job.elsewhere
        if any(not file.is_draft for file in self._from_this_picture):
            # Nothing was renamed, so a file of another name is the user's variant of the level.
            elsewhere = tuple(filter(self.job.is_named_after, elsewhere))
        files = (*self._earlier, *map(BoardFile.at, elsewhere))
        users = (file for file in files if file.may_be_users)
        return sorted(users, key=lambda file: (file.is_copy, file.is_draft))

    @cached_property
    def _namesakes(self) -> set[Identity | None]:
        return {identity(each.input.name) for each in self.job.namesakes}
