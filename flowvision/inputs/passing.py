"""Levels that go by without resting: scrolled past, or turned to and from at once.

One transition shows nothing but the screens before and after it, so none of its frames is read.
A scroll that goes further is read at steps. Anything else is read where it is at its clearest.
"""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from flowvision.board import Board, Failure, Origin
from flowvision.errors import Unreadable
from flowvision.inputs.frames import clock
from flowvision.inputs.landmarks import place_of
from flowvision.inputs.sightings import SAME_BOARD, STAY_SECONDS, Boards
from flowvision.inputs.stills import CALM_SHARE, Look
from flowvision.layout import Floats
from solver.sameness import level_id

# Both are in lengths of the part of the screen that scrolls.
ONE_SLIDE = 1.2  # a page and its margin
STEP = 1 / 8  # between readings: a board of half that length is whole in two or more
CLEARER = 1.1  # in variance, than before and after; the middle of a fade has about a quarter less

ReadLook = Callable[[Look], Boards]
Passed = Iterator[tuple[float, Boards]]  # with their time, in seconds


class Passing:
    """Follows the screen from each rest to the next."""

    def __init__(self, read: ReadLook) -> None:
        self.read = read
        self.last: Look | None = None
        self.moved_at = 0.0  # seconds
        self.scroll: Scroll | None = None
        self.is_scrolling = False  # at the last look
        self.dullest = 0.0  # variance, since the last rest or the last peak
        self.peak: Look | None = None  # the clearest since then, if it is much clearer

    def watch(self, look: Look, rests: bool) -> Passed:
        """While a board `rests`, whatever moves is only beside it."""
        last, self.last = self.last or look, look
        shift = np.zeros(2) if rests else look.shift_from(last)
        self.is_scrolling = bool(shift.any())
        if self.is_scrolling or not (look.calm or rests):
            if self.scroll is None:
                self.scroll, self.dullest = Scroll(self.read, last), last.variance
            self.moved_at = look.frame.start
            yield from self.scroll.move(look, shift)
        if rests or look.frame.end - self.moved_at >= STAY_SECONDS:
            yield from self.finish(rests=True)

    def finish(self, rests: bool = False) -> Passed:
        if self.scroll and self.last:
            yield from self.scroll.finish(self.last, rests)
        self.scroll = self.peak = None

    def peak_before(self, look: Look) -> Look | None:
        """A flip or a fade dulls the screen, so a level between two of them stands out."""
        if self.scroll is None:
            return None
        ended = self.peak if self.peak and self.peak.variance > CLEARER * look.variance else None
        if ended or (self.is_scrolling and not self.peak):
            self.peak, self.dullest = None, look.variance
        elif self.is_scrolling:  # one look of a flip can pass for a scroll, so `dullest` stays
            self.peak = None
        elif look.variance > (self.peak.variance if self.peak else CLEARER * self.dullest):
            self.peak = look
        self.dullest = min(self.dullest, look.variance)
        return ended


class Glimpse(NamedTuple):
    """What a moving frame showed of a board."""

    level: str | None  # its id, if it was accepted
    seconds: float
    dots: Floats  # their places on the page that scrolls, in pixels
    corners: Floats


class Scroll:
    """The screen's edge may cut a board into another, so a level must be read in two places."""

    def __init__(self, read: ReadLook, start: Look) -> None:
        self.read = read
        self.offset = np.zeros(2)  # how far the page has moved, in pixels
        self.has_moved = np.zeros_like(start.moved)
        self.has_changed = np.zeros_like(start.moved)  # by scrolling or otherwise
        self.is_wipe = True  # no part has changed twice, so no third screen has been shown
        self.travel = self.travel_at_step = 0.0  # pixels, back and forth
        self.steps = [(start, self.offset, start.calm)]  # yet to be read, and whether each rests
        self.is_long = False
        self.glimpses: list[Glimpse] = []  # yet to be accounted for
        self.known: list[Floats] = []  # the corners of the boards that are

    def move(self, look: Look, shift: Floats) -> Passed:
        if look.moved.shape != self.has_moved.shape:
            return
        self.is_wipe &= bool((look.moved & self.has_changed).mean() <= CALM_SHARE)
        self.has_changed |= look.moved
        if not shift.any():
            return
        self.offset, self.travel = self.offset + shift, self.travel + np.abs(shift).sum()
        self.has_moved |= look.moved
        lines = np.flatnonzero(self.has_moved.any(axis=0 if shift[0] else 1))
        length = look.scale * (np.ptp(lines) + 1 if lines.size else len(look.small))
        if self.travel >= self.travel_at_step + STEP * length:
            self.steps.append((look, self.offset, False))
            self.travel_at_step = self.travel
        self.is_long |= self.travel > ONE_SLIDE * length and not self.is_wipe
        while self.is_long and self.steps:
            yield from self._read(*self.steps.pop(0))

    def finish(self, look: Look, rests: bool) -> Passed:
        if self.is_long:
            if rests or self.travel > self.travel_at_step:
                yield from self._read(look, self.offset, rests)
            yield from self._account_for(self.glimpses)

    def _read(self, look: Look, offset: Floats, rests: bool) -> Passed:
        """Boards that rest are only noted, as they are given like any others."""
        boards: Boards = []
        seen = {glimpse.level for glimpse in self.glimpses} - {None}
        for board in self.read(look):
            if (place := place_of(board)) is None:
                continue
            level = level_id(board.puzzle) if isinstance(board, Board) else None
            if rests or level in seen:
                self.known.append(place.corners - offset)
                boards += [] if rests else [board]
            else:
                dots, corners = place.dots - offset, place.corners - offset
                self.glimpses.append(Glimpse(level, look.frame.start, dots, corners))
        if boards:
            front = (self.known[-1] @ offset).max()
            ahead = takewhile(lambda each: (each.dots @ offset).max() > front, self.glimpses)
            yield from self._account_for(list(ahead))
            yield look.frame.start, boards

    def _account_for(self, first_glimpses: list[Glimpse]) -> Passed:
        """One failure for those of no known board. Cut as they are, they cannot be counted."""
        self.glimpses = self.glimpses[len(first_glimpses) :]
        unread = [each for each in first_glimpses if not self._is_known(each)]
        self.known += [each.corners for each in unread]  # a later glimpse is no new failure
        if times := [each.seconds for each in unread]:
            cause = f"until {clock(times[-1])}, levels scroll past that cannot be read"
            error = Unreadable(f"{cause}; record them again, resting on each")
            yield times[0], [Failure(error, Origin(where=clock(times[0])))]

    def _is_known(self, glimpse: Glimpse) -> bool:
        dots, corners = glimpse.dots[:, None], np.reshape(self.known, (-1, 2, 2))
        is_within = np.all((corners[:, 0] < dots) & (dots < corners[:, 1]), axis=2)
        return bool(is_within.any(axis=1).mean() >= SAME_BOARD)
