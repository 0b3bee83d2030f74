"""A rough guess at the walls among regions: enough to find holes and lanes by."""

import numpy as np

from flowvision.reading.cells.mesh import NO_CELL, Mesh
from flowvision.reading.cells.tracing import RegionMesh
from flowvision.reading.pixels.limits import BOLD
from flowvision.reading.pixels.raster import LOW_RANK, Flags
from flowvision.reading.pixels.strokes import measure_strokes
from flowvision.reading.pixels.view import View


def thick_sides(view: View, mesh: Mesh) -> Flags:
    """By side. Among tinted lines a bare one is strong too, but it falls short of the border."""
    strengths = np.median(measure_strokes(view.grey, mesh.courses, mesh.normals).strength, 1)
    outer = strengths[mesh.sides[:, 1] == NO_CELL]
    border = float(np.median(outer)) if len(outer) else 0.0
    return np.asarray(strengths > max(BOLD * np.percentile(strengths, LOW_RANK), border / BOLD))


def ways_through(regions: RegionMesh, thick: Flags) -> Flags:
    """By side: a pipe could plainly cross it."""
    return np.asarray(~thick & ~regions.maybe_corners & (regions.sides[:, 1] != NO_CELL))


def without_holes(view: View, regions: RegionMesh) -> RegionMesh:
    """A region that is walled all round is no cell, as no pipe could enter it."""
    holes = regions.count(ways_through(regions, thick_sides(view, regions))) == 0
    return regions.without(holes) if holes.any() and not holes.all() else regions
