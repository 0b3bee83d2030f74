from dataclasses import replace

import pytest

from solver.geometry import from_grid
from solver.puzzle import Grid
from solver.validation import problems


def board(*rows):
    return from_grid(Grid("square", rows))


def test_a_valid_puzzle_need_not_be_solvable():
    assert problems(board("AB", "BA")) == []


def test_wrong_counts_name_the_letter_the_count_and_the_nodes():
    assert problems(board("AAB", "AAA")) == [
        "A has 5 dots (r1c1, r1c2, r2c1, r2c2, ...); it needs exactly 2",
        "B has 1 dot (r1c3); it needs exactly 2",
    ]


@pytest.mark.parametrize(
    ("dots", "start"),
    [
        ({}, "the board has no dots"),
        ({"A": (1, 1)}, "both dots of A are on r1c2"),
        ({"A": (0, 1), "B": (1, 2)}, "A and B both have a dot on r1c2"),
        ({"A": (0, 3)}, "A has a dot on node 3, which the board lacks"),
    ],
)
def test_misplaced_dots(dots, start):
    (problem,) = problems(replace(board("..."), dots=dots))
    assert problem.startswith(start)


@pytest.mark.parametrize("edges", [((0, 3),), ((1, 1),), ((1, 0),), ((0, 1), (0, 1))])
def test_unsound_edges(edges):
    puzzle = board("A.A")
    (problem,) = problems(replace(puzzle, graph=replace(puzzle.graph, edges=edges)))
    assert problem.startswith("each edge must be listed once")
