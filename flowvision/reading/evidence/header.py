"""What the game prints above its board: `level 30 9x9`, and then `flows: 2/9 ... pipe: 40%`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.lattice import transform
from flowvision.reading.evidence.signs import SAME_HUE
from flowvision.reading.evidence.text import CERTAIN, FOLDED, Word, read_words
from flowvision.reading.pixels.limits import MOST_MARKS
from flowvision.reading.pixels.raster import (
    as_pixels,
    connected_groups,
    part_boxes,
    square,
    strongest_channel,
)
from flowvision.reading.pixels.view import SMALLEST_SPAN

LEVEL_WORDS = "level|nivel|niveau|livello".translate(FOLDED)
STROKE = 1 / 50  # of the board's width: wider than a letter's stroke, narrower than a streak
WORD_GAP = 0.8  # of the letters' height: wider than a space


class Header(NamedTuple):
    """None for what is not there, or not certain."""

    pairs: int | None = None
    level: int | None = None
    size: tuple[int, ...] | None = None  # columns and rows


@dataclass(frozen=True, eq=False)
class Phrase:
    left: int
    top: int
    right: int
    bottom: int
    ink: Pixels

    @cached_property
    def words(self) -> list[Word]:
        return read_words(self.ink.astype(float))

    def is_level_with(self, other: "Phrase") -> bool:
        return self.top < other.bottom and other.top < self.bottom

    def number_after(self, name: str, value: str) -> int | None:
        """If its first two words match these patterns: the group in the second."""
        if len(self.words) < 2 or not re.fullmatch(name, self.words[0].text):
            return None
        text, chance = self.words[1]
        found = re.fullmatch(value, text)
        return int(found[1]) if found and chance > CERTAIN else None


def read_header(picture: Pixels, board: Floats, light: bool, upright: Floats) -> Header:
    """`board` holds points of its outline, as (x, y), and `light` is whether its theme is.

    `upright` is the (3, 3) perspective that takes the tilt out of the picture.
    """
    board = transform(upright, board)
    (left, top), (right, _) = board.min(0), board.max(0)
    shrink = max(1, round((right - left) / SMALLEST_SPAN))  # print stays about 18 px high
    width = (right - left) / shrink
    # From a board's width above it to just short of its border, and past a narrow board's sides.
    reach = np.array([[-1 / 2, -1], [3 / 2, -STROKE / 4]]) * (right - left)
    corners = np.add(reach, (left, top)).clip(0, picture.shape[1::-1]).astype(int)
    first, size = corners[0], np.ptp(corners, axis=0) // shrink
    if not size.all():
        return Header()
    placing = np.vstack([np.c_[shrink * np.eye(2), first + (shrink - 1) / 2], (0, 0, 1)])
    band = as_pixels(
        cv2.warpPerspective(
            picture, np.linalg.solve(placing, upright), size, borderMode=cv2.BORDER_REPLICATE
        )
    )
    phrases = list(_phrases(255 - band if light else band, round(STROKE * width)))
    middle = ((left + right) / 2 - first[0]) / shrink
    near = [each for each in phrases if len(band) - each.bottom < width / 2]
    # Other apps count moves or hints in the same way, but have no percentage across from that.
    for counter, filled in product(near, repeat=2):
        apart = counter.right < middle - width / 4 and middle + width / 4 < filled.left
        is_game = apart and counter.is_level_with(filled) and _has_percentage(filled)
        if is_game and (pairs := counter.number_after(r".+:", r"\d+/(\d+)")):
            above = [each for each in phrases if each.bottom < counter.top]
            return Header(pairs, *_title(above, middle))
    return Header(size=_title(phrases, middle)[1])


def _has_percentage(phrase: Phrase) -> bool:
    return any(word.text.endswith("%") for word in phrase.words)


def _title(phrases: list[Phrase], middle: float) -> tuple[int | None, tuple[int, ...] | None]:
    """The level's number, and the size that follows it."""
    for title in phrases:
        if title.left < middle and (level := title.number_after(LEVEL_WORDS, r"(\d+)")):
            line = (each for each in phrases if each.is_level_with(title))
            words = (word for each in line for word in each.words if word.chance > CERTAIN)
            sizes = (re.fullmatch(r"(\d+)X(\d+)", word.text) for word in words)
            return level, next((tuple(map(int, size.groups())) for size in sizes if size), None)
    return None, None


def _phrases(band: Pixels, stroke: int) -> Iterator[Phrase]:
    """Runs of light marks of one hue, from the bottom up."""
    ink = as_pixels(cv2.morphologyEx(strongest_channel(band), cv2.MORPH_TOPHAT, square(stroke | 1)))
    inked = as_pixels(ink > ink.max() // 3)
    boxes = part_boxes(inked)
    if not 0 < len(boxes) <= MOST_MARKS:
        return
    firsts, sizes, lasts = boxes[:, 0], boxes[:, 1], boxes.sum(1)
    marks = (np.s_[top:bottom, left:right] for left, top, right, bottom in np.c_[firsts, lasts])
    hues = np.array([cv2.mean(band[mark], inked[mark])[:3] for mark in marks])
    hues = hues / np.linalg.norm(hues, axis=1, keepdims=True)
    gaps = np.maximum(firsts[:, None] - lasts, firsts - lasts[:, None])
    near = gaps[..., 0] < WORD_GAP * np.maximum.outer(sizes[:, 1], sizes[:, 1])
    groups = connected_groups(near & (gaps[..., 1] < 0) & (hues @ hues.T > SAME_HUE))
    for group in sorted(groups, key=lambda group: -lasts[group, 1].max()):
        (left, top), (right, bottom) = firsts[group].min(0).tolist(), lasts[group].max(0).tolist()
        if right - left > 2 * (bottom - top):  # an icon is about square
            yield Phrase(left, top, right, bottom, ink[top:bottom, left:right])
