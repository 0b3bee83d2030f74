"""Warps of a board that is cropped to its border.

The classifier knows a warp by the ghost cell beyond it; its patches are too coarse for the dashes.
"""

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.lattice import LatticeMesh, is_square
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.pixels.limits import EDGE_SLACK
from flowvision.reading.pixels.raster import Flags, sample
from flowvision.reading.pixels.ridges import FAINTEST_LINE
from flowvision.reading.pixels.view import View

DASHED = 0.24  # of a line's height, as its mean change between stations; a solid one has under 0.1

_ACROSS = np.linspace(-0.04, 0.04, 9)  # cell widths: just past a thin line


def with_cropped_warps(view: View, mesh: Mesh, contents: Floats, lines: Floats) -> Floats:
    """`lines`, with a warp where the border is dashed at both ends of a row or column."""
    if not (isinstance(mesh, LatticeMesh) and is_square(mesh)):
        return lines
    dashed = np.isin(lines.argmax(1), (Line.BORDER, Line.WARP))
    dashed[dashed] = _roughness(view, mesh, dashed) > DASHED
    framed = dashed & (view.margin(mesh.gates) < EDGE_SLACK * mesh.widths.min())
    inner = lines.argmax(1) == Line.OPEN
    # Printed boards often have dashed lines throughout, and noise makes any line rough.
    if not (framed.any() and inner.any()) or np.median(_roughness(view, mesh, inner)) > DASHED / 3:
        return lines
    cells = np.flatnonzero(contents.argmax(1) != Content.OUTSIDE)
    lines = lines.copy()
    for axis in (0, 1):  # the steps run right, down, left, up
        first, last = mesh.around[cells, axis], mesh.around[cells, axis + 2]
        ranks = mesh.places[cells, axis]
        both = np.isin(ranks, np.intersect1d(ranks[dashed[first]], ranks[dashed[last]]))
        warps = np.r_[first[both & framed[first]], last[both & framed[last]]]
        lines[warps, Line.WARP] += lines[warps, Line.BORDER]
        lines[warps, Line.BORDER] = 0
    return lines


def _roughness(view: View, mesh: Mesh, sides: Flags) -> Floats:
    points = mesh.courses[sides] + np.multiply.outer(_ACROSS, mesh.normals[sides])
    greys = sample(view.grey, points.clip(0, np.array(view.grey.shape[::-1]) - 1))
    heights = np.ptp(greys, axis=0).astype(float)
    # Dashes come again and again. The few largest changes may be the edges of a cover.
    changes = np.sort(np.abs(np.diff(heights)))[:, :-4]
    # With a faint line's height more, so that the noise where there is no line is not rough.
    return np.asarray(changes.mean(1) / (heights.mean(1) + FAINTEST_LINE))
