"""Our solver against other people's: the same boards, in one run, taking turns."""

import argparse
import string
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import solver
from benchmarks.boards import KeyedBoard, duration, has_puzzles, load, time_ours, timed
from benchmarks.commands import FLOWVISION, compile_packages, print_table
from benchmarks.targets import Target

ZUCKER_COLOURS = "RBYGOCMmPAWgTbcp"  # the only letters that his solvers take
AHLE_COLOURS = string.ascii_letters + string.digits
ALONE, COMMAND, ONE_JOB = "Ours: solving alone", "Ours: the command", "Ours: with `--jobs 1`"
AHLE = "numberlink"
TURNS, LARGE_TURNS = 5, 1


class Lap(NamedTuple):
    seconds: float
    unsolved: int

    def __str__(self) -> str:
        return duration(self.seconds) + f", {self.unsolved} unsolved" * bool(self.unsolved)


Runner = Callable[[Sequence[solver.Puzzle]], Lap]


def run(args: argparse.Namespace) -> list[Target]:
    if not has_puzzles(args.shared):
        return []
    compile_packages()
    runners: dict[str, Runner] = {
        COMMAND: _our_command,
        ONE_JOB: partial(_our_command, flags=["--jobs", "1"]),
    }
    if args.numberlink:
        runners[AHLE] = partial(_ahle, args.numberlink)
    commands = {"flow_solver": args.flow_solver, "pyflowsolver.py": args.pyflowsolver}
    zuckers = {name: partial(_zucker, command) for name, command in commands.items() if command}
    if missing := [name for name in (AHLE, *commands) if name not in runners | zuckers]:
        print(f"Not timed, as no command was given: {', '.join(missing)}.\n")

    few = [board for board in load(args.shared, "zucker") if board.solvable]
    many = load(args.shared, "classic")
    large = [board for board in load(args.shared, "large") if board.name.endswith("50x50")]
    zucker, classic = _race(few, runners | zuckers, TURNS), _race(many, runners, TURNS)
    races = {
        f"Zucker's {len(few)}": zucker,
        f"{len(many):,} classic levels": classic,
        f"{len(large)} boards of 50 × 50": _race(large, runners, LARGE_TURNS),
    }
    rows = [[name, *(race.get(name, "") for race in races.values())] for name in zucker]
    print_table(["Solver", *races], rows)
    if AHLE not in runners:
        return []

    def against_ahle(what: str, race: dict[str, Lap], ours: str, most: float | None) -> Target:
        return Target(f"{what} ÷ {AHLE}", race[ours].seconds / race[AHLE].seconds, most)

    return [
        against_ahle("The classic levels: our command", classic, COMMAND, 1.8),
        against_ahle("The classic levels: with `--jobs 1`", classic, ONE_JOB, None),
        against_ahle(f"Zucker's {len(few)}: our solving alone", zucker, ALONE, None),
    ]


def _race(boards: list[KeyedBoard], runners: dict[str, Runner], turns: int) -> dict[str, Lap]:
    """Each solver's quickest turn."""
    puzzles = [solver.parse(board.flow) for board in boards]
    laps = [
        {ALONE: _our_solving(boards)} | {name: runner(puzzles) for name, runner in runners.items()}
        for _ in range(turns)
    ]
    return {name: min(turn[name] for turn in laps) for name in laps[0]}


def _our_solving(boards: list[KeyedBoard]) -> Lap:
    timings = time_ours(boards)
    unsolved = sum(timing.status != "solved" for timing in timings)
    return Lap(sum(timing.solving for timing in timings), unsolved)


def _rows(puzzle: solver.Puzzle, colours: str) -> list[str]:
    """A plain rectangle as text."""
    places = [(round(y), round(x)) for x, y in puzzle.graph.positions]
    last_row, last_col = max(places)
    rows = [["."] * (last_col + 1) for _ in range(last_row + 1)]
    for index, pair in enumerate(puzzle.dots.values()):
        for row, col in (places[dot] for dot in pair):
            rows[row][col] = colours[index]
    return ["".join(row) for row in rows]


def _ahle_text(puzzles: Sequence[solver.Puzzle]) -> str:
    boards = [_rows(puzzle, AHLE_COLOURS) for puzzle in puzzles]
    return "".join(f"{len(rows[0])} {len(rows)}\n" + "\n".join(rows) + "\n" for rows in boards)


def _our_command(puzzles: Sequence[solver.Puzzle], flags: Sequence[str] = ()) -> Lap:
    """The whole process, on the same text as numberlink gets."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "boards.txt")
        file.write_text(_ahle_text(puzzles), encoding="ascii")
        output, seconds = timed([FLOWVISION, "solve", str(file), "--json", "--no-image", *flags])
    return Lap(seconds, len(puzzles) - output.count('"status": "solved"'))


def _ahle(command: Sequence[str], puzzles: Sequence[solver.Puzzle]) -> Lap:
    output, seconds = timed(command, _ahle_text(puzzles))
    # A solution starts with its width and height.
    solved = sum(len(line.split()) == 2 for line in output.splitlines())
    return Lap(seconds, len(puzzles) - solved)


def _zucker(command: Sequence[str], puzzles: Sequence[solver.Puzzle]) -> Lap:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.txt") for number in range(len(puzzles))]
        for file, puzzle in zip(files, puzzles, strict=True):
            file.write_text("\n".join(_rows(puzzle, ZUCKER_COLOURS)) + "\n", encoding="ascii")
        output, seconds = timed([*command, "-q", *map(str, files)])
    # Each board's line has its file's name, then `s` for success.
    return Lap(seconds, len(puzzles) - output.count(".txt s "))
