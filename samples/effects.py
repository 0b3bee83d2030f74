"""What happens to a screenshot on its way to us: a messenger, or a camera."""

import io
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from flowvision.layout import Floats, Layout, Pixels
from flowvision.reading.result import Reading

DESK = (58, 50, 44)
SURROUND = 0.1  # of the screen's size, of desk on each side
BLACK_LEVEL, GAIN = 14, 0.86  # a camera sees neither a screen's black nor its full white
GRAIN = 2.5  # levels of 255


def recompress(picture: Pixels, quality: int = 70, scale: float = 1.0) -> Pixels:
    """Scaled, then through JPEG with the colour at half resolution, as messengers do."""
    image = Image.fromarray(picture)
    size = round(image.width * scale), round(image.height * scale)
    file = io.BytesIO()
    image.resize(size, Image.Resampling.LANCZOS).save(file, "jpeg", quality=quality, subsampling=2)
    return np.array(Image.open(file))


def add_noise(picture: Pixels, seed: int = 0, grain: float = 5.0) -> Pixels:
    """`grain` is the deviation in each channel, in levels of 255."""
    noise = grain * np.random.default_rng(seed).standard_normal(picture.shape, np.float32)
    return np.asarray((picture + noise).clip(0, 255).round(), np.uint8)


def photograph(
    picture: Pixels, seed: int = 0, tilt: float = 0.06, glare: float = 0.2, blur: float = 1.0
) -> Pixels:
    """A screen on a desk, seen askew.

    Each corner strays by up to `tilt` of the screen's size; `glare` is the share of white at
    the heart of a reflection; `blur` is in pixels.
    """
    random = np.random.default_rng(seed)
    height, width = picture.shape[:2]
    size = round(width * (1 + 2 * SURROUND)), round(height * (1 + 2 * SURROUND))
    view = _view(picture, random, tilt)
    seen = cv2.warpPerspective(picture, view, size, borderValue=DESK)
    if blur:
        seen = cv2.GaussianBlur(seen, (0, 0), blur)
    x, y = (
        np.exp(-(((np.linspace(0, 1, side) - random.uniform(0.25, 0.75)) / 0.22) ** 2))
        for side in size
    )
    shine = (glare * np.outer(y, x)).astype(np.float32)[..., None]
    levels = seen.astype(np.float32) * GAIN + BLACK_LEVEL
    levels += (255 - levels) * shine + GRAIN * random.standard_normal(shine.shape, np.float32)
    return np.asarray(levels.clip(0, 255).round(), np.uint8)


def photograph_reading(reading: Reading, seed: int = 0, tilt: float = 0.06) -> Reading:
    """`photograph`, with the layout carried into the photo."""
    view, layout = _view(reading.picture, np.random.default_rng(seed), tilt), reading.layout

    def seen(points: Floats) -> Floats:
        return np.asarray(cv2.perspectiveTransform(points[None], view)[0], float)

    centres, gates = seen(layout.centres), seen(np.array(list(layout.gates.values())))
    rims = (seen(layout.centres + np.outer(layout.dot_radii, way)) for way in np.eye(2))
    radii = np.mean([np.linalg.norm(rim - centres, axis=1) for rim in rims], axis=0)
    moved_gates = {step: (x, y) for step, (x, y) in zip(layout.gates, gates.tolist(), strict=True)}
    return replace(
        reading,
        picture=photograph(reading.picture, seed, tilt),
        layout=Layout(centres, tuple(map(seen, layout.outlines)), radii, moved_gates),
    )


def _view(picture: Pixels, random: np.random.Generator, tilt: float) -> Floats:
    size = np.array(picture.shape[1::-1])
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    seen = (corners + SURROUND + random.uniform(-tilt, tilt, (4, 2))) * size
    view = cv2.getPerspectiveTransform((corners * size).astype(np.float32), seen.astype(np.float32))
    return np.asarray(view, dtype=float)
