"""Reading each real picture, decoding included, against a process that only copies a picture."""

import argparse
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import flowvision
from benchmarks.commands import (
    LIBRARIES,
    SAMPLES,
    copier,
    measure,
    phone_screenshots,
    pictures_in,
    print_table,
)

PICTURES_A_COPY = 20  # the copying process takes a turn this often, so both meet the same load


def run(args: argparse.Namespace) -> None:
    phone = phone_screenshots(args.shared, 1)[0]
    pictures = pictures_in(args.shared / "screenshots") or pictures_in(SAMPLES)
    _read(phone)  # loads the libraries, but for scikit-learn: a picture that needs it pays for it
    times: dict[Path, float] = {}
    refused = set()
    copies = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for number, picture in enumerate(pictures):
            if number % PICTURES_A_COPY == 0:
                for library in LIBRARIES:
                    command = copier(library, phone, Path(scratch, "copy.png"))
                    copies[library].append(measure(command).seconds)
            start = time.perf_counter()
            if not _read(picture):
                refused.add(picture)
            times[picture] = time.perf_counter() - start

    groups = defaultdict(list)
    for picture in pictures:
        groups[picture.parent.name].append(picture)
    rows = []
    for name, group in [*groups.items(), ("all", pictures)]:
        seconds = [times[picture] for picture in group]
        spread = [f"{value * 1000:.0f} ms" for value in (median(seconds), max(seconds))]
        rows.append([name, len(group), len(refused.intersection(group)), *spread])
    print_table(["Pictures", "Count", "Refused", "Median", "Slowest"], rows)

    middle, slowest = median(times.values()), max(times, key=times.__getitem__)
    ratios = []
    for library, runs in copies.items():
        against = f"Median reading to a copy with {library} ({median(runs) * 1000:.0f} ms)"
        ratios.append([against, f"{middle / median(runs):.2f}", "0.33"])
    worst = f"Slowest reading ({slowest.parent.name}/{slowest.name}) to the median"
    ratios.append([worst, f"{times[slowest] / middle:.1f}", "50"])
    print_table(["Ratio", "Measured", "Target, at most"], ratios)


def _read(picture: Path) -> bool:
    try:
        flowvision.read(picture)
    except flowvision.Unreadable:
        return False
    return True
