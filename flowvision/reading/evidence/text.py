"""Reads one line of print, with a small network that `python -m training.text` makes.

The network is convolutional, and gives the chance of each character at every few columns. It is
trained and decoded by connectionist temporal classification (CTC; Graves et al., 2006), so a line
need not be cut into characters first.
"""

from itertools import groupby
from pathlib import Path
from string import ascii_letters, digits
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from flowvision.layout import Floats, Pixels
from flowvision.reading.evidence.weights import load_weights, softmax
from flowvision.reading.pixels.raster import as_pixels

WEIGHTS = Path(__file__).with_name("text.npy")
STRIDES = {"fine": 2, "coarse": 2, "column": 1, "near": 1, "far": 1, "scores": 1}  # by layer
HEIGHT, MARGIN = 16, 2  # samples down a line's ink, and around it
STRETCH = 1.25  # widens a line, so that narrow letters get a step each
CERTAIN = 0.98  # the chance from which a word counts as read

# Alone and at one height, these cannot be told apart. Each group is read as its first.
LOOK_ALIKES = ("0Oo", "1Il", *(letter + letter.lower() for letter in "CJKPSUVWXYZ"))
FOLDED = str.maketrans({each: group[0] for group in LOOK_ALIKES for each in group})
NOTHING, NO_TEXT = "_", "?"  # CTC's blank, and any mark that is no character
ALPHABET = "".join(
    dict.fromkeys(f"{NOTHING}{NO_TEXT} :/%{digits}{ascii_letters}".translate(FOLDED))
)


class Word(NamedTuple):
    text: str  # with look-alikes folded
    chance: float


def read_words(ink: Floats) -> list[Word]:
    """From a (height, width) picture of one line, in which the paper is 0."""
    chances = _chances(to_strip(ink))
    best = "".join(ALPHABET[each] for each in chances.argmax(1))
    words, start = [], 0
    for stretch in best.split(" "):
        if text := "".join(each for each, _ in groupby(stretch) if each != NOTHING):
            words.append(Word(text, _chance_of(text, chances[start : start + len(stretch)])))
        start += len(stretch) + 1
    return words


def to_strip(ink: Floats) -> Pixels:
    """The network's input: the ink alone, at one height and one strength."""
    levels = as_pixels(ink * (255 / (ink.max() or 1)))
    left, top, width, height = cv2.boundingRect(as_pixels(levels > 255 // 3))
    if not width:
        return np.zeros((HEIGHT + 2 * MARGIN, HEIGHT), np.uint8)
    size = round(STRETCH * HEIGHT * width / height) or 1, HEIGHT
    way = cv2.INTER_AREA if height > HEIGHT else cv2.INTER_LINEAR
    line = cv2.resize(levels[top : top + height, left : left + width], size, interpolation=way)
    return as_pixels(np.pad(line, MARGIN))


def _chances(strip: Pixels) -> Floats:
    """(steps, characters), for the steps from left to right."""
    weights, maps = load_weights(WEIGHTS), strip[..., None] / np.float32(255)
    for name, stride in STRIDES.items():
        weight = weights[f"{name}.weight"]  # (rows, columns, channels in, channels out)
        edge = np.zeros((len(maps), (weight.shape[1] - 1) // 2, maps.shape[2]), np.float32)
        padded = np.hstack([edge, maps.clip(0), edge])
        windows = sliding_window_view(padded, weight.shape[:3])[::stride, ::stride, 0]
        bias = weights[f"{name}.bias"]
        maps = windows.reshape(*windows.shape[:2], -1) @ weight.reshape(-1, len(bias)) + bias
    return np.asarray(softmax(maps[0].astype(float)))


def _chance_of(text: str, chances: Floats) -> float:
    """Summed over every way to spread the text over these steps: CTC's forward algorithm."""
    states = np.array([ALPHABET.index(each) for each in NOTHING.join(["", *text, ""])])
    may_skip = states[2:] != states[:-2]  # a blank is needed only between like characters
    reached = np.eye(len(states))[0]
    steps = chances[:, states]
    steps[:, [0, -1]] += chances[:, [ALPHABET.index(" ")]]  # the space beside it may reach in
    for step in steps:
        before = reached.copy()
        reached[1:] += before[:-1]
        reached[2:] += before[:-2] * may_skip
        reached *= step
    return float(reached[-2:].sum())
