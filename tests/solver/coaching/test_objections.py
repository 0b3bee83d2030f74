from random import Random

import pytest

import solver
from solver.coaching.choosing import TOO_MUCH_THOUGHT, Chooser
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


def routes_of(level):
    return [route for path in solver.solve(level).paths.values() for route in (path, path[::-1])]


def ideas_of(level):
    """Each idea of a walk, with the position before it."""
    position, routes = position_of(level), routes_of(level)
    while position.live:
        idea = Chooser(position, routes).best_idea()
        yield position, idea
        for _ in idea.drawn:
            position.play(idea.end, routes[idea.end][len(position.trails[idea.end])])


@pytest.mark.parametrize("shape", SHAPES)
def test_each_move_follows_from_what_its_step_shows(shape):
    """A step is found among many pencilled moves, and must rest on none that it leaves out."""
    for position, idea in ideas_of(random_level(shape, 8, 8, 0)):
        if any(each.rule == "trial" for move in idea.drawn for each in move.objections):
            continue
        with position.trying():
            for move in sorted(idea.drawn + idea.context, key=lambda move: move.bit):
                others = set(position.ways(move.end)) - {move.node}
                if move.argued:
                    is_far = any(at.forced or at.harm == "chokepoint" for at in move.objections)
                    test = further_on if is_far else at_once
                    assert all(test(position, move.end, way) for way in others)
                    position.pencil(move.end, move.node)
                else:
                    assert move.objections or not others
                    assert position.plain_move(move.end)
                    assert position.pencilled[-1].node == move.node


@pytest.mark.parametrize("shape", SHAPES)
def test_nothing_is_ever_said_against_the_right_way(shape):
    """A walk asks only about the wrong ways, so it would not notice a rule that says too much."""
    random, heard = Random(shape), set()
    for seed in range(2):
        level = random_level(shape, 7, 7, seed)
        position, routes = position_of(level), routes_of(level)
        while position.live:
            end = random.choice(sorted(position.live))
            right = routes[end][len(position.trails[end])]
            for way in position.ways(end):
                said = [test(position, end, way) for test in (at_once, further_on)]
                assert way != right or not any(said), seed
                heard.update(objection.rule for objection in said if objection)
            position.play(end, right)
    assert len(heard) >= 4


def test_a_tangled_argument_gives_way_to_a_trial():
    ideas = [idea for _, idea in ideas_of(random_level("hex", 7, 7, 2))]
    assert max(idea.thought for idea in ideas) <= TOO_MUCH_THOUGHT


def test_a_lone_forced_move_joins_the_argument_that_follows_it():
    ideas = [idea for _, idea in ideas_of(random_level("hex", 7, 7, 12))]
    assert [move.argued for move in ideas[3].drawn] == [False, True]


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
