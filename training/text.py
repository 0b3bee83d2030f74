"""Draws practice lines in the fonts given, fits the text network and saves it for the reader."""

import argparse
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.nn import functional

from flowvision.layout import Pixels
from flowvision.reading.evidence.text import ALPHABET, STRIDES, WEIGHTS
from flowvision.reading.evidence.weights import Array, Weights
from training.fitting import Shapes, fit
from training.lettering import Face, example
from training.record import save_with_record

WIDTH = 80  # numbers that sum up a step along the line
# CTC may name a character at its very first step, so each step must see a whole W to its right.
SHAPES: Shapes = {
    "fine": (4, 4, 1, 24),
    "coarse": (3, 3, 24, 48),
    "column": (4, 5, 48, WIDTH),
    "near": (1, 5, WIDTH, WIDTH),
    "far": (1, 5, WIDTH, WIDTH),
    "scores": (1, 1, WIDTH, len(ALPHABET)),
}
LINES_A_STEP = 128
GROUPS_A_STEP = 4  # of lines about as long as each other, so that little is padding
NO_LETTERS = ("D050000L", "StandardSymbols", "Math")  # fonts whose letters are symbols

Line = tuple[Pixels, str]


def families_in(folders: list[Path]) -> list[list[Face]]:
    """The fonts by the folder that holds them, so that one with many weights counts no more."""
    paths = sorted(path for folder in folders for path in folder.rglob("*.[ot]tf"))
    families: dict[Path, list[Face]] = {}
    for path in paths:
        if not any(name in path.name for name in NO_LETTERS):
            families.setdefault(path.parent, []).append(Face.load(path))
    return list(families.values())


def loss_of(weights: Weights, lines: list[Line]) -> Array:
    longest = max(strip.shape[1] for strip, _ in lines)
    strips = np.zeros((len(lines), 1, len(lines[0][0]), longest), np.float32)
    for row, (strip, _) in zip(strips, lines, strict=True):
        row[..., : strip.shape[1]] = strip
    maps = torch.from_numpy(strips / 255)
    for name, stride in STRIDES.items():
        weight, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
        kernel = weight.permute(3, 2, 0, 1).contiguous(memory_format=torch.channels_last)
        maps = functional.conv2d(maps.relu(), kernel, bias, stride, (0, (weight.shape[1] - 1) // 2))
    return functional.ctc_loss(
        maps[:, :, 0].permute(2, 0, 1).log_softmax(2),
        torch.tensor([ALPHABET.index(each) for _, text in lines for each in text]),
        [(strip.shape[1] // 2 + 1) // 2 for strip, _ in lines],
        [len(text) for _, text in lines],
        zero_infinity=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, nargs="+", help="folders of .ttf and .otf files")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--lines", type=int, default=180_000)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    families, random = families_in(args.fonts), Random(args.seed)
    lines = [example(families, random) for _ in range(args.lines)]
    lines.sort(key=lambda line: line[0].shape[1] + random.uniform(0, 8))
    size = LINES_A_STEP // GROUPS_A_STEP
    groups = [lines[start : start + size] for start in range(0, len(lines), size)]

    def loss(weights: Weights, batch: list[list[Line]], _: np.random.Generator) -> Array:
        return sum(loss_of(weights, group) for group in batch) / len(batch)

    weights = fit(SHAPES, ("scores",), loss, groups, GROUPS_A_STEP, args.epochs, args.seed)
    save_with_record(weights, args.output, "training.text", args.seed)


if __name__ == "__main__":
    main()
