"""Any input to its boards, in order: text, a picture, the pages of a TIFF or PDF, a recording.

A *sheet* is the boards that share one picture, page or frame, and so one overlay. A board of a text
file has a sheet to itself. Whatever needs pixels is imported where it is used.
"""

import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias, cast

from flowvision.errors import Unreadable
from flowvision.inputs.found import Found, OnProgress, Opened, Progress, Sheet
from flowvision.inputs.text import text_sheets
from flowvision.reading.options import ReadOptions
from flowvision.sources import Content, content_of, head_of, media_format, read_file, read_stream
from solver.errors import InvalidInput

if TYPE_CHECKING:
    import numpy as np
    from PIL.Image import Image

__all__ = [
    "NO_OPTIONS",
    "Found",
    "Opened",
    "Progress",
    "Sheet",
    "Source",
    "only_board",
    "open_sheets",
]

NO_OPTIONS = ReadOptions()

Source: TypeAlias = "str | os.PathLike[str] | bytes | BinaryIO | np.ndarray | Image"


def open_sheets(
    source: Source,
    options: ReadOptions = NO_OPTIONS,
    on_progress: OnProgress = lambda _: None,
    *,
    takes_text: bool = True,
    for_repair: bool = False,
) -> Iterator[Sheet]:
    """The sheets of an input, one by one. There is always at least one.

    A board that fails is given with its error, and costs no other. `InvalidInput` is raised if the
    input as a whole cannot be opened. `for_repair` lets in text boards with wrong counts of dots.
    """
    content = _content(source)
    kind = None if content is None else media_format(head_of(content))
    if content is not None and not kind and takes_text:
        return text_sheets(content_of(content), options, for_repair)
    from flowvision.inputs import pictures

    if content is None:
        return numbered([pictures.decoded_sheet(source, options)])
    return numbered(pictures.media_sheets(content, kind, options, on_progress))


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


def numbered(sheets: Iterable[Sheet]) -> Iterator[Sheet]:
    """Counts the boards, one sheet ahead. A page with none becomes a warning on its neighbour."""
    held: Sheet = []
    blanks: list[Found] = []
    count = 0
    for sheet in sheets:
        if sheet[0].is_blank:
            blanks += sheet
            continue
        if held:
            yield [replace(found, alone=False) for found in held]
        held = [
            replace(found, number=number, alone=not count and len(sheet) == 1)
            for number, found in enumerate(sheet, count + 1)
        ]
        held[0], blanks, count = _warned(held[0], blanks), [], count + len(sheet)
    if held:
        yield [*held[:-1], _warned(held[-1], blanks)]
    elif len(blanks) == 1:
        yield blanks
    else:
        yield [Found(Unreadable(f"found no board on any of its {len(blanks):,} pages"))]


def _warned(found: Found, blanks: list[Found]) -> Found:
    notes = (f"{blank.where}: {blank.board}" for blank in blanks)
    return replace(found, notes=(*found.notes, *notes))


def only_board(sheets: Iterable[Sheet]) -> Opened:
    """Raises the board's error, or `Unreadable` if there are several."""
    first = next(chain.from_iterable(sheets))
    if not first.alone:
        raise Unreadable("it holds several boards; use `read_all`, or `crop` to choose one")
    return first.opened()
