"""A picture to paint on in cell widths, which may bend the board into arcs or a slant."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from random import Random

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from flowvision.layout import Floats, Pixels
from flowvision.reading.pixels.raster import Labels, as_pixels
from training.grounds import Ground

Bend = Callable[[Floats], Floats]
FRACTION_BITS = 4  # of OpenCV's fixed-point coordinates
FONT_PIXELS = 40


def random_bend(rng: Random, ground: Ground) -> Bend:
    """As free-form boards bend their cells: around a centre, askew, or in waves."""
    middle, turn = ground.centres.mean(0), rng.uniform(0, math.tau)
    half_width, half_height = np.ptp(ground.centres[ground.box], axis=0) / 2
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    style = rng.choice(["arc", "arc", "slant", "wave"]) if ground.shape == "square" else "wave"
    inner = max(rng.uniform(1.3, 4), half_width / 2)
    slant = np.array([[1, 0], [rng.uniform(0.2, 0.7), rng.uniform(0.9, 1.2)]])
    swell, period = rng.uniform(0, 0.5) * (ground.shape != "crossing"), rng.uniform(0.3, 0.6)

    def bend(points: Floats) -> Floats:
        flat = points - middle
        if style == "arc":
            radius, angle = flat[..., 1] + half_height + inner, flat[..., 0] / (inner + 0.3)
            flat = radius[..., None] * np.stack([np.sin(angle), np.cos(angle)], -1)
        elif style == "slant":
            flat = flat @ slant
        else:
            flat = flat + swell * np.sin(period * flat[..., ::-1])
        return np.asarray(flat @ rotation)

    return bend


class Canvas:
    def __init__(self, ground: Ground, pitch: float, bend: Bend | None, margin: float) -> None:
        self.pitch, self.bend = pitch, bend or np.asarray
        board = self.bend(ground.corners[ground.box].reshape(-1, 2))
        self.origin = board.min(0) - margin
        width, height = ((np.ptp(board, axis=0) + 2 * margin) * pitch).astype(int)
        self.pixels: Pixels = np.zeros((height, width, 3), np.uint8)

    def place(self, points: ArrayLike) -> Floats:
        """Points of the ground, in pixels."""
        return np.asarray((self.bend(np.asarray(points, float)) - self.origin) * self.pitch)

    @contextmanager
    def translucent(self, opacity: float) -> Iterator[None]:
        before = self.pixels.copy() if opacity < 1 else None
        yield
        if before is not None:
            cv2.addWeighted(self.pixels, opacity, before, 1 - opacity, 0, self.pixels)

    @contextmanager
    def onto(self, other: Pixels) -> Iterator[None]:
        own, self.pixels = self.pixels, other
        yield
        self.pixels = own

    def stroke(self, lines: Iterable[Floats], width: float, colour: ArrayLike) -> None:
        """Lines in pixels. OpenCV draws odd widths only, so opacity makes up a thin line's."""
        wanted = width * self.pitch
        drawn = 2 * max(0, math.ceil((wanted - 1) / 2)) + 1
        with self.translucent(wanted / drawn if drawn < 8 else 1):
            points, thickness = list(map(_fixed, lines)), max(1, drawn - 1)
            cv2.polylines(self.pixels, points, False, _rgb(colour), thickness, 8, FRACTION_BITS)

    def fill(self, outline: Floats, colour: ArrayLike) -> None:
        cv2.fillPoly(self.pixels, [_fixed(outline)], _rgb(colour), 8, FRACTION_BITS)

    def write(
        self, text: str, middle: Floats, height: float, colour: ArrayLike, font: int, bold: int = 0
    ) -> None:
        ink = _lettering(text, font, bold)
        scale = height * self.pitch / (len(ink) - 2 * bold)
        size = max(1, round(ink.shape[1] * scale)), max(1, round(len(ink) * scale))
        left, top = (middle - np.divide(size, 2)).round().astype(int)
        part = self.pixels[
            max(top, 0) : max(top + size[1], 0), max(left, 0) : max(left + size[0], 0)
        ]
        if part.size:
            cover = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)[
                max(-top, 0) :, max(-left, 0) :
            ]
            share = cover[: len(part), : part.shape[1], None] / np.float32(255)
            part[:] = part + share * (np.array(_rgb(colour), np.float32) - part)


def rounded(squareness: float) -> Floats:
    """An outline of radius 1: a diamond at 1, a circle at 2, a square when large."""
    angles = np.linspace(0, math.tau, 33)
    circle = np.c_[np.cos(angles), np.sin(angles)]
    return np.asarray(circle / (np.abs(circle) ** squareness).sum(1)[:, None] ** (1 / squareness))


def _fixed(points: Floats) -> Labels:
    return np.asarray(points * 2**FRACTION_BITS).round().astype(np.int32)


def _rgb(colour: ArrayLike) -> list[float]:
    return [min(255.0, max(0.0, float(level))) for level in np.asarray(colour)]


@cache
def _lettering(text: str, font: int, bold: int) -> Pixels:
    """The text's ink, cropped. Fonts 0 to 2 are OpenCV's, 3 and 4 are Pillow's."""
    sheet = np.zeros((3 * FONT_PIXELS, FONT_PIXELS * (len(text) + 1)), np.uint8)
    if font < 3:
        face = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_PLAIN, cv2.FONT_HERSHEY_TRIPLEX)[font]
        cv2.putText(sheet, text, (10, 2 * FONT_PIXELS), face, 1.2, 255, 1 + font // 2, cv2.LINE_AA)
    else:
        image, letters = Image.fromarray(sheet), ImageFont.load_default(FONT_PIXELS)
        ImageDraw.Draw(image).text((10, FONT_PIXELS), text, 255, letters, stroke_width=font - 3)
        sheet = np.array(image)
    sheet = as_pixels(cv2.dilate(sheet, np.ones((2 * bold + 1,) * 2, np.uint8)))
    left, top, width, height = cv2.boundingRect(sheet)
    return sheet[top : top + height, left : left + width]
