"""The static app in Chromium, against the installed product. Linux only; needs `make test-site`'s
site and Playwright. Times are CPU times, with one thread on the native side.
"""

import argparse
import gzip
import os
import re
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from statistics import median

import cv2
from playwright.sync_api import Browser, Page, expect, sync_playwright
from threadpoolctl import threadpool_limits

from benchmarks.boards import duration
from benchmarks.browser import SITE, ask, hosted, launch
from benchmarks.commands import (
    FLOWVISION,
    SAMPLES,
    compile_packages,
    phone_screenshots,
    pictures_in,
    print_table,
)
from benchmarks.targets import Target
from flowvision.web.routes import Pictures, handle

STARTS, PICTURES = 5, 50
MOST_DOWNLOAD, MOST_MEMORY = 10, 350  # megabytes
MOST_START_RATIO, MOST_READING_RATIO = 3, 2.5


def run(args: argparse.Namespace) -> list[Target]:
    pictures = pictures_in(args.shared / "screenshots") or pictures_in(SAMPLES) * PICTURES
    pictures = pictures[:: len(pictures) // PICTURES][:PICTURES]
    (phone,) = phone_screenshots(args.shared, 1)
    with hosted() as url, sync_playwright() as playwright:
        browser = launch(playwright)
        starts = [(_start(browser, url), _cold_solve(phone)) for _ in range(STARTS)]
        readings = list(_readings(browser, url, pictures))
        peaks, private = zip(*_memory(browser, url, pictures), strict=True)
    start, reading = (
        [median(side) for side in zip(*pairs, strict=True)] for pairs in (starts, readings)
    )
    print_table(
        ["CPU time", "The app's worker", "Native"],
        [
            ["Start-up; a cold `solve`", *map(duration, start)],
            ["Opening the median picture", *map(duration, reading)],
        ],
    )
    tens = [slice(first, first + 10) for first in range(0, PICTURES, 10)]
    print_table(
        ["Megabytes over pictures", *(f"{ten.start + 1} to {ten.stop}" for ten in tens)],
        [
            [name, *(f"{max(sizes[ten]):.0f}" for ten in tens)]
            for name, sizes in {"Resident, at the peak": peaks, "Private, at rest": private}.items()
        ],
    )
    return [
        Target("Megabytes to download, gzipped", _download(), MOST_DOWNLOAD),
        Target("The app's start-up ÷ a cold `solve`", start[0] / start[1], MOST_START_RATIO),
        Target("Reading in the app ÷ native", reading[0] / reading[1], MOST_READING_RATIO),
        Target("Megabytes resident in the app's renderer", max(peaks), MOST_MEMORY),
        Target("Of those, private and kept between pictures", max(private), None),
    ]


def _download() -> float:
    contents = (file.read_bytes() for file in SITE.rglob("*") if file.is_file())
    return sum(min(len(content), len(gzip.compress(content))) for content in contents) / 1e6


@contextmanager
def _started(browser: Browser, url: str) -> Iterator[tuple[Page, Path]]:
    """A first visit, once the worker is ready, and its renderer's folder in /proc."""
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        page.goto(url)
        if (reply := ask(page, "", {}, b"")).status != HTTPStatus.NOT_FOUND:
            raise SystemExit(f"the app did not start: {reply}")
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
        folders = (Path(f"/proc/{process['id']}") for process in processes["processInfo"])
        yield page, max(folders, key=_worker_seconds)


def _worker_seconds(process: Path) -> float:
    threads = (
        name.parent for name in process.glob("task/*/comm") if "DedicatedWorker" in name.read_text()
    )
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def _start(browser: Browser, url: str) -> float:
    with _started(browser, url) as (_, renderer):
        return _worker_seconds(renderer)


def _cold_solve(picture: Path) -> float:
    compile_packages()
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with tempfile.TemporaryDirectory() as scratch:
        command = [FLOWVISION, "solve", str(picture), "-o", f"{scratch}/out.png"]
        subprocess.run(command, env=one_thread, capture_output=True, check=True)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)


def _readings(browser: Browser, url: str, pictures: list[Path]) -> Iterator[tuple[float, float]]:
    """Each picture through the route `open`, in the app and then here."""
    cv2.setNumThreads(1)
    with _started(browser, url) as (page, renderer), threadpool_limits(1):
        for picture in map(Path.read_bytes, pictures):
            there = _worker_seconds(renderer)
            ask(page, "open", {}, picture)
            here = time.process_time()
            handle("open", {}, picture, Pictures())
            here = time.process_time() - here
            yield _worker_seconds(renderer) - there, here


def _memory(browser: Browser, url: str, pictures: list[Path]) -> Iterator[list[float]]:
    """The renderer's megabytes as each picture is opened: the peak, then the private ones.

    The peak includes Chromium's own code, and the memory that it shares with its other processes.
    """
    with _started(browser, url) as (page, renderer):
        for picture in pictures:
            (renderer / "clear_refs").write_text("5")  # resets the peak
            page.set_input_files("#file", picture)
            expect(page.locator("main")).to_have_attribute("aria-busy", "false", timeout=120_000)
            sizes = re.findall(r"(?:VmHWM|RssAnon):\s+(\d+) kB", (renderer / "status").read_text())
            yield [int(size) * 1024 / 1e6 for size in sizes]
