"""Boards that touch can pass for one. Their colours, coming again, tell where to cut."""

from itertools import product

import numpy as np

from flowvision.reading.cells.lattice import LatticeMesh, is_square
from flowvision.reading.decision.judge import Decision
from flowvision.reading.decision.pairing import ALIKE_GAP
from flowvision.reading.pixels.limits import SMALLEST_LEVEL
from flowvision.reading.pixels.raster import Flags, Ints

MOST_ABREAST = 4  # boards on no one lattice that are told apart at once, across or down


def parts_of(decision: Decision) -> list[Ints]:
    """The cells of each board, if this is several of one size that touch."""
    dots, cuts = decision.dots, _cuts(decision)
    cells, real = np.flatnonzero(decision.board.cells), decision.board.dots[dots.cells]
    widest = ALIKE_GAP / 2 if dots.signed else ALIKE_GAP  # a B is nearly as like an E as that
    alike = (dots.gaps[np.ix_(real, real)] < widest) & ~np.eye(real.sum(), dtype=bool)
    shares = [_share_in_levels(part_of[dots.cells[real]], alike) for part_of in cuts]
    if max(shares, default=0) <= 1 / 2:  # not all: two of a level's colours may be close
        return []
    part_of = cuts[np.argmax(shares)][cells]
    return [cells[part_of == part] for part in np.unique(part_of)]


def _cuts(decision: Decision) -> list[Ints]:
    """Each way of dividing it into equal parts, as the part of every cell of the mesh."""
    mesh, cells = decision.evidence.mesh, decision.board.cells
    if isinstance(mesh, LatticeMesh) and is_square(mesh):
        places = mesh.places - mesh.places[cells].min(0)
        sides = (
            [side for side in range(SMALLEST_LEVEL, length + 1) if length % side == 0]
            for length in places[cells].max(0) + 1
        )
        return [places // size @ (len(places), 1) for size in product(*sides)]
    if not decision.doubts:
        return []
    points = np.concatenate([mesh.outlines[cell] for cell in np.flatnonzero(cells)])
    shares = (mesh.centres - points.min(0)) / np.ptp(points, axis=0)
    counts = product(range(1, MOST_ABREAST + 1), repeat=2)
    return [(shares * count).astype(np.int64) @ (MOST_ABREAST, 1) for count in counts]


def _share_in_levels(part_of: Ints, alike: Flags) -> float:
    """Of the dots: those with one partner in their own part, and their like in another."""
    together = part_of[:, None] == part_of
    partners, repeated = (alike & together).sum(1), (alike & ~together).any(1)
    parts_a_pair = (partners == 0).sum() > 1  # one lone dot may be a misreading
    return 0.0 if parts_a_pair else float(np.mean((partners == 1) & repeated))
