"""The installed command on Windows itself. `make test-windows` runs these under Wine."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import pytest
from PIL import Image

from benchmarks.hard_board import hard_board

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="`make test-windows` runs it")

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
FLOWVISION = Path(sysconfig.get_path("scripts"), "flowvision.exe")
PATIENCE = 180  # seconds before a test gives up on a process


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, stdin=b""):
    return subprocess.run([FLOWVISION, *words], input=stdin, capture_output=True, timeout=PATIENCE)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def shot(name, kind="classic"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(SAMPLES / f"{kind}.png", name)


def test_a_screenshot():
    done = run("solve", shot("écran 関.png"))
    assert done.returncode == 0, done.stderr
    with Image.open("écran 関.solved.png") as solved, Image.open("écran 関.png") as original:
        assert solved.size == original.size and solved.tobytes() != original.tobytes()


def test_a_folder_on_two_workers_with_pages_and_a_recording():
    import cv2

    pages = [Image.open(shot(f"in/{kind}.png", kind)).convert("RGB") for kind in ("hex", "bridges")]
    pages[0].save("in/book.pdf", save_all=True, append_images=pages[1:], quality=95)
    film = cv2.VideoWriter("film.mp4", cv2.VideoWriter.fourcc(*"mp4v"), 5, pages[0].size)
    for _ in range(5):
        film.write(cv2.imread("in/bridges.png"))
    film.release()
    Path("film.mp4").rename("in/vidéo.mp4")
    done = run("convert", "in", "-o", "out", "--jobs", "2", "--json", "--table", "all.csv")
    assert done.returncode == 0, done.stderr
    kinds = {Path(row["output"]).name: row["kind"] for row in records(done)}
    assert kinds == {
        **dict.fromkeys(["book-1.flow", "hex.flow"], "hex"),
        **dict.fromkeys(["book-2.flow", "bridges.flow", "vidéo.flow"], "square"),
    }
    assert Path("all.csv").read_bytes().count(b"\r\n") == 6


def test_a_pattern_is_expanded_and_printed_boards_end_in_lf():
    Path("shots [old]").mkdir()
    Path("shots [old]/a.txt").write_text("A.A\n")
    done = run("convert", r"shots [old]\*.txt", "-o", "-")
    assert done.stdout == b"# type: square\n# fill: true\nA.A\n"


def test_the_timeout_holds():
    (record,) = records(run("solve", "-", "--timeout", "2", "--json", stdin=hard_board().encode()))
    assert record["status"] == "timeout" and record["seconds"] < 10


def test_an_output_that_a_viewer_holds_open():
    Path("a.flow").write_text("A.A\n"), Path("a.solved.png").write_text("earlier")
    with Path("a.solved.png").open("rb"):
        done = run("solve", "a.flow")
    assert done.returncode == 2 and b"another program has it open" in done.stderr
    assert sorted(path.name for path in Path().iterdir()) == ["a.flow", "a.solved.png"]


def test_debug():
    assert run("debug", shot("shot.png")).returncode == 0
    assert "flowvision" in Path("shot.debug/index.html").read_text(encoding="utf-8")
    assert list(Path("shot.debug").glob("*.png"))


def test_serve_on_loopback():
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([FLOWVISION, "serve", "--port", "0"], **streams) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline().decode())[0]

            def post(route, body):
                with direct.open(f"{url}api/{route}", body, timeout=PATIENCE) as reply:
                    return json.load(reply)

            board = post("open", (SAMPLES / "classic.png").read_bytes())
            solved = post("solve", json.dumps({"text": board["text"]}).encode())
            assert solved["status"] == "solved"
        finally:
            server.kill()
