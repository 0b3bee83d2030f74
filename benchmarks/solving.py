"""Both engines on the puzzle sets: how right, how quick, and whether memory grows."""

import argparse
import sys
from itertools import product
from random import Random
from statistics import median

import solver
from benchmarks.boards import GAME_SETS, KeyedBoard, Timing, duration, has_puzzles, load, time_ours
from benchmarks.commands import measure, print_table
from benchmarks.roomy_board import roomy_board
from benchmarks.targets import Target

TIMEOUT, ROOMY_TIMEOUT = 10, 2  # seconds
TURNS = 2
EVERY = 20  # one level in so many is proved unique, or searched, as those take far longer
ROOMY_SIDES, ROOMY_PAIRS = (12, 15, 20, 25, 30), (1, 2, 3, 4, 6, 8, 10, 12)
MEMORY_SOLVES = (500, 5_000)
MOST_GROWTH = 1.1  # of the peak memory, from the few solves to the many

_SOLVE_REPEATEDLY = """
import sys, solver
from itertools import cycle, islice
for text in islice(cycle(sys.argv[2:]), int(sys.argv[1])):
    solver.solve(solver.parse(text), unique=True)
"""


def run(args: argparse.Namespace) -> list[Target]:
    if not has_puzzles(args.shared):
        return []
    levels, transcribed = load(args.shared, *GAME_SETS), load(args.shared, "zucker", "goldman")
    sets = {
        "The game's levels": levels,
        "zucker, goldman": transcribed,
        "numberlink, large": load(args.shared, "numberlink", "large"),
        "moved, tricky": load(args.shared, "moved", "tricky"),
    }
    rows = [_row(name, boards, _best_timings(boards)) for name, boards in sets.items()]

    targets = []
    roomy = ("roomy", load(args.shared, "roomy"), 0), ("generated roomy", _generated(), 1)
    for name, boards, allowed in roomy:
        timings = time_ours(boards, timeout=ROOMY_TIMEOUT)
        rows.append(_row(f"{name}, `--timeout {ROOMY_TIMEOUT}`", boards, timings))
        unsolved = sum(timing.status != "solved" for timing in timings)
        targets.append(Target(f"Unsolved of {len(boards)} {name} boards", unsolved, allowed))

    some = levels[::EVERY]
    proofs = time_ours(some, timeout=TIMEOUT, unique=True)
    rows.append(_row(f"1 level in {EVERY}, `--unique`", some, proofs, unique=True))
    for name, boards in (f"1 level in {EVERY}", some), ("zucker, goldman", transcribed):
        timings = time_ours(boards, timeout=TIMEOUT, engine="search")
        rows.append(_row(f"{name}, `--engine search`", boards, timings))
    print_table(["Boards", "Right", "Median", "Slowest"], rows)
    return [*targets, _memory(load(args.shared, "tricky"))]


def _generated() -> list[KeyedBoard]:
    return [
        KeyedBoard(
            f"generated/{seed}", solver.write(roomy_board("square", side, pairs, seed)), True
        )
        for seed, (side, pairs) in enumerate(product(ROOMY_SIDES, ROOMY_PAIRS))
    ]


def _best_timings(boards: list[KeyedBoard]) -> list[Timing]:
    """In another order each turn, so that no board always meets the garbage collector."""
    timings: dict[KeyedBoard, list[Timing]] = {board: [] for board in boards}
    for turn in range(TURNS):
        order = Random(turn).sample(boards, len(boards))
        for board, timing in zip(order, time_ours(order, timeout=TIMEOUT), strict=True):
            timings[board].append(timing)
    return [min(timings[board], key=lambda timing: timing.solving) for board in boards]


def _row(
    name: str, boards: list[KeyedBoard], timings: list[Timing], unique: bool | None = None
) -> list[str]:
    right = sum(
        timing.is_right(board) and timing.unique is unique
        for timing, board in zip(timings, boards, strict=True)
    )
    seconds = [timing.solving for timing in timings]
    shares = f"{right:,} of {len(boards):,}"
    return [name, shares, duration(median(seconds)), duration(max(seconds))]


def _memory(boards: list[KeyedBoard]) -> Target:
    command = [sys.executable, "-c", _SOLVE_REPEATEDLY]
    texts = [board.flow for board in boards]
    few, many = (measure([*command, str(solves), *texts]).megabytes for solves in MEMORY_SOLVES)
    what = f"Memory after {MEMORY_SOLVES[1]:,} solves with `--unique` ÷ after {MEMORY_SOLVES[0]:,}"
    return Target(what, many / few, MOST_GROWTH)
