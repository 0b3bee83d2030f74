"""`flowvision convert` on a folder: what a second worker gives, and whether memory grows."""

import argparse
import os
import shutil
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.commands import FLOWVISION, RSS_UNIT, SAMPLES, measure, pictures_in, print_table

FEW, MANY = 200, 2_000  # pictures
TEXT_BOARDS = 5_000
TINY_BOARD = "....A\n.D..B\n.AE..\n...DB\nEC..C\n"
ROUNDS = 2  # the best of these counts, as other load only ever adds time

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
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        few, many = (_fill(scratch / str(count), pictures, count) for count in (FEW, MANY))
        boards = scratch / "boards"
        boards.mkdir()
        for number in range(TEXT_BOARDS):
            (boards / f"{number}.flow").write_text(TINY_BOARD)
        convert: list[str | Path] = ["convert", "-o", scratch / "out", "--force"]
        speeds = [
            _speed_up(f"`convert`, {FEW} pictures", [*convert, few]),
            _speed_up(
                f"`solve --no-image`, {TEXT_BOARDS:,} boards of 5 × 5",
                ["solve", "--no-image", "--json", boards],
            ),
        ]
        print_table(["Work", "1 worker", "2 workers", "Speed-up"], speeds)
        peaks = [_peaks(count, [*convert, folder]) for count, folder in ((FEW, few), (MANY, many))]
        print_table(["Pictures", "Time", "Main process", "Largest worker"], peaks)


def _fill(folder: Path, pictures: list[Path], count: int) -> Path:
    folder.mkdir()
    copies = [Path(shutil.copy(picture, folder / f"0-{picture.name}")) for picture in pictures]
    for number, copy in zip(range(len(copies), count), cycle(copies)):
        os.link(copy, folder / f"{number}{copy.suffix}")
    return folder


def _speed_up(work: str, words: list[str | Path]) -> list[str]:
    rounds = [
        [measure([FLOWVISION, *words, "--jobs", jobs]).seconds for jobs in "12"]
        for _ in range(ROUNDS)
    ]
    one, two = map(min, zip(*rounds, strict=True))
    return [work, f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}"]


def _peaks(count: int, words: list[str | Path]) -> list[str]:
    once = measure([sys.executable, "-c", _WITH_PEAKS, *words, "--jobs", "2"])
    peaks = (int(peak) * RSS_UNIT / 1e6 for peak in once.stderr.split()[-2:])
    return [f"{count:,}", f"{once.seconds:.1f} s", *(f"{peak:.0f} MB" for peak in peaks)]
