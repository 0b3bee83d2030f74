"""A cold `flowvision solve`, against a process that only loads libraries and copies a picture."""

import argparse
import tempfile
import warnings
from pathlib import Path
from statistics import median

from PIL import Image

from benchmarks.boards import duration
from benchmarks.commands import (
    FLOWVISION,
    SAMPLES,
    Run,
    copier,
    measure,
    phone_screenshots,
    print_table,
)
from benchmarks.targets import Target

PICTURES = 5
ROUNDS = 7  # each command in turn, after one round that warms the file cache
MOST_RATIO, MOST_MEGABYTES = 1.6, 150  # for a phone screenshot
LARGEST = (7_860, 13_973)  # pixels: the sample's shape, just under the limit of 110 million


def run(args: argparse.Namespace) -> list[Target]:
    rows, ratios, peaks = [], [], []
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out.png")
        for picture in phone_screenshots(args.shared, PICTURES):
            solve, copy = _take_turns(
                [FLOWVISION, "solve", picture, "-o", out],
                copier(picture, out.with_name("copy.png")),
            )
            rows.append(_row(_described(picture), solve, copy))
            ratios.append(_seconds(solve) / _seconds(copy))
            peaks.append(max(once.megabytes for once in solve))
        (text,) = _take_turns([FLOWVISION, "solve", SAMPLES / "classic.flow", "--no-image"])
        rows.append(_row("Text, `--no-image`", text))
        large = _largest_picture(out.with_name("large.png"))
        rows.append(_row(_described(large), [measure([FLOWVISION, "solve", large, "-o", out])]))
    print_table(["Input", "`solve`", "The copy", "Peak memory"], rows)
    return [
        Target("A cold `solve` ÷ the copy, at the median", median(ratios), MOST_RATIO),
        Target("A cold `solve` ÷ the copy, at worst", max(ratios), MOST_RATIO),
        Target("Megabytes for a phone screenshot", max(peaks), MOST_MEGABYTES),
    ]


def _take_turns(*commands: list[str | Path]) -> list[list[Run]]:
    rounds = [[measure(command) for command in commands] for _ in range(ROUNDS + 1)]
    return [list(runs) for runs in zip(*rounds[1:], strict=True)]


def _seconds(runs: list[Run]) -> float:
    return median(once.seconds for once in runs)


def _row(name: str, solve: list[Run], copy: list[Run] | None = None) -> list[str]:
    peak = f"{max(once.megabytes for once in solve):.0f} MB"
    return [name, duration(_seconds(solve)), duration(_seconds(copy)) if copy else "", peak]


def _described(picture: Path) -> str:
    with warnings.catch_warnings(action="ignore"), Image.open(picture) as image:  # of its size
        return f"{image.format}, {image.width} × {image.height}"


def _largest_picture(path: Path) -> Path:
    with Image.open(SAMPLES / "classic.png") as sample:
        large = sample.convert("RGB").resize(LARGEST, Image.Resampling.BILINEAR)
    large.save(path, compress_level=1)
    return path
