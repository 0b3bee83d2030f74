"""`flowvision.read`, `read_all` and `solve`: the core, for Python programs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from flowvision.board import Board, Failure, accepted
from flowvision.core import pictures
from flowvision.core.answer import DEFAULT_TIMEOUT, Answer, solve_board
from flowvision.core.showing import Showing
from flowvision.errors import Unreadable
from flowvision.inputs import Source, only_board, open_boards
from flowvision.reading.options import BoardKind, ReadOptions
from flowvision.reading.result import Reading
from solver.errors import InvalidInput
from solver.formats import is_link
from solver.puzzle import Puzzle
from solver.solving import Engine

__all__ = ["Answer", "Reading", "Unreadable", "read", "read_all", "solve"]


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

    Raises `Unreadable` if there is no board that we can accept, or several, and
    `solver.InvalidInput` if the source is no picture or an option does not fit it.
    """
    with _naming(source):
        boards = open_boards(source, ReadOptions(crop, size, kind, verify), takes_text=False)
        return pictures.canvas(only_board(boards))


def read_all(
    source: Source,
    *,
    crop: tuple[int, int, int, int] | None = None,
    size: tuple[int, int] | None = None,
    kind: BoardKind | None = None,
    verify: bool = True,
) -> list[Reading]:
    """As `read`, for each board of a picture, a TIFF, a PDF or a recording, in order.

    None is left out in silence: the first that cannot be accepted raises `Unreadable`.
    """
    readings = []
    with _naming(source):
        for board in open_boards(source, ReadOptions(crop, size, kind, verify), takes_text=False):
            error = board.error if isinstance(board, Failure) else None
            if isinstance(error, Unreadable) and not board.origin.alone:
                which = board.origin.within("").removeprefix(", ")
                raise Unreadable(f"{which}: {error}", error.draft)
            readings.append(pictures.canvas(accepted(board)))
    return readings


def solve(
    source: "Source | Reading | Puzzle",
    *,
    mistakes: bool = False,
    step: int = False,
    steps: bool = False,
    hint: int | None = None,
    pipe: str | Sequence[str] | None = None,
    letters: bool = False,
    over: "Source | None" = None,
    engine: Engine = "sat",
    timeout: float | None = DEFAULT_TIMEOUT,
    unique: bool = False,
    crop: tuple[int, int, int, int] | None = None,
    size: tuple[int, int] | None = None,
    kind: BoardKind | None = None,
) -> Answer:
    """Solve a screenshot, a board file or a link, and show as much of it as is asked for.

    `source` is whatever `read` takes, or a `Reading` or `Puzzle` that you have already. The
    keywords are the options of `flowvision solve`; `step` may also count steps, from 1.

    Raises `Unreadable` as `read` does, and `solver.InvalidInput` for bad input. A board given as
    text that has no solution, or that runs out of time, has that in `result.status`.
    """
    pipes = () if pipe is None else tuple(pipe) if isinstance(pipe, list | tuple) else (pipe,)
    showing = Showing(mistakes, step, hint, pipes, letters, steps)
    options = ReadOptions(crop, size, kind)
    board = _board(source, options)
    if over is not None:
        with _naming(over):
            board = pictures.over_picture(board, over, options)
    return solve_board(board, showing, engine, timeout, unique)


def _board(source: "Source | Reading | Puzzle", options: ReadOptions) -> Board:
    if isinstance(source, Reading):
        return Board.from_reading(source)
    if isinstance(source, Puzzle):
        return Board.from_puzzle(source)
    is_text = isinstance(source, str) and ("\n" in source or is_link(source))
    if isinstance(source, str) and is_text and not os.path.lexists(source):
        source = source.encode(errors="replace")
    with _naming(source):
        return only_board(open_boards(source, options))


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    """Puts a file's name before the errors about it."""
    try:
        yield
    except InvalidInput as error:
        if isinstance(source, str | os.PathLike):
            raise InvalidInput(f"{os.fspath(source)}: {error}") from None
        raise
