"""The boards of a text file. Splitting it is cheap, so the boards can be opened apart."""

from collections.abc import Iterator
from typing import NamedTuple

from flowvision.opening.found import Found, Sheet
from flowvision.pipeline import Opened, check_text
from flowvision.reading.options import ReadOptions
from solver import formats

UNUSED_OPTIONS = "--crop, --size and --type are for pictures; this text is read as written"


class TextBoard(NamedTuple):
    piece: formats.Piece
    number: int
    alone: bool

    def found(self, options: ReadOptions, for_repair: bool = False) -> Found:
        loaded = self.piece.load()
        where = "" if self.alone else f"line {self.piece.line}"
        if loaded.puzzle is None or not (for_repair or loaded.is_valid):
            return Found(formats.FormatError(loaded.problems), where, self.number, self.alone)
        warnings = [str(problem) for problem in loaded.problems if problem.warning]
        if self.number == 1 and (options.crop or options.size or options.kind):
            warnings.append(UNUSED_OPTIONS)
        return Found(Opened(loaded.puzzle, None, tuple(warnings)), where, self.number, self.alone)


def text_boards(data: bytes) -> list[TextBoard]:
    check_text(data)
    pieces = formats.split(data)
    return [TextBoard(piece, number, len(pieces) == 1) for number, piece in enumerate(pieces, 1)]


def text_sheets(data: bytes, options: ReadOptions, for_repair: bool) -> Iterator[Sheet]:
    return ([board.found(options, for_repair)] for board in text_boards(data))
