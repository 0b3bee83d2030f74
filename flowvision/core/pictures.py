"""Answers as pictures: the overlay, the animation and the strokes for a finger."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

import numpy as np
from PIL import Image

from flowvision.board import Board
from flowvision.core.over import laid_over, over_picture
from flowvision.drawing.animation import animate, growing, slide_show
from flowvision.drawing.board import draw_board
from flowvision.drawing.overlay import draw_overlay
from flowvision.drawing.strokes import strokes_of
from flowvision.drawing.words import with_caption
from flowvision.layout import Pixels
from flowvision.pictures import encode_picture
from flowvision.reading.result import Reading
from solver.puzzle import Paths

if TYPE_CHECKING:
    from flowvision.core.answer import Answer

__all__ = ["laid_over", "over_picture", "strokes_of"]

NOTEBOOK_PIXELS = 720  # along the longer side: a phone's screenshot would fill two screens


def canvas(board: Board) -> Reading:
    """What pipes are drawn over: the board's picture, or else a drawing of it."""
    return board.reading or draw_board(board.puzzle)


def overlay(answers: Sequence["Answer"]) -> Pixels:
    """One picture for the answers to all the boards in it."""
    picture = answers[0].canvas.picture
    for answer in answers:
        reading = replace(answer.canvas, picture=picture)
        scene = answer.shown.scene._replace(caption="")  # below its board it could hide the next
        picture = draw_overlay(reading, answer.shown.paths, scene)
    captions = [
        f"Board {number}: {caption}" if answers[1:] else caption
        for number, answer in enumerate(answers, 1)
        if (caption := answer.shown.scene.caption)
    ]
    return with_caption(picture, [answer.canvas.layout for answer in answers], " ".join(captions))


def overlay_file(answers: Sequence["Answer"], suffix: str) -> bytes:
    """As .png, .jpg or .webp, with the screenshot's colour profile."""
    return encode_picture(overlay(answers), suffix, answers[0].canvas.profile)


def animation(
    answer: "Answer", image_format: Literal["gif", "webp"], search: Sequence[Paths] = ()
) -> bytes:
    """The revealed pipes growing, a coach's walk or, given a search's steps, its way."""
    if answer.shown.walk:
        slides = [(each.paths, each.scene) for each in answer.shown.walk]
        return slide_show(answer.canvas, slides, image_format, answer.canvas.profile)
    paths, frames = answer.shown.paths, list[Paths]()
    for step in [*search, paths]:
        visible = {label: path for label, path in step.items() if label in paths}
        if not frames or visible != frames[-1]:
            frames.append(visible)
    frames = frames if search else growing(paths)
    return animate(answer.canvas, frames, image_format, answer.shown.scene, answer.canvas.profile)


def notebook_png(answer: "Answer") -> bytes:
    image = Image.fromarray(answer.picture)
    image.thumbnail((NOTEBOOK_PIXELS, NOTEBOOK_PIXELS))
    return encode_picture(np.asarray(image), ".png", answer.canvas.profile)
