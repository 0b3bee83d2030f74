"""Fits a network's weights with PyTorch."""

import math
from collections.abc import Callable
from typing import TypeVar

import numpy as np
import torch

from flowvision.reading.evidence.weights import Array, Weights

LEARNING_RATE, RESUMED_RATE = 5e-3, 1.2e-3
WARM_UP = 60  # steps
MOMENTUM = 0.95
WEIGHT_DECAY = 0.04

Shapes = dict[str, tuple[int, ...]]  # by layer; the last axis is its outputs
Example = TypeVar("Example")


def fit(
    shapes: Shapes,
    outputs: tuple[str, ...],
    loss_of: Callable[[Weights, list[Example], np.random.Generator], Array],
    examples: list[Example],
    batch_size: int,
    epochs: int,
    seed: int,
    start: Weights | None = None,
) -> Weights:
    """`outputs` are the ends of the names of the layers that give scores.

    With weights to `start` from, it takes smaller steps.
    """
    torch.set_num_threads(1)  # more would add up in another order on each machine
    rng, weights = np.random.default_rng(seed), start or _fresh_weights(shapes, seed)
    weights = {
        name: torch.tensor(each, dtype=torch.float32, requires_grad=True)
        for name, each in weights.items()
    }
    peak = RESUMED_RATE if start else LEARNING_RATE
    hidden = {f"{name}.weight" for name in shapes if not name.endswith(outputs)}
    inner = [each for name, each in weights.items() if name in hidden]
    rest = [each for name, each in weights.items() if name not in hidden]
    optimisers = Muon(inner), torch.optim.AdamW(rest, weight_decay=0, fused=True)
    steps = len(examples) // batch_size
    for epoch in range(epochs):
        losses = []
        batches = rng.permutation(len(examples))[: steps * batch_size].reshape(steps, -1)
        for step, batch in enumerate(batches, epoch * steps):
            loss = loss_of(weights, [examples[each] for each in batch], rng)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1)
            rate = peak * min((step + 1) / WARM_UP, 1 - step / (epochs * steps))
            optimisers[0].step(rate)
            optimisers[1].param_groups[0]["lr"] = rate
            optimisers[1].step()
            for each in weights.values():
                each.grad = None
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)
    return {name: each.detach().numpy().astype(np.float16) for name, each in weights.items()}


def _fresh_weights(shapes: Shapes, seed: int) -> Weights:
    rng, weights = np.random.default_rng(seed), {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = rng.normal(0, math.prod(shape[:-1]) ** -0.5, shape)
        weights[f"{name}.bias"] = np.zeros(shape[-1])
    return weights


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
