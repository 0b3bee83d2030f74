"""Finds the marks in a board's cells that its reading leaves over, and that could change it.

Most marks change nothing. Two kinds do: a wall's ink that strays from the sides, which shows that
it is a pen's, and a piece of ordinary line, which shows that one region is two cells. Lines beside
the board are left to `banners.py`.
"""

import math
from itertools import product

import cv2
import numpy as np

from flowvision.doubts import Cause
from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.regions import HAIRLINE
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.decision.board import Board
from flowvision.reading.decision.doubts import CellDoubt, doubts_where
from flowvision.reading.evidence.choices import Content
from flowvision.reading.evidence.dots import Dots
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.pixels.limits import EDGE_SLACK, SHORT_OF_A_DOT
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
INK_SPREAD = 0.2  # of a stroke's contrast: how far its colour varies along it


def leftover_doubts(evidence: Evidence, board: Board, dots: Dots) -> tuple[CellDoubt, ...]:
    mesh = evidence.mesh
    pens = _pen_strokes(evidence, board)
    doubts = doubts_where(Cause.WALL, mesh.count(pens) > 0, pens)
    if isinstance(mesh, RegionMesh):
        merged = _lined_cells(evidence, mesh, board, dots) | _doubled(mesh, board)
        doubts += doubts_where(Cause.MERGED, board.cells & merged)
    return doubts


def _pen_strokes(evidence: Evidence, board: Board) -> Flags:
    """The walls whose ink, followed as far as it goes, gets well inside a blank cell."""
    view, mesh = evidence.view, evidence.mesh
    walls = board.walls & mesh.flanking(board.cells).all(1) & ~mesh.flanking(board.dots).all(1)
    if not walls.any():
        return np.asarray(walls)
    crests = _crests(evidence, walls)
    colour = np.median(view.colour[crests], (0, 1))
    spread = INK_SPREAD * float(np.median(evidence.ridges.height[crests]))
    ink = as_pixels(cv2.inRange(view.colour, colour - spread, colour + spread))
    ink &= evidence.ridges.mask
    blank = board.cells & np.isin(evidence.contents.argmax(1), (Content.EMPTY, Content.COVERED))
    outlines = [mesh.outlines[cell].round().astype(np.int32) for cell in np.flatnonzero(blank)]
    middles = cv2.fillPoly(np.zeros_like(ink), outlines, 1)
    cv2.polylines(middles, outlines, True, 0, round(2 * EDGE_SLACK * np.median(mesh.widths)))
    strokes = label_parts(ink)
    walls[walls] = np.isin(strokes[crests], strokes[(middles > 0) & (ink > 0)]).any(1)
    return np.asarray(walls)


def _lined_cells(evidence: Evidence, mesh: RegionMesh, board: Board, dots: Dots) -> Flags:
    """Those with a line inside: a stub of the lines around, or one that blur has cut loose."""
    ridges, width = evidence.ridges, float(mesh.widths[0])
    ordinary = mesh.flanking(board.cells).all(1) & ~board.walls
    contrast = np.median(ridges.height[_crests(evidence, ordinary)])
    bright = as_pixels(ridges.height > BRIGHT * contrast)
    drawn = as_pixels(cv2.dilate(bright, square(ridges.widest // 2)))
    drawn |= _dots_and_chains(mesh, board, dots)
    drawn |= as_pixels(cv2.dilate(_borders(mesh), square(ridges.widest)))
    # A lower lane's walls show dimly through the cells above it, whose own lines may lie on them.
    dim = cv2.dilate(ridges.height, square(3)) < contrast / BRIGHT
    blank = (drawn == 0) & ~(_lane_walls(mesh, ridges.widest + 2) & (dim | _in_a_lane(mesh)))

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


def _borders(mesh: RegionMesh) -> Pixels:
    labels = mesh.labels
    borders = np.zeros(labels.shape, bool)
    borders[:, 1:] = labels[:, 1:] != labels[:, :-1]
    borders[1:] |= labels[1:] != labels[:-1]
    return as_pixels(borders)


def _lane_walls(mesh: RegionMesh, width: int) -> Flags:
    walls, mask = list(mesh.lane_walls.round().astype(np.int32)), np.zeros_like(mesh.lines)
    return np.asarray(cv2.polylines(mask, walls, False, 1, width) > 0)


def _in_a_lane(mesh: RegionMesh) -> Flags:
    return np.asarray(mesh.labels >= len(mesh.centres) - len(mesh.lane_walls) // 2)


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
