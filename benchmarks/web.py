"""`flowvision serve` over loopback: upload to overlay, 20 clients at once, and slow neighbours."""

import argparse
import json
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import cv2

from benchmarks.commands import FLOWVISION, SAMPLES, measure, phone_screenshots, print_table
from benchmarks.hard_board import hard_board

PICTURES = 3
ROUNDS = 3  # the server and the command in turn, after one round that warms the file cache
CLIENTS, CLIENT_ROUNDS = 20, 1
LARGE_SCALE = 10  # times the sample's sides: 92 megapixels
SETTLE_SECONDS = 2.0  # for hard boards to start, and to be ended once their clients have left
PATIENCE = 120  # seconds


class Refused(Exception):
    """Its text is the HTTP status."""


def run(args: argparse.Namespace) -> None:
    pictures = phone_screenshots(args.shared, PICTURES)
    with _server() as port, tempfile.TemporaryDirectory() as scratch:
        rows = [_against_command(port, picture, Path(scratch)) for picture in pictures]
        print_table(["Picture", "Upload to overlay", "Cold `solve`", "Ratio"], rows)
        heading = [f"{CLIENTS} clients at once", "Count", "Median", "Slowest"]
        print_table(heading, _crowd(port, pictures[0].read_bytes()))
        heading = ["Meanwhile", "The page", "An edit", "Upload to overlay"]
        print_table(heading, _beside_slow_work(port, pictures[0].read_bytes()))


@contextmanager
def _server() -> Iterator[int]:
    command = [FLOWVISION, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            port = int(process.stdout.readline().rpartition(":")[2].strip("/\n"))
            _ask(port, "/")  # answered once the workers are ready
            yield port
        finally:
            process.terminate()


def _connect(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE))


def _ask(port: int, path: str, body: bytes | None = None) -> bytes:
    with _connect(port) as connection:
        connection.request("GET" if body is None else "POST", path, body)
        response = connection.getresponse()
        if response.status != HTTPStatus.OK:
            raise Refused(response.status)
        return response.read()


def _json(**fields: object) -> bytes:
    return json.dumps(fields).encode()


def _overlay(port: int, picture: bytes) -> bytes:
    return _ask(port, "/api/overlay", picture)


def _timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms"


def _against_command(port: int, picture: Path, scratch: Path) -> list[str]:
    data = picture.read_bytes()
    command: list[str | Path] = [FLOWVISION, "solve", picture, "-o", scratch / "out.png"]
    rounds = [
        (_timed(lambda: _overlay(port, data)), measure(command).seconds) for _ in range(ROUNDS + 1)
    ]
    served, cold = (median(times) for times in zip(*rounds[1:], strict=True))
    return [picture.name, _ms(served), _ms(cold), f"{served / cold:.2f}"]


def _crowd(port: int, picture: bytes) -> list[list[object]]:
    def visit(_: int) -> tuple[str, float]:
        start = time.perf_counter()
        try:
            _overlay(port, picture)
            outcome = "Overlay"
        except (Refused, OSError) as error:
            outcome = f"HTTP {error}" if isinstance(error, Refused) else repr(error)
        return outcome, time.perf_counter() - start

    with ThreadPoolExecutor(CLIENTS) as pool:
        visits = [each for _ in range(CLIENT_ROUNDS) for each in pool.map(visit, range(CLIENTS))]
    counts = Counter(outcome for outcome, _ in visits)
    rows: list[list[object]] = []
    for outcome, count in counts.most_common():
        times = [seconds for kind, seconds in visits if kind == outcome]
        rows.append([outcome, count, _ms(median(times)), _ms(max(times))])
    others = len(visits) - counts["Overlay"] - counts["HTTP 503"]
    return [*rows, ["Errors other than 503", others, "", ""]]


def _beside_slow_work(port: int, picture: bytes) -> list[list[str]]:
    edit = _json(text=(SAMPLES / "classic.flow").read_text(), edit={"tool": "fill", "fill": False})
    probes: list[Callable[[], object]] = [
        lambda: _ask(port, "/"),
        lambda: _ask(port, "/api/board", edit),
        lambda: _overlay(port, picture),
    ]

    def row(name: str) -> list[str]:
        return [name, *(_ms(median(_timed(probe) for _ in range(ROUNDS))) for probe in probes)]

    rows = [row("Nothing")]
    with _connect(port) as first, _connect(port) as second:
        for connection in first, second:
            connection.request("POST", "/api/solve", _json(text=hard_board()))
        time.sleep(SETTLE_SECONDS)
        rows.append(row("Two boards that run out of time"))
    time.sleep(SETTLE_SECONDS)

    sample = cv2.imread(str(SAMPLES / "classic.png"))
    assert sample is not None
    large = cv2.imencode(".jpg", cv2.resize(sample, None, fx=LARGE_SCALE, fy=LARGE_SCALE))[1]
    busy = True

    def upload_large() -> None:
        while busy:
            _overlay(port, large.tobytes())

    with ThreadPoolExecutor(1) as pool:
        uploads = pool.submit(upload_large)
        try:
            rows.append(
                row(f"Uploads of {sample[..., 0].size * LARGE_SCALE**2 / 1e6:.0f} megapixels")
            )
        finally:
            busy = False
        uploads.result()
    return rows
