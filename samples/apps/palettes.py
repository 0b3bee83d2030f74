"""The colours that other apps are fond of."""

import colorsys
import math
from itertools import chain, product
from random import Random

from flowvision.layout import Colour
from samples.look import DOT_COLOURS

APART = 60  # the least distance in RGB between two pairs' colours
SHOWING = 85  # and between a pair's colour and the floor


def _colours(codes: str) -> tuple[Colour, ...]:
    return tuple((code[0], code[1], code[2]) for code in map(bytes.fromhex, codes.split()))


def _wheel(hues: int, saturation: float, value: float) -> tuple[Colour, ...]:
    shades = (colorsys.hsv_to_rgb(hue / hues, saturation, value) for hue in range(hues))
    return tuple(
        (round(255 * red), round(255 * green), round(255 * blue)) for red, green, blue in shades
    )


LIGHT_PAPERS = _colours("ffffff ffffff ffffff fafafa f0f0f0 f7f1e1 e4eefa dcdcdc")
DARK_PAPERS = _colours("000000 000000 121212 242424 1b1e33 2b3a4a 10302a 3a2a20")
LINE_HUES = _colours("e0402c 2080d8 18a060 a050d0 c87818 d81870")
PALETTES = {
    "game": DOT_COLOURS,
    "pure": _colours(
        "ff0000 0000ff 008000 ffff00 ffa500 00ffff ff00ff 800080 a52a2a 808080 00ff00 ffc0cb"
    ),
    "flat": _colours(
        "e64c3c 3498db 2ecc70 f0c410 9b59b6 e67e22 1aa08c e91e63 795548 607d8b 3f51b5 a4c639"
    ),
    "pastel": _wheel(9, 0.45, 0.97),
    "wheel": _wheel(12, 0.85, 0.9),
}


def pair_colours(palette: str, pairs: int, floor: Colour, random: Random) -> list[Colour]:
    """The palette's first that show on the floor and differ; then others, if it runs out."""
    spare = [(red, green, blue) for red, green, blue in product((20, 90, 165, 240), repeat=3)]
    random.shuffle(spare)
    chosen: list[Colour] = []
    for colour in chain(PALETTES[palette], spare):
        if math.dist(colour, floor) > SHOWING and all(math.dist(colour, c) > APART for c in chosen):
            chosen.append(colour)
    if len(chosen) < pairs:
        raise ValueError(f"{pairs} pairs cannot be told apart by colour; use a look without any")
    return random.sample(chosen[:pairs], pairs)
