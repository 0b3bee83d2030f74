"""`solver.explain` on the game's levels: how much it can explain, and how soon it starts."""

import argparse
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import solver
from benchmarks.boards import GAME_SETS, duration, has_puzzles, load, timed
from benchmarks.commands import FLOWVISION, measure, phone_screenshots, print_table

EVERY = 10  # one level in so many
ROUNDS = 3

_LOAD = """
import time, solver
solver.solve(solver.parse("A.A"))
start = time.perf_counter()
solver.explain
print(time.perf_counter() - start)
"""


def run(args: argparse.Namespace) -> None:
    if not has_puzzles(args.shared):
        return
    rows, rules, firsts = [], Counter[str](), []
    for name in GAME_SETS:
        levels = [board.flow for board in load(args.shared, name)[::EVERY]]
        firsts += [min(_first_step(level) for _ in range(ROUNDS)) for level in levels]
        walks = [_walk(solver.parse(level)) for level in levels]
        used = sum((counts for _, counts in walks), Counter[str]())
        whole = sum(adds_up for adds_up, _ in walks)
        trials = f"{used['trial'] / used.total():.1%}"
        rows.append([name, f"{whole} of {len(levels)}", f"{used.total():,}", trials])
        rules += used
    print_table([f"Every {EVERY}th level", "Adds up to the solution", "Steps", "`trial`"], rows)
    ranked = rules.most_common()
    shares = [f"{count / rules.total():.1%}" for _, count in ranked]
    print_table([f"`{rule}`" for rule, _ in ranked], [shares])
    _against_cold_run(firsts, args.shared)


def _first_step(level: str) -> float:
    puzzle = solver.parse(level)
    start = perf_counter()
    next(solver.explain(puzzle))
    return perf_counter() - start


def _walk(puzzle: solver.Puzzle) -> tuple[bool, Counter[str]]:
    """Whether the steps draw each of the solution's edges once, and how many take each rule."""
    steps = list(solver.explain(puzzle))
    drawn = [(step.label, *edge) for step in steps for edge in step.edges]
    paths = solver.solve(puzzle).paths.items()
    wanted = [(label, min(edge), max(edge)) for label, path in paths for edge in pairwise(path)]
    return sorted(drawn) == sorted(wanted), Counter(step.rule for step in steps)


def _against_cold_run(firsts: list[float], shared: Path) -> None:
    (picture,) = phone_screenshots(shared, 1)
    with TemporaryDirectory() as scratch:
        command: list[str | Path] = [FLOWVISION, "solve", picture, "-o", Path(scratch, "out.png")]
        cold = median(measure(command).seconds for _ in range(ROUNDS))
    loading = median(float(timed([sys.executable, "-c", _LOAD])[0]) for _ in range(ROUNDS))
    times = {
        "Median": median(firsts),
        "Mean": mean(firsts),
        "95th percentile": quantiles(firsts, n=20)[-1],
        "Slowest": max(firsts),
        "Importing it, once a process": loading,
    }
    print_table(
        [f"The first step, best of {ROUNDS}", "Time", f"÷ a cold `solve` ({duration(cold)})"],
        [[name, duration(seconds), f"{seconds / cold:.3f}"] for name, seconds in times.items()],
    )
