"""The real command, and inputs for it."""

import io
import json
import os
import random
import shutil
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import solver
from flowvision.cli import main

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
COMMAND = [sys.executable, "-m", "flowvision"]
PATIENCE = 60  # seconds before a test gives up on a process
EASY = "A.A\nB.B\n"
UNSOLVABLE = "A.B\n.#.\nA.B\n"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, pipes or a pty")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices or tools")


def environment(**changes):
    # Unbuffered streams would hide a missing flush, and without bytecode each run is slow.
    dropped = {"NO_COLOR", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "PYTHONSAFEPATH"}
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return {
        **kept,
        "TERM": "xterm",
        "PYTHONIOENCODING": "utf-8",
        "PYTHONPATH": str(ROOT),
        **changes,
    }


def run(*words, **setting):
    """The finished command, with its streams as text in `out` and `err`.

    It gets a process of its own only if it has a `setting`, as that takes most of a test's time.
    """
    done = _in_a_process(words, **setting) if setting else _here(words)
    done.out, done.err = (
        (stream or b"").decode(errors="replace").replace("\r\n", "\n")
        for stream in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.err
    return done


def _in_a_process(words, stdin=b"", command=COMMAND, env=None, stdout=subprocess.PIPE):
    streams = {"input": stdin, "stdout": stdout, "stderr": subprocess.PIPE}
    env = environment(**(env or {}))
    return subprocess.run([*command, *words], env=env, timeout=PATIENCE, **streams)


def _here(words):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        try:
            code = main(list(map(str, words)))
        except SystemExit as error:
            code = error.code
    return subprocess.CompletedProcess(words, code, out.buffer.getvalue(), err.buffer.getvalue())


def after(prelude):
    """The command, run once some Python has set the scene."""
    start = "from flowvision.cli import main; raise SystemExit(main())"
    return [sys.executable, "-c", f"{prelude}\n{start}"]


def start(*words):
    """In a process group of its own, as a shell would start it."""
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [*COMMAND, *words], stdout=pipe, stderr=pipe, env=environment(), start_new_session=True
    )


def on_terminal(*words, env=None):
    """All that the command shows when both its streams are a terminal."""
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (40, 120))
    streams = {"stdin": subprocess.DEVNULL, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen([*COMMAND, *words], env=environment(**(env or {})), **streams):
        os.close(theirs)
        shown = b""
        try:
            while piece := os.read(ours, 65536):
                shown += piece
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(ours)
    return shown.decode()


def wait_for(condition):
    limit = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < limit
        time.sleep(0.02)
    return value


def records(done):
    return [json.loads(line) for line in done.out.splitlines()]


def write(name, content=EASY):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def shot(name="shot.png", kind="classic"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copyfile(SAMPLES / f"{kind}.png", name))


def key_file(kind):
    return SAMPLES / (f"{kind}.json" if kind == "freeform" else f"{kind}.flow")


def rows(path):
    return solver.parse(Path(path).read_bytes()).grid.rows


def shape(path):
    """A board's cells up to the choice of letters."""
    letters = {}
    return [
        [letters.setdefault(mark, len(letters)) if mark.isalpha() else mark for mark in row]
        for row in rows(path)
    ]


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def listing(folder="."):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in found)


def slow_board():
    """Far more than the search engine can finish, and with no cheap reason to give up."""
    side, chance = 40, random.Random(1)
    cells = [["."] * side for _ in range(side)]
    spots = [(row, col) for row in range(2, side - 2, 3) for col in range(2, side - 2, 3)]
    for at, (row, col) in enumerate(chance.sample(spots, 52)):
        cells[row][col] = chr(ord("A") + at // 2)
    return "# type: hex\n" + "".join("".join(row) + "\n" for row in cells)


def shot_with_a_lost_dot(name="shot.png"):
    """Writes a screenshot in which one dot is painted out; returns the true puzzle."""
    from samples.screenshot import stage

    puzzle = solver.parse(key_file("classic").read_bytes())
    scene = stage(puzzle, size=(540, 960))
    node = puzzle.dots["A"][0]
    (left, top), reach = scene.layout.centres[node], 1.2 * scene.layout.dot_radii[node]
    picture = scene.picture.copy()
    box = np.s_[int(top - reach) : int(top + reach), int(left - reach) : int(left + reach)]
    picture[box] = picture[box][0, 0]
    Image.fromarray(picture).save(name)
    return puzzle
