"""Any input to its boards, in order: text, a picture, the pages of a TIFF or PDF, a recording."""

import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias, cast

from flowvision.board import Board, Failure, Origin, accepted
from flowvision.errors import NoBoard, Unreadable
from flowvision.inputs.progress import OnProgress
from flowvision.inputs.text import text_boards
from flowvision.reading.options import ReadOptions
from flowvision.sources import Content, content_of, head_of, media_format, read_file, read_stream
from solver.errors import InvalidInput

if TYPE_CHECKING:
    import numpy as np
    from PIL.Image import Image

NO_OPTIONS = ReadOptions()

Source: TypeAlias = "str | os.PathLike[str] | bytes | BinaryIO | np.ndarray | Image"


def open_boards(
    source: Source,
    options: ReadOptions = NO_OPTIONS,
    on_progress: OnProgress = lambda _: None,
    *,
    takes_text: bool = True,
    for_repair: bool = False,
) -> Iterator[Board | Failure]:
    """The boards of an input, one by one. There is always at least one board or failure.

    A board that fails costs no other. `InvalidInput` is raised if the input as a whole cannot be
    opened. `for_repair` lets in text boards with wrong counts of dots.
    """
    content = _content(source)
    kind = None if content is None else media_format(head_of(content))
    if content is not None and not kind and takes_text:
        return text_boards(content_of(content), options, for_repair)
    from flowvision.inputs import media

    if content is None:
        return numbered([media.boards_of_image(source, options)])
    return numbered(media.boards_by_picture(content, kind, options, on_progress))


def only_board(boards: Iterator[Board | Failure]) -> Board:
    """Raises the board's error, or `Unreadable` if there are several."""
    first = next(boards)
    if not first.origin.alone:
        raise Unreadable("it holds several boards; use `read_all`, or `crop` to choose one")
    return accepted(first)


def _content(source: Source) -> Content | None:
    """None for a picture that is decoded already."""
    if isinstance(source, str | os.PathLike):
        # A pipe can be read only once.
        return Path(source) if os.path.isfile(source) else read_file(source)  # noqa: PTH113
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not hasattr(source, "read"):
        return None
    if isinstance(source, io.TextIOBase):
        raise InvalidInput("the file is open as text; open it with 'rb', or give its path")
    return read_stream(cast(BinaryIO, source))


def numbered(pictures: Iterable[list[Board | Failure]]) -> Iterator[Board | Failure]:
    """Numbers the boards of each picture in turn. A picture with none becomes a warning.

    Each board is held back until the next is found, as only that shows whether it is alone.
    """
    held: Board | Failure | None = None
    empty: list[Failure] = []
    count = 0
    for boards in pictures:
        first = count + 1
        for board in boards:
            if isinstance(board, Failure) and isinstance(board.error, NoBoard):
                empty.append(board)
                continue
            if held:
                yield replace(held, origin=replace(held.origin, alone=False))
            count += 1
            origin = Origin(count, count == 1, board.origin.where, first)
            held, empty = _warned(replace(board, origin=origin), empty), []
    if held:
        yield _warned(held, empty)
    elif len(empty) == 1:
        yield empty[0]
    else:
        yield Failure(NoBoard(f"found no board on any of its {len(empty):,} pages"))


def _warned(board: Board | Failure, empty: list[Failure]) -> Board | Failure:
    warnings = (f"{each.origin.where}: {each.error}" for each in empty)
    return replace(board, warnings=(*board.warnings, *warnings))
