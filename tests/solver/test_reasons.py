import pytest

import solver
from tests.solver.boards import ENGINES, board, open_board

HINT = "; it can be solved with cells left empty"


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("AB./B../..A", "the A dot at r1c1 is walled in"),
        ("A.#.A", "the A dots at r1c1 and r1c5 are in separate regions"),
        ("A..B/..../B..A", "the paths of A and B would have to cross"),
        ("A.A#.", "no path can reach the cell at r1c5" + HINT),
        ("A.A/#.#", "a path that enters the cell at r2c2 cannot leave it" + HINT),
        ("A.B/.#./A.B", "a path that enters the cell at r1c2 cannot leave it" + HINT),
        ("AA#../###..", "no pair can reach and fill the region around r1c4" + HINT),
        (
            "A.../..../..../...A",
            "by checkerboard parity, paths between these dots leave at least 1 cell empty" + HINT,
        ),
        ("..A../..A..", "no way of joining the pairs fills the board" + HINT),
    ],
)
def test_the_cause_is_named(engine, rows, reason):
    result = solver.solve(board(rows), engine)
    assert (result.status, result.paths, result.reason) == ("unsolvable", {}, reason)


def test_two_pairs_and_one_way_through():
    result = solver.solve(board("A.#.A/...../B.#.B", fill="false"))
    assert result.reason == "the pairs cannot all be joined, even with cells left empty"


def test_crossing_pairs_are_seen_on_a_board_too_open_to_search():
    puzzle = open_board(40, {"A": (0, 1599), "B": (39, 1560)}, fill=False)
    assert solver.solve(puzzle).reason == "the paths of A and B would have to cross"


def test_pairs_may_cross_on_a_bridge_or_by_a_warp():
    assert solver.solve(board("#A#/B+B/#A#")).status == "solved"
    assert solver.solve(board(".A./B.B/.A.", fill="false", warps="r2c1-r2c3")).status == "solved"


def test_labels_cannot_act_on_the_terminal():
    puzzle = open_board(2, {"\x1b[2J": (0, 3), "B": (1, 2)})
    assert solver.solve(puzzle).reason == r"the \x1b[2J dot at r1c1 is walled in"
