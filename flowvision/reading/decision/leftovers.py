"""Draws the board as it was read, and finds the marks in the picture that this leaves over.

Most marks change nothing. Two kinds do: a wall's ink where no wall is drawn, which shows that it
is a pen's, and a piece of ordinary line, which shows that one region is two cells. Where a halo has
wiped out that line, the region's size shows it.
"""

import math
from itertools import product

import cv2
import numpy as np

from flowvision.doubts import Cause
from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.decision.board import Board
from flowvision.reading.decision.doubts import CellDoubt, doubts_where
from flowvision.reading.evidence.dots import Dots
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.pixels.limits import HAIRLINE, SHORT_OF_A_DOT
from flowvision.reading.pixels.raster import (
    Flags,
    Ints,
    as_pixels,
    label_parts,
    longer_than,
    square,
)

BRIGHT = 1.6  # times an ordinary line's contrast; walls and text have twice or more
DOUBLED = 1.6  # times the largest neighbour's area; the game's dots lie in cells of under 1.2
LONGEST_STUB = 0.1  # cell widths of line that reach into a cell; a pipe leaves 0.3 on either side
INNER_STATIONS = np.s_[3:-3]  # along a side, where no other side's wall reaches
INK_SPREAD = 0.2  # of a stroke's contrast: how far its colour varies along it


def leftover_doubts(evidence: Evidence, board: Board, dots: Dots) -> tuple[CellDoubt, ...]:
    mesh = evidence.mesh
    pens = _pen_strokes(evidence, board)
    doubts = doubts_where(Cause.WALL, mesh.count(pens) > 0, pens)
    if isinstance(mesh, RegionMesh):
        merged = _lined_cells(evidence, mesh, board, dots) | _doubled(mesh, board)
        doubts += doubts_where(Cause.MERGED, board.cells & merged)
    return doubts


def _drawn_lines(mesh: Mesh, cells: Flags, like: Pixels, width: float) -> Pixels:
    """A mask of these cells' outlines."""
    outlines = [mesh.outlines[cell].round().astype(np.int32) for cell in np.flatnonzero(cells)]
    return as_pixels(cv2.polylines(np.zeros_like(like), outlines, True, 1, round(width)))


def _pen_strokes(evidence: Evidence, board: Board) -> Flags:
    """The walls that lack the others' ink, break off, or run on to where no wall is drawn."""
    mesh, ridges, colours = evidence.mesh, evidence.ridges, evidence.view.colour
    inner = mesh.flanking(board.cells).all(1)
    walls = board.walls & inner & ~mesh.flanking(board.dots).all(1)
    if not walls.any():
        return np.asarray(walls)
    crests = _crests(evidence, walls)
    heights, colour = ridges.height[crests], np.median(colours[crests], (0, 1))
    spread = INK_SPREAD * float(np.median(heights))
    ink = as_pixels(cv2.inRange(colours, colour - spread, colour + spread)) & ridges.mask
    strokes = label_parts(ink)

    # The walls at a warp run on along the ghost cell beyond it.
    warps = np.isin(np.arange(len(walls)), [side for warp in board.warps for side in warp.sides])
    width = 2 * SHORT_OF_A_DOT * float(np.median(mesh.widths))
    drawn = _drawn_lines(mesh, board.cells | (mesh.count(warps) > 0), ink, width)
    open_sides = mesh.courses[inner & ~board.walls, INNER_STATIONS]
    cv2.polylines(drawn, list(open_sides.round().astype(np.int32)), False, 0)

    runs_on = np.isin(strokes[crests], strokes[(ink > 0) & (drawn == 0)]).any(1)
    # Where its ink stops, an ordinary line is left.
    breaks_off = BRIGHT * heights[:, INNER_STATIONS].min(1) < np.median(heights, 1)
    has_ink = ink[crests].any(1)
    walls[walls] = runs_on | breaks_off | (~has_ink & has_ink.any())
    return np.asarray(walls)


