"""A mesh to the cost of each choice for each cell and side. Nothing is decided here.

A cost is minus the natural logarithm of a chance: 0 is certain, 0.7 even odds and 4 one in 55.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.lattice import is_square
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.classifier import classify
from flowvision.reading.evidence.patches import cut_patches, line_weights
from flowvision.reading.pixels.raster import Flags
from flowvision.reading.pixels.ridges import Ridges
from flowvision.reading.pixels.view import View

LEAST_CHANCE = 1e-5  # of any choice: the classifier has not seen every look
COVERED_SHARE = 0.45  # of a covered part's chance, for each choice, so that few may be covered
SURE = 0.8  # the chance from which a choice counts as seen
RARITY = 0.1  # of the chance of a wall, a warp or a bridge, on a board that surely shows none
FAINTEST_WEIGHT = 0.25  # of an ordinary line's weight; a tint or a halo leaves more
MOST_LOST = 3  # sides with no line; more is the picture's own style, or a crude scaling


@dataclass(frozen=True, eq=False)
class Evidence:
    view: View
    ridges: Ridges
    mesh: Mesh
    contents: Floats  # (cells, Content): the chance of each
    lines: Floats  # (sides, Line)
    weights: Floats  # by side: of its line, where an ordinary one has about 1

    # The cost of each choice, by cell:
    outside: Floats
    empty: Floats  # a pipe counts as empty
    dot: Floats
    bridge: Floats
    # And by side. Between two cells of the board:
    open: Floats
    wall: Floats
    # With the board on one flank:
    border: Floats
    warp: Floats
    # And on neither:
    none: Floats

    @cached_property
    def cell_costs(self) -> Floats:
        """(cells, 2): of leaving each off the board, and of having it."""
        return np.stack([self.outside, np.minimum.reduce([self.empty, self.dot, self.bridge])], 1)

    @cached_property
    def side_costs(self) -> Floats:
        """(sides, 3): the cheapest choice for each, with the board on 0, 1 and 2 of its flanks."""
        between = np.minimum(self.open, self.wall)
        return np.stack([self.none, np.minimum(self.border, self.warp), between], 1)

    @property
    def covered_cells(self) -> Flags:
        return np.asarray(self.contents.argmax(1) == Content.COVERED)

    @property
    def covered_sides(self) -> Flags:
        covered = self.lines.argmax(1) == Line.COVERED
        if isinstance(self.mesh, RegionMesh):
            covered &= self.mesh.lengths >= 1  # walls that meet in a point look like a blot
        return np.asarray(covered)


def gather(view: View, ridges: Ridges, mesh: Mesh) -> Evidence:
    patches = cut_patches(view.colour, mesh)
    contents, lines = classify(mesh, patches)
    return weigh(view, ridges, mesh, contents, lines, line_weights(patches.side))


def weigh(
    view: View, ridges: Ridges, mesh: Mesh, contents: Floats, lines: Floats, weights: Floats
) -> Evidence:
    """Chances to costs. A covered part may be anything that the rest of the board has."""
    outside, empty, dot, sign, pipe, bridge, covered_cell = contents.T
    none, open_, wall, border, warp, covered_side = lines.T
    # Pens are far rarer than on the practice boards, so what is much like a wall is seldom one.
    covered_side = covered_side * (1 - wall)
    walls_seen = wall.max() > SURE
    either = walls_seen * _lost_lines(mesh, contents, lines, weights) / 2
    if isinstance(mesh, RegionMesh):
        # Two cells that share little more than a corner are no neighbours, whatever the line.
        either = np.where(mesh.lengths < 1, 1, np.maximum(either, mesh.maybe_corners / 2))
        # A stroke may have split a cell, so what looks open beneath it may be no side at all.
        open_ = open_ * ((lines.argmax(1) != Line.COVERED) | (mesh.lengths < 1))
    shut = _chance(wall + border, covered_side + none, walls_seen) + open_ * either
    never = 0 if is_square(mesh) else np.inf  # only a square board has bridges and warps
    return Evidence(
        view,
        ridges,
        mesh,
        contents,
        lines,
        weights,
        outside=_cost(_chance(outside, covered_cell)),
        empty=_cost(_chance(empty + pipe, covered_cell)),
        dot=_cost(_chance(dot + sign, covered_cell)),
        bridge=_cost(_chance(bridge, covered_cell, bridge.max() > SURE)) + never,
        open=_cost(_chance(open_ * (1 - either), covered_side)),
        wall=_cost(shut),
        border=_cost(_chance(border + wall, covered_side)),
        warp=_cost(_chance(warp, covered_side, warp.max() > SURE)) + never,
        none=_cost(_chance(none, covered_side)),
    )


def _lost_lines(mesh: Mesh, contents: Floats, lines: Floats, weights: Floats) -> Flags:
    """Sides with no line at all, where all the others have one: each may have been a wall."""
    # A pipe's tint, which runs on into the cells of its dots, hides lines too.
    piped = mesh.flanking(contents.argmax(1) == Content.PIPE).sum(1) > 0
    tinted = mesh.count(piped) > 0
    lost = (
        (lines.argmax(1) == Line.OPEN) & (weights < FAINTEST_WEIGHT) & ~mesh.flanking(tinted).any(1)
    )
    return np.asarray(lost & (lost.sum() <= MOST_LOST))


def _chance(seen: Floats, covered: Floats, elsewhere: bool = True) -> Floats:
    """`elsewhere` is whether the board surely shows this choice at some place."""
    rarity = 1 if elsewhere else RARITY
    return np.asarray(rarity * (seen + rarity * COVERED_SHARE * covered))


def _cost(chances: Floats) -> Floats:
    return np.asarray(-np.log(chances + LEAST_CHANCE))
