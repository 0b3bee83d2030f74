"""A cold `flowvision solve`, against a process that only loads libraries and copies a picture."""

import argparse
import tempfile
from pathlib import Path
from statistics import median

from PIL import Image

from benchmarks.commands import (
    FLOWVISION,
    LIBRARIES,
    SAMPLES,
    Run,
    copier,
    measure,
    phone_screenshots,
    print_table,
)

PICTURES = 5
ROUNDS = 7  # each command in turn, after one round that warms the file cache
MOST_RATIO, MOST_MEGABYTES = 1.3, 150  # the targets for a phone screenshot
LARGEST = (7_860, 13_973)  # pixels: the sample's shape, just under the limit of 110 million


def run(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pictures = phone_screenshots(args.shared, PICTURES)
        rows, ratios, peaks = zip(*(_against_copy(path, scratch) for path in pictures), strict=True)
        copies = [f"Copy with {library}" for library in LIBRARIES]
        heading = ["Picture", "`solve`", *copies, "Ratio to the quicker", "In CPU time"]
        print_table([*heading, "Peak memory"], rows)
        print(
            f"The ratio is {median(ratios):.2f} at the median and {max(ratios):.2f} at worst "
            f"(target {MOST_RATIO}); memory peaks at {max(peaks):.0f} MB "
            f"(target {MOST_MEGABYTES}).\n"
        )
        print_table(["Other runs", "Time", "Peak memory"], _other_runs(scratch))


def _take_turns(commands: list[list[str | Path]]) -> list[list[Run]]:
    rounds = [[measure(command) for command in commands] for _ in range(ROUNDS + 1)]
    return [list(runs) for runs in zip(*rounds[1:], strict=True)]


def _against_copy(picture: Path, scratch: Path) -> tuple[list[str], float, float]:
    """The table's row, the ratio of wall-clock times, and the peak in megabytes."""
    commands: list[list[str | Path]] = [[FLOWVISION, "solve", picture, "-o", scratch / "out.png"]]
    commands += [copier(library, picture, scratch / "copy.png") for library in LIBRARIES]
    runs = _take_turns(commands)
    ours, *copies = (median(run.seconds for run in each) for each in runs)
    with Image.open(picture) as image:
        kind = f"{picture.name}, {image.width} × {image.height}"
    times = [f"{seconds * 1000:.0f} ms" for seconds in (ours, *copies)]
    peak = max(run.megabytes for run in runs[0])
    our_cpu, *copies_cpu = (median(run.cpu_seconds for run in each) for each in runs)
    ratio, cpu_ratio = ours / min(copies), our_cpu / min(copies_cpu)
    return [kind, *times, f"{ratio:.2f}", f"{cpu_ratio:.2f}", f"{peak:.0f} MB"], ratio, peak


def _other_runs(scratch: Path) -> list[list[str]]:
    (runs,) = _take_turns([[FLOWVISION, "solve", SAMPLES / "classic.flow", "--no-image"]])
    seconds = median(run.seconds for run in runs)
    rows = [["Text, `--no-image`", f"{seconds * 1000:.0f} ms", f"{runs[0].megabytes:.0f} MB"]]
    with Image.open(SAMPLES / "classic.png") as sample:
        large = sample.convert("RGB").resize(LARGEST, Image.Resampling.BILINEAR)
    for name in ("large.png", "large.jpg"):
        large.save(scratch / name, compress_level=1)
        once = measure([FLOWVISION, "solve", scratch / name, "-o", scratch / "out.png"])
        kind = f"110 megapixels, {Path(name).suffix}"
        rows.append([kind, f"{once.seconds:.1f} s", f"{once.megabytes:.0f} MB"])
    return rows
