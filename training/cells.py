"""The classifier of cells and sides, in PyTorch: its layers and its loss."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from flowvision.layout import Pixels
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.classifier import (
    CONVOLUTIONS,
    PARTS,
    ROUNDS,
    STRIDE,
    Links,
    scaled,
    scores,
    shares_of,
)
from flowvision.reading.evidence.patches import Patches
from flowvision.reading.evidence.weights import Array, Weights
from flowvision.reading.pixels.raster import Ints
from training.fitting import Shapes

WIDTH = 64  # numbers that sum up a cell or a side
PATCH_KERNELS = (4, 4, 4, 16), (3, 3, 16, 48), (4, 4, 48, WIDTH)
STRIP_KERNELS = (4, 1, 4, 16), (3, 1, 16, 24), (9, 1, 24, WIDTH)
SCENES_A_STEP = 8
ROUND_SHARES = 0.2, 0.2, 1  # of the loss
LABEL_SMOOTHING = 0.0005  # keeps it from certainty on looks that it has never met


@dataclass(frozen=True, eq=False)
class Example:
    """One scene."""

    patches: Patches
    others: tuple[Ints, Ints]  # each cell's sides, and each side's cells
    truths: tuple[Ints, Ints]  # by cell and by side


def layer_shapes() -> Shapes:
    shapes: Shapes = {}
    for kind in Patches._fields:
        kernels = STRIP_KERNELS if kind == "strip" else PATCH_KERNELS
        shapes |= {f"{kind}.{name}": each for name, each in zip(CONVOLUTIONS, kernels, strict=True)}
    for part, choices in zip(PARTS, (len(Content), len(Line)), strict=True):
        shapes[f"{part}.typical"] = choices * WIDTH, WIDTH
        for turn in ROUNDS:
            shapes[f"{part}.{turn}"] = WIDTH, choices
            shapes |= {
                f"{part}.{turn}.{name}": (WIDTH, WIDTH) for name in ("said", "heard", "own", "out")
            }
    return shapes


def loss_of(weights: Weights, scenes: list[Example], rng: np.random.Generator) -> Array:
    by_kind = zip(*(_mirrored(scene.patches, rng) for scene in scenes), strict=True)
    summaries = [
        _summaries(weights, kind, np.concatenate(own).view(np.uint8))
        for kind, own in zip(Patches._fields, by_kind, strict=True)
    ]
    links = [_links(scenes, part) for part in (0, 1)]
    truths = [np.concatenate([scene.truths[part] for scene in scenes]) for part in (0, 1)]
    return sum(
        share * functional.cross_entropy(said, torch.tensor(truth), label_smoothing=LABEL_SMOOTHING)
        for share, turn in zip(ROUND_SHARES, scores(weights, summaries, links), strict=True)
        for said, truth in zip(turn, truths, strict=True)
    )


def _mirrored(patches: Patches, rng: np.random.Generator) -> list[Array]:
    """With a sample's four bytes as one number, which is far quicker."""
    down, across = rng.choice([1, -1], 2)
    return [each.view(np.uint32)[:, ::down, ::across] for each in patches]


def _summaries(weights: Weights, kind: str, patches: Pixels) -> Array:
    padded = np.concatenate([patches, np.zeros((-len(patches) % 64, *patches.shape[1:]), "u1")])
    # To one of a few sizes, since PyTorch compiles a convolution anew for each.
    maps = torch.from_numpy(scaled(padded)).permute(0, 3, 1, 2)
    for name in CONVOLUTIONS:
        weight, bias = weights[f"{kind}.{name}.weight"], weights[f"{kind}.{name}.bias"]
        if name == "whole":
            maps = maps.permute(0, 2, 3, 1).flatten(1) @ weight.flatten(0, 2) + bias
        else:
            kernel = weight.permute(3, 2, 0, 1).contiguous(memory_format=torch.channels_last)
            maps = functional.conv2d(maps, kernel, bias, STRIDE)
        maps = maps.relu_()
    return maps[: len(patches)]


def _links(scenes: list[Example], part: int) -> Links:
    """Several scenes' cells (0) or sides (1) as one picture's."""
    own = [scene.others[part] for scene in scenes]
    starts = np.cumsum([0, *(len(scene.others[1 - part]) for scene in scenes)])
    pictures = np.eye(len(own), dtype=np.float32).repeat(list(map(len, own)), 1)
    others = np.full((pictures.shape[1], max(each.shape[1] for each in own)), NO_CELL)
    for rows, each, start in zip(pictures > 0, own, starts, strict=False):
        others[rows, : each.shape[1]] = each + start * (each != NO_CELL)
    return Links(*map(torch.from_numpy, (others, shares_of(others), pictures)))
