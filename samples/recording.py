"""Screen recordings put together from screenshots of one size."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import cast

import av
import cv2
import numpy as np

from flowvision.layout import Pixels

RATE = 30  # frames a second

Transition = Callable[[Pixels, Pixels, float], Pixels]  # from, to, and how far, from 0 to 1


def slide(old: Pixels, new: Pixels, share: float) -> Pixels:
    shift = round(share * old.shape[1])
    return np.hstack([old[:, shift:], new[:, :shift]])


def fade(old: Pixels, new: Pixels, share: float) -> Pixels:
    return np.asarray(cv2.addWeighted(old, 1 - share, new, share, 0), np.uint8)


def flip(old: Pixels, new: Pixels, share: float) -> Pixels:
    """As the game does it: one level narrows to a line, and the next widens from there."""
    height, width = old.shape[:2]
    narrow = max(1, round(width * abs(np.cos(np.pi * share))))
    frame, left = np.zeros_like(old), (width - narrow) // 2
    frame[:, left : left + narrow] = cv2.resize(old if share < 0.5 else new, (narrow, height))
    return frame


def paging(
    screens: Sequence[Pixels],
    hold: float = 0.8,
    between: float = 0.3,
    transition: Transition = flip,
) -> Iterator[Pixels]:
    """Each screen for `hold` seconds, and `between` seconds from one to the next."""
    steps = round(between * RATE)
    for index, screen in enumerate(screens):
        for step in range(1, steps + 1 if index else 0):
            yield transition(screens[index - 1], screen, step / (steps + 1))
        yield from repeat(screen, round(hold * RATE))


def write_video(path: Path, frames: Iterable[Pixels], codec: str = "mpeg4") -> Path:
    """The path's suffix chooses the container."""
    with av.open(path, "w") as container:
        video = cast(av.VideoStream, container.add_stream(codec, RATE, {"qmax": "3"}))
        for number, pixels in enumerate(frames):
            if number == 0:
                video.height, video.width = pixels.shape[:2]
            container.mux(video.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")))
        container.mux(video.encode())
    return path
