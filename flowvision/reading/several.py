"""What it takes to find more than one board in a picture.

`found` is every decision so far, in order. A later one replaces an earlier one in its place: a
doubtful board may hold up at a closer look, and boards that touch may first pass for one.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

import cv2
import numpy as np

from flowvision.doubts import Cause
from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.candidates import box_around
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.decision.doubts import CellDoubt
from flowvision.reading.decision.judge import Decision
from flowvision.reading.pixels.limits import SAME_PITCH, SHORT_OF_A_DOT
from flowvision.reading.pixels.raster import Ints
from flowvision.reading.pixels.uniform import UniformRegions
from flowvision.reading.pixels.view import Box, View
from flowvision.reading.touching import parts_of

SMALLEST_SHARE = 1 / 6  # of the largest board's area; less is a thumbnail, as in an advert
CLOSE_MARGIN = 0.4  # cell widths: shows lines that run on, but none of a neighbour's dots
PANEL_SLACK = 0.1  # of a board's width: its outer cells may be seen to reach past its screenshot


def corners_of(decision: Decision, cells: Ints | None = None) -> Floats:
    """(2, 2): the least and greatest (x, y) in the picture of its board, or of these cells."""
    mesh, chosen = decision.evidence.mesh, decision.assembly.cells if cells is None else cells
    points = np.concatenate([mesh.outlines[cell] for cell in chosen])
    return decision.evidence.view.to_picture(np.array([points.min(0), points.max(0)]))


def other_boxes(whole: View, uniform: UniformRegions, found: Sequence[Decision]) -> Iterator[Box]:
    """The parts of the picture that may hold another board, or a better view of one."""
    standing = _standing(found)
    for decision in standing:
        yield from (_box(whole, corners_of(decision, part)) for part in parts_of(decision))
    corners = [corners_of(decision) for decision in standing]
    least = SMALLEST_SHARE * max(map(_area, corners)) / whole.scale**2
    groups = uniform.outside([whole.from_picture(each) for each in corners]).groups()
    # A box's margin is some cells wide, so with the finest first it takes in no unread neighbour.
    groups = sorted((each for each in groups if each.area > least), key=lambda each: each.width)
    yield from (box_around(whole, group.corners, group.width) for group in groups)
    if len(found) > 1:  # a collage, where a neighbour may have been in the way
        yield from (_box(whole, corners) for corners in _next_doors(standing))
        for group in groups:
            yield _box(whole, whole.to_picture(group.corners), group.width * whole.scale)
        unsettled = [decision for decision in standing if _is_unsettled(decision)]
        yield from (_box(whole, corners_of(each), _cell_width(each)) for each in unsettled)
        places = [(whole.from_picture(corners_of(each)), _cell_width(each)) for each in unsettled]
        boxes = [box_around(whole, corners, width / whole.scale) for corners, width in places]
        boxes += [box_around(whole, group.corners, group.width) for group in groups]
        yield from _panels(whole, standing, boxes)
    if len(found) > 1 or _is_at_one_side(whole, standing[0]):
        yield from _gaps(whole, [corners_of(each) for each in standing if not each.doubts])


def _is_at_one_side(whole: View, decision: Decision) -> bool:
    """As a phone's board is, when a second screenshot stands beside its own."""
    start, _, width, _ = whole.box
    left, right = corners_of(decision)[:, 0]
    return bool(min(left - start, start + width - right) < CLOSE_MARGIN * _cell_width(decision))


def _gaps(whole: View, boards: Sequence[Floats]) -> Iterator[Box]:
    """The room for another beside these boards. One that is full of pipes is not uniform."""
    left, top, width, height = whole.box
    narrowest = math.sqrt(SMALLEST_SHARE * max(map(_area, boards), default=0))
    for (_, upper), (_, lower) in boards:
        above = max((each[1, 1] for each in boards if each[1, 1] <= upper), default=top)
        below = min((each[0, 1] for each in boards if each[0, 1] >= lower), default=top + height)
        row = sorted((*each[:, 0],) for each in boards if each[0, 1] < lower and upper < each[1, 1])
        for (_, first), (last, _) in pairwise([(left, left), *row, (left + width, left + width)]):
            if last - first > narrowest:
                yield _box(whole, np.array([[first, above], [last, below]]))


def _panels(whole: View, standing: Sequence[Decision], boxes: Sequence[Box]) -> Iterator[Box]:
    """The boxes cut to equal columns of the picture, as screenshots side by side would fill."""
    start, _, width, _ = whole.box
    widths = [np.ptp(corners_of(each)[:, 0]) for each in standing if not each.doubts]
    count = int(width / max(widths, default=width) + PANEL_SLACK)
    edges = np.linspace(start, start + width, count + 1).round().astype(int).tolist()
    for (left, top, across, down), (first, last) in product(boxes, pairwise(edges)):
        if count > 1 and 2 * (min(last, left + across) - max(first, left)) > last - first:
            yield first, top, last - first, down


