"""The boards of a text file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from flowvision.board import Board, Failure, Origin, accepted
from flowvision.reading.options import ReadOptions
from solver import formats
from solver.errors import InvalidInput
from solver.formats.text import MANGLED_ADVICE, is_mangled_png

UNUSED_OPTIONS = "--crop, --size and --type are for pictures; this text is read as written"

_split = lru_cache(maxsize=1)(formats.split)  # a worker gets many parts of one file


def text_boards(
    data: bytes, options: ReadOptions, for_repair: bool = False, part: slice = slice(None)
) -> Iterator[Board | Failure]:
    """Only the boards of `part` are parsed, so that workers can share a large file."""
    check_text(data)
    boards = _split(data)
    for number, parsed in enumerate(boards[part], (part.start or 0) + 1):
        board = _board(parsed, for_repair)
        if len(boards) > 1:
            board = replace(board, origin=Origin(number, False, f"line {parsed.line}", number))
        if number == 1 and (options.crop or options.size or options.kind):
            board = replace(board, warnings=(*board.warnings, UNUSED_OPTIONS))
        yield board


def open_text(text: str | bytes, for_repair: bool = False) -> Board:
    """`for_repair` lets in a board that is not valid yet, such as one with a lone dot."""
    return accepted(_board(formats.load(text), for_repair))


def _board(parsed: formats.Parsed, for_repair: bool) -> Board | Failure:
    if parsed.puzzle is None or not (for_repair or parsed.is_valid):
        return Failure(formats.FormatError(parsed.problems))
    # A board under repair has its dots counted afresh, and its other errors must still be seen.
    warnings = tuple(str(problem) for problem in parsed.problems if not problem.of_dots)
    return replace(Board.from_puzzle(parsed.puzzle), warnings=warnings)


def check_text(data: bytes) -> None:
    """Names the ways in which a picture fails to arrive, before it is taken for a bad board."""
    if not data:
        raise InvalidInput("it is empty; give a screenshot, a .flow file or graph JSON")
    if is_mangled_png(data):
        raise InvalidInput(MANGLED_ADVICE)
