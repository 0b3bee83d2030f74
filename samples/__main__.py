"""Redraws the samples and the pictures of the README and the docs.

A level whose file exists is kept, so that a change to the generator leaves the samples alone.
Delete the file for a new level.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from flowvision.drawing import brush
from flowvision.drawing.animation import animate, growing
from flowvision.drawing.overlay import draw_overlay
from flowvision.layout import Pixels
from flowvision.reading.result import Reading
from samples import freeform
from samples.screenshot import stage
from samples.stages import stage_strip
from solver import solve
from solver.formats import parse, write
from solver.generator import random_level
from solver.puzzle import Paths, Puzzle

FOLDER = Path(__file__).parent
IMAGES = FOLDER.parent / "docs" / "images"
SAMPLE_SIZE = (720, 1280)
README_SIZE = (420, 620)
GAP = 64  # pixels between before and after
LEVELS: dict[str, Callable[[], Puzzle]] = {
    "classic.flow": lambda: random_level("square", 9, 9, seed=1),
    "shaped.flow": lambda: random_level("shaped", 8, 8, seed=1),
    "bridges.flow": lambda: random_level("bridges", 7, 7, seed=1),
    "warps.flow": lambda: random_level("warps", 7, 7, seed=2),
    "hex.flow": lambda: random_level("hex", 7, 7, seed=1),
    "rings.flow": lambda: random_level("circle", 12, 3, seed=1),
    "freeform.json": lambda: freeform.level("star", 3, seed=1),
    "played.flow": lambda: random_level("square", 7, 7, seed=2),
}
STAGE_STRIPS = {
    "reading-lattice.png": ("warps.png", ("threshold", "hough", "lattice")),
    "reading-regions.png": ("freeform.png", ("threshold", "regions", "cells")),
    "reading-sides.png": ("warps.png", ("sides", "board")),
    "reading-dots.png": ("played.png", ("colours", "clusters", "board")),
}


def half_played(paths: Paths) -> Paths:
    """Every other pipe, the first of them unfinished."""
    played = dict(list(paths.items())[::2])
    first = next(iter(played))
    return {**played, first: played[first][: max(2, len(played[first]) // 2)]}


def before_and_after(reading: Reading, paths: Paths) -> Pixels:
    """Side by side with an arrow between; clear around the arrow, for light and dark pages."""
    height = reading.picture.shape[0]
    arrow = np.zeros((height, GAP), np.uint8)
    for points in ([(-16, 0), (16, 0)], [(4, -12), (16, 0), (4, 12)]):
        brush.line(arrow, np.array(points) + np.array([GAP, height]) / 2, 5, (255, 255, 255))
    screens = [reading.picture, np.full((height, GAP, 3), 136), draw_overlay(reading, paths)]
    opaque = np.full(reading.picture.shape[:2], 255)
    return np.dstack([np.hstack(screens), np.hstack([opaque, arrow, opaque])]).astype(np.uint8)


def main(folder: Path = FOLDER, images: Path = IMAGES) -> None:
    for seed, (name, make) in enumerate(LEVELS.items()):
        path = folder / name
        if not path.exists():
            path.write_text(write(make()), encoding="utf-8", newline="\n")
        puzzle = parse(path.read_bytes())
        played = half_played(solve(puzzle).paths) if path.stem == "played" else None
        picture = stage(puzzle, size=SAMPLE_SIZE, seed=seed, played=played).picture
        Image.fromarray(picture).save(path.with_suffix(".png"), optimize=True)

    images.mkdir(parents=True, exist_ok=True)
    classic, bridges = (
        parse((folder / name).read_bytes()) for name in ("classic.flow", "bridges.flow")
    )
    pair = before_and_after(stage(classic, size=README_SIZE), solve(classic).paths)
    Image.fromarray(pair).save(images / "before-after.png", optimize=True)
    steps = growing(solve(bridges).paths)
    film = animate(stage(bridges, size=README_SIZE, seed=2), steps, "gif")
    (images / "solve.gif").write_bytes(film)
    for name, (sample, stages) in STAGE_STRIPS.items():
        strip = stage_strip(np.array(Image.open(folder / sample)), stages)
        Image.fromarray(strip).quantize().save(images / name, optimize=True)


if __name__ == "__main__":
    main()
