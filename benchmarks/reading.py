"""Reading each real picture in one process, decoding included."""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

import flowvision
from benchmarks.boards import duration
from benchmarks.commands import (
    SAMPLES,
    copier,
    measure,
    phone_screenshots,
    pictures_in,
    print_table,
)
from benchmarks.targets import Target

MOST_SPREAD = 12  # the slowest picture, in medians
MOST_OF_A_COPY = 0.33  # the median picture
PICTURES_A_COPY = 40  # the copying process takes a turn this often, so both meet the same load


def run(args: argparse.Namespace) -> list[Target]:
    (phone,) = phone_screenshots(args.shared, 1)
    _is_read(phone)  # loads the libraries, but for scikit-learn: a picture that needs it pays
    pictures = pictures_in(args.shared / "screenshots") or pictures_in(SAMPLES)
    groups: dict[str, dict[Path, float]] = {"Read": {}, "Refused": {}}
    copies = []
    with tempfile.TemporaryDirectory() as scratch:
        for number, picture in enumerate(pictures):
            if number % PICTURES_A_COPY == 0:
                copies.append(measure(copier(phone, Path(scratch, "copy.png"))).seconds)
            start = time.perf_counter()
            group = groups["Read" if _is_read(picture) else "Refused"]
            group[picture] = time.perf_counter() - start
    print_table(
        ["Pictures", "Count", "Median", "Slowest"],
        [_row(name, times) for name, times in groups.items() if times],
    )
    seconds = [each for times in groups.values() for each in times.values()]
    middle, slowest = median(seconds), max(seconds)
    return [
        Target("Reading the median picture ÷ the copy", middle / median(copies), MOST_OF_A_COPY),
        Target("The slowest picture, read or refused ÷ the median", slowest / middle, MOST_SPREAD),
    ]


def _row(name: str, times: dict[Path, float]) -> list[object]:
    slowest = max(times, key=times.__getitem__)
    worst = f"{duration(times[slowest])} ({slowest.parent.name}/{slowest.name})"
    return [name, len(times), duration(median(times.values())), worst]


def _is_read(picture: Path) -> bool:
    try:
        flowvision.read(picture)
    except flowvision.Unreadable:
        return False
    return True
