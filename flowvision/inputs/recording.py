"""A recording to its levels, each once.

A frame is read only when the screen is calm and has changed. Once a level is read, its dots are
landmarks: while they stay in place, whatever else happens is play. A board that cannot be read is
tried again at growing intervals, as a codec sharpens a still screen by degrees. It is reported if
it stays, and is no level that was read before or is read next.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np

from flowvision.board import Board, Failure, Origin
from flowvision.errors import NoBoard
from flowvision.inputs.frames import CutShort, Frame, clock
from flowvision.inputs.landmarks import STEADY, Landmarks
from flowvision.inputs.stills import CALM_SHARE, Look, looks_at
from flowvision.layout import Pixels
from flowvision.reading.result import Reading
from solver.sameness import level_id

STAY_SECONDS = 0.5  # on screen for less, a board was only passing
FIRST_PAUSE, LONGEST_PAUSE = 0.15, 2.0  # seconds between readings that find nothing new
LONGEST_FADE = 1.0  # seconds; dots that are in place for longer and never at rest are animated
SAME_BOARD = 0.4  # of its dots: a dialog hides about half, and the next level shares one or two
NEW_SCREEN = 0.02  # of the screen: a small board's dots, in a window on a desktop

ReadFrame = Callable[[Pixels, str], list[Board | Failure]]  # takes RGB, and the time as it is shown


@dataclass(eq=False)
class Sighting:
    """The boards of one frame, and for how long they have been on screen."""

    boards: list[Board | Failure]
    look: Look
    landmarks: Landmarks
    seconds: float = 0.0
    in_play: bool = False

    @property
    def is_read(self) -> bool:
        return any(isinstance(board, Board) for board in self.boards)


def boards_of_recording(
    frames: Iterable[Frame], read: ReadFrame
) -> Iterator[list[Board | Failure]]:
    watcher = Watcher(read)
    seen_any, end, failure = False, 0.0, None
    try:
        for look in looks_at(frames):
            end = look.frame.end
            for boards in watcher.watch(look):
                seen_any = True
                yield boards
    except CutShort as error:
        failure = Failure(NoBoard(str(error)), Origin(where=clock(end)))
    for boards in watcher.finish():
        seen_any = True
        yield boards
    if failure:
        yield [failure]
    elif not seen_any:
        yield [Failure(NoBoard("found no board that stays on screen in this recording"))]


class Watcher:
    """Holds back the latest sighting, until it is known what became of it."""

    def __init__(self, read: ReadFrame) -> None:
        self.read = read
        self.latest: Sighting | None = None
        self.given: set[str] = set()  # the ids of levels
        self.earlier: list[Landmarks] = []  # of all that was given, a few kilobytes each
        self.tried: Look | None = None  # the last to be read
        self.skipped: Look | None = None  # the last calm one since, if a pause kept it from that
        self.moving: Landmarks | None = None  # of a board that was read before it came to rest
        self.pause = 0.0
        self.now = 0.0

    def watch(self, look: Look) -> Iterator[list[Board | Failure]]:
        latest, passed, self.now = self.latest, look.frame.end - self.now, look.frame.end
        in_place = latest.landmarks.share_in(look.frame.pixels) if latest else 0.0
        if latest and in_place >= STEADY:
            latest.seconds += passed
        if not look.calm:
            yield from self._last_chance()
        elif (tried := self.tried) is None:
            yield from self._try(look)
        elif self.moving is not None:
            is_restless = look.frame.end >= tried.frame.end + LONGEST_FADE
            if is_restless or self.moving.are_at_rest(look):
                self.pause = 0.0
                pulses = is_restless and self.moving.share_in(look.frame.pixels) >= STEADY
                yield from self._try(look, pulses)
        elif latest and latest.is_read and in_place >= STEADY:  # play, or a level much like it
            has_changed = look.settled_change(tried, latest.landmarks.box) > CALM_SHARE
            if has_changed and not latest.in_play and self._is_due(look, tried):
                yield from self._try(look)
        elif (change := look.settled_change(tried)) or self._may_be_sharper(look, tried):
            has_gone = latest and latest.look is tried and in_place < SAME_BOARD
            if has_gone or (in_place < STEADY and change > NEW_SCREEN):
                self.pause = 0.0
            self.skipped = look
            if self._is_due(look, tried):
                yield from self._try(look)

    def finish(self) -> Iterator[list[Board | Failure]]:
        yield from self._last_chance()
        yield from self._release(ended=True)

    def _is_due(self, look: Look, tried: Look) -> bool:
        return look.frame.end >= tried.frame.end + self.pause

    def _may_be_sharper(self, look: Look, tried: Look) -> bool:
        """A new screen gets a second try after even the faintest change."""
        return self.pause <= FIRST_PAUSE and not np.array_equal(look.small, tried.small)

    def _last_chance(self) -> Iterator[list[Board | Failure]]:
        """A board that could not be read is at its sharpest just before it goes."""
        if self.skipped and self.latest and not self.latest.is_read:
            yield from self._try(self.skipped)
        self.skipped = None

    def _try(self, look: Look, pulses: bool = False) -> Iterator[list[Board | Failure]]:
        self.tried, self.skipped, self.moving = look, None, None
        self.pause = min(max(2 * self.pause, FIRST_PAUSE), LONGEST_PAUSE)
        sighting = self._sight(look, pulses)
        latest = self.latest
        if sighting is None:
            return
        if latest is None:
            self.latest = sighting
        elif _is_better_view(sighting, latest):
            sighting.seconds = latest.seconds
            self.latest = sighting
        elif _is_another_view(sighting, latest):
            latest.in_play |= _is_played(sighting) or not sighting.is_read
        else:
            yield from self._release()
            self.latest, self.pause = sighting, FIRST_PAUSE

    def _sight(self, look: Look, pulses: bool) -> Sighting | None:
        """None if there is no board, or if it is moving and not just one that `pulses` in place."""
        pixels = look.frame.pixels
        picture = cast(Pixels, cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB))
        boards = self.read(picture, clock(look.frame.start))
        if isinstance(boards[0], Failure) and isinstance(boards[0].error, NoBoard):
            return None
        # Each by itself, as an advert that plays beside a board can look like another.
        at_rest = [
            board for board in boards if Landmarks.of(_readings([board]), pixels).are_at_rest(look)
        ]
        if not at_rest and not pulses:
            self.moving = Landmarks.of(_readings(boards[:1]), pixels)
            return None
        boards = at_rest or boards
        landmarks = Landmarks.of(_readings(boards), pixels)
        return Sighting(boards, look, landmarks, look.frame.end - look.frame.start)

    def _release(self, ended: bool = False) -> Iterator[list[Board | Failure]]:
        if (latest := self.latest) is None:
            return
        pixels = latest.look.frame.pixels
        stayed = latest.seconds >= STAY_SECONDS or (ended and not self.earlier)
        is_news = stayed and not any(  # among a whole pack, some level shares a few dots by chance
            landmarks.share_in(pixels, dimmed=True) >= STEADY for landmarks in self.earlier
        )
        boards: list[Board | Failure] = []
        for board in latest.boards:
            if not isinstance(board, Board):
                boards += [board] * is_news
            elif (level := level_id(board.puzzle)) not in self.given:
                self.given.add(level)
                boards.append(board)
        if boards:
            self.earlier.append(latest.landmarks)
            yield boards


def _readings(boards: list[Board | Failure]) -> list[Reading]:
    drafts = (board.draft if isinstance(board, Failure) else board for board in boards)
    return [board.reading for board in drafts if board and board.reading]


def _is_played(sighting: Sighting) -> bool:
    return any(reading.played for reading in _readings(sighting.boards))


def _levels(sighting: Sighting) -> set[str]:
    return {level_id(board.puzzle) for board in sighting.boards if isinstance(board, Board)}


def _overlap(one: Sighting, other: Sighting) -> float:
    """How many of one's dots the other's frame shows, whichever way round gives more."""
    return max(
        first.landmarks.share_in(second.look.frame.pixels, dimmed=True)
        for first, second in ((one, other), (other, one))
    )


def _is_better_view(sighting: Sighting, latest: Sighting) -> bool:
    """The same board, now readable, or now complete where its dots were still appearing."""
    if not sighting.is_read:
        return False
    if not latest.is_read:
        return _overlap(sighting, latest) >= SAME_BOARD
    grown = len(sighting.landmarks) > len(latest.landmarks) and not _is_played(sighting)
    return grown and latest.seconds < STAY_SECONDS and _overlap(sighting, latest) >= STEADY


def _is_another_view(sighting: Sighting, latest: Sighting) -> bool:
    """Under pipes or a dialog, a reading that differs from the first is the less likely one."""
    if sighting.is_read and _levels(sighting) <= _levels(latest):
        return True
    is_obscured = not sighting.is_read or _is_played(sighting)
    return is_obscured and _overlap(sighting, latest) >= (
        STEADY if sighting.is_read else SAME_BOARD
    )
