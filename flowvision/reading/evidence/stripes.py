"""Evidence of drawn pipes: stripes that run from a cell's centre, through a gate, to the next.

A stripe differs from what lies on both hands of it. A tint or a touch halo does not, however
bright it is.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from flowvision.layout import Floats, Layout, Pixels
from solver.puzzle import Edge

# Shares of the way from a centre to a gate: past knobs, ticks, a bridge's hump and a bend's other
# arm, and short of the grid line, which some apps draw over their pipes.
STATIONS = np.array([0.72, 0.8, 0.88])
RIM_STATIONS = np.array([0.92, 0.96, 1.0])  # all that shows between two dots
# Shares of a cell's breadth, to either hand.
CORES = np.array([-0.07, 0.0, 0.07])  # a thin line may miss the centre that we found
FLANKS = np.array([0.25, 0.3, 0.35])  # past the widest pipe
OTHER_COLOUR = 0.1  # the least that a stripe costs a pair whose colour it lacks


def stripe_costs(
    picture: Pixels, layout: Layout, edges: Sequence[Edge], dots: Sequence[int], colours: Floats
) -> Floats:
    """(edges, pairs): 0 where the pair's pipe plainly takes the edge, up to 1 where nothing does.

    `dots` are the nodes that hold one, and `colours` is (pairs, 3), as RGB.
    """
    at_dot = np.isin(np.array(edges), dots)
    cores, flanks = _look_across(picture, layout, edges, at_dot)
    contrasts = np.linalg.norm(cores[..., None, :] - flanks[:, :, None], axis=-1).min(-1)
    contrast = contrasts.max(-1, keepdims=True)
    core = np.take_along_axis(cores, contrasts.argmax(-1)[..., None, None], 2)

    # Glare lifts a pipe and its flanks alike, so the pair's colour is tried with and without that.
    ground = np.median(flanks, (0, 1, 2))
    lift = flanks.mean(2, keepdims=True) - ground
    miss = np.linalg.norm([core - colours, core - lift - colours], axis=-1).min(0)

    # A faint stripe counts by how near it comes to the pair's colour, which a streak in the
    # background does not. One as bold as a dot counts in any colour, as Numberlink's lines must.
    own = contrast / (contrast + miss).clip(1)
    boldest = np.abs(colours - ground).max(initial=1)  # in one channel, so that hue plays no part
    bold = np.abs(core - flanks).max(-1).min(-1, keepdims=True) / boldest
    shown = np.maximum(own, bold.clip(0, 1 - OTHER_COLOUR))

    # Both halves must show it, unless one may hide it: some apps stop a pipe at its dot's cell.
    hidden = at_dot | np.isin(np.array(edges), layout.lower_lanes)
    shown[hidden & ~hidden[:, ::-1]] = 1
    return np.asarray(1 - shown.min(1))


def _look_across(
    picture: Pixels, layout: Layout, edges: Sequence[Edge], at_dot: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    """The colours in each half of each edge: (edges, 2, cores, 3) and (edges, 2, hands, 3)."""
    centres = layout.centres[np.array(edges)]
    gates = np.array([(layout.gates[edge], layout.gates[edge[::-1]]) for edge in edges])
    legs = gates - centres
    lengths = np.linalg.norm(legs, axis=-1, keepdims=True).clip(1)
    areas = np.array(
        [[[cv2.contourArea(layout.outlines[node].astype("f4"))] for node in edge] for edge in edges]
    )
    # A pipe is no narrower in a lane, and no wider in a core, than in the cell beside it.
    own = areas / (2 * lengths)
    breadths = np.clip(np.median(own), own.min(1, keepdims=True), own.max(1, keepdims=True))
    sideways = legs[..., ::-1] * (1, -1) / lengths * breadths

    stations = np.where(at_dot[..., None], RIM_STATIONS, STATIONS)
    course = centres[:, :, None] + stations[..., None] * legs[:, :, None]
    offsets = np.concatenate([CORES, -FLANKS, FLANKS])
    points = course[:, :, None] + offsets[:, None, None] * sideways[:, :, None, None]
    x, y = np.moveaxis(points.round().astype(int), -1, 0)
    seen = picture[y.clip(0, picture.shape[0] - 1), x.clip(0, picture.shape[1] - 1)]
    flanks = seen[:, :, len(CORES) :].reshape(len(edges), 2, 2, -1, 3)
    return _middle(seen[:, :, : len(CORES)]), _middle(flanks)


def _middle(samples: Pixels) -> Floats:
    """The median of (..., samples, 3) colours, which a rail or a line across them leaves alone."""
    return np.sort(samples, -2)[..., samples.shape[-2] // 2, :].astype(float)
