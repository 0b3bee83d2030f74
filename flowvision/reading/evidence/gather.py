"""A mesh to the cost of each choice for each cell and side. Nothing is decided here.

A cost is minus the natural logarithm of a chance: 0 is certain, 0.7 even odds and 4 one in 55.
"""

from dataclasses import dataclass

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.lattice import is_square
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.classifier import classify
from flowvision.reading.evidence.patches import cut_patches
from flowvision.reading.pixels.raster import Flags
from flowvision.reading.pixels.ridges import Ridges
from flowvision.reading.pixels.view import View

LEAST_CHANCE = 1e-5  # of any choice: the classifiers have not seen every look
# Of a covered part's chance, each choice gets a share, so that a board may not rest on many.
COVERED_SHARE = 0.45  # for one that the board shows elsewhere
UNSEEN_SHARE = 0.001  # for a wall, a warp or a bridge where it shows none


@dataclass(frozen=True, eq=False)
class Evidence:
    view: View
    ridges: Ridges
    mesh: Mesh
    contents: Floats  # (cells, Content): the chance of each
    lines: Floats  # (sides, Line)

    # The cost of each choice, by cell:
    outside: Floats
    empty: Floats  # a pipe counts as empty
    dot: Floats
    bridge: Floats
    # And by side. Between two cells of the board:
    open: Floats
    wall: Floats
    # With the board on one hand:
    border: Floats
    warp: Floats
    # And on neither:
    none: Floats

    @property
    def covered_cells(self) -> Flags:
        return np.asarray(self.contents.argmax(1) == Content.COVERED)

    @property
    def covered_sides(self) -> Flags:
        return np.asarray(self.lines.argmax(1) == Line.COVERED)


def gather(view: View, ridges: Ridges, mesh: Mesh) -> Evidence:
    return weigh(view, ridges, mesh, *classify(mesh, cut_patches(view.colour, mesh)))


def weigh(view: View, ridges: Ridges, mesh: Mesh, contents: Floats, lines: Floats) -> Evidence:
    """Chances to costs. A covered part may be anything that the rest of the board has."""
    outside, empty, dot, sign, pipe, bridge, covered_cell = contents.T
    none, open_, wall, border, warp, covered_side = lines.T
    walls_seen = wall.max() > 0.5
    if isinstance(mesh, RegionMesh):
        # Two cells that share little more than a corner are no neighbours, whatever the line.
        corner = np.where(mesh.lengths < 1, 1, mesh.maybe_corners / 2)
        open_, wall = open_ * (1 - corner), wall + open_ * corner
    never = 0 if is_square(mesh) else np.inf  # only a square board has bridges and warps
    return Evidence(
        view,
        ridges,
        mesh,
        contents,
        lines,
        outside=_cost(outside, covered_cell),
        empty=_cost(empty + pipe, covered_cell),
        dot=_cost(dot + sign, covered_cell),
        bridge=_cost(bridge, covered_cell, seen=bridge.max() > 0.5) + never,
        open=_cost(open_, covered_side),
        wall=_cost(
            wall + border,
            covered_side + none,  # where no line shows, one may be lost
            seen=walls_seen,
        ),
        border=_cost(border + wall, covered_side),
        warp=_cost(warp, covered_side, seen=warp.max() > 0.5) + never,
        none=_cost(none, covered_side),
    )


def _cost(chances: Floats, covered: Floats, seen: bool = True) -> Floats:
    share = COVERED_SHARE if seen else UNSEEN_SHARE
    return np.asarray(-np.log(chances + share * covered + LEAST_CHANCE))
