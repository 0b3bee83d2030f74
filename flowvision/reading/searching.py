"""Where to look for another board in a picture, or for a better view of one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.candidates import ZOOM_MARGIN
from flowvision.reading.pixels.discs import find_coloured_discs
from flowvision.reading.pixels.limits import HAIRLINE, SAME_SIZE, SMALLEST_PITCH
from flowvision.reading.pixels.raster import MOST_SHAPES, as_pixels, part_boxes
from flowvision.reading.pixels.ridges import FAINTEST_LINE
from flowvision.reading.pixels.uniform import UniformRegions, find_uniform_regions
from flowvision.reading.pixels.view import Box, View, make_view
from flowvision.reading.places import FEWEST_IN_VIEW, PANEL_SLACK, Found, Place

CLOSE_MARGIN = 0.4  # cell widths: shows lines that run on, but none of a neighbour's dots
SHEET = 5  # grids that make a sheet, on which a wide margin is sure to take in a neighbour
NARROWEST_GAP = 0.4  # of a board's width: a screenshot beside its own takes more room than this
QUARTER = 0.6  # of a picture's sides: its quarters overlap, so that a small board is whole in one


def cell_groups(picture: Pixels, whole: View, cell_width: float) -> list[UniformRegions]:
    """What may be the cells of each board, in the picture's pixels.

    `cell_width` is that of a board already seen, or else 0.
    """
    groups: dict[Place, UniformRegions] = {}
    for group in sorted(_groups_in(picture, whole, cell_width), key=lambda group: -group.area):
        grid = Place(group.corners, group.width)
        # It may be only the dots of a larger one, or the part of it that one quarter shows.
        alike = (each for each in groups if 1 / 2 < grid.cell_width / each.cell_width < SAME_SIZE)
        is_part = any(map(grid.coincides_with, alike))
        if grid.cell_width + HAIRLINE > SMALLEST_PITCH and not is_part:
            groups[grid] = group
    return list(groups.values())


def _groups_in(picture: Pixels, view: View, cell_width: float) -> Iterator[UniformRegions]:
    """A large sheet is also searched by quarters, if its cells are too many or too fine."""
    regions = find_uniform_regions(view)
    yield from UniformRegions(
        view.to_picture(regions.centres), regions.widths * view.scale
    ).groups()
    is_too_fine = view.scale > 1 and cell_width / view.scale < 2 * SMALLEST_PITCH
    if is_too_fine or len(regions.widths) > MOST_SHAPES:
        left, top, width, height = view.box
        across, down = round(QUARTER * width), round(QUARTER * height)
        for x, y in product((left, left + width - across), (top, top + height - down)):
            yield from _groups_in(picture, make_view(picture, (x, y, across, down)), cell_width)


def figures_like(board: Place, whole: View) -> list[Place]:
    """The other drawings that stand alone on a plain page, and are as large as this board's."""
    start, size = np.reshape(whole.box, (2, 2))
    room = np.maximum(board.corners[0] - start, start + size - board.corners[1])
    if (SAME_SIZE * room < board.size).all():
        return []
    ground = np.full_like(whole.grey, np.median(whole.grey[::4, ::4]))
    ink = as_pixels(cv2.absdiff(whole.grey, ground) > FAINTEST_LINE)
    boxes = part_boxes(ink)
    large = boxes[2 * boxes[:, 1].prod(1) * whole.scale**2 > board.area]
    figures = [Place(whole.to_picture(box.cumsum(0)), board.cell_width) for box in large]
    own = next(filter(board.coincides_with, figures), board)
    apart = [own]
    for figure in figures:  # the stripes of a hatched page have boxes that overlap
        is_alike = abs(np.log(figure.size / own.size)).max() < np.log(SAME_SIZE)
        if is_alike and not any(map(figure.coincides_with, apart)):
            apart.append(figure)
    return apart[1:]


def outside(groups: list[UniformRegions], places: Sequence[Place]) -> list[UniformRegions]:
    """The groups that are left without the cells in these places."""
    corners = [place.corners for place in places]
    left = []
    for group in groups:
        rest = group.outside(corners) if corners else group
        left += rest.groups() if len(rest.widths) < len(group.widths) else [group]
    return left


