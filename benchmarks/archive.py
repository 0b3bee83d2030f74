"""Many boards in one input: a recording against its own length, and a text file of thousands."""

import argparse
import tempfile
from itertools import chain, cycle, islice
from pathlib import Path

import solver
from benchmarks.boards import has_puzzles, load, timed
from benchmarks.commands import FLOWVISION, measure, print_table
from samples.recording import paging, write_video
from samples.screenshot import render
from solver.generator import random_level

PHONE = (1080, 2340)
HOLD, BETWEEN = 0.7, 0.3  # seconds on each level, and from one to the next: brisk paging
FEW, MANY = 10, 40  # levels
ROUNDS = 3  # the best of these counts, as other load only ever adds time


def run(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as name:
        rows = [_recording(Path(name), levels) for levels in (FEW, MANY)]
        print_table(["Recording", "Levels found", "Time", "Of its length", "CPU", "Memory"], rows)
        if has_puzzles(args.shared):
            print_table(["Classic levels in one file", "Time", "CPU"], _one_file(Path(name), args))


def _recording(scratch: Path, levels: int) -> list[str]:
    sides = enumerate(islice(cycle(range(5, 10)), levels))
    screens = [
        render(random_level("square", side, side, seed), size=PHONE, seed=seed)
        for seed, side in sides
    ]
    film = write_video(scratch / f"{levels}.mp4", paging(screens, HOLD, BETWEEN))
    length, out = levels * (HOLD + BETWEEN) - BETWEEN, scratch / f"{levels}"
    once = measure([FLOWVISION, "convert", film, "-o", out])
    return [
        f"{length:.0f} s",
        f"{len(list(out.iterdir()))} of {levels}",
        f"{once.seconds:.1f} s",
        f"{once.seconds / length:.2f}",
        f"{once.cpu_seconds:.1f} s",
        f"{once.megabytes:.0f} MB",
    ]


def _one_file(scratch: Path, args: argparse.Namespace) -> list[list[str]]:
    grids = (solver.parse(board.flow).grid for board in load(args.shared, "classic"))
    sized = ((f"{len(grid.rows[0])} {len(grid.rows)}", *grid.rows) for grid in grids if grid)
    text = "\n".join(chain.from_iterable(sized)) + "\n"
    (scratch / "classic.txt").write_text(text, encoding="ascii")
    solve = [FLOWVISION, "solve", str(scratch / "classic.txt"), "--json", "--no-image", "--jobs"]
    ours, his = [], []
    for _ in range(ROUNDS):
        ours.append([measure([*solve, jobs]) for jobs in "12"])
        his += [timed(args.numberlink, text)[1]] if args.numberlink else []
    rows = [["numberlink", f"{min(his):.2f} s", ""]] if his else []
    for name, runs in zip(
        ("ours, one core", "ours, two cores"), zip(*ours, strict=True), strict=True
    ):
        best = min(runs, key=lambda once: once.seconds)
        ratio = f" ({best.seconds / min(his):.2f} times)" if his else ""
        rows.append([name, f"{best.seconds:.2f} s{ratio}", f"{best.cpu_seconds:.2f} s"])
    return rows
