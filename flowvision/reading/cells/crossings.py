"""Windmills and overpasses: regions to a mesh in which each lane is one long cell.

Seen as regions, a lower lane is two dead ends with scraps between them. Those go, and the lane
takes over its two mouths as its only sides. The later stages then see a cell like any other.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.holes import thick_sides, ways_through
from flowvision.reading.cells.lanes import Lane, find_lanes
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.pixels.discs import find_discs
from flowvision.reading.pixels.raster import Flags, Ints, as_pixels
from flowvision.reading.pixels.ridges import Ridges
from flowvision.reading.pixels.view import View


@dataclass(frozen=True, eq=False)
class CrossingMesh(RegionMesh):
    """Its last cells are the lanes, in their order."""

    lanes: tuple[Lane, ...]  # the deepest first

    @property
    def is_lane(self) -> Flags:
        return np.arange(len(self.centres)) >= len(self.centres) - len(self.lanes)

    @property
    def lower_lanes(self) -> Ints:
        return np.flatnonzero(self.is_lane)[[lane.lower for lane in self.lanes]]


def join_lanes(view: View, ridges: Ridges, regions: RegionMesh) -> CrossingMesh | None:
    """None if the regions have no crossing."""
    thick = thick_sides(view, regions)
    lanes = find_lanes(view, ridges, regions, thick)
    if not lanes:
        return None
    # A narrow band with dots on it keeps its cells.
    dots = find_discs(view).commonest().centres
    lanes = [lane for lane in lanes if lane.lower or not lane.holds(dots).any()]
    mouths = np.array([lane.mouths for lane in lanes])
    rim = np.array([_rim_cells(regions, lane) for lane in lanes])
    if (rim == NO_CELL).any():
        return None

    inner = regions.sides[:, 1] != NO_CELL
    ways = ways_through(regions, thick)
    holes = regions.count(ways) == 0
    ways[mouths] = False
    cells = np.arange(len(regions.centres))
    board = regions.flood(np.isin(cells, rim), regions.sides[ways])
    dead_ends = np.isin(cells, regions.sides[mouths]) & ~np.isin(cells, rim)
    scraps = regions.flood(dead_ends, regions.sides[inner & ~regions.flanking(board).any(1)])
    cols, rows = dots.round().astype(int).T
    if (scraps & (board | np.isin(cells, regions.labels[rows, cols]))).any():
        return None  # no lane leads anywhere but to its other mouth, or hides a dot
    return _with_lanes(regions, lanes, scraps | (holes & ~board))


def _rim_cells(regions: RegionMesh, lane: Lane) -> list[int]:
    """The cell outside each mouth, or NO_CELL."""
    outside = np.append(~lane.holds(regions.centres), False)
    flanks = regions.sides[list(lane.mouths)]
    return [int(pair[outside[pair]][0]) if outside[pair].sum() == 1 else NO_CELL for pair in flanks]


def _with_lanes(regions: RegionMesh, lanes: list[Lane], scraps: Flags) -> CrossingMesh:
    rest = regions.without(scraps)
    sides, labels = rest.sides.copy(), rest.labels.copy()
    vacant = np.append(scraps, False)[regions.labels]
    renumbered = np.cumsum(regions.flanking(~scraps).any(1)) - 1
    for cell, lane in enumerate(lanes, len(rest.centres)):
        mouths = renumbered[list(lane.mouths)]
        sides[mouths] = np.c_[(cell, cell), sides[mouths, 0]]
        ground = cv2.fillPoly(np.zeros(labels.shape, np.uint8), [lane.outline.astype(np.int32)], 1)
        labels[vacant & (ground > 0)] = cell
    widths = np.minimum([lane.width for lane in lanes], rest.widths[0])
    return CrossingMesh(
        np.vstack([rest.centres, *map(_centre, lanes)]),
        np.concatenate([rest.frames, np.multiply.outer(widths, np.eye(2))]),
        (*rest.outlines, *(lane.outline for lane in lanes)),
        sides,
        rest.courses,
        rest.normals,
        labels,
        as_pixels(rest.lines * ~vacant),
        rest.lengths,
        tuple(lanes),
    )


def _centre(lane: Lane) -> Floats:
    """Just inside its first mouth, where nothing lies over or under it."""
    start, end = lane.walls.mean(0)
    return np.asarray(start + (end - start) * lane.width / 2 / lane.length)
