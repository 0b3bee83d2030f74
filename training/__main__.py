"""Draws the practice boards, fits the classifier and saves it where the reader loads it."""

import argparse
from multiprocessing import Pool
from pathlib import Path

import cv2

from flowvision.reading.evidence.classifier import ROUNDS, WEIGHTS, neighbours
from flowvision.reading.evidence.patches import cut_patches
from flowvision.reading.evidence.weights import load_weights
from training.cells import SCENES_A_STEP, Example, layer_shapes, loss_of
from training.fitting import fit
from training.record import save_with_record
from training.scenes import random_scene


def example(seed: int) -> Example:
    cv2.setNumThreads(1)
    scene = random_scene(seed)
    patches = cut_patches(scene.picture, scene.mesh)
    return Example(patches, neighbours(scene.mesh), (scene.contents, scene.lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenes", type=int, default=60_000)
    parser.add_argument("--epochs", type=int, default=7)
    parser.add_argument("--resume", action="store_true", help="go on from the weights at -o")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    first = args.seed * args.scenes
    with Pool() as pool:
        scenes = pool.map(example, range(first, first + args.scenes), chunksize=50)
    start = load_weights(args.output) if args.resume else None
    weights = fit(
        layer_shapes(), ROUNDS, loss_of, scenes, SCENES_A_STEP, args.epochs, args.seed, start
    )
    save_with_record(weights, args.output, "training", args.seed, args.resume)


if __name__ == "__main__":
    main()
