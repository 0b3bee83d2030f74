"""Picture in, `Reading` out: tries each way of seeing the board until one holds up."""

import os
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from flowvision.errors import Unreadable
from flowvision.layout import Pixels
from flowvision.pictures import load_picture
from flowvision.reading.assembly import to_reading
from flowvision.reading.attempts import Attempt, attempts
from flowvision.reading.board import Flaw, enclosed_cells
from flowvision.reading.judge import Budget, Verdict, judge
from flowvision.reading.options import BoardKind, ReadOptions
from flowvision.reading.result import Reading
from flowvision.reading.survey import FEWEST_CELLS, Board
from solver.puzzle import Puzzle

AGREEING_ATTEMPTS = 4  # in a row with one doubtful board; looking again will not change it
SOLVER_BUDGET = 2.0  # seconds on one picture


@dataclass(frozen=True, eq=False)
class Trial:
    attempt: Attempt
    verdict: Verdict | None  # None if it found no board
    seconds: float

    @property
    def board(self) -> Board | None:
        return self.attempt.survey.board if self.attempt.survey else None

    @property
    def grid_cells(self) -> int:
        """How many cells of a lattice it found with lines all round."""
        survey = self.attempt.survey
        if survey is None or survey.sides is None or survey.mesh.lattice is None:
            return 0
        return int(enclosed_cells(survey.mesh, survey.sides, missing=0).sum())

    @property
    def has_grid(self) -> bool:
        return self.grid_cells >= FEWEST_CELLS

    @property
    def promise(self) -> tuple[float, ...]:
        """Greater for the trial that explains more of the picture."""
        if self.board is None or self.verdict is None:
            return 0, self.grid_cells * self.has_grid, self.attempt.discs is not None
        paired = len(self.board.dots) - len(self.board.pairing.strays)
        return (
            1,
            not self.verdict.flaws,
            paired,
            -len(self.verdict.flaws),
            not self.board.flaws,
        )


def read(
    source: str | os.PathLike[str] | bytes | np.ndarray,
    *,
    crop: tuple[int, int, int, int] | None = None,
    size: tuple[int, int] | None = None,
    kind: BoardKind | None = None,
    verify: bool = True,
) -> Reading:
    """Read the board in a picture: a path, a file's bytes or an RGB array.

    `crop` is (x, y, width, height) in pixels and `size` is (columns, rows). With `verify` off,
    the pixels' best reading comes back with its doubts, and the solver is not asked.

    Raises `Unreadable` if there is no board that we can vouch for, and `solver.InvalidInput` if
    the source is no picture or an option does not fit it.
    """
    picture = load_picture(source)
    options = ReadOptions(crop, size, kind, verify)
    best = max(trials(picture, options), key=lambda trial: trial.promise)
    return conclude(picture, best, options)


def trials(picture: Pixels, options: ReadOptions) -> Iterator[Trial]:
    """Each attempt with its verdict, up to the first that holds."""
    options = options.fitted_to(picture.shape[1], picture.shape[0])
    budget = Budget(SOLVER_BUDGET) if options.verify else None
    latest: deque[Puzzle | None] = deque(maxlen=AGREEING_ATTEMPTS)
    most_dots = 0  # a later attempt must not win by seeing less
    start = time.perf_counter()
    for attempt in attempts(picture, options):
        board = attempt.survey.board if attempt.survey else None
        verdict = judge(board, options, budget) if board else None
        if board and verdict:
            if not verdict.flaws and len(board.dots) < most_dots:
                flaw = Flaw(f"another way of looking found {most_dots} dots, all in pairs")
                verdict = replace(verdict, flaws=(flaw,))
            if not board.pairing.strays and not board.pairing.close:
                most_dots = max(most_dots, len(board.dots))
        yield Trial(attempt, verdict, time.perf_counter() - start)
        latest.append(verdict.assembled.puzzle if verdict else None)
        if verdict and (not verdict.flaws or latest.count(latest[-1]) == AGREEING_ATTEMPTS):
            return
        start = time.perf_counter()


def conclude(picture: Pixels, trial: Trial, options: ReadOptions) -> Reading:
    board, verdict = trial.board, trial.verdict
    if board is None or verdict is None:
        raise Unreadable(_what_was_seen(trial, options))
    reading = to_reading(picture, board, verdict.choice, verdict.assembled, verdict.flaws)
    if verdict.flaws and (options.verify or len(board.dots) % 2):
        cells = int(board.outline.cells.sum())
        message = f"found {cells} cells and {len(board.dots)} dots, but cannot vouch for the board"
        raise Unreadable(message, reading)
    return reading


def _what_was_seen(trial: Trial, options: ReadOptions) -> str:
    if options.size or options.kind:
        size = "x".join(map(str, options.size or ()))
        wanted = " ".join(filter(None, (size, options.kind)))
        return f"found no {wanted} board; check the size and type given, or leave them out"
    discs = trial.attempt.discs
    if trial.has_grid:
        return (
            f"found a grid of {trial.grid_cells} cells but no level's dots on it, "
            "as in a menu, an empty grid or a part of a board"
        )
    if discs is not None and len(discs.radii) > 2:
        return f"found no board: {len(discs.radii)} round spots, but no cells around them"
    return "found no board: no grid of cells and no dots"
