"""The first release's flags, exit codes, JSON fields and file names, as in its docs/cli.md."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import solver

pytestmark = pytest.mark.usefixtures("folder")

FLAGS = {
    "solve": "-o --json --no-image --engine --timeout --jobs --unique --hint --animate "
    "--clipboard --open --crop --size --type",
    "convert": "-o --to --jobs --force --no-verify --crop --size --type",
    "debug": "-o --crop --size --type",
    "check": "--browser",
    "serve": "--host --port",
}


def run(line, stdin=b""):
    command = [sys.executable, "-m", "flowvision", *line.split()]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=60)
    return done.returncode, done.stdout


def records(line):
    code, out = run(f"solve {line} --json")
    return code, [json.loads(each) for each in out.splitlines()]


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_still_offered(command):
    code, out = run(f"{command} --help")
    assert code == 0
    assert set(FLAGS[command].split()) <= set(out.decode().split())


def test_a_board_is_printed_in_letters():
    assert run("solve - --no-image", b"A.A\nB.B\n")[1].split() == b"A a A B b B".split()


def test_the_json_of_a_solved_board():
    code, (record,) = records("A.A-B.B --no-image --unique --engine search --timeout 9")
    assert (code, record["input"], record["status"]) == (0, "A.A-B.B", "solved")
    assert record["paths"] == {"A": [[0, 0], [0, 1], [0, 2]], "B": [[1, 0], [1, 1], [1, 2]]}
    assert record["unique"] is True and record["seconds"] > 0
    assert not {"second", "message"} & set(record)


def test_a_batch_gives_each_status_in_order_and_the_highest_code(doubtful):
    Path("roomy.flow").write_text("# fill: false\nA..\n..A\n")
    shutil.copyfile(doubtful, "doubtful.png")
    code, lines = records("roomy.flow crossed.flow absent.flow doubtful.png --unique --jobs 2")
    assert code == 3
    assert [line["status"] for line in lines] == ["solved", "unsolvable", "invalid", "unreadable"]
    assert lines[0]["unique"] is False and lines[0]["second"] != lines[0]["paths"]
    assert all(line["message"] and line["paths"] == {} for line in lines[1:])
    assert (lines[2]["seconds"], lines[2]["unique"]) == (0, None)
    assert Path("roomy.solved.png").exists() and Path("doubtful.draft.flow").exists()


def test_exit_codes():
    Path("wide.flow").write_text("A" + "." * 11 + "\n" + ("." * 12 + "\n") * 10 + "A" + "." * 11)
    assert run("solve crossed.flow --no-image")[0] == 1
    assert run("solve easy.flow --no-such-flag")[0] == 2
    code, (record,) = records("wide.flow --no-image --timeout 1e-9")
    assert (code, record["status"]) == (4, "timeout")


def test_a_screenshot_gets_its_hint_overlay_and_animation(reading):
    code, (record,) = records("shot.png --hint 2 --animate out.gif --type square")
    lengths = sorted(map(len, solver.solve(reading.puzzle).paths.values()))
    assert (code, sorted(map(len, record["paths"].values()))) == (0, lengths[-2:])
    with Image.open("shot.solved.png") as overlay, Image.open("out.gif") as animation:
        assert overlay.size == reading.picture.shape[1::-1]
        assert animation.n_frames > 1


def test_a_picture_goes_down_a_pipe():
    code, out = run("solve - -o -", Path("shot.png").read_bytes())
    assert (code, out[:4]) == (0, b"\x89PNG")


def test_convert(reading):
    assert run("convert shot.png easy.flow -o boards --jobs 1 --force --no-verify")[0] == 0
    assert solver.parse(Path("boards/shot.flow").read_bytes()).dots == reading.puzzle.dots
    assert run("convert easy.flow --to json")[0] == 0
    assert solver.solve(solver.parse(Path("easy.json").read_bytes())).status == "solved"
    code, link = run("convert easy.flow --to link")
    assert (code, solver.parse(link).dots) == (0, solver.parse("A.A\nB.B").dots)


def test_check():
    Path("lone.flow").write_text("A..\n")
    assert run("check easy.flow --browser")[0] == 0
    code, out = run("check easy.flow lone.flow")
    assert code == 2
    assert out.startswith(b"easy.flow: ok") and b"\nlone.flow:1:1: " in out


def test_debug():
    code, out = run("debug shot.png")
    assert (code, Path(out.decode().strip())) == (0, Path("shot.debug/index.html"))
    assert json.loads(Path("shot.debug/report.json").read_bytes())
