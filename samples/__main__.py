"""Redraws the samples and the pictures of the README and the docs.

A level whose file exists is kept, so that a change to the generator leaves the samples alone.
Delete the file for a new level.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

import flowvision
from flowvision.drawing import brush
from flowvision.drawing.animation import animate, growing
from flowvision.drawing.overlay import draw_overlay
from flowvision.layout import Pixels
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
WANDERING = 3  # cells that a wrong pipe goes on for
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
    "astray.flow": lambda: random_level("square", 7, 7, seed=2),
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


def gone_astray(puzzle: Puzzle) -> Paths:
    """Every other pipe, of which the longest takes a wrong turn half way and wanders on."""
    played = dict(list(solve(puzzle).paths.items())[::2])
    label = max(played, key=lambda label: len(played[label]))
    taken = {node for nodes in (*played.values(), *puzzle.dots.values()) for node in nodes}
    pipe = list(played[label][: len(played[label]) // 2])
    for _ in range(WANDERING):
        pipe += [node for node in puzzle.graph.neighbours[pipe[-1]] if node not in taken][:1]
        taken.update(pipe)
    return {**played, label: tuple(pipe)}


def before_and_after(before: Pixels, after: Pixels) -> Pixels:
    """Side by side with an arrow between; clear around the arrow, for light and dark pages."""
    height = before.shape[0]
    arrow = np.zeros((height, GAP), np.uint8)
    for points in ([(-16, 0), (16, 0)], [(4, -12), (16, 0), (4, 12)]):
        brush.line(arrow, np.array(points) + np.array([GAP, height]) / 2, 5, (255, 255, 255))
    screens = [before, np.full((height, GAP, 3), 136), after]
    opaque = np.full(before.shape[:2], 255)
    return np.dstack([np.hstack(screens), np.hstack([opaque, arrow, opaque])]).astype(np.uint8)


def coached(puzzle: Puzzle) -> Pixels:
    """A mistake, and the step after it is taken back."""
    reading = flowvision.read(stage(puzzle, size=README_SIZE, played=gone_astray(puzzle)).picture)
    marked, step = flowvision.solve(reading, mistakes=True), flowvision.solve(reading, step=2)
    return before_and_after(marked.picture, step.picture)


def main(folder: Path = FOLDER, images: Path = IMAGES) -> None:
    for seed, (name, make) in enumerate(LEVELS.items()):
        path = folder / name
        if not path.exists():
            path.write_text(write(make()), encoding="utf-8", newline="\n")
        puzzle = parse(path.read_bytes())
        played = half_played(solve(puzzle).paths) if path.stem == "played" else None
        played = gone_astray(puzzle) if path.stem == "astray" else played
        picture = stage(puzzle, size=SAMPLE_SIZE, seed=seed, played=played).picture
        Image.fromarray(picture).save(path.with_suffix(".png"), optimize=True)

    images.mkdir(parents=True, exist_ok=True)
    classic, bridges = (
        parse((folder / name).read_bytes()) for name in ("classic.flow", "bridges.flow")
    )
    shot = stage(classic, size=README_SIZE)
    pair = before_and_after(shot.picture, draw_overlay(shot, solve(classic).paths))
    Image.fromarray(pair).save(images / "before-after.png", optimize=True)
    pair = coached(parse((folder / "astray.flow").read_bytes()))
    Image.fromarray(pair).save(images / "coach.png", optimize=True)
    steps = growing(solve(bridges).paths)
    film = animate(stage(bridges, size=README_SIZE, seed=2), steps, "gif")
    (images / "solve.gif").write_bytes(film)
    for name, (sample, stages) in STAGE_STRIPS.items():
        strip = stage_strip(np.array(Image.open(folder / sample)), stages)
        Image.fromarray(strip).quantize().save(images / name, optimize=True)


if __name__ == "__main__":
    main()
