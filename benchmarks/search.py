"""The search engine: the share of each set that it gets right in ten seconds a board."""

import argparse
from statistics import median

import solver
from benchmarks.boards import GAME_SETS, Board, Timing, duration, has_puzzles, load, time_ours
from benchmarks.commands import print_table

TIMEOUT = 10  # seconds
SMALL = 9  # rows and columns
LARGER_EVERY = 20  # one larger level in so many is tried


def run(args: argparse.Namespace) -> None:
    if not has_puzzles(args.shared):
        return
    levels = load(args.shared, *GAME_SETS)
    larger = [board for board in levels if not _is_small(board)]
    sets = {
        f"game levels to {SMALL} × {SMALL}": [board for board in levels if _is_small(board)],
        f"larger game levels, 1 in {LARGER_EVERY}": larger[::LARGER_EVERY],
        **{name: load(args.shared, name) for name in ("zucker", "goldman", "tricky")},
    }
    rows = []
    for name, boards in sets.items():
        timings = time_ours(boards, engine="search", timeout=TIMEOUT)
        right = sum(map(Timing.is_right, timings, boards))
        late = sum(timing.status == "timeout" for timing in timings)
        seconds = [timing.solving for timing in timings]
        shares = f"{right:,} of {len(boards):,}"
        rows.append([name, shares, late, duration(median(seconds)), duration(max(seconds))])
    print_table(["Set", "Right", "Out of time", "Median", "Slowest"], rows)


def _is_small(board: Board) -> bool:
    grid = solver.parse(board.flow).grid
    return grid is not None and max(len(grid.rows), len(grid.rows[0])) <= SMALL
