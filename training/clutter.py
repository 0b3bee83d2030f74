"""Paints what is no board: the app around it, and whatever comes to lie over it."""

from random import Random

import cv2
import numpy as np

from flowvision.layout import Floats
from training.canvas import Canvas, rounded
from training.looks import BLACK, WHITE, PracticeLook, any_colour, away_from, between
from training.pieces import CIRCLE

WORDS = (
    "flows: 0/5",
    "moves: 12   best: -",
    "pipe: 100%",
    "level 30",
    "Check",
    "7 x 7",
    "1",
    "Undo",
)


def rectangle(least: Floats, most: Floats) -> Floats:
    (left, top), (right, bottom) = least, most
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])


def paint_furniture(canvas: Canvas, bounds: Floats, look: PracticeLook, rng: Random) -> None:
    """Text, buttons, panels and frames around `bounds`, the board's corners in pixels."""
    pitch, ink = canvas.pitch, away_from(look.page)
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        gaps = np.array([between(rng, 0.1, 1.5) for _ in "xy"])[[0, rng.randrange(2)]] * pitch
        frame = rectangle(bounds[0] - gaps, bounds[1] + gaps)
        if rng.random() < 0.5:
            canvas.stroke([frame], between(rng, 0.015, 0.15), any_colour(rng))
        else:
            canvas.stroke([rectangle(frame[0] - pitch, frame[2] + pitch)], 2, any_colour(rng))
    if rng.random() < (0.85 if look.game else 0.25):  # a line of scores, just above the board
        height, font = between(rng, 0.14, 0.55), rng.choice([0, 1, 2, 3, 3, 3, 4])
        level = (
            bounds[0, 1]
            - (height / 2 + rng.choice([between(rng, 0.03, 0.7), rng.random()])) * pitch
        )
        for across in np.arange(
            float(bounds[0, 0]), float(bounds[1, 0]), rng.uniform(6, 11) * height * pitch
        ):
            spot = np.array([across + rng.uniform(0, 3) * height * pitch, level])
            canvas.write(rng.choice(WORDS[:3]), spot, height, ink, font)
    for _ in range(rng.choice([0, 4, 8, 12])):
        axis, end = rng.choice([(1, 0), (1, 0), (1, 1), (1, 1), (0, 0), (0, 1)])
        height = between(rng, 0.15, 0.9)
        half = np.array([rng.choice([height / 2, rng.uniform(0.5, 3)]), height / 2]) * pitch
        middle = np.array([rng.uniform(*bounds[:, each]) for each in (0, 1)])
        middle[axis] = bounds[end, axis] + (2 * end - 1) * (
            half[axis] + between(rng, 0.08, 2.5) * pitch
        )
        kind, font = (
            rng.choice(["text", "text", "text", "button", "icon", "panel"]),
            rng.randrange(5),
        )
        if kind == "text" and axis == 1:
            canvas.write(
                rng.choice(WORDS), middle, height, rng.choice([ink, any_colour(rng)]), font
            )
        elif kind == "icon":
            canvas.stroke([middle + CIRCLE * half[1]], 0.05, ink)
            canvas.fill(
                middle + rounded(rng.choice([1, 2])) * half[1] * rng.random(), any_colour(rng)
            )
        else:
            box = rectangle(middle - half, middle + half)
            canvas.fill(box, any_colour(rng))
            canvas.stroke([box] * (kind == "button"), 0.03, ink)
            word = rng.choice(WORDS[-4:] if half[0] > pitch else "+x?12")
            canvas.write(word, middle, height / 2, any_colour(rng), font)
    if not look.game and rng.random() < 0.2:
        rng.choice([_paint_rulers, _paint_keys])(canvas, bounds, ink, rng)


def _paint_rulers(canvas: Canvas, bounds: Floats, ink: Floats, rng: Random) -> None:
    """A number or a letter beside each row and column."""
    pitch, height, font = canvas.pitch, rng.uniform(0.18, 0.42), rng.randrange(5)
    gap = rng.uniform(0.7 * height, 0.55) * pitch
    for axis, end in [(0, 0), (1, rng.choice([0, 0, 1]))]:
        names = rng.choice([range(99), range(1, 99), "ABCDEFGHIJKLMNOPQRSTUVWXYZ"])
        first, last = bounds[:, 1 - axis]
        for name, along in zip(names, np.arange(first + pitch / 2, last, pitch), strict=False):
            spot = np.full(2, along)
            spot[axis] = bounds[end, axis] + (2 * end - 1) * gap
            canvas.write(str(name), spot, height, ink, font)


