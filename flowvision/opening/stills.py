"""How a recording's screen moves, measured on small copies of some of its frames."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from flowvision.layout import Pixels
from flowvision.opening.frames import Frame

LOOK_SECONDS = 0.09  # between looks: three frames at 30 a second; a level shows for several looks
SMALL_SIDE = 240  # pixels, at least: a dot of the largest board is still a few across
CHANGE = 24  # of 255, in any channel: above a codec's noise and a GIF's dithering
CALM_SHARE = 0.005  # of the screen may move, as a clock or a streak behind the board does
# An advert may never stop, so twice what has been usual of late is calm too, up to a limit.
USUAL_LOOKS, MOST_RESTLESS = 20, 0.2  # about two seconds; of the screen


@dataclass(frozen=True, eq=False)
class Look:
    frame: Frame
    small: Pixels
    before: Pixels  # the whole frame as it was one look earlier
    calm: bool  # little has moved since then


def looks_at(frames: Iterable[Frame]) -> Iterator[Look]:
    """The frame on screen at each look. One that outlasts a look is calm, whatever came before."""
    recent: deque[float] = deque(maxlen=USUAL_LOOKS)
    last: Look | None = None
    for frame in frames:
        if last and frame.end < last.frame.end + LOOK_SECONDS:
            continue
        small = _shrunk(frame.pixels)
        if last is None or frame.end - frame.start >= 2 * LOOK_SECONDS:
            last = Look(frame, small, frame.pixels, calm=True)
        else:
            moved = changed_share(small, last.small)
            recent.append(moved)
            usual = sorted(recent)[len(recent) // 4]
            calm = moved <= min(CALM_SHARE + 2 * usual, MOST_RESTLESS)
            last = Look(frame, small, last.frame.pixels, calm)
        yield last


def changed_share(small: Pixels, other: Pixels) -> float:
    if small.shape != other.shape:  # the phone was turned
        return 1.0
    blue, green, red = cv2.split(cv2.absdiff(small, other))
    return float(np.mean(np.maximum(np.maximum(blue, green), red) > CHANGE))


def _shrunk(pixels: Pixels) -> Pixels:
    # Averaging is quick only by a whole factor; linear sampling first does half of the work.
    height, width = pixels.shape[:2]
    factor = max(1, max(height, width) // SMALL_SIDE)
    across, down = max(1, width // factor), max(1, height // factor)
    if factor < 2:
        return pixels
    double = cv2.resize(pixels, (2 * across, 2 * down), interpolation=cv2.INTER_LINEAR)
    return cast(Pixels, cv2.resize(double, (across, down), interpolation=cv2.INTER_AREA))
