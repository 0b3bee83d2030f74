"""Practice lines for the text network: signs and headers as ink, worn as the reader finds them."""

import math
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from flowvision.layout import Floats, Pixels
from flowvision.reading.evidence.text import FOLDED, NO_TEXT, to_strip
from flowvision.reading.pixels.raster import as_pixels, square

EM = 44  # pixels; capitals come out about 32 high
ROWS, BASELINE, BEARING = 64, 46, 10  # of a glyph's picture; it may overhang by the last
CHARACTERS = f" :/%{digits}{ascii_letters}"
WORDS = ("flows", "moves", "best", "pipe", "level", "flujos", "nivel", "niveau", "livello")


@dataclass(frozen=True, eq=False)
class Face:
    """A font's glyphs, each with its advance."""

    glyphs: dict[str, tuple[Pixels, float]]

    @classmethod
    def load(cls, path: Path) -> "Face":
        font, glyphs = ImageFont.truetype(path, EM), {}
        for character in CHARACTERS:
            advance = font.getlength(character)
            image = Image.new("L", (round(advance) + 2 * BEARING, ROWS))
            ImageDraw.Draw(image).text((BEARING, BASELINE), character, 255, font, "ls")
            glyphs[character] = np.array(image), advance
        return cls(glyphs)

    def write(self, text: str, rng: Random) -> Pixels:
        sheet = np.zeros((ROWS, 2 * EM * (len(text) + 1)), np.uint8)
        left, tracking = 0.0, rng.uniform(-1.5, 2.5)
        for character in text:
            glyph, advance = self.glyphs.get(character) or _scrawl(rng)
            place = sheet[:, round(left) : round(left) + glyph.shape[1]]
            np.maximum(place, glyph, out=place)
            left += advance + tracking + (character == " ") * rng.uniform(2, 10)
        return sheet[:, : round(left) + 2 * BEARING]


def example(families: list[list[Face]], rng: Random) -> tuple[Pixels, str]:
    """A strip for the network, and what it should read."""
    is_sign = rng.random() < 0.8
    text = _sign(rng) if is_sign else _phrase(rng)
    ink = _restyled(rng.choice(rng.choice(families)).write(text, rng), rng, is_sign)
    if is_sign:
        ink = _among_marks(ink, rng, may_cut=text not in "0Oo")  # or it would be a C
    return to_strip(worn(ink, rng, smallest=7 if is_sign else 9)), text.translate(FOLDED)


def _sign(rng: Random) -> str:
    number = str(rng.randint(10, rng.choice([20, 99, 99, 999])))
    letters = "".join(rng.choices(ascii_uppercase, k=2))  # no sign, and never to pass for one
    singles = map(rng.choice, (digits, ascii_uppercase, ascii_lowercase))
    return rng.choices([*singles, number, letters, NO_TEXT], [26, 25, 16, 24, 3, 6])[0]


def _phrase(rng: Random) -> str:
    """As above the game's board, in any language."""
    made_up = "".join(rng.choices(ascii_lowercase + NO_TEXT, k=rng.randint(2, 5)))
    word = rng.choice([rng.choice(WORDS), made_up])
    word = word.capitalize() if rng.random() < 0.15 else word
    few, many, any_number = rng.randint(0, 16), rng.randint(2, 25), rng.randint(0, 150)
    counter, size = f"{word}: {few}/{many}", f"{few}x{many}"
    title = f"{word} {any_number}"
    return rng.choice([counter, counter, f"{word}: {any_number}%", title, title, size])


def _scrawl(rng: Random) -> tuple[Pixels, float]:
    """An icon or a blot: no character."""
    width = rng.randint(16, 44)
    glyph = np.zeros((ROWS, width + 2 * BEARING), np.uint8)
    for _ in range(rng.randint(1, 4)):
        count = rng.randint(3, 7)
        points = [(BEARING + rng.randrange(width), rng.randint(12, BASELINE)) for _ in range(count)]
        shade = (rng.randint(120, 255),)
        if (kind := rng.random()) < 0.35:
            cv2.fillPoly(glyph, [np.array(points)], shade, cv2.LINE_AA)
        elif kind < 0.7:
            axes = rng.randint(4, 12), rng.randint(4, 12)
            cv2.ellipse(glyph, points[0], axes, rng.randrange(180), 0, 360, shade, cv2.FILLED)
        else:
            cv2.polylines(glyph, [np.array(points)], True, shade, rng.randint(1, 3), cv2.LINE_AA)
    return glyph, width


