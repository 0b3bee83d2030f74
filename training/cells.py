"""The classifier of cells and sides, in PyTorch: its layers and its loss."""

from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from flowvision.layout import Pixels
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.classifier import (
    PARTS,
    STRIDE,
    Links,
    scaled,
    scores,
    shares_of,
)
from flowvision.reading.evidence.weights import Array, Weights
from flowvision.reading.pixels.raster import Ints
from training.fitting import Shapes

WIDTH = 64  # numbers that sum up a cell or a side
CONVOLUTIONS = {"fine": (4, 4, 4, 16), "coarse": (3, 3, 16, 48), "whole": (4, 4, 48, WIDTH)}
SCENES_A_STEP = 8
GUESS_SHARE = 0.3  # of the loss
LABEL_SMOOTHING = 0.0005  # keeps it from certainty on looks that it has never met


@dataclass(frozen=True, eq=False)
class Examples:
    """One scene's cells, or its sides."""

    patches: Pixels
    others: Ints
    truth: Ints


def layer_shapes() -> Shapes:
    shapes: Shapes = {}
    for part, choices in zip(PARTS, (len(Content), len(Line)), strict=True):
        shapes |= {f"{part}.{name}": shape for name, shape in CONVOLUTIONS.items()}
        shapes[f"{part}.typical"] = choices * WIDTH, WIDTH
        for look in ("guess", "answer"):
            shapes[f"{part}.{look}"] = WIDTH, choices
            shapes |= {
                f"{part}.{look}.{name}": (WIDTH, WIDTH) for name in ("said", "heard", "own", "out")
            }
    return shapes


def loss_of(weights: Weights, scenes: list[list[Examples]], rng: np.random.Generator) -> Array:
    by_part = list(zip(*scenes, strict=True))
    summaries = [_summaries(weights, *each, rng) for each in zip(PARTS, by_part, strict=True)]
    links = [_links(own, other) for own, other in (by_part, by_part[::-1])]
    truths = [torch.from_numpy(np.concatenate([each.truth for each in own])) for own in by_part]
    return sum(
        share * functional.cross_entropy(said, truth, label_smoothing=LABEL_SMOOTHING)
        for share, look in zip((GUESS_SHARE, 1), scores(weights, summaries, links), strict=True)
        for said, truth in zip(look, truths, strict=True)
    )


def _summaries(
    weights: Weights, part: str, own: tuple[Examples, ...], rng: np.random.Generator
) -> Array:
    # A patch's four bytes are mirrored as one number, which is far quicker.
    pixels = [
        each.patches.view(np.uint32)[:, :: rng.choice([1, -1]), :: rng.choice([1, -1])]
        for each in own
    ]
    maps = torch.from_numpy(scaled(np.concatenate(pixels).view(np.uint8))).permute(0, 3, 1, 2)
    for name in CONVOLUTIONS:
        weight, bias = weights[f"{part}.{name}.weight"], weights[f"{part}.{name}.bias"]
        if name == "whole":
            maps = maps.permute(0, 2, 3, 1).flatten(1) @ weight.flatten(0, 2) + bias
        else:
            kernel = weight.permute(3, 2, 0, 1).contiguous(memory_format=torch.channels_last)
            maps = functional.conv2d(maps, kernel, bias, STRIDE)
        maps = maps.relu_()
    return maps


def _links(own: tuple[Examples, ...], other: tuple[Examples, ...]) -> Links:
    """Several scenes' as one."""
    starts = np.cumsum([0, *(len(each.truth) for each in other)])
    pictures = np.eye(len(own), dtype=np.float32).repeat([len(each.truth) for each in own], 1)
    others = np.full((pictures.shape[1], max(each.others.shape[1] for each in own)), NO_CELL)
    for rows, each, start in zip(pictures > 0, own, starts, strict=False):
        others[rows, : each.others.shape[1]] = each.others + start * (each.others != NO_CELL)
    return Links(*map(torch.from_numpy, (others, shares_of(others), pictures)))
