"""Tells an advert's board, or the phone's preview of a screenshot, from a level that is small.

A page of puzzles may mix any sizes. Only on a game's screen is a small board no level.
"""

from collections.abc import Sequence

import numpy as np

from flowvision.errors import Unreadable
from flowvision.reading.pixels.view import View
from flowvision.reading.places import PANEL_SLACK, Place

LARGEST_SHARE = 1 / 6  # of the level's area: an advert's board has less
TALL_SCREEN = 1.6  # height to width: a phone's is 1.78 or more, a page's 1.41 or less
PLAIN_TO_SEE = 80  # of 255: the contrast of a title or a button; the game's streaks have less


class Advert(Unreadable):
    """A board that is left out. It is worth a warning, and is no failure."""


def adverts_among(places: Sequence[Place], whole: View) -> list[Place]:
    """Those that are small, and drawn to another scale, beside a level on a game's screen."""
    level = max(places, key=lambda place: place.area)
    small = [place for place in places if place.area < LARGEST_SHARE * level.area]
    if not small or not _fills_screen(level, places, whole):
        return []
    if not _has_title_and_buttons(level, places, whole):
        return []
    return [place for place in small if not place.has_cells_like(level)]


def _fills_screen(level: Place, places: Sequence[Place], whole: View) -> bool:
    """With the boards in its row, as screenshots may stand side by side."""
    _, _, width, height = whole.box
    middle = level.corners[:, 1].mean()
    row = [place for place in places if place.corners[0, 1] < middle < place.corners[1, 1]]
    filled = sum(place.size[0] for place in row)
    return bool(height >= TALL_SCREEN * width or filled >= (1 - PANEL_SLACK) * width)


def _has_title_and_buttons(level: Place, places: Sequence[Place], whole: View) -> bool:
    """Whether something that is no board shows both above and below it."""
    is_bare = np.ones(whole.grey.shape, bool)
    for place in places:
        (left, top), (right, bottom) = whole.from_picture(place.widened(1 / 4)).astype(int).clip(0)
        is_bare[top:bottom, left:right] = False
    middle = int(whole.from_picture(level.corners)[:, 1].mean())
    halves = [whole.grey[rows][is_bare[rows]] for rows in (np.s_[:middle], np.s_[middle:])]
    return all(half.size and np.ptp(half) > PLAIN_TO_SEE for half in halves)
