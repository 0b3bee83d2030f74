"""Evidence of pipes that are too wide to show as stripes, up to cells that are painted whole.

`colours` is always (pairs, 3), as RGB, in the order of `Puzzle.dots`.
"""

from collections.abc import Sequence

import numpy as np

from flowvision.layout import Floats, Layout, Pixels
from flowvision.reading.evidence.dots import DISTINCT, to_lab
from flowvision.reading.evidence.stripes import LEG_STATIONS, ON_PIPE
from flowvision.reading.pixels.raster import Flags, Ints
from solver.puzzle import Edge, Puzzle

UNPAINTED = -1


def painted_cells(picture: Pixels, layout: Layout, puzzle: Puzzle, colours: Floats) -> Ints:
    """By node: the pair whose colour it has in its middle, dots included."""
    pairs = _nearest(_colours_at(picture, layout.centres[:, None]), colours)
    # A pair may have the very colour of the blank cells, as a white dot on white does.
    pairs[(pairs[:, None] == pairs).mean(1) > 1 / 2] = UNPAINTED
    for pair, ends in enumerate(puzzle.dots.values()):
        pairs[list(ends)] = pair
    return pairs


def painted_steps(
    picture: Pixels,
    layout: Layout,
    edges: Sequence[Edge],
    colours: Floats,
    pairs: Ints,
    dots: Flags,
) -> Flags:
    """(edges, pairs): whether that pair's paint runs from one cell's middle on to the next.

    `pairs` are the painted cells', and `dots` is (edges, 2): whether each end is at a dot.
    """
    centres, own = layout.centres[np.array(edges)], pairs[np.array(edges)]
    legs = np.array([(layout.gates[edge], layout.gates[edge[::-1]]) for edge in edges]) - centres
    points = centres[:, :, None] + LEG_STATIONS[:, None] * legs[:, :, None]
    rims = _nearest(_colours_at(picture, points.reshape(own.size, -1, 2)), colours)
    reaches = (rims.reshape(-1, 2) == own) | dots
    joined = reaches.all(1) & ~dots.all(1) & (own[:, 0] == own[:, 1])
    return np.asarray(joined[:, None] & (own[:, :1] == np.arange(len(colours))))


def odd_cells(picture: Pixels, centres: Floats, colours: Floats) -> Flags:
    """Those of the cells at these centres that stand out from the rest about as a dot would."""
    middles = _colours_at(picture, centres[:, None])
    ground = np.median(middles, 0)
    return np.asarray(np.abs(middles - ground).max(1) > ON_PIPE * np.abs(colours - ground).max())


def _colours_at(picture: Pixels, points: Floats) -> Floats:
    """The median of each row of (rows, points, 2)."""
    across, down = points.round().clip(0, np.array(picture.shape[1::-1]) - 1).astype(int).T
    return np.asarray(np.median(picture[down, across], 0))


def _nearest(samples: Floats, colours: Floats) -> Ints:
    gaps = np.linalg.norm(to_lab(samples)[:, None] - to_lab(colours), axis=-1)
    return np.where(gaps.min(1) < DISTINCT / 2, gaps.argmin(1), UNPAINTED)
