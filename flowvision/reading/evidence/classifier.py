"""Patches to the chance of each choice, by a small network that `python -m training` makes.

Each patch is first summed up by itself. Then every cell gets a message from its sides, and every
side from its cells. A first guess shows what this picture's typical dot, pipe, line and wall are
like, and each part is judged twice more beside those: that is how a wall is told from a line or a
pen, or a pipe's knob from a dot, on the picture's own scale.

`scores` runs on NumPy's arrays here and on PyTorch's in training, so there is only one network.
"""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from flowvision.layout import Floats, Pixels
from flowvision.reading.cells.mesh import NO_CELL, Mesh
from flowvision.reading.evidence.patches import Patches
from flowvision.reading.evidence.weights import Array, Weights, load_weights, softmax
from flowvision.reading.pixels.raster import Ints

WEIGHTS = Path(__file__).with_name("classifier.npy")
PARTS = ("cell", "side")
CONVOLUTIONS = ("fine", "coarse", "whole")
ROUNDS = ("guess", "answer", "answer")  # their layers' names; each hears from one cell further
STRIDE = 2  # samples between the windows of a convolution
RARE = 0.01  # share of the parts under which a choice has no typical look
BATCH = 128  # patches at a time, so that their windows stay in the processor's cache


@dataclass(frozen=True)
class Links:
    """How the cells, or the sides, of one or more pictures lie."""

    others: Array  # (parts, most): a cell's sides, or a side's cells
    shares: Array  # (parts, most, 1): the weight of each neighbour, or 0 where it only pads the row
    pictures: Array  # (pictures, parts): 1 where the part is that picture's


def classify(mesh: Mesh, patches: Patches) -> tuple[Floats, Floats]:
    """The chances by cell and by side. Each row adds up to 1."""
    weights = load_weights(WEIGHTS)
    summaries = [
        np.concatenate(
            [_summary(weights, kind, own[at : at + BATCH]) for at in range(0, len(own), BATCH)]
        )
        for kind, own in patches._asdict().items()
    ]
    links = [
        Links(others, shares_of(others), np.ones((1, len(others)), np.float32))
        for others in neighbours(mesh)
    ]
    cells, sides = scores(weights, summaries, links)[-1]
    return softmax(cells.astype(float)), softmax(sides.astype(float))


def scores(weights: Weights, summaries: list[Array], links: list[Links]) -> list[list[Array]]:
    """For each round, the cells' scores and the sides'. `summaries` follow `Patches`."""
    cells, sides, strips = summaries
    states, rounds = [cells, sides + strips], list[list[Array]]()

    def layer(name: str, inputs: Array) -> Array:
        return inputs @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def revise(name: str, state: Array, news: Array) -> Array:
        return state + layer(f"{name}.out", (layer(f"{name}.own", state) + news).clip(0))

    for turn in ROUNDS:
        for own, (part, link) in enumerate(zip(PARTS, links, strict=True)):
            said = layer(f"{part}.{turn}.said", states[1 - own]).clip(0)
            messages = layer(f"{part}.{turn}.heard", (said[link.others] * link.shares).sum(1))
            if rounds:
                typical = _typical(states[own], softmax(rounds[-1][own]), link.pictures)
                messages = messages + link.pictures.T @ layer(f"{part}.typical", typical)
            states[own] = revise(f"{part}.{turn}", states[own], messages)
        rounds.append([layer(f"{p}.{turn}", s) for p, s in zip(PARTS, states, strict=True)])
    return rounds


def neighbours(mesh: Mesh) -> tuple[Ints, Ints]:
    """Each cell's sides and each side's cells, padded with NO_CELL."""
    side, flank = np.nonzero(mesh.sides != NO_CELL)
    order = np.argsort(mesh.sides[side, flank], kind="stable")
    side, cell = side[order], mesh.sides[side, flank][order]
    rank = np.arange(len(cell)) - np.searchsorted(cell, cell)
    sides = np.full((len(mesh.centres), rank.max() + 1), NO_CELL)
    sides[cell, rank] = side
    return sides, mesh.sides


def shares_of(others: Ints) -> Array:
    real = (others != NO_CELL).astype(np.float32)
    return (real / real.sum(1, keepdims=True).clip(2))[..., None]


def scaled(patches: Pixels) -> Array:
    """About -3 to 4. A blank cell's patch is near 0."""
    blank = np.tile(np.array([72, 72, 128, 16], np.float32), (*patches.shape[1:3], 1))
    maps = patches.astype(np.float32)
    maps -= blank
    maps *= np.float32(1 / 48)
    return maps


def _summary(weights: Weights, kind: str, patches: Pixels) -> Array:
    """Two convolutions, and then a third that spans what is left of the patch."""
    maps = scaled(patches)
    for name in CONVOLUTIONS:
        weight, bias = weights[f"{kind}.{name}.weight"], weights[f"{kind}.{name}.bias"]
        windows = _windows(maps.shape[1:3], weight.shape[:2])
        inputs = maps.reshape(len(patches), -1, maps.shape[3]).take(windows, 1)
        maps = inputs.reshape(-1, weight[..., 0].size) @ weight.reshape(-1, len(bias))
        rows = maps.reshape(len(patches), -1)  # one for each patch: NumPy is slow along short ones
        rows += np.tile(bias, math.prod(windows.shape[:2]))
        maps = rows.clip(0, np.inf, out=rows).reshape(len(patches), *windows.shape[:2], -1)
    return maps.reshape(len(patches), -1)


@cache
def _windows(shape: tuple[int, int], window: tuple[int, int]) -> Ints:
    """(rows, columns, *window): which samples of a map each window of a convolution covers."""
    samples = np.arange(math.prod(shape)).reshape(shape)
    return sliding_window_view(samples, window)[::STRIDE, ::STRIDE].copy()


def _typical(states: Array, chances: Array, pictures: Array) -> Array:
    """By picture: for each choice, the mean state of the parts that are surely that."""
    votes = pictures[:, None] * chances.T**2 / pictures.sum(1)[:, None, None]
    return (votes @ states / (votes.sum(2)[..., None] + RARE)).reshape(len(pictures), -1)
