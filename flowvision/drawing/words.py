"""Words in a picture: the names of cells, and a sentence below the board."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from flowvision.drawing import brush
from flowvision.drawing.routes import cell_span
from flowvision.drawing.scene import Scene
from flowvision.layout import Floats, Layout, Pixels
from flowvision.palette import BLACK, WHITE
from flowvision.reading.result import Reading
from solver.puzzle import Paths

LONGEST_TAG = 7  # characters, as in r12c12
SMALLEST_TYPE = 9  # pixels of a capital's height
# A tag's height is the larger of these, so that it can be read on a phone however small the cells.
TAG_OF_CELL, TAG_OF_BOARD = 0.16, 1 / 55
SIGN_REACH = 0.3  # cells from a dot's centre that its digits may take up
SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0)])  # where a tag may go, the likeliest first
CAPTION_TYPE = 1 / 38  # of the board's width: about 50 characters a line
LINE_SPACING = 1.7  # of a capital's height


def draw_tags(canvas: Pixels, reading: Reading, paths: Paths, scene: Scene) -> None:
    """Each on the side of its cell where it hides least: no sign or other tag, if it can."""
    layout = reading.layout
    dots = [(node, node) for nodes in reading.puzzle.dots.values() for node in nodes]
    routes = [*paths.values(), *(nodes for _, nodes in scene.ghosts)]
    steps = [step for nodes in routes for step in pairwise(nodes)]
    # What a tag should keep off: a centre, half of its width and height, and how much it matters.
    boxes: list[tuple[Floats, Floats | float, int]] = [
        (layout.centres[[*ends]].mean(axis=0), SIGN_REACH * cell_span(layout, ends[0]), weight)
        for places, weight in ((dots, 20), (steps, 1))
        for ends in places
    ]
    for node, name in scene.tags.items():
        if not (name and name.isascii() and name.isprintable() and len(name) <= LONGEST_TAG):
            continue
        span, board = cell_span(layout, node), np.ptp(layout.centres, axis=0).max()
        height = max(TAG_OF_CELL * span, TAG_OF_BOARD * board, SMALLEST_TYPE)
        ink = brush.lettering(name, len(name) * height, height)
        half = np.array(ink.shape[::-1]) / 2 + height / 4
        places = layout.centres[node] + SIDES * (SIGN_REACH * span + half)
        places = np.maximum(half, np.minimum(places, canvas.shape[1::-1] - half))
        hidden = sum(weight * _overlap(places - at, half + size) for at, size, weight in boxes)
        # Beside its cell, a tag might be taken for the neighbour's.
        centre = places[np.argmin(hidden + (SIDES[:, 0] != 0) * 2 * half.prod())]
        reach = np.array([half[0] - half[1] / 2, 0])
        for colour, rim in (BLACK, 2), (WHITE, 0):
            brush.line(
                canvas, np.array([centre - reach, centre + reach]), 2 * half[1] + rim, colour
            )
        brush.stamp(canvas, centre, ink, BLACK)
        boxes.append((centre, half, 20))


def _overlap(offsets: Floats, reach: Floats) -> Floats:
    """Roughly the area that two boxes share, for each offset between their centres."""
    return np.asarray((reach - np.abs(offsets)).clip(0).prod(axis=1))


def with_caption(canvas: Pixels, layouts: Sequence[Layout], text: str) -> Pixels:
    """The text in a band below the boards. The picture grows only if it has no room there."""
    if not text:
        return canvas
    corners = np.concatenate([outline for layout in layouts for outline in layout.outlines])
    height, width = canvas.shape[:2]
    size = max(CAPTION_TYPE * min(width, np.ptp(corners, axis=0).max()), SMALLEST_TYPE)
    weight = max(1, round(size / 14))
    scale = size / cv2.getTextSize("H", brush.FONT, 1.0, 1)[0][1]

    def length(words: str) -> int:
        return int(cv2.getTextSize(words, brush.FONT, scale, weight)[0][0])

    letter = length(text) / len(text)
    lines = textwrap.wrap(text, max(1, int(0.9 * (width - 2 * size) / letter)))
    top = int(np.clip(corners[:, 1].max() + size, 0, height))
    bottom = top + round((len(lines) * LINE_SPACING + 1) * size)
    if bottom > height:
        canvas = np.pad(canvas, ((0, bottom - height), (0, 0), (0, 0)))
    canvas[top:bottom] = WHITE
    for number, line in enumerate(lines, 1):
        left = (width - length(line)) // 2
        foot = top + round(number * LINE_SPACING * size)
        cv2.putText(canvas, line, (left, foot), brush.FONT, scale, BLACK, weight, cv2.LINE_AA)
    return canvas
