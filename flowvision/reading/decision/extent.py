"""Which cells of the mesh are the board: the set that costs least, cells and sides together.

This is a binary labelling of a Markov random field. It is solved greedily, by iterated conditional
modes (Besag, 1986): flip the one cell that saves most, until none saves anything.
"""

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.lattice import LatticeMesh, is_square
from flowvision.reading.cells.mesh import NO_CELL, Mesh
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.gather import SURE, Evidence, weigh
from flowvision.reading.pixels.raster import Flags

IRREGULAR = 8.0  # the cost of not being a rectangle; a real hole's own walls outweigh it
SMALLEST_PIECE = 3  # cells; a button with a round icon is one


def flip_costs(evidence: Evidence, cells: Flags) -> Floats:
    """By cell: what it would add to the cost to take it on or off the board, alone."""
    mesh, own, shared = evidence.mesh, evidence.cell_costs, evidence.side_costs
    flanks = mesh.flanking(cells)
    count, each = flanks.sum(1, keepdims=True), np.arange(len(flanks))[:, None]
    changes = shared[each, count + 1 - 2 * flanks] - shared[each, count]
    real = mesh.sides != NO_CELL
    of_sides = np.bincount(mesh.sides[real], changes[real], len(cells))
    return np.asarray((own[:, 1] - own[:, 0]) * np.where(cells, -1, 1) + of_sides)


def total_cost(evidence: Evidence, cells: Flags) -> float:
    own, shared = evidence.cell_costs, evidence.side_costs
    of_sides = shared[np.arange(len(shared)), evidence.mesh.flanking(cells).sum(1)]
    irregular = IRREGULAR * (rectangle_around(evidence.mesh, cells) != cells).any()
    return float(own[np.arange(len(own)), cells.astype(int)].sum() + of_sides.sum() + irregular)


def rectangle_around(mesh: Mesh, cells: Flags) -> Flags:
    """No cells, unless the mesh is of squares."""
    if not (isinstance(mesh, LatticeMesh) and is_square(mesh) and cells.any()):
        return np.zeros_like(cells)
    rows, cols = ((own >= own[cells].min()) & (own <= own[cells].max()) for own in mesh.places.T)
    return np.asarray(rows & cols)


def find_pieces(evidence: Evidence) -> list[Flags]:
    """The cheapest cells, as pieces that hang together, the one with most dots first.

    They may still hold holes. A level may be in several pieces, as on islands or across warps.
    """
    mesh, own = evidence.mesh, evidence.cell_costs
    cells = own[:, 1] < own[:, 0]
    while (costs := flip_costs(evidence, cells)).min() < 0:
        cells[costs.argmin()] ^= True
    links, pieces = mesh.sides[mesh.flanking(cells).all(1)], []
    sure = (evidence.contents.max(1) > SURE) & ~evidence.covered_cells
    while cells.any():
        piece = mesh.flood(np.arange(len(cells)) == cells.argmax(), links)
        cells = cells & ~piece
        # A keypad, or a photo of anything else, gives cells too, but few that are sure.
        if piece.sum() >= SMALLEST_PIECE and 2 * sure[piece].sum() >= piece.sum():
            pieces.append(_squared_off(evidence, piece))
    dots = evidence.dot < evidence.empty
    return sorted(pieces, key=lambda piece: (-dots[piece].sum(), -piece.sum()))


def _squared_off(evidence: Evidence, piece: Flags) -> Flags:
    """A rectangle with a button over its corner, or with text along its edge, is a rectangle."""
    mesh = evidence.mesh
    if not (isinstance(mesh, LatticeMesh) and is_square(mesh)):
        return piece
    # Without the rows and columns that are mostly off the board.
    full = piece.copy()
    for ranks in (mesh.places - mesh.places.min(0)).T:
        counts = np.bincount(ranks, piece)
        full &= 2 * counts[ranks] > counts.max()
    choices = [piece, rectangle_around(mesh, piece), rectangle_around(mesh, full)]
    return min(filter(np.any, choices), key=lambda cells: total_cost(evidence, cells))


def held_to(evidence: Evidence, size: tuple[int, int]) -> Evidence:
    """The evidence, given that a square board has these columns and rows, seen or not."""
    mesh, own = evidence.mesh, evidence.cell_costs
    if not (isinstance(mesh, LatticeMesh) and is_square(mesh)):
        return evidence
    last = np.array(size[::-1]) - 1
    windows = (((mesh.places >= at) & (mesh.places <= at + last)).all(1) for at in mesh.places)
    window = min(
        (window for window in windows if window.sum() == size[0] * size[1]),
        key=lambda window: own[window, 1].sum() + own[~window, 0].sum(),
        default=np.zeros(len(own), bool),
    )
    contents, lines = evidence.contents.copy(), evidence.lines.copy()
    contents[~window] = np.arange(len(Content)) == Content.OUTSIDE
    contents[window, Content.EMPTY] += contents[window, Content.OUTSIDE]
    contents[window, Content.OUTSIDE] = 0
    meant = np.array([Line.NONE, Line.BORDER, Line.OPEN])[mesh.flanking(window).sum(1)]
    unseen, lines[:, Line.NONE] = lines[:, Line.NONE].copy(), 0
    lines[np.arange(len(lines)), meant] += unseen
    return weigh(evidence.view, evidence.ridges, mesh, contents, lines, evidence.weights)
