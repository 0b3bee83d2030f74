"""Boards that touch, or are traced together, can pass for one. Repeated dots tell them apart."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from flowvision.reading.cells.lattice import LatticeMesh, is_square
from flowvision.reading.decision.judge import Decision
from flowvision.reading.decision.pairing import ALIKE_GAP
from flowvision.reading.pixels.limits import FEWEST_DOTS, SMALLEST_LEVEL
from flowvision.reading.pixels.raster import Flags, Ints

MOST_ABREAST = 4  # boards on no one lattice that are told apart at once, across or down


def parts_of(decision: Decision) -> list[Ints]:
    """The cells of each board, if this is several."""
    dots = decision.dots
    real = decision.board.dots[dots.cells]
    widest = ALIKE_GAP / 2 if dots.signed else ALIKE_GAP  # a B is nearly as like an E as that
    alike = dots.gaps[np.ix_(real, real)] < widest
    # Red may be A on one board and B on the next.
    same_colour = np.linalg.norm(dots.lab[real, None] - dots.lab[real], axis=2) < widest
    return (
        _boards_apart(decision, dots.cells[real], alike)
        or _boards_apart(decision, dots.cells[real], same_colour)
        or _boards_touching(decision, dots.cells[real], alike)
    )


def _boards_apart(decision: Decision, dots: Ints, alike: Flags) -> list[Ints]:
    """Its pieces, if one mostly repeats the others' pairs, which no island of a level does."""
    pieces = [piece for piece in _pieces(decision) if piece[dots].sum() >= FEWEST_DOTS]
    for piece in pieces:
        partners, is_repeated = _likenesses(piece[dots], alike)
        if pieces[1:] and np.mean((partners == 1) & is_repeated, where=piece[dots]) > 1 / 2:
            return [np.flatnonzero(each) for each in pieces]
    return []


def _pieces(decision: Decision) -> Iterator[Flags]:
    mesh, left = decision.evidence.mesh, decision.board.cells
    links = mesh.sides[mesh.flanking(left).all(1)]
    while left.any():
        piece = mesh.flood(np.arange(len(left)) == left.argmax(), links)
        left = left & ~piece
        yield piece


def _boards_touching(decision: Decision, dots: Ints, alike: Flags) -> list[Ints]:
    """Its equal parts, if some way of cutting it gives each the same pairs."""
    cuts, cells = _cuts(decision), np.flatnonzero(decision.board.cells)
    shares = [_share_in_levels(part_of[dots], alike) for part_of in cuts]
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
    partners, is_repeated = _likenesses(part_of, alike)
    splits_a_pair = (partners == 0).sum() > 1  # one lone dot may be a misreading
    return 0.0 if splits_a_pair else float(np.mean((partners == 1) & is_repeated))


def _likenesses(part_of: Ints | Flags, alike: Flags) -> tuple[Ints, Flags]:
    """By dot: how many others in its part are like it, and whether any outside it is."""
    together = part_of[:, None] == part_of
    return (alike & together).sum(1) - alike.diagonal(), np.any(alike & ~together, axis=1)
