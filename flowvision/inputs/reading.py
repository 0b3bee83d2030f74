"""`flowvision.read` and `flowvision.read_all`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from flowvision.errors import Unreadable
from flowvision.inputs import Source, only_board, open_sheets
from flowvision.reading.options import BoardKind, ReadOptions
from flowvision.reading.result import Reading
from solver.errors import InvalidInput


def read(
    source: Source,
    *,
    crop: tuple[int, int, int, int] | None = None,
    size: tuple[int, int] | None = None,
    kind: BoardKind | None = None,
    verify: bool = True,
) -> Reading:
    """Read the board in a picture: a path, an open file, its bytes, an RGB array or a PIL image.

    `crop` is (x, y, width, height) in pixels and `size` is (columns, rows). With `verify` off,
    the pixels' best reading comes back with its doubts, and the solver is not asked.

    Raises `Unreadable` if there is no board that we can vouch for, or several, and
    `solver.InvalidInput` if the source is no picture or an option does not fit it.
    """
    with naming(source):
        sheets = open_sheets(source, ReadOptions(crop, size, kind, verify), takes_text=False)
        return only_board(sheets).canvas()


def read_all(
    source: Source,
    *,
    crop: tuple[int, int, int, int] | None = None,
    size: tuple[int, int] | None = None,
    kind: BoardKind | None = None,
    verify: bool = True,
) -> list[Reading]:
    """As `read`, for each board of a picture, a TIFF, a PDF or a recording, in order.

    None is left out in silence: the first that cannot be vouched for raises `Unreadable`.
    """
    readings = []
    with naming(source):
        sheets = open_sheets(source, ReadOptions(crop, size, kind, verify), takes_text=False)
        for found in chain.from_iterable(sheets):
            if isinstance(found.board, Unreadable) and not found.alone:
                place = f"board {found.number}" + (f" ({found.where})" if found.where else "")
                raise Unreadable(f"{place}: {found.board}", found.board.draft)
            readings.append(found.opened().canvas())
    return readings


@contextmanager
def naming(source: Source) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        if isinstance(source, str | os.PathLike):
            raise InvalidInput(f"{os.fspath(source)}: {error}") from None
        raise
