"""The board files that one input has already, and which of them are the user's corrections.

Only a picture's board can be misread, and so corrected. A text that has changed is a new board.
"""

from collections import defaultdict
from functools import cached_property

from flowvision.archive import naming
from flowvision.archive.boardfile import READ_AS, READ_WITH, BoardFile
from flowvision.archive.job import Job
from flowvision.board import Board, Failure, Origin
from solver.puzzle import Puzzle
from solver.sameness import level_id, resembles


class EarlierFiles:
    def __init__(self, job: Job) -> None:
        self._job = job

    def finished(self) -> list[BoardFile]:
        """Those of this very picture's only board, so that a rerun need not read it again."""
        files = [] if self._users else self._settled(Origin())
        return [file for file in files if self._is_read_alike(file) and not file.is_copy]

    def stand_ins(self, found: Board | Failure) -> list[BoardFile]:
        """Those that may take the place of what was read, the best first."""
        if not self._job.input.is_media:
            return []
        if isinstance(found, Board):  # a typed file is not enough to overrule a sure reading
            files = (file for file in self.corrections(found) if file.digest)
            return [file for file in files if file.level != level_id(found.puzzle)]
        settled = self._settled(found.origin)
        if draft := found.draft:
            same = (file for file in self.with_level(draft.puzzle) if not file.has_doubts)
            alike = (file for file in settled if self._resembles(file, draft))
            return [*self.corrections(draft), *same, *alike]
        # It may have been read with --crop, but another --crop means another board.
        has_options = self._job.options.as_flags()
        return [file for file in settled if not has_options or self._is_read_alike(file)]

    def with_level(self, puzzle: Puzzle) -> list[BoardFile]:
        return self._by_level.get(level_id(puzzle), [])

    def corrections(self, board: Board) -> list[BoardFile]:
        """The best first."""
        return [file for file in self._users if self.corrects(file, board)]

    def corrects(self, file: BoardFile, board: Board) -> bool:
        job = self._job
        if not (job.input.is_media and file.may_be_users):
            return False
        if file.path in job.earlier and file.metadata(READ_AS) == level_id(board.puzzle):
            return True  # however much was changed, and even if the picture was saved again
        if file.digest not in (None, job.input.digest):
            return False
        if file.puzzle is None:  # broken by an edit
            return job.is_numbered_for(file.path, board.origin)
        return self._resembles(file, board)

    def _resembles(self, file: BoardFile, board: Board) -> bool:
        """A file with another board's number is that board's, however alike they are."""
        fits = board.origin.alone or self._job.number_in(file.path) in (None, board.origin.number)
        return fits and file.puzzle is not None and resembles(file.puzzle, board.puzzle)

    def _settled(self, origin: Origin) -> list[BoardFile]:
        """Those from this picture, with that board's number and no doubts, but no drafts."""
        files = (file for file in self.from_picture if self._job.is_numbered_for(file.path, origin))
        return [file for file in files if not (file.is_draft or file.has_doubts)]

    def _is_read_alike(self, file: BoardFile) -> bool:
        return (file.metadata(READ_WITH) or "") == self._job.options.as_flags()

    @cached_property
    def named(self) -> list[BoardFile]:
        """Those that are named as the input's outputs may be."""
        paths = (path for path in self._job.earlier if path.suffix in naming.BOARD_SUFFIXES)
        return list(map(BoardFile.at, paths))

    @cached_property
    def from_picture(self) -> list[BoardFile]:
        item = self._job.input
        return [file for file in self.named if item.is_media and file.digest == item.digest]

    @cached_property
    def _by_level(self) -> dict[str | None, list[BoardFile]]:
        by_level = defaultdict(list)
        for file in self.named:
            by_level[file.level].append(file)
        return by_level

    @cached_property
    def _users(self) -> list[BoardFile]:
        """The user's own edits before our copies of them, and board files before drafts."""
        if not self._job.input.is_media:
            return []
        elsewhere = self._job.elsewhere
        if any(not file.is_draft for file in self.from_picture):
            # Nothing was renamed, so a file of another name is the user's variant of the level.
            elsewhere = tuple(filter(self._job.is_named_after, elsewhere))
        files = [*self.named, *map(BoardFile.at, elsewhere)]
        # A copy gives way to the board file that it was made from, whose edit may be undone.
        originals = {
            file.metadata(READ_AS) for file in files if not (file.is_copy or file.is_draft)
        }
        current = (
            file for file in files if not (file.is_copy and file.metadata(READ_AS) in originals)
        )
        users = (file for file in current if file.may_be_users)
        return sorted(users, key=lambda file: (file.is_copy, file.is_draft))
