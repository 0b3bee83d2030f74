"""What the game prints above its board: `level 30`, and then `flows: 2/9 ... pipe: 40%`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.evidence.signs import SAME_HUE
from flowvision.reading.evidence.text import CERTAIN, FOLDED, Word, read_words
from flowvision.reading.pixels.raster import (
    as_pixels,
    connected_groups,
    part_boxes,
    square,
    strongest_channel,
)

LEVEL_WORDS = "level|nivel|niveau|livello".translate(FOLDED)
WORKING_WIDTH = 600  # pixels across the board, at which the smallest print is about 18 high
STROKE = 1 / 50  # of the board's width: wider than a letter's stroke, narrower than a streak
WORD_GAP = 0.8  # of the letters' height: wider than a space
MOST_MARKS = 400  # more is a page or a texture, and no header


class Header(NamedTuple):
    """None for what is not there, or not certain."""

    pairs: int | None = None
    level: int | None = None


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

    def number_after(self, name: str, value: str) -> int | None:
        """If its first two words match these patterns: the group in the second."""
        if len(self.words) < 2 or not re.fullmatch(name, self.words[0].text):
            return None
        text, chance = self.words[1]
        found = re.fullmatch(value, text)
        return int(found[1]) if found and chance > CERTAIN else None


def read_header(picture: Pixels, board: Floats, light: bool) -> Header:
    """`board` holds points of its outline, as (x, y), and `light` is whether its theme is."""
    (left, top), (right, _) = board.min(0), board.max(0)
    shrink = max(1, round((right - left) / WORKING_WIDTH))
    width = (right - left) / shrink
    # From a board's width above it to just short of its border, and past a narrow board's sides.
    reach = np.array([[-1 / 2, -1], [3 / 2, -STROKE / 4]]) * (right - left)
    (first, upper), (last, lower) = np.add(reach, (left, top)).clip(0).astype(int)
    band = picture[upper:lower, first:last]
    if min(band.shape[:2]) <= shrink:
        return Header()
    band = as_pixels(cv2.resize(band, None, None, 1 / shrink, 1 / shrink, cv2.INTER_AREA))
    phrases = list(_phrases(255 - band if light else band, round(STROKE * width)))
    middle = ((left + right) / 2 - first) / shrink
    near = [each for each in phrases if len(band) - each.bottom < width / 2]
    # Other apps count moves or hints in the same way, but have no percentage across from that.
    for counter, filled in product(near, repeat=2):
        on_one_line = counter.top < filled.bottom and filled.top < counter.bottom
        apart = counter.right < middle - width / 4 and middle + width / 4 < filled.left
        if on_one_line and apart and any(word.text.endswith("%") for word in filled.words):
            above = (each for each in phrases if each.bottom < counter.top)
            titles = (each for each in above if counter.left <= each.left < middle)
            levels = (each.number_after(LEVEL_WORDS, r"(\d+)") for each in titles)
            pairs = counter.number_after(r".+:", r"\d+/(\d+)")
            if pairs:
                return Header(pairs, next(filter(None, levels), None))
    return Header()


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
