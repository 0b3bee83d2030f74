"""A recording to its levels, each once.

A frame is read only when the screen is calm and has changed. Once a level is read, its dots are
landmarks: while they stay in place, whatever else happens is play. A board that cannot be read is
tried again at growing intervals, as a codec sharpens a still screen by degrees. It is a failure if
it stays, and is no level that was read before or is read next. Each board of a frame is
followed by itself, and `passing` finds those that never rest.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

import numpy as np

from flowvision.board import Board, Failure, Origin
from flowvision.errors import NoBoard, Unreadable
from flowvision.inputs.frames import Damaged, Frame, clock
from flowvision.inputs.landmarks import STEADY, Landmarks
from flowvision.inputs.passing import Passed, Passing
from flowvision.inputs.sightings import SAME_BOARD, STAY_SECONDS, Boards, Sighting
from flowvision.inputs.stills import CALM_SHARE, LOOK_SECONDS, Look, looks_at
from flowvision.pictures import Picture
from solver.sameness import level_id

FIRST_PAUSE, LONGEST_PAUSE = 0.15, 2.0  # seconds between readings that find nothing new
LONGEST_FADE = 1.0  # seconds; dots that are in place for longer and never at rest are animated
NEW_SCREEN = 0.02  # of the screen: a small board's dots, in a window on a desktop

ReadFrame = Callable[[Picture, str], Boards]  # also takes the time, as it is shown


def boards_of_recording(frames: Iterable[Frame], read: ReadFrame) -> Iterator[Boards]:
    watcher, damage = Watcher(read), None
    try:
        for look in looks_at(frames):
            yield from watcher.watch(look)
    except Damaged as error:
        damage = error
    yield from watcher.finish()
    if damage:
        cause = "the recording is damaged or cut short, so levels may be lost; copy it again"
        yield [Failure(Unreadable(cause), Origin(where=clock(damage.seconds)))]
    elif not watcher.has_given:
        yield [Failure(NoBoard("found no board that stays on screen in this recording"))]


class Watcher:
    """Chooses the frames to read. Holds back the latest sightings, to see what they become."""

    def __init__(self, read: ReadFrame) -> None:
        self.read = read
        self.passing = Passing(self._read)
        self.latest: list[Sighting] = []
        self.has_given = False
        self.given: set[str] = set()  # the ids of levels
        self.earlier: list[Landmarks] = []  # of all that rested and was given, a few kilobytes each
        self.tried: Look | None = None  # the last to be read
        self.skipped: Look | None = None  # the last calm one since, if a pause kept it from that
        self.moving: Landmarks | None = None  # of a board that was read before it came to rest
        self.pause = 0.0  # seconds from `tried` to the next reading
        self.now = 0.0

    def watch(self, look: Look) -> Iterator[Boards]:
        """Takes the next look, and gives the boards that it shows to be over."""
        latest, passed, self.now = self.latest, look.frame.end - self.now, look.frame.end
        shares = [each.landmarks.share_in(look.frame.pixels) for each in latest]
        for each, share in zip(latest, shares, strict=True):
            each.seconds += passed if share >= STEADY else 0
        in_place = min(shares, default=0.0)
        if not look.calm:
            yield from self._last_chance()
        elif self.tried is None:
            yield from self._try(look)
        elif self.moving is not None:
            yield from self._await_rest(look, self.tried, self.moving)
        elif in_place >= STEADY and self._is_all_read():
            yield from self._await_another(look, self.tried)
        else:
            yield from self._await_change(look, self.tried, in_place)
        is_just_read = any(each.look is look for each in self.latest) and self._is_all_read()
        yield from self._in_turn(self.passing.watch(look, is_just_read or in_place >= STEADY))
        if peak := self.passing.peak_before(look):
            yield from self._at_peak(peak)

    def finish(self) -> Iterator[Boards]:
        yield from self._last_chance()
        yield from self._in_turn(self.passing.finish())
        yield from self._release(self.latest, ended=True)

    def _in_turn(self, passed: Passed) -> Iterator[Boards]:
        """Boards that went by, after those that rested before them."""
        for seconds, boards in passed:
            if boards:
                before = [each for each in self.latest if each.look.frame.start < seconds]
                self.latest = [each for each in self.latest if each not in before]
                yield from self._release(before)
            if new := list(filter(self._give, boards)):
                yield new

    def _await_another(self, look: Look, tried: Look) -> Iterator[Boards]:
        """The levels are in place. A change is play, a level much like one, or a board beside."""
        boxes = [each.landmarks.box for each in self.latest]
        unplayed = (each.landmarks.box for each in self.latest if not each.in_play)
        has_changed = any(look.settled_change(tried, box) > CALM_SHARE for box in unplayed)
        is_new_beside = look.settled_change(tried, but=boxes) > NEW_SCREEN
        if is_new_beside or (has_changed and self._is_due(tried)):
            yield from self._try(look)

    def _await_rest(self, look: Look, tried: Look, moving: Landmarks) -> Iterator[Boards]:
        is_restless = self.now >= tried.frame.end + LONGEST_FADE
        if is_restless or moving.are_at_rest(look):
            self.pause = 0.0
            pulses = is_restless and moving.share_in(look.frame.pixels) >= STEADY
            yield from self._try(look, pulses)

    def _await_change(self, look: Look, tried: Look, in_place: float) -> Iterator[Boards]:
        """No level that was read is in view. A new screen is read at once, others after a pause."""
        change = look.settled_change(tried)
        may_be_sharper = self.pause <= FIRST_PAUSE and not np.array_equal(look.small, tried.small)
        if not change and not may_be_sharper:
            return
        has_gone = any(each.look is tried for each in self.latest) and in_place < SAME_BOARD
        if has_gone or (in_place < STEADY and change > NEW_SCREEN):
            self.pause = 0.0
        self.skipped = look
        if self._is_due(tried):
            yield from self._try(look)

    def _is_all_read(self) -> bool:
        return all(each.is_read for each in self.latest)

    def _is_due(self, tried: Look) -> bool:
        return self.now >= tried.frame.end + self.pause

    def _last_chance(self) -> Iterator[Boards]:
        """A board that could not be read is at its sharpest just before it goes."""
        if self.skipped and not self._is_all_read():
            yield from self._try(self.skipped)
        self.skipped = None

    def _try(self, look: Look, pulses: bool = False) -> Iterator[Boards]:
        self.tried, self.skipped, self.moving = look, None, None
        self.pause = min(max(2 * self.pause, FIRST_PAUSE), LONGEST_PAUSE)
        yield from self._hold([self._followed(each) for each in self._sight(look, pulses)])

    def _at_peak(self, peak: Look) -> Iterator[Boards]:
        """A board that stands out between two transitions counts as one that stayed."""
        in_view = [self._followed(each) for each in self._sightings(peak)]
        for each in in_view:
            each.seconds = max(each.seconds, STAY_SECONDS)
        yield from self._hold(in_view)

    def _hold(self, in_view: list[Sighting]) -> Iterator[Boards]:
        """If any is new, these become the latest, and those before are given."""
        if any(each not in self.latest for each in in_view):
            self.pause = FIRST_PAUSE if self.latest else self.pause
            yield from self._release([e for e in self.latest if e.is_read or e not in in_view])
            self.latest = list(dict.fromkeys(in_view))

    def _followed(self, sighting: Sighting) -> Sighting:
        """The best of the latest sightings of its board, or else itself."""
        for number, earlier in enumerate(self.latest):
            if sighting.is_better_view_of(earlier):
                sighting.seconds = earlier.seconds
                self.latest[number] = sighting
                return sighting
            if sighting.is_another_view_of(earlier):
                earlier.in_play |= sighting.is_obscured
                return earlier
        return sighting

    def _read(self, look: Look) -> Boards:
        boards = self.read(Picture(look.frame.pixels), clock(look.frame.start))
        is_empty = isinstance(boards[0], Failure) and isinstance(boards[0].error, NoBoard)
        return [] if is_empty else boards

    def _sightings(self, look: Look) -> list[Sighting]:
        frame = look.frame
        seconds = max(frame.end - frame.start, LOOK_SECONDS)  # it was there a look ago too
        return [
            Sighting(board, look, Landmarks.of(board, frame.pixels), seconds)
            for board in self._read(look)
        ]

    def _sight(self, look: Look, pulses: bool) -> list[Sighting]:
        """The boards that are at rest, or that `pulses` in place."""
        sightings = self._sightings(look)
        # An advert that plays beside a board can look like another.
        at_rest = [each for each in sightings if each.landmarks.are_at_rest(look)]
        if sightings and not at_rest and not pulses:
            self.moving = sightings[0].landmarks
            return []
        return at_rest or sightings

    def _release(self, sightings: list[Sighting], ended: bool = False) -> Iterator[Boards]:
        """Their boards, by frame, but for repeats and for failures that only passed by."""
        counted = [each for each in sightings if each.is_read or self._is_lost(each, ended)]
        new = [each for each in counted if self._give(each.board)]
        self.earlier += [each.landmarks for each in new]
        for _, of_frame in groupby(new, lambda each: each.look):
            yield [each.board for each in of_frame]

    def _is_lost(self, unread: Sighting, ended: bool) -> bool:
        is_last = ended and (self.now - unread.look.frame.end < STAY_SECONDS or not self.has_given)
        has_stayed = unread.seconds >= STAY_SECONDS or is_last  # the last may have stayed for long
        # Among a whole pack, some level shares a few dots by chance, so most must be the same.
        return has_stayed and all(unread.share_of(each) < STEADY for each in self.earlier)

    def _give(self, board: Board | Failure) -> bool:
        """Notes it as given, unless it is a level that has been."""
        if isinstance(board, Board):
            if (level := level_id(board.puzzle)) in self.given:
                return False
            self.given.add(level)
        self.has_given = True
        return True
