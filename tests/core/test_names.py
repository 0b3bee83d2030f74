"""Pairs are called what their input shows."""

from dataclasses import replace

import pytest

import flowvision
import solver
from flowvision.core.record import record
from solver.look import with_colours, with_signs
from tests.core.playing import LEVEL, played

PUZZLE = solver.parse(LEVEL)
NUMBERS = {"A": "7", "B": "12", "C": "8", "D": "1"}


def printed(signs):
    """A picture whose pairs bear signs and no colours, of which these were read."""
    reading = played(LEVEL)
    return replace(reading, puzzle=with_signs(PUZZLE, signs), lettered=True)


def test_numbers_name_their_pairs():
    puzzle = with_signs(PUZZLE, NUMBERS)
    answer = flowvision.solve(puzzle, pipe=["7", "12"])
    assert answer.names == record(answer)["signs"] == NUMBERS
    assert list(answer.result.paths) == ["A", "B"]
    step = flowvision.solve(puzzle, step=True).step
    assert f"pipe {NUMBERS[step.label]}" in step.reason.lower()


def test_pairs_are_listed_in_natural_order():
    with pytest.raises(solver.InvalidInput, match="it has 1, 7, 8, 12"):
        flowvision.solve(printed(NUMBERS), pipe="9")
    reading = played(LEVEL, "B 21 22", "C 31 32", unclear="BC")
    reading = replace(reading, puzzle=with_signs(PUZZLE, NUMBERS), lettered=True)
    assert "Pipe 8 and pipe 12 are unclear" in flowvision.solve(reading, mistakes=True).advice


def test_a_printed_letter_comes_before_our_label():
    reading = printed({"A": "D", "B": "A"})
    assert list(flowvision.solve(reading, pipe="a").result.paths) == ["B"]
    with pytest.raises(solver.InvalidInput, match="it has A, D, pair r3c1, pair r4c1"):
        flowvision.solve(reading, pipe="C")


def test_a_colour_that_the_input_shows_stays_in_the_name():
    puzzle = with_colours(with_signs(solver.parse("A.A"), {"A": "7"}), {"A": (255, 0, 0)})
    answer = flowvision.solve(puzzle)
    assert (answer.names, record(answer)["colours"]["A"]["name"]) == ({"A": "red (7)"}, "red")


def test_a_picture_without_colours_names_none():
    reading = printed(NUMBERS)
    assert record(flowvision.solve(reading))["colours"] == {
        label: {"name": sign, "rgb": list(reading.colours[label])}
        for label, sign in NUMBERS.items()
    }
