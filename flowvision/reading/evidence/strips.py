"""A fine strip along each side: its line's weight and hue, beside the board's ordinary line.

It shows what a patch is too coarse for: a warp's dashes, the stub of a line that runs on under a
banner, and a pen whose colour is not the board's.
"""

from itertools import accumulate

import numpy as np

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import Mesh
from flowvision.reading.pixels.limits import SHORT_OF_A_DOT
from flowvision.reading.pixels.raster import Flags, as_pixels, as_points, as_spots, sample

# The classifier was trained on these. After changing one, run `python -m training`.
STRIP = 40  # samples along a side, about four to a dash and its gap
SPACING = 1.5  # px between samples across it, so that no line falls between two
BYTE_SCALE = 70  # so that a byte holds ratios of up to 19


def cut_strips(colour: Pixels, mesh: Mesh, ordinary: Flags, bright: bool) -> Pixels:
    """(sides, STRIP, 1, 4), beside the `ordinary` sides, whose lines are `bright` or dark."""
    reach = max(3, round(SHORT_OF_A_DOT * float(np.median(mesh.widths)) / SPACING))
    across = np.linspace(-SHORT_OF_A_DOT, SHORT_OF_A_DOT, 2 * reach + 1, dtype=np.float32)
    courses, normals = map(as_spots, mesh.extended(STRIP))
    points = as_points(courses + across[:, None, None] * normals)
    colours = sample(colour if bright else ~colour, points)
    # A line is what stands above the lowest point on both of its flanks.
    before, after = (list(accumulate(each, np.minimum)) for each in (colours, colours[::-1]))
    rises = colours - np.maximum(before, after[::-1])
    # A touch halo changes a line's own hue, and a streak what it adds to the ground.
    added = rises.sum(0, np.uint16) * np.float32(8 / reach)  # as if the reach were always 8
    weight, added_hue = _beside_usual(added, ordinary)
    brightness, own_hue = _beside_usual(colours.max(0).astype(np.float32), ordinary)
    layers = np.arcsinh(np.stack([weight, added_hue, brightness, own_hue], -1))
    return as_pixels((BYTE_SCALE * layers[:, :, None]).clip(0, 255))


def _beside_usual(inks: Floats, ordinary: Flags) -> tuple[Floats, Floats]:
    """How strong each of (sides, STRIP, 3) is, and its angle to the usual one, in tenths."""
    clear_of_corners = inks[ordinary, 8:-8:3]
    usual = np.median(clear_of_corners.reshape(-1, 3), 0) + 2  # never 0, even with no lines
    length = np.linalg.norm(usual)
    along = inks @ (usual / length)
    aside = np.sqrt((np.einsum("ijk,ijk->ij", inks, inks) - along**2).clip(0))
    return along / length, 10 * aside / (along + length / 4)  # so that faint ink has no hue
