"""`solver.explain` on the game's levels: how short its walks are, and how soon it starts."""

import argparse
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import solver
from benchmarks.boards import GAME_SETS, duration, has_puzzles, load
from benchmarks.commands import FLOWVISION, measure, phone_screenshots, print_table
from benchmarks.targets import Target

SEED = 22
SAMPLE = 40  # levels of each size and each set
FIRST_STEPS = 200  # levels whose first step is timed
REPLAYED = 4  # levels of each sample that are played as in the game, asking afresh for each step
ROUNDS = 3
MOST_STEPS = {7: 12, 10: 30, 14: 65}  # in the median walk, by the side of a square level
MOST_WORDS = 25


def run(args: argparse.Namespace) -> list[Target]:
    if not has_puzzles(args.shared):
        return []
    sets = {name: [board.flow for board in load(args.shared, name)] for name in GAME_SETS}
    sizes = {f"{n} x {n}": [at for at in sets["classic"] if _is_square(at, n)] for n in MOST_STEPS}
    rows, walks = [], {}
    for name, levels in (sizes | sets).items():
        puzzles = [solver.parse(level) for level in Random(SEED).sample(levels, SAMPLE)]
        walks[name] = [list(solver.explain(puzzle)) for puzzle in puzzles]
        steps = [step for walk in walks[name] for step in walk]
        ended = sum(map(_ends_in_the_game, puzzles[:REPLAYED]))
        shares = (f"{share(steps):.1%}" for share in (_wordy, _trials))
        rows.append([name, f"{median(map(len, walks[name])):g}", *shares, f"{ended} of {REPLAYED}"])
    headings = ["Median steps", f"Over {MOST_WORDS} words", "`trial`", "Ended when replayed"]
    print_table([f"{SAMPLE} levels", *headings], rows)

    square = [step for name in [*sizes, "classic"] for walk in walks[name] for step in walk]
    ranked = Counter(step.rule for step in square).most_common()
    print_table(
        [f"`{rule}`" for rule, _ in ranked], [[f"{n / len(square):.1%}" for _, n in ranked]]
    )
    _first_steps(Random(SEED).sample(sets["classic"], FIRST_STEPS), args.shared)
    return [
        *(
            Target(f"Steps on {name}, median", median(map(len, walks[name])), most)
            for name, most in zip(sizes, MOST_STEPS.values(), strict=True)
        ),
        Target(f"Share of reasons over {MOST_WORDS} words", _wordy(square), 0.05),
        Target("Share of steps that are `trial`", _trials(square), 0.03),
    ]


def _is_square(level: str, side: int) -> bool:
    rows = [row for row in level.splitlines() if row and not row.startswith("#")]
    return [len(row) for row in rows] == [side] * side


def _wordy(steps: list[solver.Step]) -> float:
    return mean(len(step.reason.split()) > MOST_WORDS for step in steps)


def _trials(steps: list[solver.Step]) -> float:
    return mean(step.rule == "trial" for step in steps)


def _ends_in_the_game(puzzle: solver.Puzzle) -> bool:
    """Whether first steps add up to the solution, if a pipe begun at one dot erases the other."""
    held: dict[str, tuple[int, ...]] = {}
    for _ in puzzle.graph.names:  # each step has to fill a cell, so more would be a loop
        if step := next(solver.explain(puzzle, held), None):
            pipe = held.get(step.label, ())
            held[step.label] = pipe[:-1] * (pipe[-1:] == step.nodes[:1]) + step.nodes
        else:
            break
    drawn, wanted = (
        {frozenset(edge) for path in paths.values() for edge in pairwise(path)}
        for paths in (held, solver.solve(puzzle).paths)
    )
    return drawn == wanted


def _first_step(level: str) -> float:
    puzzle = solver.parse(level)
    start = perf_counter()
    next(solver.explain(puzzle))
    return perf_counter() - start


def _first_steps(levels: list[str], shared: Path) -> None:
    firsts = [min(_first_step(level) for _ in range(ROUNDS)) for level in levels]
    (picture,) = phone_screenshots(shared, 1)
    with TemporaryDirectory() as scratch:
        command: list[str | Path] = [FLOWVISION, "solve", picture, "-o", Path(scratch, "out.png")]
        cold = median(measure(command).seconds for _ in range(ROUNDS))
    times = {
        "Median": median(firsts),
        "Mean": mean(firsts),
        "95th percentile": quantiles(firsts, n=20)[-1],
        "Slowest": max(firsts),
    }
    print_table(
        [f"The first step, best of {ROUNDS}", "Time", f"÷ a cold `solve` ({duration(cold)})"],
        [[name, duration(seconds), f"{seconds / cold:.3f}"] for name, seconds in times.items()],
    )
