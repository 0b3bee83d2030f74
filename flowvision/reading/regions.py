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
FEWEST_PIXELS = 100  # in a cell's core
MOST_CELLS = 2000  # more is a texture, not a board
SHORTEST_SIDE = 0.25  # of the root of a cell's area; cells that meet at a corner share less
CLEAR_OF_CORNER = 1.25  # a length within this factor of SHORTEST_SIDE could be either
OUTLINE_SLACK = 1.0  # px that a simplified outline may stray


@dataclass(frozen=True, eq=False)
class Regions:
    labels: Labels  # by pixel: its cell, or NO_CELL
    lines: Pixels  # the mask that parts them
    mesh: Mesh
    areas: Floats
    unclear: Flags  # by cell: it may or may not share a side with a neighbour
    cut: Flags  # by cell: the picture's edge is one of its sides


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
    if closing > HAIRLINE:
        clearance = cv2.distanceTransform(cv2.bitwise_not(lines), cv2.DIST_L2, cv2.DIST_MASK_3)
        free = as_pixels(clearance > closing / 2)
    else:
        free = as_pixels(cv2.erode(cv2.bitwise_not(lines), np.ones((closing, closing), np.uint8)))
    _, cores, stats, _ = cv2.connectedComponentsWithStats(free, connectivity=8)
    areas = stats[:, cv2.CC_STAT_AREA].astype(float)
    areas[0] = 0
    usual = _usual_area(areas, lines.size)
    kept = areas > SMALLEST_CELL * usual
    is_cell = kept & (areas < LARGEST_CELL * usual)
    if not usual or is_cell.sum() > MOST_CELLS:
        return None

    # Each pixel goes to its nearest core, so that cells meet along the middle of their lines.
    seeds = np.take(as_pixels(~kept), cores)
    _, nearest = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, cv2.DIST_MASK_5)
    numbers = np.where(is_cell, np.cumsum(is_cell) - 1, NO_CELL)
    cell_of = np.full(int(nearest.max()) + 1, NO_CELL, np.int32)
    probes = seeds[::3, ::3] == 0
    cell_of[nearest[::3, ::3][probes]] = numbers[cores[::3, ::3][probes]]
    labels = np.take(cell_of, nearest)
    return _describe(labels, lines, stats[is_cell, :4], closing)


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
    # One width for all: cells differ in size, but their dots and lines do not.
    width = float(np.median(widths))
    if width <= 1:
        return None

    roots = np.sqrt(np.append(areas, np.inf))
    pairs, courses, normals = [], [], []
    unclear = np.zeros(len(roots), bool)
    for pair, points in _borders(labels):
        shortest = SHORTEST_SIDE * roots[pair].min()
        if len(points) < shortest / CLEAR_OF_CORNER:
            continue
        length, course, normal = _trace(points)
        if pair[1] != NO_CELL and 1 / CLEAR_OF_CORNER < length / shortest < CLEAR_OF_CORNER:
            unclear[pair] = True
        if length > shortest:
            pairs.append(pair)
            courses.append(course)
            normals.append(normal * width)
    if not pairs:
        return None
    frames = np.tile(np.eye(2) * width, (len(areas), 1, 1))
    mesh = Mesh(
        np.array(centres), frames, tuple(outlines), *map(np.array, (pairs, courses, normals))
    )
    rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    on_edge = np.bincount(rim[rim != NO_CELL], minlength=len(areas))
    cut = on_edge > SHORTEST_SIDE * roots[:-1]
    return Regions(labels, lines, mesh, np.array(areas), unclear[:-1], cut)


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
