"""Where a board lies in a picture: all that drawing needs, for any shape and for photos."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from solver.puzzle import Point

Colour = tuple[int, int, int]  # RGB, 0 to 255
Pixels = NDArray[np.uint8]  # (height, width, 3) RGB, or (height, width) grey
Floats = NDArray[np.float64]

DOT_SPAN = 0.70  # of a cell, as the game draws it


@dataclass(frozen=True, eq=False)
class Layout:
    """By node, in pixels as (x, y); (0, 0) is the centre of the top left pixel."""

    centres: Floats  # (nodes, 2)
    outlines: tuple[Floats, ...]  # (corners, 2): the cell, along the middle of its lines
    dot_radii: Floats  # (nodes,): the radius that a dot has, or would have, there
    # (node, neighbour) -> where a pipe leaves the node's cell. Both directions of every edge are
    # here; they are one point, except on a warp.
    gates: Mapping[tuple[int, int], Point]
    lower_lanes: tuple[int, ...] = ()  # nodes that run beneath others, the deepest first
