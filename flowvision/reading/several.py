"""What it takes to find more than one board in a picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.candidates import box_around
from flowvision.reading.decision.judge import Decision
from flowvision.reading.pixels.flats import find_flats
from flowvision.reading.pixels.view import Box, View

SMALLEST_SHARE = 1 / 6  # of the largest board's area; less is a thumbnail, as in an advert


def corners_of(decision: Decision) -> Floats:
    """(2, 2): the least and greatest (x, y) of its board in the picture."""
    mesh = decision.evidence.mesh
    points = np.concatenate([mesh.outlines[cell] for cell in decision.assembly.cells])
    return decision.evidence.view.to_picture(np.array([points.min(0), points.max(0)]))


def other_boxes(whole: View, found: Sequence[Decision]) -> list[Box]:
    """The parts of the picture that look like a board, but for those found. The largest first."""
    boxes, corners = [], [corners_of(decision) for decision in found]
    least = SMALLEST_SHARE * max(map(_area, corners))
    taken = [whole.from_picture(each) for each in corners]
    for flats in find_flats(whole, outside=taken):
        if flats.area * whole.scale**2 > least:
            boxes.append(box_around(whole, flats.corners, flats.width))
    return boxes


def without(picture: Pixels, found: Sequence[Decision]) -> Pixels:
    """A copy in which these boards are painted over, each in the colour of its cells."""
    rest = picture.copy()
    for decision in found:
        first, last = corners_of(decision).round().astype(int).clip(0)
        ground = np.median(picture[first[1] : last[1] : 4, first[0] : last[0] : 4], (0, 1))
        cv2.rectangle(rest, first.tolist(), last.tolist(), ground.tolist(), cv2.FILLED)
    return rest


def is_another_board(decision: Decision, found: Sequence[Decision]) -> bool:
    """A doubtful one may be only a menu's buttons, or the rest of a doubtful board it touches."""
    if not decision.doubts:
        return True
    board = decision.board
    if 2 * decision.paired_dots < board.dots.sum() or 2 * decision.strain > board.cells.sum():
        return False
    reach = decision.evidence.view.scale * float(np.median(decision.evidence.mesh.widths))
    first, last = corners_of(decision) + np.array([[-reach], [reach]])
    others = (corners_of(other) for other in found if other.doubts)
    return not any((first < far).all() and (near < last).all() for near, far in others)


def in_reading_order(found: Sequence[Decision]) -> list[Decision]:
    """By rows from the top left, and without the thumbnails."""
    corners = {decision: corners_of(decision) for decision in found}
    least = SMALLEST_SHARE * max(map(_area, corners.values()))
    left = sorted(
        (each for each in found if _area(corners[each]) > least),
        key=lambda each: corners[each][1, 1],
    )
    ordered: list[Decision] = []
    while left:
        row = [each for each in left if corners[each][:, 1].mean() < corners[left[0]][1, 1]]
        ordered += sorted(row, key=lambda each: corners[each][0, 0])
        left = [each for each in left if each not in row]
    return ordered


def _area(corners: Floats) -> float:
    return float(np.ptp(corners, axis=0).prod())
