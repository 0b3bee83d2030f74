"""Regions have a fault that a lattice cannot have: two cells with a gap between them are one."""

import cv2
import numpy as np

from flowvision.reading.cells.regions import loose_lines
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.decision.board import Board
from flowvision.reading.decision.doubts import Cause, CellDoubt, doubts_where
from flowvision.reading.evidence.dots import Dots
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.pixels.raster import as_pixels, sample, square

BRIGHT = 1.6  # times an ordinary line's contrast; walls and text have twice or more


def merged_cells(evidence: Evidence, board: Board, dots: Dots) -> tuple[CellDoubt, ...]:
    mesh, ridges = evidence.mesh, evidence.ridges
    if not isinstance(mesh, RegionMesh):
        return ()
    # Walls and text are no thin line, nor are dots and the chains between them.
    ordinary = mesh.flanking(board.cells).all(1) & ~board.walls
    near = mesh.courses[ordinary] + np.multiply.outer(
        np.linspace(-0.05, 0.05, 7), mesh.normals[ordinary]
    )
    bright = ridges.height > BRIGHT * np.median(sample(ridges.height, near).max(0))
    known = as_pixels(cv2.dilate(as_pixels(bright), square(ridges.widest // 2)))
    width = round(2 * dots.radius * float(mesh.widths.max()))
    spots = dict(zip(dots.cells.tolist(), dots.spots, strict=True))
    for cell in np.flatnonzero(board.dots).tolist():
        cv2.circle(known, spots[cell].round().astype(int).tolist(), width * 3 // 5, 1, cv2.FILLED)
    for side in np.flatnonzero(mesh.flanking(board.dots).all(1)):
        first, second = (spots[cell] for cell in mesh.sides[side].tolist())
        cv2.polylines(
            known, [np.array([first, mesh.gates[side], second], np.int32)], False, 1, width
        )
    loose = board.cells & loose_lines(mesh, ridges.widest, known)
    return doubts_where(Cause.MERGED, loose)
