from random import Random

import pytest

import solver
from solver.coaching import objections
from solver.coaching.objections import Objection
from solver.deadline import Deadline
from solver.generator import SHAPES, random_level
from solver.search.game import Game
from tests.solver.boards import board


def game_of(puzzle):
    return Game(puzzle, Deadline(None), puzzle.fill, touching=True)


@pytest.mark.parametrize("shape", SHAPES)
def test_nothing_is_ever_said_against_the_right_way(shape):
    """A walk asks only about the wrong ways, so it would not notice a rule that says too much."""
    random, heard = Random(shape), set()
    for seed in range(2):
        level = random_level(shape, 7, 7, seed)
        game = game_of(level)
        routes = [
            route for path in solver.solve(level).paths.values() for route in (path, path[::-1])
        ]
        while game.live:
            end = random.choice(sorted(game.live))
            right = routes[end][len(game.trails[end])]
            for way in game.ways(end):
                said = [test(game, end, way) for test in objections.tests_for(tidy=True)]
                assert way != right or not any(said), seed
                heard.update(objection.kind for objection in said if objection)
            game.play(end, right)
    assert len(heard) >= 4


def test_a_turn_is_jammed_where_its_diagonal_meets_no_dot():
    game = game_of(board("A.../..../..../B.AB"))
    game.play(0, 1)
    game.play(0, 2)
    assert objections.jams(game, 0, 6) == Objection("turn", (2, 5, 8), (0,))


def test_a_look_ahead_follows_only_the_moves_that_matter():
    game = game_of(board("..../.A../..../B.AB"))
    *_, plain_look_ahead, _ = objections.tests_for(tidy=True)
    objection = plain_look_ahead(game, 0, 1)
    assert objection == Objection("beside_itself", (5,), (0,), forced=((0, 0), (0, 4)))
    assert game.history == []
