"""Our solver against other people's: the same boards, in one run, taking turns."""

import argparse
import string
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import solver
from benchmarks.boards import Board, duration, has_puzzles, load, time_ours, timed
from benchmarks.commands import FLOWVISION, compile_packages, print_table

Outcome = tuple[int, float]  # boards solved, seconds
Peer = Callable[[Sequence[str], Sequence[solver.Puzzle]], Outcome]

ZUCKER_COLOURS = "RBYGOCMmPAWgTbcp"  # the only letters that his solvers take
AHLE_COLOURS = string.ascii_letters + string.digits


def run(args: argparse.Namespace) -> None:
    if not has_puzzles(args.shared):
        return
    peers: dict[str, tuple[Sequence[str] | None, Peer]] = {
        "numberlink": (args.numberlink, _ahle),
        "numberlink, a process a board": (args.numberlink, _ahle_apart),
        "flow_solver": (args.flow_solver, _zucker),
        "pyflowsolver.py": (args.pyflowsolver, _zucker),
    }
    if missing := [name for name, (command, _) in peers.items() if not command and "," not in name]:
        print(f"Not timed, as no command was given: {', '.join(missing)}.\n")
    zucker = [board for board in load(args.shared, "zucker") if board.solvable]
    large = [board for board in load(args.shared, "large") if board.name.endswith("50x50")]
    ahle = {"numberlink": peers["numberlink"]}
    _race("zucker", zucker, peers, turns=7)
    _race("classic", load(args.shared, "classic"), ahle, turns=5)
    _race("large, 50 × 50", large, ahle, turns=2)


def _race(
    title: str, boards: list[Board], peers: dict[str, tuple[Sequence[str] | None, Peer]], turns: int
) -> None:
    puzzles = [solver.parse(board.flow) for board in boards]
    outcomes: dict[str, list[Outcome]] = {}
    compile_packages()
    for _ in range(turns):
        timings = time_ours(boards)
        solved = sum(timing.status == "solved" for timing in timings)
        turn = {
            "ours: solving alone": (solved, sum(timing.solving for timing in timings)),
            "ours: the command": _our_command(puzzles),
            "ours: the command, `--jobs 1`": _our_command(puzzles, "--jobs", "1"),
        }
        turn |= {name: peer(command, puzzles) for name, (command, peer) in peers.items() if command}
        for name, outcome in turn.items():
            outcomes.setdefault(name, []).append(outcome)
    best = {name: min(runs, key=lambda outcome: outcome[1]) for name, runs in outcomes.items()}
    ours = [seconds for name, (_, seconds) in best.items() if name not in peers]
    print_table(
        [f"{title}, best of {turns}", "Solved", "Time", "÷ solving", "÷ command", "÷ `--jobs 1`"],
        [
            [name, f"{solved:,} of {len(boards):,}", duration(seconds)]
            + [f"{seconds / own:.2f}" if name in peers else "" for own in ours]
            for name, (solved, seconds) in best.items()
        ],
    )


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


def _our_command(puzzles: Sequence[solver.Puzzle], *flags: str) -> Outcome:
    """The whole process, on the same text as numberlink gets."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "boards.txt")
        file.write_text(_ahle_text(puzzles), encoding="ascii")
        output, seconds = timed([FLOWVISION, "solve", str(file), "--json", "--no-image", *flags])
    return output.count('"status": "solved"'), seconds


def _ahle(command: Sequence[str], puzzles: Sequence[solver.Puzzle]) -> Outcome:
    output, seconds = timed(command, _ahle_text(puzzles))
    # A solution starts with its width and height.
    return sum(len(line.split()) == 2 for line in output.splitlines()), seconds


def _ahle_apart(command: Sequence[str], puzzles: Sequence[solver.Puzzle]) -> Outcome:
    solved, seconds = zip(*(_ahle(command, [puzzle]) for puzzle in puzzles), strict=True)
    return sum(solved), sum(seconds)


def _zucker(command: Sequence[str], puzzles: Sequence[solver.Puzzle]) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.txt") for number in range(len(puzzles))]
        for file, puzzle in zip(files, puzzles, strict=True):
            file.write_text("\n".join(_rows(puzzle, ZUCKER_COLOURS)) + "\n", encoding="ascii")
        output, seconds = timed([*command, "-q", *map(str, files)])
    # Each board's line has its file's name, then `s` for success.
    return output.count(".txt s "), seconds
