"""`flowvision convert` on a folder: what a second worker gives, and whether memory grows."""

import argparse
import shutil
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.commands import RSS_UNIT, SAMPLES, measure, pictures_in, print_table

RUNS = (100, 1), (100, 2), (500, 2)  # pictures and workers

# The workers' peak would hide any growth of the main process, so the command reports both.
_WITH_PEAKS = """
import atexit, resource, sys
from flowvision.cli import main
whom = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
peaks = lambda: (resource.getrusage(who).ru_maxrss for who in whom)
atexit.register(lambda: print(*peaks(), file=sys.stderr))
sys.exit(main())
"""


def run(args: argparse.Namespace) -> None:
    pictures = pictures_in(args.shared / "screenshots" / "classic")
    if not pictures:
        print(f"{args.shared} has no screenshots, so this uses the samples.\n")
        pictures = pictures_in(SAMPLES)
    print_table(
        ["Folder", "Workers", "Time", "Main process", "Largest worker"],
        [_converted(pictures, count, workers) for count, workers in RUNS],
    )


def _converted(pictures: list[Path], count: int, workers: int) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        for number, picture in zip(range(count), cycle(pictures)):
            shutil.copyfile(picture, Path(folder, f"{number}{picture.suffix}"))
        once = measure([sys.executable, "-c", _WITH_PEAKS, "convert", folder, f"--jobs={workers}"])
    peaks = (f"{int(peak) * RSS_UNIT / 1e6:.0f} MB" for peak in once.stderr.split()[-2:])
    return [f"{count:,} pictures", workers, f"{once.seconds:.1f} s", *peaks]
