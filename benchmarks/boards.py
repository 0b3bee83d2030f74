"""The puzzle sets, and a fresh process that times our solver on them."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile
from time import perf_counter

import solver

GAME_SETS = ("classic", "shaped", "bridges", "warps", "hex")


@dataclass(frozen=True)
class KeyedBoard:
    name: str
    flow: str
    solvable: bool


@dataclass(frozen=True)
class Timing:
    status: str
    solving: float  # seconds from the parsed puzzle to the verified answer
    unique: bool | None

    def is_right(self, board: KeyedBoard) -> bool:
        return self.status == ("solved" if board.solvable else "unsolvable")


def has_puzzles(shared: Path) -> bool:
    if not (found := (shared / "puzzles").is_dir()):
        print(f"Skipped: {shared} has no puzzles folder.\n")
    return found


def load(shared: Path, *sets: str) -> list[KeyedBoard]:
    return [
        KeyedBoard(f"{name}/{record['name']}", record["flow"], record["solvable"])
        for name in sets
        for line in (shared / "puzzles" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        for record in [json.loads(line)]
    ]


def time_ours(boards: Sequence[KeyedBoard], **options: object) -> list[Timing]:
    """Each board's timing. Nothing is cached when it starts."""
    request = "\n".join(map(json.dumps, [options, *(board.flow for board in boards)]))
    output, _ = timed([sys.executable, "-m", "benchmarks.boards"], request)
    return [Timing(*json.loads(line)) for line in output.splitlines()]


def timed(command: Sequence[str], text: str = "") -> tuple[str, float]:
    """A command's output and seconds. Through files: a pipe slows a program that writes often."""
    with TemporaryFile() as source, TemporaryFile() as sink:
        source.write(text.encode())
        source.seek(0)
        start = perf_counter()
        try:
            subprocess.run(command, stdin=source, stdout=sink, stderr=subprocess.PIPE, check=True)
        except OSError as error:
            raise SystemExit(f"could not run {command[0]}: {error}") from error
        except subprocess.CalledProcessError as error:
            raise SystemExit(f"{command[0]} failed:\n{error.stderr.decode()[-2000:]}") from error
        seconds = perf_counter() - start
        sink.seek(0)
        return sink.read().decode(), seconds


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def _work() -> None:
    # These load on first use, which no one board should be charged for.
    for module in ("formats", "solving", "reasons", "sat.passes", "roomy", "search"):
        import_module(f"solver.{module}")
    options = json.loads(input())
    for line in sys.stdin:
        puzzle = solver.parse(json.loads(line))
        start = perf_counter()
        result = solver.solve(puzzle, **options)
        print(json.dumps([result.status, perf_counter() - start, result.unique]))


if __name__ == "__main__":
    _work()
