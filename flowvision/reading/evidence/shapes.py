"""The outline of a hex, ring or free-form board: what the dots reach without crossing a wall."""

import numpy as np

from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.evidence.outline import (
    Outline,
    doubts_where,
    enclosed_cells,
    pieces_with_dots,
)
from flowvision.reading.evidence.paint import Paint
from flowvision.reading.evidence.sides import Sides

PLAINLY_THIN = 1.25  # the weight of an ordinary line between hexagons, at most
ORDINARY = 1.7  # a stretch within this factor of the ordinary line is one
OPEN_STRETCHES = 2  # thin ones in a border; a single one may be a corner
THIN_BORDER = 0.9  # share of a hex board's border; other apps draw all of it thin


def outline_shape(mesh: Mesh, sides: Sides, paint: Paint) -> Outline | None:
    # A streak or glare may hide two sides of a cell. Amid other cells it is one all the same.
    nearly = enclosed_cells(mesh, sides, missing=2)
    amid = nearly & (mesh.count(np.asarray(~mesh.flanking(nearly).all(1))) == 0)
    enclosed = pieces_with_dots(mesh, paint, enclosed_cells(mesh, sides, missing=1) | amid)
    links = mesh.sides[mesh.flanking(enclosed).all(1) & ~sides.walls]
    cells = mesh.flood(enclosed & paint.dots, links)
    if not cells.any():
        return None
    flanking = mesh.flanking(cells)
    border = (flanking[:, 0] != flanking[:, 1]) & ~sides.at_edge
    leaks = border & ~sides.walls
    if isinstance(mesh, LatticeMesh):
        # A dim outline may fall short of a wall. That matters only if the grid goes on behind it.
        lined = mesh.count(sides.whole & ~flanking.any(1)) >= 2
        leaks &= (sides.weights < PLAINLY_THIN) | mesh.flanking(lined).any(1)
        if leaks.sum() > THIN_BORDER * border.sum():
            leaks &= ~sides.whole
    else:
        # A region's border with the outside is one side, of which only a part may be open.
        thin = (sides.stretches > 1 / ORDINARY) & (sides.stretches < ORDINARY)
        leaks |= border & (thin.sum(1) >= OPEN_STRETCHES)
    doubts = doubts_where(
        "the border is open here: the board is cut off, or has a warp, windmill or overpass",
        cells & (mesh.count(leaks) > 0),
    )
    if not isinstance(mesh, LatticeMesh):
        faint = np.logical_and.reduce([flanking.all(1), ~sides.whole, ~paint.crossed, ~sides.walls])
        message = "a line fades away, as at a windmill or an overpass"
        doubts += doubts_where(message, mesh.count(faint) > 0)
    return Outline(cells, sides.walls, doubts=doubts)
