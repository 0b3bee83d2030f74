"""A solved board, as much of it as was asked for."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from flowvision.core.advice import Advice, advise
from flowvision.core.names import pair_names
from flowvision.core.review import JudgedPipe, Review, clear_pipes, review_of
from flowvision.core.showing import EVERYTHING, Showing
from flowvision.errors import Unreadable
from flowvision.inputs import Opened
from solver.errors import InvalidInput, OutOfTime
from solver.puzzle import Paths, Puzzle
from solver.result import Result
from solver.solving import Engine, as_solved, solve

if TYPE_CHECKING:
    from flowvision.drawing.strokes import Stroke
    from flowvision.layout import Pixels
    from flowvision.reading.result import Reading
    from solver.coaching import Step

AnimationFormat = Literal["gif", "webp"]

DEFAULT_TIMEOUT = 30.0  # seconds; a real level takes milliseconds
NOTEBOOK_PIXELS = 720  # along the longer side: a phone's screenshot would fill two screens


@dataclass(frozen=True, eq=False, repr=False)
class Answer:
    """What `flowvision.solve` gives. Its pictures are drawn when they are first asked for."""

    result: Result  # `paths` holds only the pipes asked for
    review: Review
    shown: Advice = field(default_factory=lambda: Advice({}))

    @property
    def board(self) -> Opened:
        return self.review.board

    @property
    def puzzle(self) -> Puzzle:
        return self.board.puzzle

    @property
    def reading(self) -> Reading | None:
        """None for a board that came without a picture."""
        return self.board.reading

    @property
    def drawn(self) -> tuple[JudgedPipe, ...]:
        return self.review.pipes

    @property
    def step(self) -> Step | None:
        return self.shown.step

    @property
    def advice(self) -> str:
        """Sentences for the player; empty if there is nothing to say."""
        return self.shown.text

    @cached_property
    def names(self) -> dict[str, str]:
        """Each label's colour, in words."""
        return pair_names(self.board)

    @cached_property
    def strokes(self) -> dict[str, list[Stroke]]:
        """How to draw each pipe of `result.paths` with a finger, in the pixels of `picture`."""
        from flowvision.drawing.strokes import strokes_of

        return {label: strokes_of(self.canvas, path) for label, path in self.result.paths.items()}

    @cached_property
    def canvas(self) -> Reading:
        return self.board.canvas()

    @cached_property
    def picture(self) -> Pixels:
        return overlay_of([self])

    def animation(self, image_format: AnimationFormat, search: Sequence[Paths] = ()) -> bytes:
        """The revealed pipes growing; or, given a search's steps, its way to those pipes."""
        from flowvision.drawing.animation import animate, growing

        paths, frames = self.shown.paths, list[Paths]()
        for step in [*search, paths]:
            visible = {label: path for label, path in step.items() if label in paths}
            if not frames or visible != frames[-1]:
                frames.append(visible)
        frames = frames if search else growing(paths)
        return animate(self.canvas, frames, image_format, self.shown.scene, self.board.profile)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `picture` as .png, .jpg or .webp, or the pipes growing as .gif."""
        from pathlib import Path

        from flowvision.pictures import encode_picture

        suffix = Path(path).suffix.lower()
        if suffix == ".gif":
            data = self.animation("gif")
        else:
            data = encode_picture(self.picture, suffix, self.board.profile)
        try:
            Path(path).write_bytes(data)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InvalidInput(f"cannot write {os.fspath(path)}: {cause}") from None

    def __repr__(self) -> str:
        shown = f"{len(self.result.paths)} of {len(self.puzzle.dots)} pipes shown"
        return f"<Answer: {self.result.status}, {shown}{f'. {self.advice}' * bool(self.advice)}>"

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        import numpy as np
        from PIL import Image

        from flowvision.pictures import encode_picture

        image = Image.fromarray(self.picture)
        image.thumbnail((NOTEBOOK_PIXELS, NOTEBOOK_PIXELS))
        return encode_picture(np.asarray(image), ".png", self.board.profile)


def answer_for(
    board: Opened,
    showing: Showing = EVERYTHING,
    engine: Engine = "sat",
    timeout: float | None = DEFAULT_TIMEOUT,
    unique: bool = False,
) -> Answer:
    """Raises Unreadable if a picture's board has no solution, since it must be misread."""
    result = solve(board.puzzle, engine, timeout, unique)
    if result.status == "unsolvable" and board.reading:
        because = f" ({result.reason})" if result.reason else ""
        raise Unreadable(f"the board as read has no solution{because}", board.reading)
    if result.status != "solved":
        return Answer(result, Review(board, {}))
    try:
        review = _review(board, result, showing, timeout)
        shown = advise(review, showing)
    except OutOfTime:
        if showing.ways:
            return Answer(Result("timeout", {}, result.seconds), Review(board, {}))
        unjudged = Advice(result.paths, text="Time ran out before your pipes were checked.")
        return Answer(result, Review(board, result.paths), unjudged)
    if showing.ways:
        result = replace(result, paths={} if showing.step else shown.paths, second=None)
    elif shown.paths != result.paths:  # another solution keeps more of the player's pipes
        result = replace(result, paths=shown.paths, second=result.second and result.paths)
    return Answer(result, review, shown)


def _review(board: Opened, result: Result, showing: Showing, timeout: float | None) -> Review:
    pipes, judgement = [nodes for _, nodes in clear_pipes(board)], None
    if pipes or showing.step:
        from solver.coaching import judge

        judgement = judge(as_solved(board.puzzle, result), pipes, timeout)
    return review_of(board, result.paths, judgement)


def overlay_of(answers: Sequence[Answer]) -> Pixels:
    """One picture for the answers to all the boards in it."""
    from flowvision.drawing.overlay import draw_overlay

    picture = answers[0].canvas.picture
    for answer in answers:
        reading = replace(answer.canvas, picture=picture)
        picture = draw_overlay(reading, answer.shown.paths, answer.shown.scene)
    return picture
