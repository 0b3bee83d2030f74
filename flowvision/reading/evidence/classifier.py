"""Patches to the chance of each choice, by a small network that `python -m training` makes.

Each patch is first summed up by itself. Then every cell gets a message from its sides, and every
side from its cells. A first guess shows what this picture's typical dot, pipe, line and wall are
like, and each part is judged again beside those: that is how a wall is told from a line, or a
pipe's knob from a dot, on the picture's own scale.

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
from flowvision.reading.evidence.weights import Array, Weights, load_weights, softmax
from flowvision.reading.pixels.raster import Ints

WEIGHTS = Path(__file__).with_name("classifier.npy")
PARTS = ("cell", "side")
STRIDE = 2  # samples between the windows of a convolution
RARE = 0.01  # share of the parts under which a choice has no typical look
BATCH = 128  # patches at a time, so that their windows stay in the processor's cache


@dataclass(frozen=True)
class Links:
    """How the cells, or the sides, of one or more pictures lie."""

    others: Array  # (parts, most): a cell's sides, or a side's cells
    shares: Array  # (parts, most, 1): the weight of each neighbour, or 0 where it only pads the row
    pictures: Array  # (pictures, parts): 1 where the part is that picture's


def classify(mesh: Mesh, patches: tuple[Pixels, Pixels]) -> tuple[Floats, Floats]:
    """The chances by cell and by side, from their patches. Each row adds up to 1."""
    weights, summaries, links = load_weights(WEIGHTS), [], []
    for part, own, others in zip(PARTS, patches, neighbours(mesh), strict=True):
        batches = (own[start : start + BATCH] for start in range(0, len(own), BATCH))
        summaries.append(np.concatenate([_summary(weights, part, batch) for batch in batches]))
        links.append(Links(others, shares_of(others), np.ones((1, len(own)), np.float32)))
    cells, sides = scores(weights, summaries, links)[1]
    return softmax(cells.astype(float)), softmax(sides.astype(float))


def scores(weights: Weights, summaries: list[Array], links: list[Links]) -> list[list[Array]]:
    """The first guess and the answer: for each, the cells' scores and the sides'."""
    states, looks = list(summaries), list[list[Array]]()

    def layer(name: str, inputs: Array) -> Array:
        return inputs @ weights[f"{name}.weight"] + weights[f"{name}.bias"]

    def revise(name: str, state: Array, news: Array) -> Array:
        return state + layer(f"{name}.out", (layer(f"{name}.own", state) + news).clip(0))

    for look in ("guess", "answer"):
        for own, (part, link) in enumerate(zip(PARTS, links, strict=True)):
            said = layer(f"{part}.{look}.said", states[1 - own]).clip(0)
            messages = layer(f"{part}.{look}.heard", (said[link.others] * link.shares).sum(1))
            if looks:
                typical = _typical(states[own], softmax(looks[0][own]), link.pictures)
                messages = messages + link.pictures.T @ layer(f"{part}.typical", typical)
            states[own] = revise(f"{part}.{look}", states[own], messages)
        looks.append([layer(f"{p}.{look}", s) for p, s in zip(PARTS, states, strict=True)])
    return looks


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
    """About -2 to 3, and near 0 on a blank cell."""
    blank = np.tile(np.array([80, 16, 128, 16], np.float32), (*patches.shape[1:3], 1))
    maps = patches.astype(np.float32)
    maps -= blank
    maps *= np.float32(1 / 56)
    return maps


def _summary(weights: Weights, part: str, patches: Pixels) -> Array:
    """Two convolutions, and then a third that spans what is left of the patch."""
    maps = scaled(patches)
    for name in ("fine", "coarse", "whole"):
        weight, bias = weights[f"{part}.{name}.weight"], weights[f"{part}.{name}.bias"]
        size, _, channels, _ = weight.shape
        maps = maps.reshape(len(patches), -1, channels)
        windows = _windows(math.isqrt(maps.shape[1]), size)
        inputs = maps.take(windows, 1).reshape(-1, size * size * channels)
        # A row for each patch, as NumPy is slow along short ones.
        maps = (inputs @ weight.reshape(-1, len(bias))).reshape(len(patches), -1)
        maps += np.tile(bias, len(windows))
        maps.clip(0, np.inf, out=maps)
    return maps


@cache
def _windows(side: int, size: int) -> Ints:
    """(windows, size, size): which samples of a square map each window of a convolution covers."""
    samples = np.arange(side * side).reshape(side, side)
    return sliding_window_view(samples, (size, size))[::STRIDE, ::STRIDE].reshape(-1, size, size)


def _typical(states: Array, chances: Array, pictures: Array) -> Array:
    """By picture: for each choice, the mean state of the parts that are surely that."""
    votes = pictures[:, None] * chances.T**2 / pictures.sum(1)[:, None, None]
    return (votes @ states / (votes.sum(2)[..., None] + RARE)).reshape(len(pictures), -1)
