"""Colours and line widths in the manner of the game."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Literal

from flowvision.layout import Colour
from flowvision.palette import colours_for, mix

Theme = Literal["dark", "light"]

BLACK, WHITE, GREY = (0, 0, 0), (255, 255, 255), (128, 128, 128)
# Like the game's, in the order that it brings them in, with close reds, blues and greens.
DOT_COLOURS: tuple[Colour, ...] = (
    (252, 4, 4),
    (2, 142, 4),
    (14, 44, 252),
    (234, 224, 4),
    (250, 138, 2),
    (4, 252, 252),
    (252, 12, 202),
    (166, 44, 42),
    (130, 2, 128),
    (255, 255, 255),
    (160, 160, 188),
    (4, 252, 4),
    (162, 138, 82),
    (10, 26, 158),
    (2, 128, 126),
    (252, 128, 232),
)
PACK_COLOURS: tuple[Colour, ...] = (
    (220, 210, 10),
    (250, 20, 20),
    (10, 180, 20),
    (40, 100, 250),
    (250, 140, 10),
)
# Of the screen's width, whatever the size of a cell.
THIN_LINE = 2.4 / 900
THICK_LINE = 8 / 900


@dataclass(frozen=True)
class GameLook:
    paper: Colour
    ink: Colour  # text, buttons and bridges
    pack: Colour
    line: Colour
    wall: Colour
    plain_border: float  # the width of a plain rectangle's border, which differs among games
    bright_tints: bool = False  # as in old versions

    def tint(self, pipe: Colour) -> Colour:
        """A cell that holds a pipe: greyer than the pipe itself."""
        return mix(self.paper, mix(pipe, GREY, 0.55), 0.68 if self.bright_tints else 0.4)


def choose_look(theme: Theme, random: Random) -> GameLook:
    pack, border = random.choice(PACK_COLOURS), random.choice((THIN_LINE, THICK_LINE))
    if theme == "dark":
        wall = mix(pack, WHITE, 0.5)
        return GameLook(BLACK, WHITE, pack, mix(wall, BLACK, 0.53), wall, border)
    paper, wall = (246, 244, 238), mix(pack, BLACK, 0.6)
    return GameLook(
        paper, (30, 30, 36), mix(pack, BLACK, 0.25), mix(wall, paper, 0.55), wall, border
    )


def dot_colours(labels: Iterable[str], theme: Theme) -> dict[str, Colour]:
    """On a light theme the white pair turns black."""
    colours = colours_for(labels)
    for label, colour in zip(colours, DOT_COLOURS, strict=False):
        colours[label] = (24, 24, 24) if theme == "light" and colour == WHITE else colour
    return colours
