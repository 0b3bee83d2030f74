"""All that a screen shows besides the board: streaks, a header and buttons."""

import math
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from flowvision.drawing import brush
from flowvision.layout import Colour, Layout, Pixels
from flowvision.palette import mix
from samples.look import DOT_COLOURS, GREY, GameLook

STREAKS = 6
VEIL = 0.5  # the share of a streak that the board hides
STREAK_SHEET = 96  # pixels across; streaks are blurred, so they are drawn small and enlarged
HEADER, FOOTER = 0.2, 0.17  # of the screen's shorter side, kept clear of the board
BUTTON_RADIUS = 0.044  # of the shorter side
# Strokes, in button radii.
ICONS = {
    "menu": [[(-0.45, y), (0.45, y)] for y in (-0.35, 0, 0.35)],
    "close": [[(-0.35, -0.35), (0.35, 0.35)], [(-0.35, 0.35), (0.35, -0.35)]],
    "back": [[(0.15, -0.45), (-0.3, 0), (0.15, 0.45)]],
    "next": [[(-0.15, -0.45), (0.3, 0), (-0.15, 0.45)]],
    "hint": [[(0, -0.5), (0.4, 0), (0, 0.5), (-0.4, 0), (0, -0.5)]],
}


def streaks(size: tuple[int, int], layout: Layout, look: GameLook, random: Random) -> Pixels:
    """They show only faintly through the board."""
    width, height = STREAK_SHEET, max(1, round(STREAK_SHEET * size[1] / size[0]))
    sheet = np.full((height, width, 3), look.paper, np.uint8)
    for number in range(STREAKS):
        start = np.array([random.uniform(0, width), random.uniform(0, height)])
        run = np.array([number % 2, 1 - number % 2]) * random.uniform(0.5, 1.2) * width
        colour = mix(look.paper, random.choice(DOT_COLOURS[:10]), random.uniform(0.12, 0.26))
        brush.line(sheet, np.array([start, start + random.choice((-1, 1)) * run]), 10, colour)
    canvas = np.asarray(cv2.resize(cv2.GaussianBlur(sheet, (0, 0), 2.6), size), np.uint8)
    veiled = canvas.copy()
    for outline in layout.outlines:
        brush.fill(veiled, outline, look.paper)
    return np.asarray(cv2.addWeighted(canvas, 1 - VEIL, veiled, VEIL, 0), np.uint8)


def draw_controls(canvas: Pixels, look: GameLook, title: str, subtitle: str) -> None:
    height, width = canvas.shape[:2]
    unit = min(width, height)
    top, bottom = 0.075 * unit, height - 0.085 * unit
    _button(canvas, (0.07 * unit, top), "menu", look)
    _button(canvas, (width - 0.07 * unit, top), "close", look)
    for offset, icon in ((-0.2, "back"), (0, "hint"), (0.2, "next")):
        _button(canvas, (width / 2 + offset * unit, bottom), icon, look)
    write(canvas, (width / 2 - 0.015 * unit, top), title, 0.07 * unit, look.pack, "rm")
    write(canvas, (width / 2 + 0.015 * unit, top), subtitle, 0.055 * unit, GREY, "lm")


def draw_status(canvas: Pixels, look: GameLook, above: float, left: str, right: str) -> None:
    """A line of text just over the board, where the game has one to trouble a reader."""
    unit = min(canvas.shape[:2])
    middle = above - 0.035 * unit
    write(canvas, (0.015 * unit, middle), left, 0.042 * unit, look.ink, "lm")
    write(canvas, (canvas.shape[1] - 0.015 * unit, middle), right, 0.042 * unit, look.ink, "rm")


def write(
    canvas: Pixels, at: tuple[float, float], text: str, size: float, colour: Colour, anchor: str
) -> None:
    """In Pillow's own font, which is the same everywhere. `anchor` is as Pillow takes it."""
    reach = np.array([size * len(text), size])
    box, corner = brush.box_around(canvas, np.array([at - reach, at + reach]), 0)
    if not canvas[box].size:
        return
    patch = Image.fromarray(canvas[box])
    font = ImageFont.load_default(max(1, math.ceil(size)))
    ImageDraw.Draw(patch).text((at[0] - corner[0], at[1] - corner[1]), text, colour, font, anchor)
    canvas[box] = np.asarray(patch)


def _button(canvas: Pixels, centre: tuple[float, float], icon: str, look: GameLook) -> None:
    radius = BUTTON_RADIUS * min(canvas.shape[:2])
    brush.disc(canvas, centre, radius, look.ink)
    brush.disc(canvas, centre, radius * 0.89, look.paper)
    for points in ICONS[icon]:
        brush.line(canvas, np.array(points) * radius + centre, 0.14 * radius, look.ink)
