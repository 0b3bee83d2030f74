"""What surrounds another app's board: a phone's controls, a window, a page or a ruler."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from random import Random

import numpy as np

from flowvision.drawing import brush
from flowvision.layout import Colour, Floats, Pixels
from flowvision.palette import ink_on, mix
from samples.apps.board import rounded
from samples.apps.fonts import Font, letter
from samples.apps.look import AppLook, Furniture
from samples.apps.marks import SQUARE
from samples.apps.palettes import PALETTES

TITLES = ("Link the pairs", "Level 12", "Numberlink", "Puzzle No. 48", "Colour paths 2")
BUTTONS = ("Undo", "Reset", "Hint", "Check", "Next")
RULES = ("Join each pair with one line.", "Lines may not cross or branch.", "Time 01:25   Moves 0")
# Left, top, right and bottom, in units. A unit is a line of text with its spacing.
MARGINS: dict[Furniture, tuple[float, float, float, float]] = {
    "none": (0, 0, 0, 0),
    "phone": (0.3, 4.5, 0.3, 5.5),
    "window": (6.5, 2.5, 1.5, 1.5),
    "page": (2, 2.5, 2, 4),
    "ruler": (1.5, 1.5, 0.6, 0.6),
}


@dataclass(frozen=True, eq=False)
class Screen:
    canvas: Pixels
    board: Floats  # its top left and bottom right corners, in pixels
    unit: float  # pixels
    look: AppLook
    random: Random

    def write(self, x: float, y: float, text: str, size: float, on: Colour | None = None) -> None:
        ink = ink_on(on or self.look.paper)
        room = min(size * self.unit * len(text), 0.9 * self.canvas.shape[1])
        letter(self.canvas, (x, y), text, Font(self.look.font.face), size * self.unit, room, ink)

    def box(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        """About its middle, with its size in units."""
        shape = rounded(SQUARE, self.look.rounding / 2) * (width, height) * self.unit
        brush.fill(self.canvas, shape + np.array([x, y]), colour)

    def button(self, x: float, y: float, width: float, text: str, colour: Colour) -> None:
        self.box(x, y, width + 0.08, 1.08, mix(self.look.paper, self.look.ink, 0.5))
        self.box(x, y, width, 1, colour)
        self.write(x, y, text, 0.36, colour)


def draw_furniture(screen: Screen) -> None:
    DRAWERS[screen.look.furniture](screen)


def _phone(screen: Screen) -> None:
    """Round buttons in dots' colours, and an advert."""
    (left, top), (right, bottom), unit = *screen.board, screen.unit
    height, width = screen.canvas.shape[:2]
    screen.write(width / 2, top - 2.8 * unit, screen.random.choice(TITLES), 0.7)
    screen.write(width / 2, top - 0.7 * unit, RULES[2], 0.36)
    *colours, advert = screen.random.sample(PALETTES["flat"], 4)
    for share, icon, colour in zip((0.2, 0.5, 0.8), "<?>", colours, strict=True):
        at = left + share * (right - left), bottom + 1.6 * unit
        brush.disc(screen.canvas, at, 0.65 * unit, colour)
        screen.write(*at, icon, 0.5, colour)
    screen.canvas[round(height - 1.8 * unit) :] = advert
    screen.write(width / 2, height - 0.9 * unit, "Play 100 more levels", 0.5, advert)


def _window(screen: Screen) -> None:
    """A title bar with its three lights, and a panel whose level buttons form a grid of numbers."""
    (left, top), unit = screen.board[0], screen.unit
    bar = screen.random.choice(((228, 228, 228), (48, 48, 52), (33, 150, 243)))
    panel = mix(screen.look.paper, screen.look.ink, 0.08)
    screen.canvas[:, : round(left - unit)] = panel
    screen.canvas[: round(1.1 * unit)] = bar
    screen.write(screen.canvas.shape[1] / 2, 0.55 * unit, screen.random.choice(TITLES), 0.36, bar)
    for place, light in enumerate(((255, 95, 86), (255, 189, 46), (39, 201, 63)), 1):
        brush.disc(screen.canvas, (0.7 * place * unit, 0.55 * unit), 0.2 * unit, light)
    for number, (row, col) in enumerate(product(range(3), repeat=2), 1):
        x, y = (1.4 + 1.35 * col) * unit, top + (0.5 + 1.35 * row) * unit
        screen.button(x, y, 1, str(number), screen.look.paper)
    for row, text in enumerate(screen.random.sample(BUTTONS, 2)):
        colour = screen.random.choice((panel, *PALETTES["flat"][:2]))
        screen.button(2.75 * unit, top + (5 + 1.4 * row) * unit, 3.7, text, colour)


def _page(screen: Screen) -> None:
    """A heading, the rules, and a frame around it all."""
    (_, top), (_, bottom), unit = *screen.board, screen.unit
    size = np.array(screen.canvas.shape[1::-1])
    screen.write(size[0] / 2, top - 1.1 * unit, screen.random.choice(TITLES), 0.6)
    for row, rule in enumerate(RULES):
        screen.write(size[0] / 2, bottom + (0.9 + 0.8 * row) * unit, rule, 0.36)
    if screen.random.random() < 0.5:
        frame = size / 2 + SQUARE[[0, 1, 2, 3, 0]] * (size - unit)
        brush.line(screen.canvas, frame, 0.05 * unit, screen.look.line)


def _ruler(screen: Screen) -> None:
    """The numbers of the rows and columns, as a plot or a teaching aid gives them."""
    (left, top), (right, bottom), look = *screen.board, screen.look
    width, away = look.cell * look.aspect, 0.6 * screen.unit
    for col in range(round((right - left) / width)):
        screen.write(left + (col + 0.5) * width, top - away, str(col + 1), 0.32)
    for row in range(round((bottom - top) / look.cell)):
        screen.write(left - away, top + (row + 0.5) * look.cell, str(row + 1), 0.32)


DRAWERS: dict[Furniture, Callable[[Screen], None]] = {
    "none": lambda screen: None,
    "phone": _phone,
    "window": _window,
    "page": _page,
    "ruler": _ruler,
}
