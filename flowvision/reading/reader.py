"""Picture in, `Reading` out: tries each way of seeing the board until one holds up."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from flowvision.errors import Unreadable
from flowvision.layout import Pixels
from flowvision.pictures import load_picture
from flowvision.reading.assembly import to_reading
from flowvision.reading.attempts import Attempt, attempts, by_size
from flowvision.reading.judge import Budget, Verdict, judge
from flowvision.reading.options import BoardKind, ReadOptions
from flowvision.reading.result import Reading
from flowvision.reading.survey import Board
from flowvision.reading.view import Box, inverted, make_view
from solver.errors import InvalidInput

SOLVER_BUDGET = 2.0  # seconds on one picture


@dataclass(frozen=True, eq=False)
class Trial:
    attempt: Attempt
    verdict: Verdict | None  # None if it found no board
    seconds: float

    @property
    def board(self) -> Board | None:
        return self.attempt.survey.board if self.attempt.survey else None


def read(source, *, crop=None, size=None, kind=None, verify=True) -> Reading:
    picture = load_picture(source)
    options = ReadOptions(crop, size, kind, verify)
    return conclude(picture, max(trials(picture, options), key=promise), options)


def trials(picture: Pixels, options: ReadOptions) -> Iterator[Trial]:
    """Each attempt with its verdict, up to the first that holds."""
    budget = Budget(SOLVER_BUDGET) if options.verify else None
    start = time.perf_counter()
    view = make_view(picture, options.crop or (0, 0, picture.shape[1], picture.shape[0]))
    for each in (view, inverted(view)):
      for attempt in attempts(each, options):
        board = attempt.survey.board if attempt.survey else None
        verdict = judge(board, budget) if board else None
        yield Trial(attempt, verdict, time.perf_counter() - start)
        if verdict and not verdict.flaws:
            return
        start = time.perf_counter()


def promise(trial: Trial) -> tuple[float, ...]:
    board, verdict = trial.board, trial.verdict
    if board is None or verdict is None:
        return (0,)
    return 1, not verdict.flaws, len(board.dots) - len(board.pairing.strays), -len(verdict.flaws)


def conclude(picture: Pixels, trial: Trial, options: ReadOptions) -> Reading:
    board, verdict = trial.board, trial.verdict
    if board is None or verdict is None:
        raise Unreadable("no board was found")
    reading = to_reading(picture, board, verdict.choice, verdict.assembled, verdict.flaws)
    if verdict.flaws:
        raise Unreadable(verdict.flaws[0].message, reading)
    return reading
