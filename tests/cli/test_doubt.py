from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import solver
from samples.screenshot import render
from tests.cli.running import (
    SAMPLES,
    key_file,
    listing,
    pixels,
    records,
    run,
    shape,
    shot,
    shot_with_a_lost_dot,
    write,
)

# Its dots pair up, but A and B would have to cross.
CROSSED = "..A..\n.....\nB...B\n.C.C.\n..A..\n"


def crossed_shot():
    Image.fromarray(render(solver.parse(CROSSED), size=(540, 960))).save("shot.png")


def test_a_picture_with_no_board_gets_its_cause_and_a_remedy():
    Image.new("RGB", (400, 700), (20, 20, 40)).save("my photo.png")
    done = run("solve", "my photo.png", "--json", "--size", "5x6")
    assert (done.returncode, records(done)[0]["status"]) == (3, "unreadable")
    assert done.err.startswith("my photo.png: ") and listing() == ["my photo.png"]
    assert done.err.count("\n") == 1 and "check the size" in done.err


def test_a_doubtful_reading_is_drafted_corrected_and_solved():
    shot_with_a_lost_dot()
    done = run("solve", "shot.png")
    assert (done.returncode, listing()) == (3, ["shot.draft.flow", "shot.png"])
    assert "the draft is shot.draft.flow" in done.err
    draft = solver.formats.load(Path("shot.draft.flow").read_bytes()).puzzle
    (lone,) = (draft.describe(nodes[0]) for nodes in draft.dots.values() if len(nodes) == 1)
    assert lone in done.err and lone in dict(draft.meta)["doubts"]
    assert run("solve", "shot.draft.flow").returncode == 2

    write("shot.draft.flow", Path("shot.draft.flow").read_text() + "# note: half done\n")
    again = run("convert", "shot.png")
    assert again.returncode == 3 and "half done" in Path("shot.draft.flow").read_text()

    corrected = key_file("classic").read_text()
    write("shot.draft.flow", corrected)
    for command in ("solve", "convert"):
        again = run(command, "shot.png")
        assert again.returncode == 0 and "your corrected draft" in again.err
    assert shape("shot.flow") == shape(key_file("classic"))
    assert Path("shot.draft.flow").read_text() == corrected
    assert run("solve", "shot.draft.flow", "--no-image").returncode == 0
    assert run("convert", "shot.png", "--force").returncode == 3
    assert "# doubts: " in Path("shot.draft.flow").read_text()


def test_a_reading_with_no_solution_is_doubtful_not_unsolvable():
    crossed_shot()
    assert run("solve", "shot.png", "--no-image").returncode == 3
    done = run("convert", ".", "-o", "out")
    assert (done.returncode, listing("out")) == (3, ["shot.draft.flow"])
    assert "0 done, 1 doubtful, 0 failed" in done.err


def test_no_verify_writes_what_the_pixels_say():
    crossed_shot()
    assert run("convert", "shot.png", "--no-verify").returncode == 0
    assert shape("shot.flow") == shape(write("key.flow", CROSSED))


def test_a_draft_from_stdin_does_not_take_the_place_of_another():
    crossed_shot()
    write("stdin.draft.flow", "corrected")
    done = run("solve", "-", stdin=Path("shot.png").read_bytes())
    (draft,) = Path().glob("stdin.*.draft.flow")
    assert done.returncode == 3 and str(draft) in done.err
    assert Path("stdin.draft.flow").read_text() == "corrected"
    assert shape(draft) == shape(write("key.flow", CROSSED))


@pytest.mark.parametrize(("kind", "left"), [("classic", 0), ("bridges", 720)])
def test_crop_chooses_between_two_boards(kind, left):
    both = np.hstack([pixels(SAMPLES / "classic.png"), pixels(SAMPLES / "bridges.png")])
    Image.fromarray(both).save("both.png", compress_level=1)
    assert run("convert", "both.png", "--crop", f"{left},0,720,1280").returncode == 0
    assert shape("both.flow") == shape(key_file(kind))


def test_size_and_type_are_obeyed():
    key = shape(key_file("classic"))
    words = ["solve", shot(), "--no-image"]
    assert run(*words, "--size", f"{len(key[0])}x{len(key)}", "--type", "square").returncode == 0
    assert run(*words, "--size", "4x3").returncode == 3
    assert run(*words, "--type", "circle").returncode == 3


def test_a_crop_outside_the_picture_is_bad_usage():
    done = run("solve", shot(), "--crop", "5000,0,100,100")
    assert done.returncode == 2 and "crop" in done.err
