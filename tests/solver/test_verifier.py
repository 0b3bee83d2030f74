from dataclasses import replace

import pytest

from solver.verifier import why_wrong
from tests.solver.boards import board

PUZZLE = board("A.A/.../B.B")


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ({"A": (0, 3, 4, 1, 2), "B": (6, 7, 8)}, "a cell is left empty"),
        ({"A": (0, 1, 2)}, "the paths' labels are not the board's"),
        ({"A": (0, 1), "B": (6, 7, 8)}, "A does not join its dots"),
        ({"A": (), "B": (6, 7, 8)}, "A does not join its dots"),
        ({"A": (0, 4, 2), "B": (6, 7, 8)}, "A takes a step from r1c1 that is not allowed"),
        ({"A": (0, 1, 4, 5, 2), "B": (6, 3, 4, 7, 8)}, "a cell is used twice"),
        ({"A": (2, 1, 0), "B": (6, 3, 4, 7, 8)}, "a cell is left empty"),
    ],
)
def test_each_broken_rule_is_named(paths, expected):
    assert why_wrong(PUZZLE, paths) == expected


def test_cells_may_stay_empty_without_fill():
    assert why_wrong(replace(PUZZLE, fill=False), {"A": (2, 1, 0), "B": (6, 7, 8)}) is None


def test_a_wall_and_a_turn_on_a_bridge_are_not_allowed():
    assert "not allowed" in why_wrong(board("AA", walls="r1c1-r1c2"), {"A": (0, 1)})
    assert "not allowed" in why_wrong(board("#A#/A+./#..", fill="false"), {"A": (0, 3, 1)})
