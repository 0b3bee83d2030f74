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


def test_a_printed_letter_comes_before_our_label():
    reading = printed({"A": "D", "B": "A"})
    assert list(flowvision.solve(reading, pipe="a").result.paths) == ["B"]
    with pytest.raises(solver.InvalidInput, match="it has D, A, pair r3c1, pair r4c1"):
        flowvision.solve(reading, pipe="C")


def test_a_colour_that_the_input_shows_stays_in_the_name():
    puzzle = with_colours(with_signs(solver.parse("A.A"), {"A": "7"}), {"A": (255, 0, 0)})
    answer = flowvision.solve(puzzle)
    assert (answer.names, record(answer)["colours"]["A"]["name"]) == ({"A": "red (7)"}, "red")
