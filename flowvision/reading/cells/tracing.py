"""Labelled pixels to a mesh: each region's outline, and the course of each border."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import NO_CELL, STATIONS, Mesh
from flowvision.reading.pixels.raster import LOW_RANK, Flags, Ints, Labels, as_pixels, clearance

SHORTEST_BORDER = 0.25  # of the root of a cell's area; cells that meet at a corner share less
CLEAR_OF_CORNER = 1.25  # a length within this factor of SHORTEST_BORDER could be either
CORNER = np.pi / 4  # radians: a hexagon's outline turns more at once, and a tight curve less
OUTLINE_SLACK = 1.0  # px that a simplified outline may stray
OFF_MIDDLE = 0.65  # of the greatest distance from a cell's edge; a triangle's centroid has 2/3

Trace = tuple[float, Floats, Floats]


@dataclass(frozen=True, eq=False)
class RegionMesh(Mesh):
    """A mesh whose cells are the regions between lines, of any shape."""

    labels: Labels  # by pixel: its cell, or NO_CELL
    lines: Pixels  # the mask that parts them
    lengths: Floats  # by side, over the shortest that makes two cells neighbours

    @property
    def maybe_corners(self) -> Flags:
        """Sides so short that their cells may only meet at a corner.

        A board's own short sides come in fours or more. One by itself is likelier a corner that
        blur or mending has drawn out.
        """
        fourth_shortest = np.sort(self.lengths[self.sides[:, 1] != NO_CELL])[:4].max(initial=0)
        limit = np.clip(fourth_shortest / 2, 1, 2)  # past 2, a side is half as long as its cell
        return np.asarray(self.lengths < CLEAR_OF_CORNER * limit)

    def without(self, gone: Flags) -> "RegionMesh":
        """The same with these cells left to the outside, and the rest numbered afresh."""
        numbers = np.append(np.where(gone, NO_CELL, np.cumsum(~gone) - 1), NO_CELL)
        sides = -np.sort(-numbers[self.sides], 1)  # NO_CELL comes second
        left = sides[:, 0] != NO_CELL
        outlines = tuple(self.outlines[cell] for cell in np.flatnonzero(~gone))
        scale = cell_width(outlines, self.centres[~gone]) / self.widths[0]
        return RegionMesh(
            self.centres[~gone],
            self.frames[~gone] * scale,
            outlines,
            sides[left],
            self.courses[left],
            self.normals[left] * scale,
            numbers.astype(np.int32)[self.labels],
            self.lines,
            self.lengths[left],
        )


def trace_mesh(labels: Labels, lines: Pixels, boxes: Ints) -> RegionMesh | None:
    """None if the regions are too small to be cells, or none has a border.

    `boxes` holds, by cell, a (left, top, right, bottom) that the cell lies within.
    """
    outlines, centres, areas = [], [], []
    for cell, (left, top, right, bottom) in enumerate(boxes.clip(0)):
        own = as_pixels(labels[top:bottom, left:right] == cell)
        contours, _ = cv2.findContours(own, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        if not contours:
            return None
        contour = max(contours, key=len) + np.array((left, top), np.int32)
        moments = cv2.moments(contour)
        area = max(moments["m00"], 1.0)
        centroid = np.array([moments["m10"], moments["m01"]]) / area
        outlines.append(cv2.approxPolyDP(contour, OUTLINE_SLACK, True).reshape(-1, 2).astype(float))
        centres.append(_well_inside(centroid, own, np.array((left, top))))
        areas.append(area)
    width = cell_width(outlines, np.array(centres))
    if width <= 1:
        return None

    roots = np.sqrt(np.append(areas, np.inf))
    pairs, courses, normals, lengths = [], [], [], []
    for pair, points in _borders(labels):
        shortest = SHORTEST_BORDER * roots[pair].min()
        if len(points) < shortest / CLEAR_OF_CORNER:
            continue
        for length, course, normal in _stretches(
            points, outlines[pair[0]], width, pair[1] == NO_CELL
        ):
            if length > shortest / (1 if pair[1] == NO_CELL else CLEAR_OF_CORNER):
                lengths.append(length / shortest)
                pairs.append(pair)
                courses.append(course)
                normals.append(normal * width)
    if not pairs:
        return None
    frames = np.tile(np.eye(2) * width, (len(areas), 1, 1))
    sides = np.array(pairs), np.array(courses), np.array(normals)
    return RegionMesh(
        np.array(centres), frames, tuple(outlines), *sides, labels, lines, np.array(lengths)
    )


def _well_inside(centroid: Floats, region: Pixels, origin: Ints) -> Floats:
    """A long curved cell's centroid lies near its inner edge, or past it, and its dot does not."""
    depth = clearance(np.pad(region, 1))[1:-1, 1:-1]
    col, row = (centroid - origin).round().astype(int).clip(0)
    if depth[row, col] >= OFF_MIDDLE * depth.max():
        return centroid
    middle = np.argwhere(depth >= depth.max() - OUTLINE_SLACK)[:, ::-1] + origin
    return np.asarray(middle[np.linalg.norm(middle - centroid, axis=1).argmin()], float)


