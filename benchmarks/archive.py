"""A recording of many levels, against its own length."""

import argparse
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.commands import FLOWVISION, measure, print_table
from benchmarks.targets import Target
from samples.recording import paging, write_video
from samples.screenshot import render
from solver.generator import random_level

PHONE = (1080, 2340)
HOLD, BETWEEN = 0.7, 0.3  # seconds on each level, and from one to the next: brisk paging
FEW, MANY = 5, 25  # levels


def run(args: argparse.Namespace) -> list[Target]:
    with tempfile.TemporaryDirectory() as name:
        rows, shares = zip(*(_recording(Path(name), levels) for levels in (FEW, MANY)), strict=True)
    print_table(["Recording", "Levels found", "Time", "Peak memory"], rows)
    return [Target("`convert` on a recording ÷ its length, at worst", max(shares), 1)]


def _recording(scratch: Path, levels: int) -> tuple[list[str], float]:
    """The table's row, and the time as a share of the recording's length."""
    sides = enumerate(islice(cycle(range(5, 10)), levels))
    screens = [
        render(random_level("square", side, side, seed), size=PHONE, seed=seed)
        for seed, side in sides
    ]
    film = write_video(scratch / f"{levels}.mp4", paging(screens, HOLD, BETWEEN))
    length, out = levels * (HOLD + BETWEEN) - BETWEEN, scratch / f"{levels}"
    once = measure([FLOWVISION, "convert", film, "-o", out])
    found = f"{len(list(out.iterdir()))} of {levels}"
    row = [f"{length:.0f} s", found, f"{once.seconds:.1f} s", f"{once.megabytes:.0f} MB"]
    return row, once.seconds / length
