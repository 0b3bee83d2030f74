import pytest

from solver.deadline import Deadline
from solver.search.game import Game
from solver.search.pruning import Obstacle, obstacle
from tests.solver.boards import board


def start(rows, fill=True, touching=True, **directives):
    return Game(board(rows, **directives), Deadline(None), fill, touching)


def in_the_way(game):
    return obstacle(game, game.moves)


@pytest.mark.parametrize(
    ("rows", "fill", "expected"),
    [
        ("A.A/#.#", True, Obstacle("dead_end", (3,))),
        ("A.#.A", False, Obstacle("cut_off", (0, 3), (0,))),
        ("AA#../###..", True, Obstacle("sealed", (2, 3, 4, 5))),
        ("A.#.A/...../B.#.B", False, Obstacle("chokepoint", (6,), (0, 2))),
    ],
)
def test_hopeless_positions(rows, fill, expected):
    assert in_the_way(start(rows, fill)) == expected


def test_a_warp_or_a_bridge_relieves_a_chokepoint():
    assert not in_the_way(start("A.#.A/...../B.#.B", fill=False, warps="r1c2-r1c4"))
    assert not in_the_way(start("#A#/B+B/#A#"))


def test_a_pool_is_no_move():
    for touching, moves in (True, [3, 5, 7]), (False, [5, 7]):
        position = start("A../.../..A", fill=False, touching=touching)
        position.play(0, 1)
        position.play(0, 4)
        assert sorted(position.moves(0)) == moves


def test_rewinding_restores_the_board():
    position, fresh = start("A.A/B.B"), start("A.A/B.B")
    assert position.take_forced_moves(None)
    assert position.paths() == {"A": (0, 1, 2), "B": (3, 4, 5)}
    position.rewind(0)
    for name in ("heads", "trails", "live", "owner", "room", "free"):
        assert getattr(position, name) == getattr(fresh, name)
