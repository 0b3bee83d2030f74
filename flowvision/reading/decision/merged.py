"""Regions have a fault that a lattice cannot have: two cells with a gap between them are one."""

import math
from itertools import product

import cv2
import numpy as np

from flowvision.doubts import Cause
from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.cells.regions import HAIRLINE
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.decision.board import Board
from flowvision.reading.decision.doubts import CellDoubt, doubts_where
from flowvision.reading.evidence.dots import Dots
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.pixels.raster import Flags, as_pixels, longer_than, sample, square

BRIGHT = 1.6  # times an ordinary line's contrast; walls and text have twice or more
DOUBLED = 1.6  # times the largest neighbour's area; the game's dots lie in cells of under 1.2
LONGEST_STUB = 0.1  # cell widths of line that reach into a cell; a pipe leaves 0.3 on either side


def merged_cells(evidence: Evidence, board: Board, dots: Dots) -> tuple[CellDoubt, ...]:
    """Those with a line inside: a stub of the lines around, or one that blur has cut loose."""
    mesh, ridges = evidence.mesh, evidence.ridges
    if not isinstance(mesh, RegionMesh):
        return ()
    ordinary = mesh.flanking(board.cells).all(1) & ~board.walls
    near = mesh.courses[ordinary] + np.multiply.outer(
        np.linspace(-0.05, 0.05, 7), mesh.normals[ordinary]
    )
    contrast, width = np.median(sample(ridges.height, near).max(0)), float(mesh.widths[0])
    bright = as_pixels(ridges.height > BRIGHT * contrast)
    known = as_pixels(cv2.dilate(bright, square(ridges.widest // 2)))
    known |= _dots_and_chains(mesh, board, dots)
    known |= as_pixels(cv2.dilate(_borders(mesh), square(ridges.widest)))
    # A lower lane's walls show dimly through the cells above it, whose own lines may lie on them.
    dim = cv2.dilate(ridges.height, square(3)) < contrast / BRIGHT
    inside = (known == 0) & ~(_lane_walls(mesh, ridges.widest + 2) & (dim | _in_a_lane(mesh)))

    stubs = longer_than(longer_than(mesh.lines, width) & inside, LONGEST_STUB * width)
    adrift = longer_than((ridges.height > contrast / BRIGHT) & inside, width / 3)
    owners = mesh.labels[stubs | adrift]
    lined = np.bincount(owners[owners != NO_CELL], minlength=len(mesh.centres)) > 0
    return doubts_where(Cause.MERGED, board.cells & (lined | _doubled(mesh, board)))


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
