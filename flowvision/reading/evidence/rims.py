"""A dot has a rim towards each blank cell. The round end of a streak in the backdrop has not."""

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.lattice import LatticeMesh
from flowvision.reading.cells.mesh import NO_CELL, Mesh
from flowvision.reading.evidence.choices import Content
from flowvision.reading.pixels.raster import sample
from flowvision.reading.pixels.ridges import FAINTEST_LINE
from flowvision.reading.pixels.view import View

# Shares of the way from one cell's middle to the next, without the line between them.
_WAY = np.r_[0:0.44:0.02, 0.6:1:0.1][:, None, None]


def without_rimless_dots(view: View, mesh: Mesh, contents: Floats) -> Floats:
    """`contents`, where a dot that runs on into a blank cell is likelier to be blank itself."""
    if not isinstance(mesh, LatticeMesh):  # an odd cell's dot may lie off its middle
        return contents
    held, inner = contents.argmax(1), mesh.sides[mesh.sides[:, 1] != NO_CELL]
    steps = np.r_[inner, inner[:, ::-1]]
    dots, blanks = steps[(held[steps] == (Content.DOT, Content.EMPTY)).all(1)].T
    points = mesh.centres[dots] * (1 - _WAY) + mesh.centres[blanks] * _WAY
    rimless = dots[np.ptp(sample(view.colour, points), axis=0).max(1) < FAINTEST_LINE]
    contents = contents.copy()
    # It stays a close alternative, for the pairing and the solver to settle.
    contents[rimless, Content.EMPTY] += contents[rimless, Content.DOT] * 2 / 3
    contents[rimless, Content.DOT] /= 3
    return contents