def _lined_cells(evidence: Evidence, mesh: RegionMesh, board: Board, dots: Dots) -> Flags:
    """Those with a line inside: a stub of the lines around, or one that blur has cut loose."""
    ridges, width = evidence.ridges, float(mesh.widths[0])
    ordinary = mesh.flanking(board.cells).all(1) & ~board.walls
    contrast = np.median(ridges.height[_crests(evidence, ordinary)])
    bright = as_pixels(ridges.height > BRIGHT * contrast)
    drawn = as_pixels(cv2.dilate(bright, square(ridges.widest // 2)))
    drawn |= _dots_and_chains(mesh, board, dots)
    is_lane = mesh.is_lane
    drawn |= _drawn_lines(mesh, ~is_lane, drawn, ridges.widest + 2)
    # A lower lane's walls show dimly through the cells above it, whose own lines may lie on them.
    dim = cv2.dilate(ridges.height, square(3)) < contrast / BRIGHT
    lane_walls = _drawn_lines(mesh, is_lane, drawn, ridges.widest + 2) > 0
    blank = (drawn == 0) & ~(lane_walls & (dim | np.append(is_lane, False)[mesh.labels]))

    stubs = longer_than(longer_than(mesh.lines, width) & blank, LONGEST_STUB * width)
    adrift = longer_than((ridges.height > contrast / BRIGHT) & blank, width / 3)
    return np.isin(np.arange(len(mesh.centres)), mesh.labels[stubs | adrift])


def _crests(evidence: Evidence, sides: Flags) -> tuple[Ints, Ints]:
    """Rows and columns, by side and station: where each one's line is highest."""
    mesh, heights = evidence.mesh, evidence.ridges.height
    offsets = np.linspace(-SHORT_OF_A_DOT, SHORT_OF_A_DOT, 9) / 2
    points = mesh.courses[sides] + np.multiply.outer(offsets, mesh.normals[sides])
    cols, rows = points.round().clip(0, np.array(heights.shape[::-1]) - 1).astype(int).T
    highest = heights[rows, cols].argmax(-1)[..., None]
    return np.take_along_axis(rows, highest, -1).T[0], np.take_along_axis(cols, highest, -1).T[0]


def _doubled(mesh: RegionMesh, board: Board) -> Flags:
    """A dot's cell far larger than all around it: a halo can wipe out a line and its stubs too."""
    areas = np.array([cv2.contourArea(outline.astype(np.float32)) for outline in mesh.outlines])
    pairs, largest = mesh.sides[mesh.flanking(board.cells).all(1)], np.zeros(len(areas))
    np.maximum.at(largest, pairs, areas[pairs[:, ::-1]])
    return np.asarray(board.dots & (areas > DOUBLED * largest))


def _dots_and_chains(mesh: RegionMesh, board: Board, dots: Dots) -> Pixels:
    mask = np.zeros(mesh.labels.shape, np.uint8)
    width = round(2 * dots.radius * float(mesh.widths.max()))
    spots = dict(zip(dots.cells.tolist(), dots.spots, strict=True))
    for cell in np.flatnonzero(board.dots).tolist():
        cv2.circle(mask, spots[cell].round().astype(int).tolist(), width * 3 // 5, 1, cv2.FILLED)
    for side in np.flatnonzero(mesh.flanking(board.dots).all(1)):
        first, second = mesh.sides[side].tolist()
        # Mending may lead their border along a chain's rail, and its gate with it.
        for bend in mesh.gates[side], _between_shared_corners(mesh, first, second):
            chain = np.array([spots[first], bend, spots[second]], np.int32)
            cv2.polylines(mask, [chain], False, 1, width)
    return mask


def _between_shared_corners(mesh: RegionMesh, first: int, second: int) -> Floats:
    """Halfway between the two ends of these cells' border, however it runs between them."""
    corners, other = mesh.outlines[first], mesh.outlines[second].astype(np.float32)
    gaps = np.abs([cv2.pointPolygonTest(other, corner, True) for corner in corners])
    shared = corners[gaps < gaps.min() + HAIRLINE]
    ends = max(product(shared, repeat=2), key=lambda ends: math.dist(*ends))
    return np.asarray(np.mean(ends, 0))
