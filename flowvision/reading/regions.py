"""Line pixels to the regions between them: the cells of a board of any shape."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from flowvision.layout import Floats, Pixels
from flowvision.reading.mesh import NO_CELL, STATIONS, Flags, Ints, Mesh
from flowvision.reading.threshold import Ridges
from flowvision.reading.view import View, as_pixels

Labels = NDArray[np.int32]

LINE_RANK = 30  # percentile of the crests that is an ordinary line, not a wall or text
LINE_SHARE = 0.4  # of that line's height, to count as line
DOT_RIM = 5  # px; this near a dot or pipe, a ridge is only its rounded edge
HAIRLINE = 3  # px of closing, for the gaps that compression leaves
SMALLEST_CELL = 0.12  # of the usual cell's area; less is a letter's loop or a sliver
LARGEST_CELL = 7  # times the usual cell's area; more is the space around the board
LARGEST_USUAL = 1 / 16  # of the view's area, since a board has many cells
FEWEST_PIXELS = 150  # in a cell
MOST_CELLS = 2000  # more is a texture, not a board
SHORTEST_SIDE = 0.25  # of the root of a cell's area; cells that meet at a corner share less
CLEAR_OF_CORNER = 1.25  # a length within this factor of SHORTEST_SIDE could be either
LONGEST_STUB = 0.1  # cell widths of line inside a cell; a pipe leaves 0.3 on either hand
NARROW_RANK = 25  # percentile of the cells' widths; below it are buttons and odd corners
OUTLINE_SLACK = 1.0  # px that a simplified outline may stray


@dataclass(frozen=True, eq=False)
class Regions:
    labels: Labels  # by pixel: its cell, or NO_CELL
    lines: Pixels  # the mask that parts them
    mesh: Mesh
    lengths: Floats  # by side, over the shortest that makes two cells neighbours

    @property
    def unclear(self) -> Flags:
        """Sides that could as well be corners."""
        return self.lengths < CLEAR_OF_CORNER


def line_mask(view: View, ridges: Ridges) -> Pixels:
    """Lines alone, at a threshold that suits this picture's ordinary line."""
    rows = ridges.height[::4]
    crest = (rows[:, 1:-1] > rows[:, :-2]) & (rows[:, 1:-1] >= rows[:, 2:])
    peaks = rows[:, 1:-1][crest & (rows[:, 1:-1] > 2 * ridges.threshold)]
    line = float(np.percentile(peaks, LINE_RANK)) if len(peaks) else 0.0
    smooth = cv2.GaussianBlur(view.grey, (3, 3), 0)
    ground = cv2.dilate(cv2.subtract(smooth, ridges.height), np.ones((DOT_RIM, DOT_RIM), np.uint8))
    threshold = max(ridges.threshold, LINE_SHARE * line)
    return as_pixels(cv2.threshold(cv2.subtract(smooth, ground), threshold, 255, 0)[1])


def find_regions(lines: Pixels, closing: int = HAIRLINE) -> Regions | None:
    """`closing` is the widest gap in a line, in pixels, that still parts two cells."""
    # A margin makes all that the picture's edge cuts one region with the outside.
    margin = closing + HAIRLINE
    free = cv2.copyMakeBorder(
        ~lines, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=(255,)
    )
    open_ground = as_pixels(cv2.erode(free, np.ones((HAIRLINE, HAIRLINE), np.uint8)))
    if closing > HAIRLINE:
        open_ground = _narrowed(as_pixels(free), open_ground, closing)
    _, cores, stats, _ = cv2.connectedComponentsWithStats(open_ground, connectivity=8)
    areas = stats[:, cv2.CC_STAT_AREA].astype(float)
    areas[0] = 0
    # As they were before the closing shrank them.
    areas = np.where(areas > 0, (np.sqrt(areas) + closing) ** 2, 0)
    usual = _usual_area(areas, lines.size)
    kept = areas > SMALLEST_CELL * usual
    is_cell = kept & (areas < LARGEST_CELL * usual)
    is_cell[cores[0, 0]] = False
    if not usual or not 0 < is_cell.sum() <= MOST_CELLS:
        return None

    # Each pixel goes to its nearest core, so that cells meet along the middle of their lines.
    seeds = np.take(as_pixels(~kept), cores)
    _, nearest = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, cv2.DIST_MASK_5)
    cell_of = np.full(int(nearest.max()) + 1, NO_CELL, np.int32)
    for cell, core in enumerate(np.flatnonzero(is_cell)):
        top = stats[core, cv2.CC_STAT_TOP]
        cell_of[nearest[top, np.argmax(cores[top] == core)]] = cell
    labels = np.take(cell_of, nearest[margin:-margin, margin:-margin])
    return _describe(labels, lines, stats[is_cell, :4] - (margin, margin, 0, 0), closing)


