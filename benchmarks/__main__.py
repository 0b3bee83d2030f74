"""Prints the tables of docs/performance.md: `python -m benchmarks [NAME...]`."""

import argparse
import os
import platform
import shlex
import time
from importlib import import_module
from pathlib import Path

from benchmarks.commands import print_table
from benchmarks.targets import Target

# In the order of the page.
NAMES = [
    "cold_start",
    "reading",
    "peers",
    "solving",
    "coaching",
    "batch",
    "archive",
    "web",
    "levels",
]
ON_REQUEST = ["app"]  # it needs all that `make test-site` installs


def main() -> None:
    known = ", ".join(NAMES + ON_REQUEST)
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"of {known}; none runs all but the last"
    )
    parser.add_argument(
        "--shared",
        type=Path,
        default=Path(__file__).resolve().parents[2] / "shared",
        help="the folder that holds puzzles/ and screenshots/ (default: ../shared)",
    )
    peers = parser.add_argument_group("peers", "The command that runs each, if it is installed.")
    for peer in ("--pyflowsolver", "--flow-solver", "--numberlink"):
        peers.add_argument(peer, type=_command, metavar="COMMAND")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in NAMES + ON_REQUEST]:
        parser.error(f"there is no benchmark called {unknown[0]}; choose from {known}")

    print(f"Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
    targets: list[Target] = []
    failed = []
    for name in args.names or NAMES:
        print(f"## {name}\n", flush=True)
        start = time.perf_counter()
        try:
            targets += import_module(f"benchmarks.{name}").run(args) or []
        except SystemExit as failure:  # the others' minutes are not lost for it
            print(f"{failure}\n")
            failed.append(name)
        print(f"That took {time.perf_counter() - start:.0f} s.\n")
    if targets:
        print("## targets\n")
        print_table(["Figure", "Measured", "Target, at most"], [each.row() for each in targets])
    if failed:
        raise SystemExit(f"these benchmarks failed: {', '.join(failed)}")


def _command(text: str) -> list[str]:
    return [text] if Path(text).is_file() else shlex.split(text)


if __name__ == "__main__":
    main()