def cell_width(outlines: Sequence[Floats], centres: Floats) -> float:
    """One for all, in pixels: cells differ in size, but dots are made to fit the narrow ones."""
    radii = [
        cv2.pointPolygonTest(outline.astype(np.float32), centre, True)
        for outline, centre in zip(outlines, centres, strict=True)
    ]
    return 2 * float(np.percentile(radii, LOW_RANK))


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
    keys = ordered @ (labels.max() + 2, 1)
    order = np.argsort(keys, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
    between = np.concatenate(points)
    return [(ordered[group[0]], between[group]) for group in groups if len(group)]


def _stretches(points: Floats, outline: Floats, width: float, outer: bool) -> list[Trace]:
    """The sides of one border: a side for each stretch of an outer one, and otherwise only one."""
    slack = 2 * OUTLINE_SLACK + width / 50
    if outer:
        return [_trace(each) for each in _between_corners(points, outline, slack)]
    whole = _, course, _ = _trace(points)
    (across, down), offsets = course[-1] - course[0], points - course[0]
    slack *= 3  # a mended line wobbles
    if np.abs(offsets @ (-down, across)).max() <= slack * np.hypot(across, down):
        return [whole]
    # Its longest stretch shows how it is drawn, but the others make it a neighbour too.
    traces = [_trace(each) for each in _between_corners(points, outline, slack)] or [whole]
    _, course, normals = max(traces, key=lambda trace: trace[0])
    return [(min(whole[0], sum(trace[0] for trace in traces)), course, normals)]


def _between_corners(points: Floats, outline: Floats, slack: float) -> list[Floats]:
    """A border's points, parted where its cell's outline turns a corner of over `slack` pixels."""
    coarse = cv2.approxPolyDP(outline.astype(np.float32), slack, True)
    starts = coarse.reshape(-1, 2) @ (1, 1j)
    steps = np.roll(starts, -1) - starts
    corners = np.abs(np.angle(steps * np.roll(steps, 1).conj())) > CORNER
    stretch = np.cumsum(corners) % max(corners.sum(), 1)  # the last runs on into the first
    along = ((points @ (1, 1j))[:, None] - starts) * steps.conj() / np.abs(steps).clip(1) ** 2
    nearest = stretch[np.abs((along - along.real.clip(0, 1)) * steps).argmin(1)]
    return [points[nearest == each] for each in np.flatnonzero(np.bincount(nearest) > 2)]


def _trace(points: Floats) -> Trace:
    """A border's length, and its points and unit normals at the stations.

    It follows the border's own pixels, since that may curve.
    """
    offsets = points - points.sum(0) / len(points)
    (xx, xy), (_, yy) = (offsets.T @ offsets).tolist()
    angle = math.atan2(2 * xy, xx - yy) / 2
    along = points @ (math.cos(angle), math.sin(angle))
    order = along.argsort()
    sums = np.zeros((len(points) + 1, 2))
    points.take(order, 0).cumsum(0, out=sums[1:])
    window = max(1, len(points) // 10)
    at = (STATIONS * len(points)).astype(int).clip(window, len(points) - window)
    before, here, after = sums.take([at - window, at, at + window], 0)
    behind, ahead = (here - before) / window, (after - here) / window
    tangents = ahead - behind
    tangents /= np.maximum(np.hypot(*tangents.T), 1e-9)[:, None]
    return along[order[-1]] - along[order[0]], (ahead + behind) / 2, tangents[:, ::-1] * (-1, 1)
