"""`flowvision.solve`: its sources, its answer, and drawing a corrected board over its picture."""

import io
import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageCms

import flowvision
import solver
from samples.screenshot import stage
from tests.core.playing import LEVEL, SIZE, changed, colour_at, played
from tests.reading.levels import SAMPLES, level, paint_dot

SHOT = SAMPLES / "played.png"


def test_every_kind_of_source_gives_the_same_answer():
    first = flowvision.solve(SHOT)
    with SHOT.open("rb") as file, Image.open(SHOT) as image:
        for source in file, image, first.reading:
            assert np.array_equal(flowvision.solve(source).picture, first.picture)
    text = solver.write(first.puzzle)
    for source in text, text.encode(), first.puzzle:
        answer = flowvision.solve(source)
        assert (answer.reading, answer.drawn, answer.result.paths) == (None, (), first.result.paths)
    assert flowvision.solve("A.A-B.B").result.paths == {"A": (0, 1, 2), "B": (3, 4, 5)}


@pytest.mark.parametrize(
    ("source", "options", "complaint"),
    [
        ("absent.png", {}, "absent.png: no such file"),
        (5, {}, "give a path"),
        (LEVEL, {"step": True, "hint": 1}, "one way of showing, not step and hint"),
        (LEVEL, {"hint": -1}, "whole number"),
        (LEVEL, {"hint": "2"}, "whole number"),
        (LEVEL, {"pipe": 3}, "colour or a label"),
        (LEVEL, {"pipe": ""}, "no pair of this board"),
        (LEVEL, {"over": "absent.png"}, "absent.png: no such file"),
        (LEVEL, {"over": np.zeros((99, 99), np.uint8)}, "shows no board"),
        (SHOT, {"over": SHOT}, "a picture itself"),
    ],
)
def test_bad_input(source, options, complaint):
    with pytest.raises(solver.InvalidInput, match=complaint):
        flowvision.solve(source, **options)


def test_a_board_without_a_solution_is_an_answer_too():
    answer = flowvision.solve("AB\nBA", step=True)
    assert (answer.result.status, answer.step, answer.strokes) == ("unsolvable", None, {})
    assert answer.picture.any()


def test_it_prints_in_a_line_and_shows_in_a_notebook():
    answer = flowvision.solve(played(LEVEL, "A 11 12"), hint=1)
    assert repr(answer) == "<Answer: solved, 1 of 4 pipes shown>"
    assert repr(answer.reading) == (
        "<Reading: 5x4 square board in 450x800 pixels, 4 pairs, 1 drawn pipe>"
    )
    assert Image.open(io.BytesIO(answer._repr_png_())).size == (405, 720)


def test_pictures_and_animations_keep_the_colour_profile(tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    Image.fromarray(played(LEVEL).picture).save(tmp_path / "shot.png", icc_profile=profile)
    answer = flowvision.solve(tmp_path / "shot.png", hint=1)
    for name in "out.png", "out.gif":
        answer.save(tmp_path / name)
    with Image.open(tmp_path / "out.png") as still, Image.open(tmp_path / "out.gif") as film:
        assert still.info["icc_profile"] == profile
        assert np.array_equal(still, answer.picture)
        assert film.n_frames > 1
    blocks, found = io.BytesIO((tmp_path / "out.gif").read_bytes().split(b"ICCRGBG1012")[1]), b""
    while length := blocks.read(1)[0]:
        found += blocks.read(length)
    assert found == profile
    assert Image.open(io.BytesIO(answer.animation("webp"))).info["icc_profile"] == profile
    with pytest.raises(solver.InvalidInput, match="cannot write"):
        answer.save(tmp_path / "absent" / "out.png")


def test_a_corrected_board_is_drawn_and_coached_over_its_screenshot():
    puzzle = level("square")
    paths = solver.solve(puzzle).paths
    truth = stage(puzzle, size=SIZE, played={"B": paths["B"]})
    lost = puzzle.dots["A"][0]
    paint_dot(truth, lost, (0, 0, 0))
    relettered = solver.write(puzzle).translate(str.maketrans("AB", "BA"))
    answer = flowvision.solve(relettered, over=truth.picture, pipe="B")
    assert [(pipe.label, pipe.wrong_at) for pipe in answer.drawn] == [("A", None)]
    assert changed(truth, answer.picture) == set(paths["A"])
    assert colour_at(truth, answer.picture, lost) == pytest.approx(truth.colours["A"], abs=12)
    with pytest.raises(solver.InvalidInput, match="shows another board"):
        flowvision.solve(level("square", seed=2), over=truth.picture)


def test_printed_digits_stay_as_they_are_unless_letters_are_asked_for():
    reading = replace(played(LEVEL), lettered=True)
    dots = {node for pair in reading.puzzle.dots.values() for node in pair}
    for dot in dots:
        paint_dot(reading, dot, (255, 255, 255))
    assert changed(reading, flowvision.solve(reading).picture) == set(range(20)) - dots
    assert changed(reading, flowvision.solve(reading, mistakes=True, letters=True).picture) == dots
    with pytest.raises(solver.InvalidInput, match=r"cell will do too, such as r1c1"):
        flowvision.solve(reading, pipe="3")


@pytest.mark.parametrize("letters", [False, True])
def test_coloured_dots_that_bear_letters_are_drawn_like_any_others(letters):
    reading = stage(solver.parse(LEVEL), size=SIZE, letters=True)
    plain, lettered = (
        flowvision.solve(replace(reading, lettered=on), letters=letters) for on in (False, True)
    )
    assert np.array_equal(plain.picture, lettered.picture)


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    page = (SAMPLES.parent / "docs" / "python.md").read_text(encoding="utf-8")
    commands = []

    def adb(words, **_):
        commands.append(words)
        return (SAMPLES / "warps.png").read_bytes()

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(subprocess, "check_output", adb)
    for example in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(example.replace("samples/", f"{SAMPLES.as_posix()}/"), {})
    touches = " ".join(words[-1] for words in commands)
    assert touches.count("DOWN") == touches.count("UP") > 0


def test_labels_that_are_words_are_their_own_names():
    puzzle = solver.parse("A.A\nB.B")
    puzzle = replace(puzzle, grid=None, dots={"yellow": (0, 2), "deep blue": (3, 5)})
    assert flowvision.solve(puzzle, step=True).advice.startswith(("Yellow", "Deep blue"))
    assert list(flowvision.solve(puzzle, pipe="blue").result.paths) == ["deep blue"]
