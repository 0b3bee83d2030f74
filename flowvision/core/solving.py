"""`flowvision.solve`."""

import os

from flowvision.core.answer import DEFAULT_TIMEOUT, Answer, answer_for
from flowvision.core.showing import Showing
from flowvision.inputs import Opened, Source, only_board, open_sheets
from flowvision.inputs.reading import naming
from flowvision.reading.options import BoardKind, ReadOptions
from flowvision.reading.result import Reading
from solver.formats import is_link
from solver.puzzle import Puzzle
from solver.solving import Engine


def solve(
    source: "Source | Reading | Puzzle",
    *,
    mistakes: bool = False,
    step: int = False,
    hint: int | None = None,
    pipe: str | None = None,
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
    showing, options = Showing(mistakes, step, hint, pipe, letters), ReadOptions(crop, size, kind)
    board = _opened(source, options)
    if over is not None:
        from flowvision.core.over import over_picture

        board = over_picture(board, over, options)
    return answer_for(board, showing, engine, timeout, unique)


def _opened(source: "Source | Reading | Puzzle", options: ReadOptions) -> Opened:
    if isinstance(source, Reading):
        return Opened(source.puzzle, source)
    if isinstance(source, Puzzle):
        return Opened(source)
    if isinstance(source, str) and not os.path.lexists(source) and _is_a_board(source):
        source = source.encode(errors="replace")
    with naming(source):
        return only_board(open_sheets(source, options))


def _is_a_board(text: str) -> bool:
    """As against the name of a file that is missing."""
    return "\n" in text or is_link(text)