def boxes_to_try(
    picture: Pixels,
    whole: View,
    boards: Sequence[Found],
    grids: Sequence[Place],
    figures: Sequence[Place],
    is_collage: bool,
) -> Iterator[Box]:
    """The likeliest first. `grids` and `figures` are those that are not read yet."""
    yield from (_box(whole, part.corners) for board in boards for part in board.parts)
    # A box's margin is some cells wide, so with the finest first it takes in no unread neighbour.
    grids = sorted(grids, key=lambda grid: grid.cell_width)
    if len(grids) >= SHEET:
        # With room for an outer row that is all dots.
        yield from (_box(whole, grid.widened(1 + CLOSE_MARGIN)) for grid in grids)
    yield from (_box(whole, grid.widened(ZOOM_MARGIN)) for grid in grids)
    sure = [board for board in boards if not board.is_doubtful]
    if is_collage:  # a neighbour may have been in the way
        unsettled = [board for board in boards if board.is_unsettled]
        yield from (_box(whole, place.corners) for place in _next_doors(boards))
        yield from (_box(whole, place.widened(CLOSE_MARGIN)) for place in (*grids, *unsettled))
        yield from _panels(whole, sure, [*unsettled, *grids])
    # A board that is dimmed, or full of pipes, shows no uniform cells.
    yield from (_box(whole, figure.widened(CLOSE_MARGIN)) for figure in figures)
    if is_collage or any(_is_at_one_side(whole, board) for board in sure):
        yield from _gaps(whole, sure, axis=0, least=NARROWEST_GAP)
    for axis in (0, 1):
        rooms = _gaps(whole, sure, axis, least=1 - PANEL_SLACK)
        yield from (box for box in rooms if _has_dots(make_view(picture, box)))


def _is_at_one_side(whole: View, board: Place) -> bool:
    """As a phone's board is, when a second screenshot stands beside its own."""
    start, _, width, _ = whole.box
    left, right = board.widened(CLOSE_MARGIN)[:, 0]
    return bool(left < start or right > start + width)


def _has_dots(view: View) -> bool:
    return len(find_coloured_discs(view).commonest().radii) >= FEWEST_IN_VIEW


def _gaps(whole: View, boards: Sequence[Place], axis: int, least: float) -> Iterator[Box]:
    """The room in each board's row (axis 0) or column (1), where that is `least` boards long."""
    origin, size = np.array(whole.box).reshape(2, 2)
    order = [axis, 1 - axis]  # a column is treated as a row, with x and y swapped
    (left, top), (right, bottom) = origin[order], (origin + size)[order]
    spans = [board.corners[:, order] for board in boards]
    shortest = least * max((board.size[axis] for board in boards), default=0)
    for (_, upper), (_, lower) in spans:
        above = max((each[1, 1] for each in spans if each[1, 1] <= upper), default=top)
        below = min((each[0, 1] for each in spans if each[0, 1] >= lower), default=bottom)
        row = sorted((*each[:, 0],) for each in spans if each[0, 1] < lower and upper < each[1, 1])
        for (_, first), (last, _) in pairwise([(left, left), *row, (right, right)]):
            if last - first > shortest:
                yield _box(whole, np.array([[first, above], [last, below]])[:, order])


def _panels(whole: View, sure: Sequence[Place], places: Sequence[Place]) -> Iterator[Box]:
    """The places cut to equal columns of the picture, as screenshots side by side would fill."""
    start, _, width, _ = whole.box
    count = int(width / max((board.size[0] for board in sure), default=width) + PANEL_SLACK)
    edges = np.linspace(start, start + width, count + 1).round().astype(int).tolist()
    for place, (first, last) in product(places, pairwise(edges)):
        left, top, across, down = _box(whole, place.widened(ZOOM_MARGIN))
        if count > 1 and 2 * (min(last, left + across) - max(first, left)) > last - first:
            yield first, top, last - first, down


def _next_doors(boards: Sequence[Found]) -> Iterator[Place]:
    """Each place as large as a sure board and touching it, where a doubtful one lies."""
    for sure, doubtful in product(boards, repeat=2):
        if doubtful.is_doubtful and not sure.is_doubtful:
            for step in (1, 0), (-1, 0), (0, 1), (0, -1):
                beside = Place(sure.corners + sure.size * step, sure.cell_width)
                if beside.coincides_with(doubtful):
                    yield beside


def _box(whole: View, corners: Floats) -> Box:
    start, size = np.array(whole.box).reshape(2, 2)
    inside = corners.clip(start, start + size - 1).round().astype(int)
    (left, top), (right, bottom) = inside.tolist()
    return left, top, right - left + 1, bottom - top + 1
