from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from samples.apps.fonts import FACES, Font
from samples.apps.look import AppLook, Dot, Furniture, Lines, Text, Wear, random_look
from samples.apps.screenshot import random_screenshot, stage_app
from tests.drawing.boards import gap, pixel, solved

CHOICES = {"dot": Dot, "lines": Lines, "text": Text, "furniture": Furniture, "wear": Wear}
SMALL = AppLook(cell=32, paper=(200, 200, 200), line_width=0.06)


def cell_of(truth, node):
    x, y = truth.layout.centres[node].round().astype(int)
    return truth.picture[y - 13 : y + 13, x - 13 : x + 13]


@pytest.mark.parametrize("field", CHOICES)
def test_every_choice_comes_up_and_changes_the_picture(field):
    choices = get_args(CHOICES[field])
    assert {getattr(random_look(seed), field) for seed in range(200)} == set(choices)
    looks = (replace(SMALL, **{field: choice}) for choice in choices)
    pictures = {stage_app(solved("square")[0], look).picture.tobytes() for look in looks}
    assert len(pictures) == len(choices)


def test_a_seed_fixes_the_screenshot():
    (look, first), (same, again) = random_screenshot(4), random_screenshot(4)
    assert look == same
    assert np.array_equal(first.picture, again.picture)


@pytest.mark.parametrize("kind", ["square", "shaped", "hex"])
def test_dots_lie_where_the_truth_says(kind):
    truth = stage_app(solved(kind)[0], replace(SMALL, aspect=1.3, dot_size=0.3, furniture="window"))
    for label, nodes in truth.puzzle.dots.items():
        for node in nodes:
            assert pixel(truth.picture, truth.layout.centres[node]) == truth.colours[label]


@pytest.mark.parametrize("cut", Font.CUTS)
@pytest.mark.parametrize("face", FACES)
def test_two_numbers_look_alike_only_if_they_are_a_pair(face, cut):
    look = replace(SMALL, dot="none", palette=None, text="two digits", font=Font(face, cut))
    truth = stage_app(solved("square")[0], look)
    marks = [(label, node) for label, nodes in truth.puzzle.dots.items() for node in nodes]
    for (label, node), (other, its_node) in combinations(marks, 2):
        assert (gap(cell_of(truth, node), cell_of(truth, its_node)).max() < 60) == (label == other)


@pytest.mark.parametrize("kind", ["bridges", "warps"])
def test_what_only_the_game_has_is_refused(kind):
    with pytest.raises(ValueError, match="without bridges or warps"):
        stage_app(solved(kind)[0], SMALL)