def _restyled(ink: Pixels, rng: Random, is_sign: bool) -> Pixels:
    """Another font, near this one: bolder, bent, slanted, narrower, or in outline."""
    if rng.random() < 0.25:
        ink = as_pixels(cv2.dilate(ink, np.ones((rng.randint(1, 3), rng.randint(2, 4)), np.uint8)))
    rows, cols = ink.shape
    wider, slant = rng.uniform(0.8, 1.2), rng.gauss(0, 0.07)
    tilt = rng.gauss(0, 0.04 if is_sign else 0.004)
    # A coarse grid of places to take from, shaken a little and then enlarged, bends it smoothly.
    across, down = np.meshgrid(np.linspace(0, cols, cols // 14 + 2), np.linspace(0, ROWS, 6))
    places = np.dstack([across + slant * (down - rows / 2), down + tilt * (across - cols / 2)])
    shake = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(0, 1.3), places.shape)
    size = round(cols * wider), rows
    spread = np.diag([(across.shape[1] - 1) / size[0], 5 / rows, 1])[:2]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    places = cv2.warpAffine((places + shake).astype(np.float32), spread, size, flags=flags)
    ink = as_pixels(cv2.remap(ink, places, None, cv2.INTER_LINEAR))
    if is_sign and rng.random() < 0.1:
        outline = cv2.dilate(ink, square(rng.choice([3, 5])))
        ink = as_pixels(cv2.addWeighted(outline, 1, ink, -rng.uniform(0.3, 1), 0))
    return ink


def _among_marks(ink: Pixels, rng: Random, may_cut: bool) -> Pixels:
    """With what the reader fails to take away, or the gap where it has taken a pipe away."""
    ink = np.pad(ink, BEARING)
    left, top, width, height = cv2.boundingRect(ink)
    middle = np.array([left + width / 2 + rng.gauss(0, 1.5), top + height / 2 + rng.gauss(0, 1.5)])
    if may_cut and rng.random() < 0.12:
        far = middle + ROWS * np.array(rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1)]))
        shade = rng.choice([0, 0, 0, rng.randint(40, 160)])
        cv2.polylines(ink, [np.array([middle, far], np.int32)], False, (shade,), rng.randint(2, 7))
    marks, kind = np.zeros_like(ink), rng.random()
    if kind < 0.06:  # a speck
        spot = left + rng.randint(-6, width + 6), top + rng.randint(-6, height + 6)
        cv2.circle(marks, spot, rng.randint(1, 2), (rng.randint(60, 255),), cv2.FILLED)
    elif kind < 0.11:  # a ball's highlight
        spot = left + rng.randint(-8, 4), top + rng.randint(-4, 8)
        cv2.circle(marks, spot, rng.randint(5, 11), (rng.randint(60, 170),), cv2.FILLED)
    elif kind < 0.18:  # a ring, or a faint disc
        axes = [round(math.hypot(width, height) * rng.uniform(0.55, 0.8)) for _ in "xy"]
        shade, thickness = rng.choice([(255, 2), (255, 3), (150, 4), (rng.randint(50, 120), -1)])
        cv2.ellipse(marks, middle.astype(int).tolist(), axes, 0, 0, 360, (shade,), thickness)
    return np.maximum(ink, marks)


def worn(ink: Pixels, rng: Random, smallest: int) -> Floats:
    """As a screen shows it, with capitals from `smallest` pixels high, blurred and compressed."""
    scale = (smallest / 32) ** rng.random()
    small = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.12:  # a bitmap font
        small = as_pixels(small > rng.uniform(0.3, 0.5) * small.max()) * 255
    if rng.random() < 0.3:
        _, file = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(40, 90)])
        small = np.asarray(cv2.imdecode(file, cv2.IMREAD_GRAYSCALE))
    way = cv2.INTER_NEAREST if rng.random() < 0.1 else cv2.INTER_LINEAR
    levels = cv2.resize(small.astype(np.float32), ink.shape[::-1], interpolation=way)
    if rng.random() < 0.3:
        levels = cv2.GaussianBlur(levels, (0, 0), rng.uniform(0.5, 1.8))
    return np.asarray(levels ** rng.uniform(0.7, 1.3), float)
