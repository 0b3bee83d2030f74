import io
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageSequence

from flowvision.drawing import animation
from flowvision.drawing.animation import animate, growing, slide_show
from flowvision.drawing.board import draw_board
from flowvision.drawing.overlay import draw_overlay
from flowvision.drawing.scene import Scene
from samples.screenshot import stage
from tests.drawing.boards import KINDS, gap, pixel, solved, solved_text


def frames(film):
    with Image.open(io.BytesIO(film)) as image:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


def test_pipes_grow_one_after_another():
    assert growing({"A": (0, 1, 2), "B": (5, 4)}) == [
        {},
        {"A": (0, 1)},
        {"A": (0, 1, 2)},
        {"A": (0, 1, 2), "B": (5, 4)},
    ]
    assert growing({}) == [{}]


def test_a_long_solution_grows_in_a_bounded_number_of_steps():
    paths = {"A": tuple(range(5000)), "B": tuple(range(5000, 7001))}
    steps = growing(paths)
    assert len(steps) <= animation.GROWING_STEPS + 1
    assert steps[-1] == paths
    lengths = [sum(map(len, step.values())) for step in steps]
    assert all(more > fewer for fewer, more in pairwise(lengths))


@pytest.mark.parametrize(
    ("kind", "image_format"), [*((kind, "gif") for kind in KINDS), ("bridges", "webp")]
)
def test_a_film_runs_from_the_empty_board_to_the_solution(kind, image_format):
    puzzle, paths = solved(kind)
    reading, steps = stage(puzzle, size=(240, 360)), growing(paths)
    film = animate(reading, steps, image_format)
    pictures = frames(film)
    assert Image.open(io.BytesIO(film)).format == image_format.upper()
    assert len(pictures) > len(steps) * 0.8
    assert gap(pictures[0], reading.picture).mean() < 6
    assert gap(pictures[-1], draw_overlay(reading, paths)).mean() < 12


def test_a_wrong_turn_shows_and_is_taken_back():
    puzzle, paths = solved_text("A.A\nB.B")
    reading = draw_board(puzzle)
    pictures = frames(animate(reading, [{}, {"A": (2, 1, 4)}, paths], "gif"))
    turn = reading.layout.gates[1, 4]
    shown = [gap(pixel(picture, turn), reading.colours["A"]) < 20 for picture in pictures]
    assert shown == [False, True, False]


def test_a_pipe_that_grows_from_both_dots_is_not_joined_early():
    reading = draw_board(solved_text("A....A")[0])
    picture = draw_overlay(reading, {"A": (0, 1, 4, 5)})
    drawn = [pixel(picture, at) == reading.colours["A"] for at in reading.layout.centres[1:5]]
    assert drawn == [True, False, False, True]


def test_frames_are_bounded_in_number_and_size(monkeypatch):
    monkeypatch.setattr(animation, "MOST_FRAMES", 5)
    puzzle, paths = solved("square")
    reading = stage(puzzle, size=(900, 1600))
    pictures = frames(animate(reading, growing(paths), "gif"))
    height, width, _ = pictures[-1].shape
    assert len(pictures) == 5
    assert width * height < 1.01 * animation.MOST_PIXELS
    for label, path in paths.items():
        point = reading.layout.centres[path[1]] * width / 900
        assert gap(pixel(pictures[-1], point), reading.colours[label]) < 20


@pytest.mark.parametrize("image_format", ["gif", "webp"])
def test_no_steps_give_a_still_picture(image_format):
    assert len(frames(animate(draw_board(solved_text("AA")[0]), [], image_format))) == 1


def test_a_slide_stays_longer_for_a_longer_caption():
    puzzle, paths = solved_text("A.A")
    slides = [({}, Scene(caption="Short.")), (paths, Scene(caption="Far longer. " * 12))]
    film = slide_show(draw_board(puzzle), slides, "gif")
    with Image.open(io.BytesIO(film)) as image:
        short, long = (frame.info["duration"] for frame in ImageSequence.Iterator(image))
    assert long > 3 * short
