"""What marks a pair in another app: a dot of some shape, a number or a letter, or both."""

from itertools import product
from random import Random
from string import ascii_lowercase, ascii_uppercase

import numpy as np

from flowvision.drawing import brush
from flowvision.layout import Colour, Floats, Pixels
from flowvision.palette import ink_on, mix
from samples.apps.board import rounded
from samples.apps.fonts import letter
from samples.apps.look import AppLook, Text
from samples.look import BLACK, WHITE

SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
CIRCLE = rounded(SQUARE, 0.5)
SHAPES = {
    "square": SQUARE,
    "rounded": rounded(SQUARE, 0.25),
    "diamond": np.array([(0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0)]),
    "oval": CIRCLE * (1, 0.75),
}
TEXTS = {
    "digits": [str(number) for number in range(1, 100)],
    "from zero": [str(number) for number in range(100)],
    "two digits": [str(number) for number in range(10, 100)],
    "capitals": list(ascii_uppercase + ascii_lowercase),
    "small": list(ascii_lowercase + ascii_uppercase),
    "two letters": ["".join(letters) for letters in product("ABCD", repeat=2)]
    + ["".join(letters) for letters in product("EFGHKMNP", repeat=2)],
}


def pair_texts(text: Text, pairs: int, random: Random) -> list[str]:
    """The first of their kind, in any order."""
    return random.sample(TEXTS[text][:pairs], pairs) if text in TEXTS else [""] * pairs


def draw_mark(canvas: Pixels, centre: Floats, look: AppLook, colour: Colour, text: str) -> None:
    """A mark that fills its cell is drawn with the cells, and only its text here."""
    span = look.cell * min(1, look.aspect)
    size = look.dot_size * (look.cell * np.array([look.aspect, 1]) if look.dot == "oval" else span)
    shape = SHAPES.get(look.dot, CIRCLE) * size
    if look.shadow and look.dot not in ("cell", "none"):
        brush.fill(canvas, centre + shape + 0.045 * span, mix(look.floor, BLACK, 0.35))
    if look.dot == "hollow":
        brush.fill(canvas, centre + shape, colour)
        brush.fill(canvas, centre + shape * (0.88 if text else 0.62), look.floor)
    elif look.dot not in ("cell", "none"):
        brush.fill(canvas, centre + shape, look.ink if look.rim else colour)
        brush.fill(canvas, centre + shape * 0.88, colour)
    if look.dot == "shaded":
        _shade(canvas, centre, shape, colour)
    if text:
        ink = colour if look.dot in ("hollow", "none") else ink_on(colour)
        at = float(centre[0]), float(centre[1] - look.text_rise * look.cell)
        room = look.dot_size * span * (0.8 if look.dot in ("cell", "none") else 0.66)
        height = look.text_size * span
        if look.text_edge and look.palette and look.dot not in ("hollow", "none"):
            ink = WHITE
            for x, y in (at + CIRCLE[::3] * 0.16 * height).tolist():
                letter(canvas, (x, y), text, look.font, height, room, BLACK)
        letter(canvas, at, text, look.font, height, room, ink)


def _shade(canvas: Pixels, centre: Floats, shape: Floats, colour: Colour) -> None:
    """A ball, lit from the top left."""
    for depth in np.linspace(0, 0.92, 14).tolist():
        tone = mix(colour, BLACK, 0.35 - depth) if depth < 0.35 else colour
        tone = mix(tone, WHITE, max(0, depth - 0.55) * 1.8)
        brush.fill(canvas, centre + shape * (1 - depth) + shape.min(0) * 0.4 * depth, tone)
