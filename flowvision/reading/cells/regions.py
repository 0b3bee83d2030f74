"""Line pixels to the regions between them: the cells of a board of any shape."""

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.cells.tracing import RegionMesh, trace_mesh
from flowvision.reading.pixels.limits import HAIRLINE, SHORTEST_LINE, SMALLEST_LEVEL, SMALLEST_PITCH
from flowvision.reading.pixels.raster import (
    LOW_RANK,
    MOST_SHAPES,
    as_pixels,
    longer_than,
    parts,
    square,
)
from flowvision.reading.pixels.ridges import Ridges
from flowvision.reading.pixels.view import View

LINE_SHARE = 0.4  # of an ordinary line's height, to count as line
DOT_RIM = 5  # px; this near a dot or pipe, a ridge is only its rounded edge
SMALLEST_CELL = 0.15  # of the usual cell's area; less is a hole, and its inverse the outside
SMALLEST_HOLE = 0.05  # and less than this, a flaw in a line


def line_mask(view: View, ridges: Ridges, faint: bool = False) -> Pixels:
    """(height, width): 255 on lines alone, at a threshold that suits the picture's own."""
    rows = ridges.height[::4]
    crest = (rows[:, 1:-1] > rows[:, :-2]) & (rows[:, 1:-1] >= rows[:, 2:])
    peaks = rows[:, 1:-1][crest & (rows[:, 1:-1] > 2 * ridges.threshold)]
    line = float(np.percentile(peaks, LOW_RANK)) if len(peaks) else 0.0
    smooth = cv2.GaussianBlur(view.grey, (3, 3), 0)
    ground = cv2.dilate(cv2.subtract(smooth, ridges.height), square(DOT_RIM))
    threshold = max(ridges.threshold, LINE_SHARE * line)
    if faint:  # a pipe's tint or a thumbnail leaves a line only that share again
        threshold = max(ridges.grain, LINE_SHARE * threshold)
    lines = as_pixels(cv2.threshold(cv2.subtract(smooth, ground), threshold, 255, 0)[1])
    network = longer_than(cv2.dilate(lines, square(HAIRLINE)), SHORTEST_LINE * view.span)
    return as_pixels(lines * network)


def find_regions(lines: Pixels) -> RegionMesh | None:
    """The cells that a (height, width) mask of lines encloses; None if they make no board."""
    # A margin makes all that the picture's edge cuts one region with the outside.
    margin = 2 * HAIRLINE
    open_ground = cv2.erode(np.pad(~lines, margin, constant_values=255), square(HAIRLINE))
    cores, stats = parts(open_ground)
    areas = (np.sqrt(stats[:, cv2.CC_STAT_AREA]) + HAIRLINE) ** 2  # before the closing shrank them
    areas[0] = 0
    usual = _usual_area(areas, lines.size)
    kept = areas > SMALLEST_HOLE * usual
    is_cell = (areas > SMALLEST_CELL * usual) & (areas < usual / SMALLEST_CELL)
    is_cell[cores[0, 0]] = False
    if not usual or not 0 < is_cell.sum() <= MOST_SHAPES:
        return None

    # Each pixel goes to its nearest core, so that cells meet along the middle of their lines.
    seeds = np.take(as_pixels(~kept), cores)
    _, voronoi = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, cv2.DIST_MASK_5)
    nearest = np.asarray(voronoi, np.int32)
    cell_of = np.full(int(nearest.max()) + 1, NO_CELL, np.int32)
    for cell, core in enumerate(np.flatnonzero(is_cell)):
        top = stats[core, cv2.CC_STAT_TOP]
        cell_of[nearest[top, np.argmax(cores[top] == core)]] = cell
    labels = np.take(cell_of, nearest[margin:-margin, margin:-margin])
    corners, sizes = stats[is_cell, :2] - margin, stats[is_cell, 2:4]
    slack = HAIRLINE + sizes.max(1, keepdims=True) // 2  # for a sharp corner's tip
    return trace_mesh(labels, lines, np.c_[corners - slack, corners + sizes + slack])


def _usual_area(areas: Floats, view_area: int) -> float:
    """The size of region that covers most ground, give or take a factor of two."""
    sizes = areas[(areas > SMALLEST_PITCH**2) & (areas < view_area / SMALLEST_LEVEL**2)]
    if len(sizes) < 4 or len(sizes) > 2 * MOST_SHAPES:
        return 0.0
    alike = np.abs(np.log2(sizes[:, None] / sizes)) < 1
    return float(np.median(sizes[alike[np.argmax(alike @ np.sqrt(sizes))]]))
