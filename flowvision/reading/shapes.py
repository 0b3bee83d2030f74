"""The outline of a hex, ring or free-form board: what the dots reach without crossing a wall."""

import numpy as np

from flowvision.reading.board import Outline, enclosed_cells, flaws_where, pieces_with_dots
from flowvision.reading.dots import Paint
from flowvision.reading.mesh import Mesh
from flowvision.reading.sides import Sides

PLAINLY_THIN = 1.25  # the weight of an ordinary line between hexagons, at most
ORDINARY = 1.7  # a stretch within this factor of the ordinary line is one
OPEN_STRETCHES = 2  # thin ones in a border; a single one may be a corner
THIN_BORDER = 0.9  # share of a hex board's border; other apps draw all of it thin


def outline_shape(mesh: Mesh, sides: Sides, paint: Paint) -> Outline | None:
    # A streak or glare may hide two sides of a cell. Amid other cells it is one all the same.
    nearly = enclosed_cells(mesh, sides, missing=2)
    amid = nearly & (mesh.count(np.asarray(~mesh.hands(nearly).all(1))) == 0)
    enclosed = pieces_with_dots(mesh, paint, enclosed_cells(mesh, sides, missing=1) | amid)
    links = mesh.sides[mesh.hands(enclosed).all(1) & ~sides.walls]
    cells = mesh.flood(enclosed & paint.dots, links)
    if not cells.any():
        return None
    hands = mesh.hands(cells)
    border = (hands[:, 0] != hands[:, 1]) & ~sides.at_edge
    leaks = border & ~sides.walls
    if mesh.lattice:
        # A dim outline may fall short of a wall. That matters only if the grid goes on behind it.
        lined = mesh.count(sides.whole & ~hands.any(1)) >= 2
        leaks &= (sides.weights < PLAINLY_THIN) | mesh.hands(lined).any(1)
        if leaks.sum() > THIN_BORDER * border.sum():
            leaks &= ~sides.whole
    else:
        # A region's border with the outside is one side, of which only a part may be open.
        thin = (sides.stretches > 1 / ORDINARY) & (sides.stretches < ORDINARY)
        leaks |= border & (thin.sum(1) >= OPEN_STRETCHES)
    flaws = flaws_where(
        "the border is open here: the board is cut off, or has a warp, windmill or overpass",
        cells & (mesh.count(leaks) > 0),
    )
    if mesh.lattice is None:
        faint = np.logical_and.reduce([hands.all(1), ~sides.whole, ~paint.crossed, ~sides.walls])
        message = "a line fades away, as at a windmill or an overpass"
        flaws += flaws_where(message, mesh.count(faint) > 0)
    return Outline(cells, sides.walls, flaws=flaws)
