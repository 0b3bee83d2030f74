import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.cli.running import key_file, listing, pixels, records, run, shot, write

# Solvable only with a path that touches itself, so the search must turn back on its way.
TWISTY = "B...I...\n....EH..\nB.......\n..F...E.\n.FA.I...\nA...G..H\nDC.C....\n.D..G...\n"


def frames(path):
    with Image.open(path) as image:
        return [
            np.asarray(frame.convert("RGB").reduce(2), np.int16)
            for frame in ImageSequence.Iterator(image)
        ]


def inked(frame, first):
    return int((np.abs(frame - first).max(axis=2) > 60).sum())


def test_a_larger_hint_adds_to_the_last_in_json_and_in_the_picture():
    shot()
    shown, ink = [], []
    for hint in ("1", "3", "99"):
        done = run("solve", "shot.png", "--hint", hint, "--json")
        shown.append(records(done)[0]["paths"])
        ink.append(inked(pixels("shot.solved.png").astype(int), pixels("shot.png")))
    assert [len(paths) for paths in shown[:2]] == [1, 3]
    assert all(pipe in shown[1].items() for pipe in shown[0].items())
    assert all(pipe in shown[2].items() for pipe in shown[1].items())
    assert 0 < ink[0] < ink[1] < ink[2]


def test_a_hint_in_the_terminal():
    done = run("solve", write("a.flow", "A.A#\nB..B\n"), "--hint", "1", "--no-image")
    assert "a" not in done.out.splitlines()[0]
    assert done.out.splitlines()[1] == "B b b B"
    assert "Hint: 1 of 2 pipes" in done.out


def test_a_hint_does_not_give_away_a_second_solution():
    write("a.flow", "A..\n...\n..A\n")
    record = records(run("solve", "a.flow", "--hint", "0", "--unique", "--json", "--no-image"))[0]
    assert (record["paths"], record["unique"], "second" in record) == ({}, False, False)


def test_an_animation_grows_over_the_screenshot():
    assert run("solve", shot(), "--animate", "out.gif").returncode == 0
    first, *later = frames("out.gif")
    ink = [inked(frame, first) for frame in later]
    assert ink[0] < ink[len(ink) // 2] < ink[-1]
    height, width, _ = pixels("shot.png").shape
    assert first.shape[1] / first.shape[0] == pytest.approx(width / height, rel=0.01)


@pytest.mark.parametrize("kind", ["shaped", "bridges", "warps", "hex", "rings", "freeform"])
def test_every_geometry_animates(kind):
    name = "out.webp" if kind == "rings" else "out.gif"
    assert run("solve", key_file(kind), "--no-image", "--animate", name).returncode == 0
    assert listing() == [name]
    first, *later = frames(name)
    assert 0 < inked(later[len(later) // 2], first) < inked(later[-1], first)


def test_the_search_shows_its_wrong_turns_in_a_bounded_number_of_frames():
    words = ["--engine", "search", "--no-image", "--animate", "out.gif"]
    assert run("solve", write("a.flow", TWISTY), *words).returncode == 0
    first, *later = frames("out.gif")
    ink = [inked(frame, first) for frame in later]
    assert ink != sorted(ink)
    assert len(later) <= 210


def test_each_pipe_that_is_asked_for_is_given():
    words = ["--pipe", "blue", "--pipe", "green", "--json", "--no-image"]
    assert list(records(run("solve", "A.A-B.B-C.C", *words))[0]["paths"]) == ["A", "C"]
