"""Where a board is written, unless an earlier file is kept for it.

A file is kept only if it holds the board, or the user's correction of it. Any other file stays as
it is too, and the board is written beside it under a free name.
"""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from flowvision.archive import naming
from flowvision.archive.boardfile import DIGEST, BoardFile
from flowvision.archive.earlier import EarlierFiles
from flowvision.archive.files import Identity, create_file, identity, write_file
from flowvision.archive.job import Job
from flowvision.board import Board, Origin
from solver import formats
from solver.errors import InvalidInput


class Store:
    def __init__(self, job: Job, force: bool = False) -> None:
        """With `force`, earlier files count for nothing, and are replaced."""
        self.job, self.force, self.earlier = job, force, EarlierFiles(job)

    def save(self, board: Board, text: str, ending: str) -> Path | BoardFile:
        """The path that is written, or the earlier file that is kept."""
        data, origin = text.encode(), board.origin
        own = self._own_file(board, data, ending)
        if self.force and (path := self._to_replace(own, origin, ending)):
            write_file(path, data)
            return path
        names = (self.job.output(origin, ending, tag) for tag in naming.tags(self.job.input.digest))
        return own or _claim(names, data)

    def save_as(self, board: Board, text: str, path: Path) -> Path | BoardFile:
        """As `save`, where the user has named the file, and no other name will do."""
        if self.force and path not in self.job.protected:
            write_file(path, text.encode())
            return path
        file = BoardFile.at(path)
        is_corrected = self.earlier.corrects(file, board) and _is_kept_for(file, board)
        return file if is_corrected else _claim([path], text.encode())

    def _own_file(self, board: Board, data: bytes, ending: str) -> BoardFile | None:
        """The earlier file with this ending that holds the board's correction, or the board."""
        if not self.earlier.named:
            return None
        corrections = [
            file
            for file in self.earlier.corrections(board)
            if file.path in self.job.earlier and _is_kept_for(file, board)
        ]
        # As it reads back, since a link may give a board's rules in other words.
        written = formats.load(data).puzzle or board.puzzle
        same = [file for file in self.earlier.with_level(written) if file.holds(data)]
        same.sort(key=lambda file: not self.job.is_numbered_for(file.path, board.origin))
        return next((file for file in corrections + same if file.ending == ending), None)

    def _to_replace(self, own: BoardFile | None, origin: Origin, ending: str) -> Path | None:
        """Never an input, nor a file with the number of another board, which will replace it."""
        if own and self.job.is_numbered_for(own.path, origin):
            return None if own.path in self.job.protected else own.path
        path = self.job.output(origin, ending)
        return None if path in self.job.protected or identity(path) in self._other_inputs else path

    @cached_property
    def _other_inputs(self) -> set[Identity | None]:
        ours = {identity(file.path) for file in self.earlier.from_picture}
        return {identity(each.input.name) for each in self.job.namesakes} - ours


def _is_kept_for(correction: BoardFile, board: Board) -> bool:
    if board.puzzle.metadata(DIGEST):  # the board is a correction itself, and the best of them
        return False
    # A faulty file with no sign of an edit may as well be an old misreading.
    return correction.is_edited or correction.is_draft or not correction.fault


def _claim(paths: Iterable[Path], data: bytes) -> Path | BoardFile:
    """The first name that is free, or that has the board already, perhaps from another run."""
    for path in paths:
        if create_file(path, data):
            return path
        if (file := BoardFile.at(path)).holds(data):
            return file
    raise InvalidInput(f"{path} holds something else; give -o another name, or --force")
