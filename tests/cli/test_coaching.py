"""The coach's options, from the picture to both streams."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import flowvision
import solver
from samples.screenshot import stage
from tests.cli.running import on_terminal, posix_only, records, run, shot_with_a_lost_dot, write
from tests.core.playing import LEVEL, SIZE, played
from tests.reading.levels import level


@pytest.fixture
def names():
    """Writes shot.png, in which A is right and B goes astray."""
    reading = played(LEVEL, "A 11 12 13 14 15 25 35", "B 21 22 32 33")
    Image.fromarray(reading.picture).save("shot.png")
    return flowvision.solve(reading).names


def test_mistakes_print_the_players_own_pipes_and_no_others(names):
    sentence = (
        f"{names['B'].capitalize()} goes wrong at r3c2. That route would cut {names['C']} off, "
        f"so take it back to r2c2. Your {names['A']} pipe is right.\n"
    )
    done = run("solve", "shot.png", "--mistakes")
    assert done.returncode == 0
    assert done.out.startswith("A a a a a\nB b . B a\nC ! ~ C A\nD . . . D\n~ take back\n")
    assert done.out.endswith(sentence)
    assert run("solve", "shot.png", "--no-image").err == sentence


def test_the_json_of_a_step(names):
    (record,) = records(run("solve", "shot.png", "--step", "--json", "--no-image", "--unique"))
    assert (record["paths"], record["strokes"], record["unique"]) == ({}, {}, True)
    assert {label: colour["name"] for label, colour in record["colours"].items()} == names
    wrong = {"label": "B", "cells": [[1, 0], [1, 1], [2, 1], [2, 2]], "wrong_at": [2, 1]}
    assert record["drawn"][1] == wrong
    assert (record["step"]["label"], record["step"]["rule"]) == ("B", "mistake")


def test_steps_print_each_sentence_above_its_board():
    done = run("solve", write("level.flow", LEVEL), "--steps", "--no-image")
    steps = re.findall(r"^(\d+)\. (.*)\nA ", done.out, re.MULTILINE)
    assert [int(number) for number, _ in steps] == list(range(1, len(steps) + 1))
    assert steps[-1][1].endswith("That finishes the level.")


def test_bad_usage_and_an_untouched_board():
    board = write("level.flow", LEVEL)
    assert run("solve", board, "--mistakes", "--pipe", "red").returncode == 2
    unknown = run("solve", board, "--pipe", "black", "--no-image")
    assert unknown.returncode == 2 and "blue (A), green (C), orange (B), red (D)" in unknown.err
    untouched = run("solve", board, "--mistakes", "--no-image")
    assert (untouched.returncode, untouched.out[:22]) == (0, "No pipes are drawn yet")


def test_a_corrected_draft_goes_over_its_screenshot_which_is_never_replaced():
    write("mended.flow", solver.write(shot_with_a_lost_dot()))
    before = Path("shot.png").read_bytes()
    assert run("solve", "mended.flow", "--over", "shot.png").returncode == 0
    with Image.open("mended.solved.png") as overlay, Image.open("shot.png") as shot:
        assert np.array_equal(np.asarray(overlay)[:100], np.asarray(shot)[:100])
    assert run("solve", "mended.flow", "--over", "shot.png", "-o", "shot.png").returncode == 2
    assert Path("shot.png").read_bytes() == before


@posix_only
def test_a_converted_hex_board_keeps_its_colours_and_its_stance():
    truth = stage(level("hex", 7, 4), size=SIZE)
    reading = flowvision.read(truth.picture)
    write("hex.flow", solver.write(reading.puzzle))
    drawn = flowvision.solve("hex.flow").canvas
    assert drawn.colours == reading.colours
    for axis in 0, 1:
        assert (
            np.corrcoef(drawn.layout.centres[:, axis], reading.layout.centres[:, axis])[0, 1] > 0.99
        )
    piped = run("solve", "hex.flow", "--no-image").out
    assert len(piped.splitlines()) == 2 * len(reading.puzzle.grid.rows) - 1
    shown = re.sub("\x1b\\[[0-9;]*m", "", on_terminal("solve", "hex.flow", "--no-image"))
    assert len(shown.splitlines()) == 4 * len(reading.puzzle.grid.rows[0]) - 1


def test_each_further_step_flag_goes_a_step_on():
    board, steps = write("level.flow", LEVEL), list(solver.explain(solver.parse(LEVEL)))
    (record,) = records(run("solve", "--step", board, "--step", "--json", "--no-image"))
    assert record["step"]["cells"] == [list(divmod(node, 5)) for node in steps[1].nodes]
