"""How a recording's screen moves, measured on small copies of some of its frames."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from flowvision.inputs.frames import Frame
from flowvision.layout import Floats, Pixels

LOOK_SECONDS = 0.09  # between looks: three frames at 30 a second; a level shows for several looks
SMALL_SIDE = 240  # pixels, at least: a dot of the largest board is still a few across
CHANGE = 16  # of 255, in any channel: above a codec's noise and a GIF's dithering
NEAR = 21  # pixels of the small copy: the plain parts of a moving advert are this near its edges
CALM_SHARE = 0.005  # of the screen may move, as a clock or a streak behind the board does
# An advert may never stop, so twice what has been usual of late is calm too, up to a limit.
USUAL_LOOKS, MOST_RESTLESS = 20, 0.2  # about two seconds; of the screen
SCROLLS = 0.6  # correlation between a look and the last one, shifted
LEAST_OVERLAP = 0.25  # of what two looks show, for the shift between them to be sure


Mask = NDArray[np.bool_]
Box = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the frame
WHOLE: Box = 0, 0, 1, 1


@dataclass(frozen=True, eq=False)
class Look:
    frame: Frame
    small: Pixels
    before: Pixels  # the whole frame as it was one look earlier
    moved: Mask  # the pixels of `small` that have changed since then
    calm: bool  # they are few

    @property
    def scale(self) -> float:
        """The frame's pixels to one of `small`."""
        return len(self.frame.pixels) / len(self.small)

    @cached_property
    def variance(self) -> float:
        return float(np.square(cv2.meanStdDev(self.small)[1]).sum())

    def settled_change(self, other: "Look", box: Box = WHOLE, but: Sequence[Box] = ()) -> float:
        """The share of `box` that differs from the other look, and is not near anything moving."""
        near = cv2.dilate(self.moved.view(np.uint8), np.ones((NEAR, NEAR), np.uint8))
        changed = _changed(self.small, other.small) & (near == 0)
        for each in but:
            _within(changed, each)[:] = False
        return float(_within(changed, box).mean())

    def shift_from(self, other: "Look") -> Floats:
        """How far the screen has scrolled, as (x, y) in the frame's pixels; 0 if it has not."""
        shift, moved = np.zeros(2), _changed(self.small, other.small)
        if self.small.shape == other.small.shape and moved.mean() > CALM_SHARE:
            left, top, width, height = cv2.boundingRect(moved.view(np.uint8))
            part = np.s_[top : top + height, left : left + width]  # without a header that stays
            now, before = self.small[part], other.small[part]
            shifts = (
                _best_shift(now.swapaxes(0, 1), before.swapaxes(0, 1)),
                _best_shift(now, before),
            )
            match, pixels = max(shifts)
            shift[shifts.index((match, pixels))] = self.scale * pixels * (match >= SCROLLS)
        return shift


def _best_shift(now: Pixels, before: Pixels) -> tuple[float, int]:
    """By normalised cross-correlation: how well they match, up to 1, and at what shift down."""
    count = len(now)
    rows = np.concatenate([now, before]).reshape(2 * count, -1).astype(np.float32)
    rows -= rows.mean(axis=0)
    squares = np.square(rows).sum(axis=1)
    shifts = np.subtract.outer(np.arange(count), np.arange(count)).ravel() + count - 1
    products = np.bincount(shifts, (rows[:count] @ rows[count:].T).ravel())
    energy = np.bincount(shifts, np.add.outer(squares[:count], squares[count:]).ravel() / 2)
    # A sliver matches anything, so it counts for less.
    match = products / np.maximum(energy, LEAST_OVERLAP * energy.max() + 1)
    # Plain margins match each other too, so it must also hold without each overlap's own mean.
    ends = rows[:count] + rows[count:][::-1]
    up, down = (np.square(each.cumsum(axis=0)).sum(axis=1) for each in (ends, ends[::-1]))
    plain = np.concatenate([up, down[-2::-1]]) / (4 * np.bincount(shifts))
    match = np.minimum(match, (products - plain) / (energy - plain + now.size))
    return float(match.max()), int(match.argmax()) - (count - 1)


def _within(mask: Mask, box: Box) -> Mask:
    left, top, right, bottom = (np.array(box) * (mask.shape[::-1] * 2)).astype(int)
    return mask[top : bottom + 1, left : right + 1]


def looks_at(frames: Iterable[Frame]) -> Iterator[Look]:
    """The frame on screen at each look. One that outlasts a look is calm, whatever came before."""
    recent: deque[float] = deque(maxlen=USUAL_LOOKS)
    last: Look | None = None
    has_pauses = False
    for frame in frames:
        if last and frame.end < last.frame.end + LOOK_SECONDS:
            continue
        is_pause = frame.end - frame.start >= 2 * LOOK_SECONDS
        has_pauses |= is_pause
        if last is None or is_pause:
            last = replace(_still_look(frame), calm=is_pause)  # it may start in a transition
        else:
            small = _shrunk(frame.pixels)
            moved = _changed(small, last.small)
            recent.append(float(moved.mean()))
            usual = sorted(recent)[len(recent) // 4]
            calm = recent[-1] <= min(CALM_SHARE + 2 * usual, MOST_RESTLESS)
            last = Look(frame, small, last.frame.pixels, moved, calm)
        yield last
    # After pauses, the last frame was one too, though no later frame shows for how long.
    if last and (has_pauses or not recent):
        yield _still_look(frame)


def _still_look(frame: Frame) -> Look:
    small = _shrunk(frame.pixels)
    return Look(frame, small, frame.pixels, np.zeros(small.shape[:2], bool), calm=True)


def _changed(small: Pixels, other: Pixels) -> Mask:
    if small.shape != other.shape:  # the phone was turned
        return np.ones(small.shape[:2], bool)
    red, green, blue = cv2.split(cv2.absdiff(small, other))
    return np.asarray(np.maximum(np.maximum(red, green), blue) > CHANGE)


def _shrunk(pixels: Pixels) -> Pixels:
    # Averaging is quick only by a whole factor; linear sampling first does half of the work.
    height, width = pixels.shape[:2]
    factor = max(1, max(height, width) // SMALL_SIDE)
    across, down = max(1, width // factor), max(1, height // factor)
    if factor < 2:
        return pixels
    double = cv2.resize(pixels, (2 * across, 2 * down), interpolation=cv2.INTER_LINEAR)
    return cast(Pixels, cv2.resize(double, (across, down), interpolation=cv2.INTER_AREA))
