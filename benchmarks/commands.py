"""Whole processes, timed from outside, and the process that picture timings are held against."""

import compileall
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
FLOWVISION = str(Path(sys.executable).with_name("flowvision"))
PICTURE_SUFFIXES = {".png", ".jpg", ".jpeg", ".webp"}
RSS_UNIT = 1 if sys.platform == "darwin" else 1024  # bytes in one of ru_maxrss

# A child's peak memory starts at its parent's, so a small process stands between us and it.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, used = os.wait4(child.pid, 0)
print(time.perf_counter() - start, used.ru_maxrss, os.waitstatus_to_exitcode(status))
"""
# With OpenCV, which copies a picture more quickly than Pillow.
_COPY = """
import sys, cv2, pysat.solvers, PIL.Image
cv2.imwrite(sys.argv[2], cv2.imread(sys.argv[1]))
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float  # the peak of its largest process
    stderr: str


@cache
def compile_packages() -> None:
    """As pip does on installing. An editable install may never get its bytecode otherwise."""
    for package in ("flowvision", "solver"):
        compileall.compile_dir(SAMPLES.parent / package, quiet=1)


def measure(command: Sequence[str | Path]) -> Run:
    compile_packages()
    done = subprocess.run(
        [sys.executable, "-S", "-c", _LAUNCHER, *command], capture_output=True, text=True
    )
    seconds, peak, exit_code = map(float, done.stdout.split())
    if exit_code:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")
    return Run(seconds, peak * RSS_UNIT / 1e6, done.stderr)


def copier(picture: Path, copy: Path) -> list[str | Path]:
    """A process that only loads our libraries, reads the picture and writes it again."""
    return [sys.executable, "-c", _COPY, picture, copy]


def pictures_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in PICTURE_SUFFIXES and ".solved" not in path.suffixes
    )


def phone_screenshots(shared: Path, count: int) -> list[Path]:
    """Real classic levels of a phone's shape, evenly spread; without them, our own sample."""
    from PIL import Image

    def is_tall(path: Path) -> bool:
        with Image.open(path) as image:
            return image.height >= 1.5 * image.width and image.width >= 720

    real = list(filter(is_tall, pictures_in(shared / "screenshots" / "classic")))
    if not real:
        print(f"{shared} has no screenshots, so this uses samples/classic.png.\n")
        return [SAMPLES / "classic.png"]
    return real[:: max(1, len(real) // count)][:count]


def print_table(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in [heading, ["---"] * len(heading), *rows]:
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)
