from random import Random

import pytest

import solver
from solver.coaching.objections import at_once, further_on
from solver.coaching.position import Position
from solver.coaching.rules import Objection
from solver.deadline import Deadline
from solver.generator import SHAPES, random_level
from tests.solver.boards import board


def position_of(puzzle):
    position = Position(puzzle, Deadline(None))
    position.tidy = True
    return position


@pytest.mark.parametrize("shape", SHAPES)
def test_nothing_is_ever_said_against_the_right_way(shape):
    """A walk asks only about the wrong ways, so it would not notice a rule that says too much."""
    random, heard = Random(shape), set()
    for seed in range(2):
        level = random_level(shape, 7, 7, seed)
        position = position_of(level)
        routes = [
            route for path in solver.solve(level).paths.values() for route in (path, path[::-1])
        ]
        while position.live:
            end = random.choice(sorted(position.live))
            right = routes[end][len(position.trails[end])]
            for way in position.ways(end):
                said = [test(position, end, way) for test in (at_once, further_on)]
                assert way != right or not any(said), seed
                heard.update(objection.rule for objection in said if objection)
            position.play(end, right)
    assert len(heard) >= 4


def test_a_turn_is_jammed_where_its_diagonal_meets_no_dot():
    position = position_of(board("A...../....../....../....../....../.BA..B"))
    for node in 1, 2, 3:
        position.play(0, node)
    objection = at_once(position, 0, 9)
    assert (objection.rule, objection.stranded) == ("nested_bends", (18,))
    assert [nodes[1] for _, nodes in objection.ghosts] == [8, 13]


def test_a_chokepoint_that_takes_forced_moves_to_show_is_named_for_those():
    rules = [Objection("chokepoint", forced=count).rule for count in (0, 3, 4)]
    assert rules == ["chokepoint", "look_ahead", "chain"]


def test_a_look_ahead_shows_only_the_moves_that_matter():
    position = position_of(board(".EBA./...C./E.D../B...A/D...C"))
    objection = further_on(position, 6, 13)
    assert (objection.rule, objection.harm, objection.stranded) == (
        "look_ahead",
        "cut_off",
        (8, 24),
    )
    assert objection.ghosts == ((2, (2, 7)),)
    assert position.history == position.pencilled == []
