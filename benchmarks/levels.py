"""`solver.rate` against the game's packs, and `solver.generate` against a cold `solve`."""

import argparse
from collections import defaultdict
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

import solver
from benchmarks.boards import duration, has_puzzles, load
from benchmarks.commands import FLOWVISION, measure, phone_screenshots, print_table
from benchmarks.targets import Target
from solver.generator import REACH
from solver.rating import Difficulty

SPARSE_PACKS = ("levelpack_19", "levelpack_20")  # they have far fewer pairs than the others
SAMPLE = 40  # levels of each size, from those packs and from the others
SEEDS = 11
MOST_RATIOS = {9: 1, 14: 3}  # by a level's side: its time ÷ a cold `solve`


def run(args: argparse.Namespace) -> list[Target]:
    targets = [_rating(args.shared)] if has_puzzles(args.shared) else []
    (picture,) = phone_screenshots(args.shared, 1)
    rows = []
    with TemporaryDirectory() as scratch:
        solve: list[str | Path] = [FLOWVISION, "solve", picture, "-o", Path(scratch, "out.png")]
        for (side, most), (difficulty, (least, largest)) in product(
            MOST_RATIOS.items(), REACH.items()
        ):
            if least <= side * side <= largest:
                # In turns, so that a busy machine slows both alike.
                times = [(_made(side, difficulty, n), measure(solve).seconds) for n in range(SEEDS)]
                made, cold = map(median, zip(*times, strict=True))
                name = f"{side} × {side}, {difficulty}"
                rows.append([name, duration(made), duration(max(times)[0]), duration(cold)])
                targets.append(
                    Target(f"Making a level ({name}) ÷ a cold `solve`", made / cold, most)
                )
    print_table(["Level", "Median", "Slowest", "A cold `solve`"], rows)
    return targets


def _made(side: int, difficulty: Difficulty, seed: int) -> float:
    start = perf_counter()
    solver.generate((side, side), difficulty=difficulty, seed=seed)
    return perf_counter() - start


def _rating(shared: Path) -> Target:
    groups: dict[tuple[int, bool], list[solver.Puzzle]] = defaultdict(list)
    for board in load(shared, "classic"):
        level = solver.parse(board.flow)
        cols, rows = level.size.split("x")
        if cols == rows:
            groups[int(cols), board.name.split("/")[1] in SPARSE_PACKS].append(level)
    random = Random(0)
    scores = {
        group: [solver.rate(level).score for level in random.sample(levels, SAMPLE)]
        for group, levels in sorted(groups.items())
    }
    sides = [side for side, sparse in scores if not sparse]
    wins = {
        side: mean(ours > other for ours, other in product(scores[side, True], scores[side, False]))
        for side, sparse in scores
        if sparse
    }
    print_table(
        ["Side", *map(str, sides)],
        [
            ["Median score", *(f"{median(scores[side, False]):.0f}" for side in sides)],
            ["Sparse level is higher", *(f"{wins[n]:.0%}" if n in wins else "" for n in sides)],
        ],
    )
    return Target(
        "Share of sparse levels that do not outscore another", 1 - mean(wins.values()), 0.2
    )
