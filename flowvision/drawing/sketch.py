"""A sheet of characters on which pipes join up, for the terminal."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple

from flowvision.palette import ink_on, mix

if TYPE_CHECKING:
    from flowvision.layout import Colour

Spot = tuple[int, int]  # (line, column)

ARMS = {(-1, 0): 1, (0, 1): 2, (1, 0): 4, (0, -1): 8}  # up, right, down, left
JOINTS = "•│─╰││╭├─╯─┴╮┤┬┼"  # by the sum of a spot's arms
SLANTS = "\u2571\u2572"  # rising and falling box-drawing strokes
ASCII = str.maketrans(f"•·│─╰╯╭╮├┤┴┬┼{SLANTS}┃━←→↑↓", "*.|-''..+++++/\\#=<>^v")
BOARD: Colour = (18, 18, 18)  # our own background, since any pipe may match the terminal's
DIMMEST = 150  # of 255, in a colour's strongest channel: a thin line needs this much to show
CUBE_LEVELS = (0, 95, 135, 175, 215, 255)  # of the 256-colour palette, which all terminals have


class Style(NamedTuple):
    colour: Colour
    filled: bool = False


class Sketch:
    def __init__(self) -> None:
        self._marks: dict[Spot, tuple[str, Style | None]] = {}

    def write(self, spot: Spot, text: str, style: Style | None = None) -> None:
        for offset, character in enumerate(text):
            self._marks[spot[0], spot[1] + offset] = character, style

    def trace(self, corners: Sequence[Spot], style: Style) -> None:
        """A pipe through the spots. It passes over any pipe that is there already."""
        arms: dict[Spot, int] = {}
        spots = list(corners[:1])
        for start, end in pairwise(corners):
            for spot in _staircase(start, end)[1:]:
                if spots[-2:-1] == [spot]:  # a sharp turn doubles back, which would leave a spur
                    spots.pop()
                else:
                    spots.append(spot)
        for here, there in pairwise(spots):
            down, right = there[0] - here[0], there[1] - here[1]
            arms[here] = arms.get(here, 0) | ARMS[down, right]
            arms[there] = arms.get(there, 0) | ARMS[-down, -right]
        for spot, joint in arms.items():
            self.write(spot, JOINTS[joint], style)

    def text(self, colour: bool) -> str:
        """With escape codes and box drawing, or in plain ASCII."""
        if not self._marks:
            return ""
        lines, columns = (range(min(at), max(at) + 1) for at in zip(*self._marks, strict=True))
        rows = ([self._marks.get((line, at), (" ", None)) for at in columns] for line in lines)
        if colour:
            return "\n".join(_coloured([(" ", None), *row, (" ", None)]) for row in rows)
        plain = ("".join(character for character, _ in row).rstrip() for row in rows)
        return "\n".join(plain).translate(ASCII)


def _staircase(start: Spot, end: Spot) -> list[Spot]:
    """The spots nearest a straight line, each beside the last."""
    down, right = end[0] - start[0], end[1] - start[1]
    moves = [((at + 0.5) / abs(down), down // abs(down), 0) for at in range(abs(down))]
    moves += [((at + 0.5) / abs(right), 0, right // abs(right)) for at in range(abs(right))]
    spots = [start]
    for _, lines, columns in sorted(moves):
        spots.append((spots[-1][0] + lines, spots[-1][1] + columns))
    return spots


def _coloured(row: list[tuple[str, Style | None]]) -> str:
    runs = groupby(row, key=lambda mark: mark[1])
    text = "".join(_escape(style) + "".join(mark[0] for mark in run) for style, run in runs)
    return text + "\x1b[0m"


def _escape(style: Style | None) -> str:
    colour, filled = style or Style((150, 150, 150))
    if max(colour) < DIMMEST:
        colour = mix(colour, (255, 255, 255), (DIMMEST - max(colour)) / 255)
    ink, paper = (ink_on(colour), colour) if filled else (colour, BOARD)
    return f"\x1b[38;5;{_palette_index(ink)};48;5;{_palette_index(paper)}m"


def _palette_index(colour: Colour) -> int:
    if colour == BOARD:
        return 233  # among the greys that follow the cube
    red, green, blue = (
        min(range(6), key=lambda step: abs(CUBE_LEVELS[step] - level)) for level in colour
    )
    return 16 + 36 * red + 6 * green + blue
