"""Pictures and boards for the tests, all from our own samples."""

from functools import cache
from pathlib import Path

import cv2

from flowvision.pictures import encode_picture
from samples.screenshot import stage
from solver import formats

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
def with_a_dot_painted_out():
    """The picture, the cell that lost its dot, and the cell of the dot left alone."""
    truth = staged("classic")
    lost, kept = truth.puzzle.dots["D"]
    picture, (x, y) = truth.picture.copy(), truth.layout.centres[lost].round().astype(int)
    reach = round(truth.layout.dot_radii[lost] * 1.2)
    floor = picture[y - reach, x - reach].tolist()
    cv2.circle(picture, (int(x), int(y)), reach, floor, cv2.FILLED)
    return png(picture), truth.puzzle.describe(lost), truth.puzzle.describe(kept)
