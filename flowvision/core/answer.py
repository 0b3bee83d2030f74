"""A solved board, as much of it as was asked for."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from flowvision.board import Board
from flowvision.core import pictures
from flowvision.core.advice import Advice, advise
from flowvision.core.names import pair_names
from flowvision.core.review import JudgedPipe, Review, clear_pipes, review_of
from flowvision.core.showing import EVERYTHING, Showing
from flowvision.doubts import Cause, Doubt
from flowvision.errors import Unreadable
from flowvision.reading.result import Reading
from solver.coaching import Step, judge
from solver.errors import InvalidInput, OutOfTime
from solver.puzzle import Paths, Puzzle
from solver.result import Result
from solver.solving import Engine, as_solved, solve

if TYPE_CHECKING:
    from flowvision.drawing.strokes import Stroke
    from flowvision.layout import Pixels

DEFAULT_TIMEOUT = 30.0  # seconds; a real level takes milliseconds


@dataclass(frozen=True, eq=False, repr=False)
class Answer:
    """What `flowvision.solve` gives. Its pictures are drawn when they are first asked for."""

    result: Result  # `paths` holds only the pipes asked for
    review: Review
    shown: Advice = field(default_factory=lambda: Advice({}))
    why_unsolved: str | None = None

    @property
    def board(self) -> Board:
        return self.review.board

    @property
    def puzzle(self) -> Puzzle:
        return self.board.puzzle

    @property
    def reading(self) -> Reading | None:
        """None for a board that came without a picture."""
        return self.board.reading

    @property
    def doubts(self) -> list[str]:
        """A sentence for each reason to think that the board is misread."""
        return self.board.doubt_sentences

    @property
    def drawn(self) -> tuple[JudgedPipe, ...]:
        return self.review.pipes

    @property
    def step(self) -> Step | None:
        return self.shown.step

    @property
    def steps(self) -> list[Step]:
        return [each.step for each in self.shown.walk or () if each.step]

    @property
    def advice(self) -> str:
        """Sentences for the player; empty if there is nothing to say."""
        return self.shown.text

    @property
    def note(self) -> str | None:
        """A sentence, if cells had to stay empty, or a picture's board has several solutions."""
        return self.result.note or (self.reading.note if self.reading else None)

    @cached_property
    def names(self) -> dict[str, str]:
        """What each pair is called: its colour in words, or its printed sign."""
        return pair_names(self.board)

    @cached_property
    def strokes(self) -> dict[str, list[Stroke]]:
        """How to draw each pipe of `result.paths` with a finger, in the pixels of `picture`."""
        paths = self.result.paths
        return {label: pictures.strokes_of(self.canvas, paths[label]) for label in paths}

    def strokes_of(self, step: Step) -> list[Stroke]:
        """As `strokes`. A stretch is taken back with a tap on the last cell that stays."""
        return pictures.strokes_of(self.canvas, step.nodes if step.edges else step.nodes[:1])

    @cached_property
    def canvas(self) -> Reading:
        return pictures.canvas(self.board)

    @cached_property
    def picture(self) -> Pixels:
        return pictures.overlay([self])

    def animation(
        self, image_format: Literal["gif", "webp"], search: Sequence[Paths] = ()
    ) -> bytes:
        return pictures.animation(self, image_format, search)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `picture` as .png, .jpg or .webp, or the pipes growing as .gif."""
        suffix = Path(path).suffix.lower()
        data = self.animation("gif") if suffix == ".gif" else pictures.overlay_file([self], suffix)
        try:
            Path(path).write_bytes(data)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InvalidInput(f"cannot write {os.fspath(path)}: {cause}") from None

    def __repr__(self) -> str:
        shown = f"{len(self.result.paths)} of {len(self.puzzle.dots)} pipes shown"
        doubtful = ", doubtful" if self.board.doubts else ""
        advice = f". {self.advice}" if self.advice else ""
        return f"<Answer: {self.result.status}{doubtful}, {shown}{advice}>"

    def _repr_png_(self) -> bytes:
        return pictures.notebook_png(self)


def solve_board(
    board: Board,
    showing: Showing = EVERYTHING,
    engine: Engine = "sat",
    timeout: float | None = DEFAULT_TIMEOUT,
    unique: bool = False,
) -> Answer:
    """Raises Unreadable if a picture's board has no solution, since it must be misread."""
    result = solve(board.puzzle, engine, timeout, unique)
    if result.status == "unsolvable" and board.reading:
        because = f" ({result.reason})" if result.reason else ""
        draft = replace(board.reading, doubts=(*board.doubts, Doubt(Cause.NO_LEVEL)))
        raise Unreadable(f"the board as read has no solution{because}", draft)
    if result.status != "solved":
        return _unsolved(board, result, timeout)
    try:
        review = _review(board, result, showing, timeout)
        shown = advise(review, showing)
    except OutOfTime:
        if showing.ways:
            return _unsolved(board, Result("timeout", {}, result.seconds), timeout)
        unjudged = Advice(result.paths, text="Time ran out before your pipes were checked.")
        return Answer(result, Review(board, result.paths), unjudged)
    if showing.ways:
        result = replace(result, paths={} if showing.step else shown.paths, second=None)
    elif shown.paths != result.paths:  # another solution keeps more of the player's pipes
        result = replace(result, paths=shown.paths, second=result.second and result.paths)
    return Answer(result, review, shown)


def _unsolved(board: Board, result: Result, timeout: float | None) -> Answer:
    if result.status == "timeout":
        why = f"no verdict within {timeout:g} s"
    else:
        why = f"no solution: {result.reason}" if result.reason else "no solution"
    return Answer(result, Review(board, {}), why_unsolved=why)


def _review(board: Board, result: Result, showing: Showing, timeout: float | None) -> Review:
    pipes, judgement = [nodes for _, nodes in clear_pipes(board)], None
    if pipes or showing.step or showing.steps:
        judgement = judge(as_solved(board.puzzle, result), pipes, timeout)
    return review_of(board, result.paths, judgement)
