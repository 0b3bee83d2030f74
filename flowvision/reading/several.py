"""Finds every board of a picture: looks at the whole, then wherever another may be."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from flowvision.doubts import Cause
from flowvision.errors import Unreadable
from flowvision.layout import Pixels
from flowvision.reading.cells.candidates import GROUPS_TRIED, ZOOM_MARGIN
from flowvision.reading.decision.doubts import CellDoubt
from flowvision.reading.decision.judge import Decision
from flowvision.reading.pixels.limits import SHORT_OF_A_DOT
from flowvision.reading.pixels.view import Box, View, make_view
from flowvision.reading.places import DottedGrid, Found, Place, painted_like
from flowvision.reading.searching import boxes_to_try, cell_groups, figures_like, outside

MOST_BOARDS = 100  # in one picture; a screen's worth of thumbnails is 30
MOST_SECONDS = 120  # for one picture; a sheet at that limit takes a quarter of this or less

Sight = tuple[Decision | None, list[DottedGrid]]  # the best board, and grids that gave none


def find_boards(
    picture: Pixels, whole: View, first: Sight, look: Callable[[Pixels, View], Sight]
) -> list[Found | DottedGrid]:
    """In reading order. A `DottedGrid` is a board that is mostly hidden.

    `first` is what `look` saw in the whole picture. Raises `Unreadable` at a limit.
    """
    deadline = time.monotonic() + MOST_SECONDS
    decision, unread = first
    found = [Found.of(decision)] if decision else []
    seen: list[Place] = [*found, *unread]
    groups = cell_groups(picture, whole, seen[0].cell_width if seen else 0)
    if not seen and len(groups) <= GROUPS_TRIED:  # the first look has been close to each
        return []
    figures = figures_like(seen[0], whole) if seen else []
    tried: set[Box] = set()
    while True:
        boards = _latest(found)
        groups = outside(groups, [board for board in found[-1:] if not board.is_unsettled])
        unsettled = [board for board in boards if board.is_unsettled]
        grids = [Place(group.corners, group.width) for group in outside(groups, unsettled)]
        figures = [each for each in figures if not any(map(each.coincides_with, boards))]
        boxes = boxes_to_try(picture, whole, boards, grids, figures, is_collage=len(found) > 1)
        box = next((box for box in boxes if box not in tried), None)
        _check_limits(len(boards), is_late=box is not None and time.monotonic() > deadline)
        if box is None:
            painted = (painted_like(board, each, whole) for board in boards[:1] for each in figures)
            unread = [*unread, *filter(None, painted)]
            return _in_reading_order([*boards, *_hidden_boards(unread, boards)])
        tried.add(box)
        rest = _without(picture, boards, is_collage=len(found) > 1)
        decision, more = look(rest, make_view(rest, box))
        unread = [*unread, *more]
        if decision and _is_another_board(new := Found.of(decision), boards, figures):
            found.append(new)


def final_decision(board: Found) -> Decision:
    """Boards that passed for one, and could not be read apart, are never accepted."""
    if board.parts and not board.decision.doubts:
        return replace(board.decision, doubts=(CellDoubt(Cause.SEVERAL),))
    return board.decision


def _check_limits(boards: int, is_late: bool) -> None:
    if boards > MOST_BOARDS:
        raise Unreadable(f"it is over the limit of {MOST_BOARDS} boards; crop it into parts")
    if is_late:
        raise Unreadable(f"finding its boards is over the limit of {MOST_SECONDS} s; crop it")


def _latest(found: Sequence[Found]) -> list[Found]:
    """Those that no later ones have replaced.

    A doubtful board may hold up at a closer look, and boards that touch may first pass for one.
    """
    return [
        board
        for number, board in enumerate(found, 1)
        if not board.is_unsettled
        or not all(any(map(part.coincides_with, found[number:])) for part in board.parts or [board])
    ]


def _without(picture: Pixels, boards: Sequence[Found], is_collage: bool) -> Pixels:
    """A copy with the boards that get no second look painted over, in the colour of their cells."""
    rest = picture.copy()
    for board in boards:
        if board.parts or (board.is_unsettled and is_collage):
            continue
        # Its rim is spared, as a crop through that may show a neighbour.
        first, last = board.widened(-SHORT_OF_A_DOT).round().astype(int).clip(0)
        ground = np.median(picture[first[1] : last[1] : 4, first[0] : last[0] : 4], (0, 1))
        cv2.rectangle(rest, first.tolist(), last.tolist(), ground.tolist(), cv2.FILLED)
    return rest


def _is_another_board(new: Found, boards: Sequence[Found], figures: Sequence[Place]) -> bool:
    """A doubtful one may be only a menu's buttons, or the rest of a doubtful board it touches."""
    decision, beneath = new.decision, [board for board in boards if new.coincides_with(board)]
    if any(board.is_needlessly_traced and not board.is_doubtful for board in beneath):
        return not decision.doubts and not new.is_needlessly_traced
    if not decision.doubts:
        return True
    if doubtful := [board for board in beneath if board.is_doubtful]:
        return all(board.parts for board in doubtful) and not new.parts
    cells, dots = decision.board.cells.sum(), decision.board.dots.sum()
    is_several = any(doubt.cause is Cause.SEVERAL for doubt in decision.doubts)
    fits_badly = 2 * decision.mismatch > cells and not is_several  # those lie on no one lattice
    if 2 * dots > cells:  # a keypad
        return False
    if fits_badly or 2 * decision.paired_dots < dots:
        # It stands where a board would. One with colours is known by those, and needs no draft.
        return decision.dots.signed and sum(map(new.coincides_with, figures)) == 1
    return not any(new.may_continue(board, gap=1) for board in boards if board.is_doubtful)


def _hidden_boards(unread: Sequence[DottedGrid], boards: Sequence[Found]) -> list[DottedGrid]:
    """The dotted grids that no board accounts for, each once."""
    hidden: list[DottedGrid] = []
    doubtful = [board for board in boards if board.is_doubtful]
    for grid in sorted(unread, key=lambda grid: -grid.area):
        is_known = any(map(grid.coincides_with, (*boards, *hidden)))
        if not is_known and not any(grid.may_continue(each, ZOOM_MARGIN) for each in doubtful):
            hidden.append(grid)
    return hidden


def _in_reading_order(places: Sequence[Found | DottedGrid]) -> list[Found | DottedGrid]:
    """By rows from the top left."""
    left = sorted(places, key=lambda place: place.corners[1, 1])
    ordered: list[Found | DottedGrid] = []
    while left:
        row = [place for place in left if place.corners[:, 1].mean() < left[0].corners[1, 1]]
        ordered += sorted(row, key=lambda place: place.corners[0, 0])
        left = [place for place in left if place not in row]
    return ordered
