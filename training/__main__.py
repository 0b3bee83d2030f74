"""Draws the practice boards, fits the classifier and saves it where the reader loads it."""

import argparse
from multiprocessing import Pool
from pathlib import Path

import cv2

from flowvision.reading.evidence.classifier import WEIGHTS, neighbours
from flowvision.reading.evidence.patches import cut_patches
from training.cells import SCENES_A_STEP, Examples, layer_shapes, loss_of
from training.fitting import fit
from training.record import save_with_record
from training.scenes import random_scene


def examples(seed: int) -> list[Examples]:
    """Of a scene's cells, and of its sides."""
    cv2.setNumThreads(1)
    scene = random_scene(seed)
    patches, truths = cut_patches(scene.picture, scene.mesh), (scene.contents, scene.lines)
    return list(map(Examples, patches, neighbours(scene.mesh), truths))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenes", type=int, default=32_000)
    parser.add_argument("--epochs", type=int, default=9)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    first = args.seed * args.scenes
    with Pool() as pool:
        scenes = pool.map(examples, range(first, first + args.scenes), chunksize=50)
    outputs = "guess", "answer"
    weights = fit(layer_shapes(), outputs, loss_of, scenes, SCENES_A_STEP, args.epochs, args.seed)
    save_with_record(weights, args.output, "training", args.seed)


if __name__ == "__main__":
    main()
