"""The SAT engine on every puzzle set: how right, how quick, how even, and its memory."""

import argparse
import sys
from random import Random
from statistics import median

from benchmarks.boards import GAME_SETS, Board, Timing, duration, has_puzzles, load, time_ours
from benchmarks.commands import measure, print_table

SETS = (*GAME_SETS, "goldman", "zucker", "tricky", "moved", "numberlink", "large", "roomy")
TURNS = 3
TIMEOUT = 10  # seconds
UNIQUE_EVERY = 10  # one level in so many is proved unique, as that takes far longer
MEMORY_SOLVES = (1_000, 10_000)

_SOLVE_REPEATEDLY = """
import sys, solver
from itertools import cycle, islice
for text in islice(cycle(sys.argv[2:]), int(sys.argv[1])):
    solver.solve(solver.parse(text), unique=True)
"""


def run(args: argparse.Namespace) -> None:
    if not has_puzzles(args.shared):
        return
    sets = {name: load(args.shared, name) for name in SETS}
    best = _best_timings([board for boards in sets.values() for board in boards])
    levels = [board for name in (*GAME_SETS, "goldman") for board in sets[name]]
    sets["game levels and goldman"] = levels
    print_table(
        [f"Set, best of {TURNS} a board", "Right", "Median", "Slowest", "Slowest ÷ median"],
        [_row(name, boards, [best[board] for board in boards]) for name, boards in sets.items()],
    )
    _uniqueness(levels[::UNIQUE_EVERY])
    _memory(sets["tricky"])


def _best_timings(boards: list[Board]) -> dict[Board, Timing]:
    """In another order each turn, so that no board always meets the garbage collector."""
    timings: dict[Board, list[Timing]] = {board: [] for board in boards}
    for turn in range(TURNS):
        order = Random(turn).sample(boards, len(boards))
        for board, timing in zip(order, time_ours(order, timeout=TIMEOUT), strict=True):
            timings[board].append(timing)
    return {board: min(runs, key=lambda timing: timing.solving) for board, runs in timings.items()}


def _row(name: str, boards: list[Board], timings: list[Timing]) -> list[str]:
    right = sum(map(Timing.is_right, timings, boards))
    seconds = [timing.solving for timing in timings]
    middle, slowest = median(seconds), max(seconds)
    shares = f"{right:,} of {len(boards):,}"
    return [name, shares, duration(middle), duration(slowest), f"{slowest / middle:.1f}"]


def _uniqueness(levels: list[Board]) -> None:
    timings = time_ours(levels, timeout=TIMEOUT, unique=True)
    verdicts = [timing.unique for timing in timings]
    seconds = [timing.solving for timing in timings]
    counts = [verdicts.count(verdict) for verdict in (True, False, None)]
    print_table(
        ["Levels with `--unique`", "Unique", "Not unique", "Out of time", "Median", "Slowest"],
        [[len(levels), *counts, duration(median(seconds)), duration(max(seconds))]],
    )


def _memory(boards: list[Board]) -> None:
    command = [sys.executable, "-c", _SOLVE_REPEATEDLY]
    texts = [board.flow for board in boards]
    peaks = {solves: measure([*command, str(solves), *texts]).megabytes for solves in MEMORY_SOLVES}
    print_table(
        ["Solves of the tricky set with `--unique`, in one process", "Peak memory"],
        [[f"{solves:,}", f"{peak:.1f} MB"] for solves, peak in peaks.items()],
    )
