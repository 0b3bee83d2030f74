"""Words in a picture: the names of cells, and a sentence beside the board."""

from collections.abc import Sequence
from itertools import pairwise, product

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
CAPTION_SHRINKING = (1, 0.85, 0.7, 0.55)  # of that, tried in turn; any less is lost on a phone
CARD_WIDTHS = (12, 50)  # the least and the most, in capitals' heights: two words, and a dozen
LINE_SPACING = 1.7  # of a capital's height


def draw_tags(canvas: Pixels, reading: Reading, paths: Paths, scene: Scene) -> None:
    """Each on the side of its cell where it hides least: no sign, ring or other tag, if it can."""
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
        marked = {*scene.tags, *scene.stranded} - {node}
        avoided = boxes + [(layout.centres[other], span / 2, 2) for other in marked]
        hidden = sum(weight * _overlap(places - at, half + size) for at, size, weight in avoided)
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
    """The text on a white card: below the boards, or else above or beside them, or else smaller.

    Only a picture that has no such room grows, and then downwards, so that no pixel moves.
    """
    if not text:
        return canvas
    height, width = canvas.shape[:2]
    left, top, right, foot = _bounds(layouts, width, height)
    full = max(CAPTION_TYPE * min(width, max(right - left, foot - top)), SMALLEST_TYPE)
    # Each is a left, a top, a right and a foot.
    margins = [(0, foot, width, height), (0, 0, width, top)]
    margins += [(right, 0, width, height), (0, 0, left, height)]
    sizes = [max(share * full, SMALLEST_TYPE) for share in CAPTION_SHRINKING]
    for size, (x0, y0, x1, y1) in product(sizes, margins):
        if x1 - x0 < min(CARD_WIDTHS[0] * size, width):
            continue
        card = _card(text, size, x1 - x0)
        tall, wide = card.shape[:2]
        if tall <= y1 - y0:
            x = np.clip((left + right - wide) // 2, x0, x1 - wide)
            y = np.clip(foot + round(size), y0, y1 - tall)
            canvas[y : y + tall, x : x + wide] = card
            return canvas
    card = _card(text, full, width)
    tall, wide = card.shape[:2]
    canvas = heightened(canvas, height + tall)
    canvas[height:, (width - wide) // 2 :][:, :wide] = card
    return canvas


def heightened(canvas: Pixels, height: int) -> Pixels:
    """With white rows added at its foot."""
    return np.pad(canvas, ((0, height - len(canvas)), (0, 0), (0, 0)), constant_values=255)


def _bounds(layouts: Sequence[Layout], width: int, height: int) -> list[int]:
    """The left, top, right and foot of the boards, with the half cell beyond each warp."""
    points = [outline for layout in layouts for outline in layout.outlines]
    for layout in layouts:
        points += [
            2 * np.array([gate]) - layout.centres[at] for (at, _), gate in layout.gates.items()
        ]
    pixels = np.concatenate(points).round().astype(int).clip(0, (width - 1, height - 1))
    return [*pixels.min(axis=0), *pixels.max(axis=0) + 1]


def _card(text: str, size: float, room: int) -> Pixels:
    """Black lines of text on white, at most `room` pixels wide. `size` is a capital's height."""
    width, weight = min(room, round(CARD_WIDTHS[1] * size)), max(1, round(size / 14))
    scale = size / cv2.getTextSize("H", brush.FONT, 1.0, 1)[0][1]

    def length(words: str) -> int:
        return int(cv2.getTextSize(words, brush.FONT, scale, weight)[0][0])

    lines: list[str] = []
    for word in text.split():
        if lines and length(f"{lines[-1]} {word}") <= width - 2 * size:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    card = np.full((round((len(lines) * LINE_SPACING + 1) * size), width, 3), 255, np.uint8)
    for number, line in enumerate(lines, 1):
        start = ((width - length(line)) // 2, round(number * LINE_SPACING * size))
        cv2.putText(card, line, start, brush.FONT, scale, BLACK, weight, cv2.LINE_AA)
    return card
