"""The boards of a text file. Splitting it is cheap, so the boards can be opened apart."""

from collections.abc import Iterator
from typing import NamedTuple

from flowvision.inputs.found import Found, Opened, Sheet
from flowvision.reading.options import ReadOptions
from solver import formats
from solver.errors import InvalidInput
from solver.formats import FormatError
from solver.formats.text import MANGLED_ADVICE, is_mangled_png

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


def open_text(text: str | bytes, for_repair: bool = False) -> Opened:
    """`for_repair` lets in a board that is not valid yet, such as one with a lone dot."""
    loaded = formats.load(text)
    warnings = tuple(str(problem) for problem in loaded.problems if problem.warning)
    if loaded.puzzle is None or (len(warnings) < len(loaded.problems) and not for_repair):
        raise FormatError(loaded.problems)
    return Opened(loaded.puzzle, warnings=warnings)


def check_text(data: bytes) -> None:
    """Names the ways in which a picture fails to arrive, before it is taken for a bad board."""
    if not data:
        raise InvalidInput("it is empty; give a screenshot, a .flow file or graph JSON")
    if is_mangled_png(data):
        raise InvalidInput(MANGLED_ADVICE)