def _paint_keys(canvas: Canvas, bounds: Floats, ink: Floats, rng: Random) -> None:
    """A row of number keys or of colours to pick, clear of the board."""
    size, font = rng.uniform(0.45, 1.2) * canvas.pitch, rng.randrange(5)
    level = bounds[1, 1] + size / 2 + rng.uniform(0.25, 1.2) * canvas.pitch
    shape, numbered, face = rounded(rng.choice([2, 5, 20])), rng.random() < 0.5, any_colour(rng)
    first, last = bounds[:, 0] + np.array([1, -1]) * rng.uniform(0.3, 1.5) * canvas.pitch
    for number, across in enumerate(np.arange(first, last, size * rng.uniform(1.1, 1.5)), 1):
        spot = np.array([across, level])
        canvas.fill(spot + shape * size / 2, face if numbered else any_colour(rng))
        if numbered:
            canvas.stroke([spot + shape * size / 2], 0.02, ink)
            canvas.write(str(number), spot, size / canvas.pitch / 2, away_from(face), font)


def paint_texture(canvas: Canvas, opacity: float, rng: Random) -> None:
    """Blotches of several sizes, some with sharp edges: a wallpaper, or a photo of anything."""
    noise, size = np.random.default_rng(rng.getrandbits(32)), canvas.pixels.shape[1::-1]
    texture = np.zeros(canvas.pixels.shape, np.float32) + any_colour(rng).astype(np.float32)
    for _ in range(3):
        grain = between(rng, 0.1, 2.5) * canvas.pitch * np.array([1, between(rng, 0.3, 3)])
        down, across = (size[::-1] / grain).astype(int) + 2
        field = cv2.resize(
            noise.normal(size=(down, across)).astype(np.float32),
            size,
            interpolation=cv2.INTER_CUBIC,
        )
        field = np.sign(field - rng.random()) if rng.random() < 0.4 else field
        texture += field[..., None] * (rng.uniform(5, 40) + noise.normal(0, 12, 3)).astype("f4")
    with canvas.translucent(opacity):
        canvas.pixels[:] = texture.clip(0, 255)


def paint_neighbour(canvas: Canvas, bounds: Floats, rng: Random) -> None:
    """Another board close beside it, as in a collage, whose lines fall between the mesh's."""
    (left, top), (right, bottom) = bounds.astype(int) + np.array([[-1], [2]])
    scale = rng.choice([1, rng.uniform(0.5, 0.8), rng.uniform(1.25, 1.7)])
    other = cv2.resize(canvas.pixels[top:bottom, left:right], None, fx=scale, fy=scale)
    gap = rng.uniform(0.15, 0.75) if scale == 1 else rng.uniform(0.02, 0.5)
    beside = canvas.pixels[top : top + len(other), right + round(gap * canvas.pitch) :]
    height, width = np.minimum(beside.shape[:2], other.shape[:2])
    beside[:height, :width] = other[:height, :width]


def paint_touch(canvas: Canvas, spot: Floats, colour: Floats, rng: Random) -> None:
    """A finger's halo or a mouse pointer. Neither hides what is under it."""
    if rng.random() < 0.25:
        paint_pointer(canvas, spot, rng)
        return
    spot = spot + np.array([rng.uniform(-0.3, 0.3) for _ in "xy"]) * canvas.pitch
    with canvas.translucent(rng.uniform(0.15, 0.45)):
        radius = rng.uniform(0.45, 1.3) * canvas.pitch
        canvas.fill(spot + CIRCLE * radius, rng.choice([WHITE, colour]))


def paint_pointer(canvas: Canvas, spot: Floats, rng: Random) -> None:
    tip = spot + np.array([rng.uniform(-0.35, 0.2) for _ in "xy"]) * canvas.pitch
    arrow = np.array([(0, 0), (0, 1), (0.25, 0.75), (0.5, 1.1), (0.4, 0.7), (0.7, 0.7), (0, 0)])
    arrow = tip + arrow * rng.uniform(0.15, 0.4) * canvas.pitch
    body = rng.choice([WHITE, BLACK])
    canvas.fill(arrow, body)
    canvas.stroke([arrow], 0.02, 255 - body)
