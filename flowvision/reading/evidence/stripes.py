"""Evidence of drawn pipes: stripes that run from a cell's centre, through a gate, to the next.

A stripe differs from what lies on both flanks of it. A tint or a touch halo does not, however
bright it is.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from flowvision.layout import Floats, Layout, Pixels
from flowvision.reading.pixels.raster import Ints
from solver.puzzle import Edge, Puzzle

# Shares of the way from a centre to a gate: past knobs, ticks, a bridge's hump and a bend's other
# arm, and short of the grid line, which some apps draw over their pipes.
LEG_STATIONS = np.array([0.72, 0.8, 0.88])
RIM_STATIONS = np.array([0.92, 0.96, 1.0])  # all that shows between two dots
MIDDLE_STATIONS = np.array([0.1, 0.2, 0.3])
# Shares of a cell's breadth, to either flank.
CORES = np.array([-0.07, 0.0, 0.07])  # a thin line may miss the centre that we found
FLANKS = np.array([0.25, 0.3, 0.35])  # past the game's pipes
FAR_FLANKS = np.array([0.37, 0.4, 0.43])  # past other apps' widest; among hexagons, on the walls
ON_PIPE = 0.5  # a pipe is off its pair's colour by at most this share of its way from the ground
OTHER_COLOUR = 0.1  # the least that a stripe costs a pair whose colour it lacks


def stripe_costs(
    picture: Pixels, layout: Layout, puzzle: Puzzle, edges: Sequence[Edge], colours: Floats
) -> Floats:
    """(edges, pairs): 0 where the pair's pipe plainly takes the edge, up to 1 where nothing does.

    `colours` is (pairs, 3), as RGB.
    """
    at_dot = np.isin(edges, [node for ends in puzzle.dots.values() for node in ends])
    cores, middles, near, far = _look_across(picture, layout, edges, at_dot)
    ground = np.median(near.reshape(-1, 3), 0)
    is_wide = _lies_on_a_pipe(near, ground, colours).all(-1) & ~at_dot
    flanks = np.where(is_wide[..., None, None], far, near)
    contrasts = _contrasts(cores, flanks)
    contrast = contrasts.max(-1, keepdims=True)
    core = np.take_along_axis(cores, contrasts.argmax(-1)[..., None, None], 2)

    # Glare lifts a pipe and its flanks alike, so the pair's colour is tried with and without that.
    lift = flanks.mean(2, keepdims=True) - ground
    miss = np.linalg.norm([core - colours, core - lift - colours], axis=-1).min(0)

    # A faint stripe counts by how near it comes to the pair's colour, which a streak in the
    # background does not. One as bold as a dot counts in any colour, as Numberlink's lines must.
    own = contrast / (contrast + miss).clip(1)
    boldest = np.abs(colours - ground).max(initial=1)  # in one channel, so that hue plays no part
    bold = np.abs(core - flanks).max(-1).min(-1, keepdims=True) / boldest
    shown = np.maximum(own, bold.clip(0, 1 - OTHER_COLOUR))

    # Both halves must show it, unless one may hide it: a lower lane, or else a dot's cell, where
    # some apps stop a pipe. Then the other must run on to its middle, which a pointer does not.
    beneath = np.isin(edges, layout.lower_lanes)
    hidden = np.where(beneath.any(1, keepdims=True), beneath, at_dot)
    runs_on = _contrasts(middles, flanks).max(-1, keepdims=True) / contrast.clip(1)
    on_bridge = np.isin(edges, [lane for _, lanes in puzzle.graph.tiles for lane in lanes])
    runs_on[on_bridge | at_dot] = 1  # their middles are covered
    waived = (hidden & ~hidden[:, ::-1])[..., None]
    shown = np.where(waived, runs_on[:, ::-1], shown)
    return np.asarray(1 - shown.min(1))


def _lies_on_a_pipe(samples: Floats, ground: Floats, colours: Floats) -> NDArray[np.bool_]:
    off_colour = np.linalg.norm(samples[..., None, :] - colours, axis=-1).min(-1)
    return np.asarray(off_colour < ON_PIPE * np.linalg.norm(samples - ground, axis=-1))


def _contrasts(cores: Floats, flanks: Floats) -> Floats:
    """(edges, 2, cores): how far each colour is from the nearer of its two flanks'."""
    return np.asarray(np.linalg.norm(cores[..., None, :] - flanks[:, :, None], axis=-1).min(-1))


def _look_across(
    picture: Pixels, layout: Layout, edges: Sequence[Edge], at_dot: NDArray[np.bool_]
) -> tuple[Floats, Floats, Floats, Floats]:
    """(edges, 2, lines, 3): each half's cores, those near its cell's middle, and both flanks."""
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

    def look(stations: Floats, offsets: Floats) -> Pixels:
        def coordinate(axis: int) -> Ints:
            course = centres[..., axis, None] + stations * legs[..., axis, None]
            points = course[:, :, None] + offsets[:, None] * sideways[..., axis, None, None]
            return np.asarray(points.round().clip(0, picture.shape[1 - axis] - 1), np.int64)

        return np.asarray(picture[coordinate(1), coordinate(0)])

    stations = np.where(at_dot[..., None], RIM_STATIONS, LEG_STATIONS)

    def flanks(offsets: Floats) -> Floats:
        both_hands = look(stations, np.concatenate([-offsets, offsets]))
        return np.asarray(np.median(both_hands.reshape(len(edges), 2, 2, -1, 3), -2))

    # Medians, which a rail or a line across the samples leaves alone.
    cores, middles = (np.median(look(each, CORES), -2) for each in (stations, MIDDLE_STATIONS))
    return cores, middles, flanks(FLANKS), flanks(FAR_FLANKS)
