"""Fits the reader's classifier with PyTorch."""

import math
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
    Array,
    Links,
    Weights,
    scaled,
    scores,
    shares_of,
)
from flowvision.reading.pixels.raster import Ints

WIDTH = 64  # numbers that sum up a cell or a side
CONVOLUTIONS = {"fine": (4, 4, 4, 16), "coarse": (3, 3, 16, 48), "whole": (4, 4, 48, WIDTH)}
SCENES_A_STEP = 8
LEARNING_RATE = 5e-3
WARM_UP = 60  # steps
MOMENTUM = 0.95
WEIGHT_DECAY = 0.04
GUESS_SHARE = 0.3  # of the loss
LABEL_SMOOTHING = 0.0005  # keeps it from certainty on looks that it has never met


@dataclass(frozen=True, eq=False)
class Examples:
    """One scene's cells, or its sides."""

    patches: Pixels
    others: Ints
    truth: Ints


def fresh_weights(seed: int) -> Weights:
    rng, shapes = np.random.default_rng(seed), dict[str, tuple[int, ...]]()
    for part, choices in zip(PARTS, (len(Content), len(Line)), strict=True):
        shapes |= {f"{part}.{name}": shape for name, shape in CONVOLUTIONS.items()}
        shapes[f"{part}.typical"] = choices * WIDTH, WIDTH
        for look in ("guess", "answer"):
            shapes[f"{part}.{look}"] = WIDTH, choices
            shapes |= {
                f"{part}.{look}.{name}": (WIDTH, WIDTH) for name in ("said", "heard", "own", "out")
            }
    weights = {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = rng.normal(0, math.prod(shape[:-1]) ** -0.5, shape)
        weights[f"{name}.bias"] = np.zeros(shape[-1])
    return weights


def fit(start: Weights, scenes: list[list[Examples]], epochs: int, seed: int) -> Weights:
    torch.set_num_threads(1)  # more would add up in another order on each machine
    rng = np.random.default_rng(seed)
    weights = {
        name: torch.tensor(each, dtype=torch.float32, requires_grad=True)
        for name, each in start.items()
    }
    inner = [each for name, each in weights.items() if _is_inner(name)]
    rest = [each for name, each in weights.items() if not _is_inner(name)]
    optimisers = Muon(inner), torch.optim.AdamW(rest, weight_decay=0, fused=True)
    steps = len(scenes) // SCENES_A_STEP
    for epoch in range(epochs):
        losses = []
        batches = rng.permutation(len(scenes))[: steps * SCENES_A_STEP].reshape(steps, -1)
        for step, batch in enumerate(batches, epoch * steps):
            loss = _loss(weights, [scenes[scene] for scene in batch], rng)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1)
            rate = LEARNING_RATE * min((step + 1) / WARM_UP, 1 - step / (epochs * steps))
            optimisers[0].step(rate)
            optimisers[1].param_groups[0]["lr"] = rate
            optimisers[1].step()
            for each in weights.values():
                each.grad = None
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)
    return {name: each.detach().numpy().astype(np.float16) for name, each in weights.items()}


def _is_inner(name: str) -> bool:
    return name.endswith(".weight") and name.split(".")[-2] not in ("guess", "answer")


class Muon:
    """Momentum, with each layer's step made orthogonal: it reaches a lower loss than AdamW.

    PyTorch's own takes no convolutions, and works in a precision that most processors lack.
    """

    def __init__(self, layers: list[Array]) -> None:
        self.momenta = [(layer, torch.zeros_like(layer)) for layer in layers]

    def step(self, rate: float) -> None:
        for layer, momentum in self.momenta:
            momentum.lerp_(layer.grad, 1 - MOMENTUM)
            step = layer.grad.lerp(momentum, MOMENTUM).flatten(0, -2)
            step /= step.norm() + 1e-12
            for _ in range(5):  # Newton-Schulz: brings every singular value near 1
                gram = step.T @ step
                step = 3.4445 * step + step @ (2.0315 * gram @ gram - 4.775 * gram)
            size = 0.2 * math.sqrt(max(step.shape))  # as large as AdamW's would be
            layer.data.mul_(1 - rate * WEIGHT_DECAY).sub_(step.view(layer.shape), alpha=rate * size)


def _loss(weights: Weights, scenes: list[list[Examples]], rng: np.random.Generator) -> Array:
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
