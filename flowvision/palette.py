"""Colours and short marks for labels, where no picture supplies them. Light to import."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Iterable, Mapping
from itertools import count
from typing import TYPE_CHECKING

from solver.look import colours_of, signs_of
from solver.puzzle import Puzzle

if TYPE_CHECKING:
    from flowvision.layout import Colour

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
# A to E are fixed by the format. All stand out on a dark board.
LETTER_COLOURS: dict[str, Colour] = {
    "A": (40, 100, 255),  # blue
    "B": (255, 140, 0),  # orange
    "C": (0, 160, 50),  # green
    "D": (245, 30, 35),  # red
    "E": (145, 50, 205),  # purple
    "F": (245, 230, 20),  # yellow
    "G": (0, 235, 245),  # cyan
    "H": (255, 50, 200),  # magenta
    "I": WHITE,
    "J": (110, 255, 50),  # lime
    "K": (150, 75, 35),  # brown
    "L": (140, 145, 160),  # grey
    "M": (255, 165, 185),  # pink
    "N": (0, 135, 135),  # teal
    "O": (215, 190, 125),  # tan
    "P": (125, 190, 255),  # sky
    "Q": (135, 135, 10),  # olive
    "R": (165, 255, 195),  # mint
    "S": (170, 15, 85),  # wine
    "T": (205, 150, 255),  # lilac
    "U": (255, 115, 95),  # coral
    "V": (70, 75, 155),  # slate
    "W": (30, 205, 145),  # jade
    "X": (60, 100, 55),  # moss
    "Y": (165, 205, 75),  # pear
    "Z": (165, 100, 145),  # mauve
}
GOLDEN_TURN = (3 - math.sqrt(5)) / 2  # hues this far apart never bunch up
SHADES = ((0.85, 1.0), (0.45, 0.95), (0.9, 0.7))  # saturation and value, in turn
LONGEST_MARK = 3  # characters that fit on a dot
LIGHT = 140  # luma, of 255, above which black text reads better than white


def board_colours(puzzle: Puzzle) -> dict[str, Colour]:
    """Those that its file records, and ours for the rest."""
    recorded = colours_of(puzzle)
    colours = with_spare_colours(recorded, puzzle.dots) if recorded else colours_for(puzzle.dots)
    return {label: colours[label] for label in puzzle.dots}


def with_spare_colours(known: Mapping[str, Colour], labels: Iterable[str]) -> dict[str, Colour]:
    """Labels without a colour take, in turn, those least like the ones in use."""
    colours, unused = dict(known), list(LETTER_COLOURS.values())
    further = map(_further_colour, count())

    def novelty(colour: Colour) -> float:
        return min((math.dist(colour, other) for other in colours.values()), default=0)

    for label in labels:
        if label not in colours:
            unused.sort(key=novelty, reverse=True)
            colours[label] = unused.pop(0) if unused else next(further)
    return colours


def colours_for(labels: Iterable[str], on_paper: bool = False) -> dict[str, Colour]:
    """A letter keeps its own colour; other labels take the unused ones, then further hues.

    `on_paper`, none is white.
    """
    wanted = list(dict.fromkeys(labels))
    own = {key: colour for key, colour in LETTER_COLOURS.items() if colour != WHITE or not on_paper}
    unused = iter([colour for letter, colour in own.items() if letter not in wanted])
    further = map(_further_colour, count())
    return {label: own.get(label) or next(unused, None) or next(further) for label in wanted}


def marks_for(puzzle: Puzzle) -> dict[str, str]:
    """What to write on each pair's dots: its printed sign, or else its label, or else a number.

    Beside printed letters, a label could pass for one, so a pair whose sign is unknown gets `?`.
    """
    signs = signs_of(puzzle)
    if signs and _fit_on_dots(signs.values()):
        has_letters = not all(map(str.isdigit, signs.values()))
        return {label: signs.get(label, "?" if has_letters else label) for label in puzzle.dots}
    if _fit_on_dots(puzzle.dots):
        return {label: label for label in puzzle.dots}
    return {label: str(number) for number, label in enumerate(puzzle.dots, 1)}


def _fit_on_dots(marks: Iterable[str]) -> bool:
    return all(mark.isascii() and mark.isalnum() and len(mark) <= LONGEST_MARK for mark in marks)


def is_light(colour: Colour) -> bool:
    red, green, blue = colour
    return 0.299 * red + 0.587 * green + 0.114 * blue > LIGHT


def ink_on(colour: Colour) -> Colour:
    """Black or white, whichever shows on `colour`."""
    return BLACK if is_light(colour) else WHITE


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`share` of the way from `first` to `second`."""
    red, green, blue = (
        round(start + (end - start) * share) for start, end in zip(first, second, strict=True)
    )
    return red, green, blue


def _further_colour(number: int) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(number * GOLDEN_TURN % 1, *SHADES[number % len(SHADES)])
    return round(255 * red), round(255 * green), round(255 * blue)