def _narrowed(free: Pixels, open_ground: Pixels, closing: int) -> Pixels:
    """The ground that is over half the closing from any of the board's lines."""
    _, parts = cv2.connectedComponents(open_ground, connectivity=8)
    # Text beside the board would push the outside's core away, and the border with it.
    window = np.ones((closing // 2, closing // 2), np.uint8)
    enclosed = cv2.morphologyEx(as_pixels(parts != parts[0, 0]), cv2.MORPH_OPEN, window)
    lines = _longer_than(as_pixels(enclosed), 3 * closing) & _longer_than(~free, closing / 2)
    clearance = cv2.distanceTransform(as_pixels(~lines), cv2.DIST_L2, cv2.DIST_MASK_5)
    return as_pixels(clearance > closing / 2)


def _longer_than(mask: Pixels, length: float) -> Flags:
    _, parts, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    kept = stats[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(1) > length
    kept[0] = False
    return np.asarray(np.take(kept, parts), bool)


def loose_lines(regions: Regions, widest: int, ignored: Pixels) -> Flags:
    """By cell: a line runs into it and stops, so it may be two cells with a gap between them.

    `widest` is a line's greatest width in pixels; `ignored` masks what is known to be no line.
    """
    labels = regions.labels
    borders = np.zeros(labels.shape, bool)
    borders[:, 1:] = labels[:, 1:] != labels[:, :-1]
    borders[1:] |= labels[1:] != labels[:-1]
    accounted = cv2.dilate(as_pixels(borders), np.ones((widest, widest), np.uint8)) | ignored
    loose = _longer_than(regions.lines, float(regions.mesh.widths[0])) & (accounted == 0)
    owners = labels[_longer_than(as_pixels(loose), LONGEST_STUB * float(regions.mesh.widths[0]))]
    return np.bincount(owners[owners != NO_CELL], minlength=len(regions.mesh.centres)) > 0


def _usual_area(areas: Floats, view_area: int) -> float:
    """The size of region that covers most ground, give or take a factor of two."""
    sizes = areas[(areas > FEWEST_PIXELS) & (areas < LARGEST_USUAL * view_area)]
    if len(sizes) < 4 or len(sizes) > 2 * MOST_CELLS:
        return 0.0
    alike = np.abs(np.log2(sizes[:, None] / sizes)) < 1
    return float(np.median(sizes[alike[np.argmax(alike @ np.sqrt(sizes))]]))


def _describe(labels: Labels, lines: Pixels, boxes: np.ndarray, closing: int) -> Regions | None:
    outlines, centres, areas, widths = [], [], [], []
    for cell, (left, top, width, height) in enumerate(boxes):
        pad = closing + max(width, height) // 2
        corner = max(0, left - pad), max(0, top - pad)
        own = labels[corner[1] : top + height + pad, corner[0] : left + width + pad] == cell
        contours, _ = cv2.findContours(as_pixels(own), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        if not contours:
            return None
        contour = max(contours, key=len) + np.array(corner, np.int32)
        moments = cv2.moments(contour)
        area = max(moments["m00"], 1.0)
        centre = moments["m10"] / area, moments["m01"] / area
        outlines.append(cv2.approxPolyDP(contour, OUTLINE_SLACK, True).reshape(-1, 2).astype(float))
        centres.append(centre)
        areas.append(area)
        widths.append(2 * cv2.pointPolygonTest(contour, centre, True))
    # One width for all: cells differ in size, but their dots are made to fit the narrow ones.
    width = float(np.percentile(widths, NARROW_RANK))
    if width <= 1:
        return None

    roots = np.sqrt(np.append(areas, np.inf))
    pairs, courses, normals, lengths = [], [], [], []
    for pair, points in _borders(labels):
        shortest = SHORTEST_SIDE * roots[pair].min()
        if len(points) < shortest / CLEAR_OF_CORNER:
            continue
        length, course, normal = _trace(points)
        if length > shortest / (1 if pair[1] == NO_CELL else CLEAR_OF_CORNER):
            lengths.append(length / shortest)
            pairs.append(pair)
            courses.append(course)
            normals.append(normal * width)
    if not pairs:
        return None
    frames = np.tile(np.eye(2) * width, (len(areas), 1, 1))
    mesh = Mesh(
        np.array(centres), frames, tuple(outlines), *map(np.array, (pairs, courses, normals))
    )
    return Regions(labels, lines, mesh, np.array(lengths))


def _borders(labels: Labels) -> list[tuple[Ints, Floats]]:
    """Each two regions that touch, the higher first, with the (x, y) points between them."""
    points, pairs = [], []
    for near, far, step in (
        (labels[:, :-1], labels[:, 1:], (0.5, 0)),
        (labels[:-1], labels[1:], (0, 0.5)),
    ):
        rows, cols = np.divmod(np.flatnonzero(near != far), near.shape[1])
        points.append(np.c_[cols, rows] + step)
        pairs.append(np.c_[near[rows, cols], far[rows, cols]])
    ordered = -np.sort(-np.concatenate(pairs).astype(np.int64), axis=1)
    keys = ordered @ (MOST_CELLS + 1, 1)
    order = np.argsort(keys, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
    between = np.concatenate(points)
    return [(ordered[group[0]], between[group]) for group in groups if len(group)]


def _trace(points: Floats) -> tuple[float, Floats, Floats]:
    """A border's length, and its points and unit normals at the stations.

    It follows the border's own pixels, since one that faces the outside may turn corners.
    """
    middle = points.mean(0)
    (xx, xy), (_, yy) = (points - middle).T @ (points - middle)
    angle = np.arctan2(2 * xy, xx - yy) / 2
    along = points @ (np.cos(angle), np.sin(angle))
    ordered = points[np.argsort(along)]
    sums = np.cumsum(np.r_[np.zeros((1, 2)), ordered], 0)
    window = max(1, len(points) // 10)
    at = np.clip((STATIONS * len(points)).astype(int), window, len(points) - window)
    behind, ahead = (sums[at] - sums[at - window]) / window, (sums[at + window] - sums[at]) / window
    tangents = ahead - behind
    tangents /= np.maximum(np.linalg.norm(tangents, axis=1, keepdims=True), 1e-9)
    return float(np.ptp(along)), (ahead + behind) / 2, tangents[:, ::-1] * (-1, 1)
