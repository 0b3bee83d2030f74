"""A recording to its levels, each once.

A frame is read only when the screen is calm and has changed. Once a level is read, its dots are
landmarks: while they stay in place, whatever else happens is play. A board that cannot be read is
tried again at growing intervals, as a codec sharpens a still screen by degrees. It is a failure if
it stays, and is no level that was read before or is read next.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from flowvision.board import Board, Failure, Origin
from flowvision.errors import NoBoard, Unreadable
from flowvision.inputs.frames import Damaged, Frame, clock
from flowvision.inputs.landmarks import STEADY, Landmarks
from flowvision.inputs.sightings import SAME_BOARD, Sighting
from flowvision.inputs.stills import CALM_SHARE, LOOK_SECONDS, Look, looks_at
from flowvision.pictures import Picture
from solver.sameness import level_id

STAY_SECONDS = 2 * LOOK_SECONDS  # as any board does that rests for a third of a second
FIRST_PAUSE, LONGEST_PAUSE = 0.15, 2.0  # seconds between readings that find nothing new
LONGEST_FADE = 1.0  # seconds; dots that are in place for longer and never at rest are animated
NEW_SCREEN = 0.02  # of the screen: a small board's dots, in a window on a desktop

Boards = list[Board | Failure]  # of one frame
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
    elif not watcher.earlier:
        yield [Failure(NoBoard("found no board that stays on screen in this recording"))]


class Watcher:
    """Chooses the frames to read. Holds back the latest sighting, to see what becomes of it."""

    def __init__(self, read: ReadFrame) -> None:
        self.read = read
        self.latest: Sighting | None = None
        self.given: set[str] = set()  # the ids of levels
        self.earlier: list[Landmarks] = []  # of all that was given, a few kilobytes each
        self.tried: Look | None = None  # the last to be read
        self.skipped: Look | None = None  # the last calm one since, if a pause kept it from that
        self.moving: Landmarks | None = None  # of a board that was read before it came to rest
        self.pause = 0.0  # seconds from `tried` to the next reading
        self.now = 0.0

    def watch(self, look: Look) -> Iterator[Boards]:
        """Takes the next look, and gives the boards that it shows to be over."""
        latest, passed, self.now = self.latest, look.frame.end - self.now, look.frame.end
        in_place = latest.landmarks.share_in(look.frame.pixels) if latest else 0.0
        if latest and in_place >= STEADY:
            latest.seconds += passed
        if not look.calm:
            yield from self._last_chance()
        elif self.tried is None:
            yield from self._try(look)
        elif self.moving is not None:
            yield from self._await_rest(look, self.tried, self.moving)
        elif latest and latest.is_read and in_place >= STEADY:  # play, or a level much like it
            has_changed = look.settled_change(self.tried, latest.landmarks.box) > CALM_SHARE
            if has_changed and not latest.in_play and self._is_due(self.tried):
                yield from self._try(look)
        else:
            yield from self._await_change(look, self.tried, in_place)

    def finish(self) -> Iterator[Boards]:
        yield from self._last_chance()
        yield from self._release(ended=True)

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
        has_gone = self.latest and self.latest.look is tried and in_place < SAME_BOARD
        if has_gone or (in_place < STEADY and change > NEW_SCREEN):
            self.pause = 0.0
        self.skipped = look
        if self._is_due(tried):
            yield from self._try(look)

    def _is_due(self, tried: Look) -> bool:
        return self.now >= tried.frame.end + self.pause

    def _last_chance(self) -> Iterator[Boards]:
        """A board that could not be read is at its sharpest just before it goes."""
        if self.skipped and self.latest and not self.latest.is_read:
            yield from self._try(self.skipped)
        self.skipped = None

    def _try(self, look: Look, pulses: bool = False) -> Iterator[Boards]:
        self.tried, self.skipped, self.moving = look, None, None
        self.pause = min(max(2 * self.pause, FIRST_PAUSE), LONGEST_PAUSE)
        sighting, latest = self._sight(look, pulses), self.latest
        if sighting is None:
            return
        if latest is None:
            self.latest = sighting
        elif sighting.is_better_view_of(latest):
            sighting.seconds = latest.seconds
            self.latest = sighting
        elif sighting.is_another_view_of(latest):
            latest.in_play |= sighting.is_obscured
        else:
            yield from self._release()
            self.latest, self.pause = sighting, FIRST_PAUSE

    def _sight(self, look: Look, pulses: bool) -> Sighting | None:
        """None if there is no board, or if it is moving and not just one that `pulses` in place."""
        frame = look.frame
        boards = self.read(Picture(frame.pixels), clock(frame.start))
        if isinstance(boards[0], Failure) and isinstance(boards[0].error, NoBoard):
            return None
        # Each by itself, as an advert that plays beside a board can look like another.
        at_rest = [each for each in boards if Landmarks.of([each], frame.pixels).are_at_rest(look)]
        if not at_rest and not pulses:
            self.moving = Landmarks.of(boards[:1], frame.pixels)
            return None
        boards = at_rest or boards
        seconds = max(frame.end - frame.start, LOOK_SECONDS)  # it was there a look ago too
        return Sighting(boards, look, Landmarks.of(boards, frame.pixels), seconds)

    def _release(self, ended: bool = False) -> Iterator[Boards]:
        """The latest sighting's boards, but for repeats and for failures that only passed by."""
        if (latest := self.latest) is None:
            return
        is_last = ended and (self.now - latest.look.frame.end < STAY_SECONDS or not self.earlier)
        has_stayed = latest.seconds >= STAY_SECONDS or is_last  # the last may have stayed for long
        # Among a whole pack, some level shares a few dots by chance, so most must be the same.
        shares = (each.share_in(latest.look.frame.pixels, dimmed=True) for each in self.earlier)
        failures_count = has_stayed and not any(share >= STEADY for share in shares)
        boards: Boards = []
        for board in latest.boards:
            if isinstance(board, Failure):
                if failures_count:
                    boards.append(board)
            elif (level := level_id(board.puzzle)) not in self.given:
                self.given.add(level)
                boards.append(board)
        if boards:
            self.earlier.append(latest.landmarks)
            yield boards