def _is_unsettled(decision: Decision) -> bool:
    """Doubtful, or traced cell by cell though all are alike: a neighbour's lattice misled."""
    mesh = decision.evidence.mesh
    if decision.doubts or decision.assembly.puzzle.grid or not isinstance(mesh, RegionMesh):
        return bool(decision.doubts)
    sizes = np.array([np.ptp(mesh.outlines[cell], axis=0) for cell in decision.assembly.cells])
    return np.allclose(sizes, np.median(sizes, 0), rtol=SAME_PITCH)


def _next_doors(standing: Sequence[Decision]) -> Iterator[Floats]:
    """Each place as large as a sure board and touching it, where a doubtful one lies."""
    for sure, doubtful in product(standing, repeat=2):
        if doubtful.doubts and not sure.doubts:
            corners = corners_of(sure)
            for step in (1, 0), (-1, 0), (0, 1), (0, -1):
                beside = corners + np.ptp(corners, axis=0) * step
                if _coincide(beside, corners_of(doubtful)):
                    yield beside


def without(picture: Pixels, found: Sequence[Decision]) -> Pixels:
    """A copy with the boards that get no second look painted over, in the colour of their cells."""
    rest = picture.copy()
    for decision in _standing(found):
        if parts_of(decision) or (_is_unsettled(decision) and len(found) > 1):
            continue
        # Its rim is spared, as a crop through that may show a neighbour.
        inside = _widened(corners_of(decision), -SHORT_OF_A_DOT * _cell_width(decision))
        first, last = inside.round().astype(int).clip(0)
        ground = np.median(picture[first[1] : last[1] : 4, first[0] : last[0] : 4], (0, 1))
        cv2.rectangle(rest, first.tolist(), last.tolist(), ground.tolist(), cv2.FILLED)
    return rest


def is_another_board(decision: Decision, found: Sequence[Decision]) -> bool:
    """A doubtful one may be only a menu's buttons, or the rest of a doubtful board it touches."""
    corners, standing = corners_of(decision), _standing(found)
    traced = (each for each in standing if not each.doubts and _is_unsettled(each))
    if any(_coincide(corners, corners_of(each)) for each in traced):
        return not _is_unsettled(decision)
    if not decision.doubts:
        return True
    doubtful = [each for each in standing if each.doubts]
    if beneath := [other for other in doubtful if _coincide(corners, corners_of(other))]:
        return all(map(parts_of, beneath)) and not parts_of(decision)
    board, is_several = decision.board, any(d.cause is Cause.SEVERAL for d in decision.doubts)
    fits_badly = 2 * decision.mismatch > board.cells.sum() and not is_several  # on no one lattice
    is_keypad = 2 * board.dots.sum() > board.cells.sum()
    if fits_badly or is_keypad or 2 * decision.paired_dots < board.dots.sum():
        return False
    first, last = _widened(corners, _cell_width(decision))
    others = (corners_of(each) for each in doubtful if _have_like_cells(each, decision))
    return not any((first < far).all() and (near < last).all() for near, far in others)


def are_thumbnails(found: Sequence[Decision], widest: float) -> bool:
    """Whether they are small beside the area of a grid that gave no board, as under a dialog."""
    return sum(_area(corners_of(decision)) for decision in found) < SMALLEST_SHARE * widest


def in_reading_order(found: Sequence[Decision]) -> list[Decision]:
    """By rows from the top left, and without the thumbnails."""
    found = _standing(found)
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


def _standing(found: Sequence[Decision]) -> list[Decision]:
    """Those that no later ones have replaced. Boards that passed for one are never accepted."""
    standing = []
    for number, decision in enumerate(found, 1):
        parts = parts_of(decision)
        over = sum(_coincide(corners_of(decision), corners_of(later)) for later in found[number:])
        if parts and not decision.doubts:
            decision = replace(decision, doubts=(CellDoubt(Cause.SEVERAL),))
        if not _is_unsettled(decision) or over < max(1, len(parts)):
            standing.append(decision)
    return standing


def _box(whole: View, corners: Floats, cell_width: float = 0) -> Box:
    start, size = np.array(whole.box).reshape(2, 2)
    wider = _widened(corners, CLOSE_MARGIN * cell_width)
    (left, top), (right, bottom) = wider.clip(start, start + size - 1).round().astype(int).tolist()
    return left, top, right - left + 1, bottom - top + 1


def _widened(corners: Floats, margin: float) -> Floats:
    return np.asarray(corners + np.array([[-margin], [margin]]))


def _coincide(first: Floats, second: Floats) -> bool:
    """Whether most of the smaller lies within the larger."""
    shared = (np.minimum(first[1], second[1]) - np.maximum(first[0], second[0])).clip(0)
    return bool(2 * shared.prod() > min(_area(first), _area(second)))


def _have_like_cells(one: Decision, other: Decision) -> bool:
    return math.isclose(_cell_width(one), _cell_width(other), rel_tol=SAME_PITCH)


def _cell_width(decision: Decision) -> float:
    """In the picture's pixels."""
    return decision.evidence.view.scale * float(np.median(decision.evidence.mesh.widths))


def _area(corners: Floats) -> float:
    return float(np.ptp(corners, axis=0).prod())
