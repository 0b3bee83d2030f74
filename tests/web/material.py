"""Pictures and boards for the tests, all from our own samples."""

import io
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from flowvision.pictures import encode_picture
from samples.apps.look import AppLook
from samples.apps.screenshot import stage_app
from samples.screenshot import stage
from solver import formats, solve

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
SMALL = "A..B\n.B..\n...A\n"


def png(pixels):
    return encode_picture(pixels, ".png")


def sample_text(name):
    return next(path for path in SAMPLES.glob(f"{name}.*") if path.suffix != ".png").read_text()


@cache
def staged(name):
    """A sample's screenshot, with the truth about it."""
    return stage(formats.parse(sample_text(name)), size=(720, 1280))


@cache
def screenshot(name="classic"):
    return png(staged(name).picture)


@cache
def printed():
    """Numberlink, with the truth about it: black digits on white."""
    look = AppLook(dot="none", palette=None, text="digits")
    return stage_app(formats.parse(sample_text("classic")), look)


def pages(*names):
    first, *others = (Image.fromarray(staged(name).picture) for name in names)
    tiff = io.BytesIO()
    first.save(tiff, "TIFF", save_all=True, append_images=others)
    return tiff.getvalue()


def ordinary_photo():
    """Blotches of colour at several scales, as foliage gives."""
    random = np.random.default_rng(1)
    layers = (cv2.resize(random.random((side, side, 3)), (600, 450)) for side in (4, 15, 60))
    return png((sum(layers) * 85).astype(np.uint8))


@cache
def with_a_mistake():
    """The picture of a pipe that takes a wrong turn, and the cell where it does."""
    puzzle = staged("classic").puzzle
    dots = set().union(*puzzle.dots.values())
    label, pipe = next(
        (label, (*path[:2], turn))
        for label, path in solve(puzzle).paths.items()
        for turn in puzzle.graph.neighbours[path[1]]
        if turn not in path and turn not in dots
    )
    picture = stage(puzzle, played={label: pipe}, size=(720, 1280)).picture
    return png(picture), puzzle.describe(pipe[-1])


@cache
def with_a_dot_painted_out():
    """The picture, the cell that lost its dot, and the cell of the dot left alone."""
    truth = staged("classic")
    lost, kept = truth.puzzle.dots["D"]
    picture, (x, y) = truth.picture.copy(), truth.layout.centres[lost].round().astype(int)
    reach = round(truth.layout.dot_radii[lost] * 1.2)
    floor = picture[y - reach, x - reach].tolist()
    cv2.circle(picture, (int(x), int(y)), reach, floor, cv2.FILLED)
    return png(picture), truth.puzzle.describe(lost), truth.puzzle.describe(kept)
