import json

import pytest

import solver
from solver.level import assess
from tests.shared import shared_folder

GAME_SETS = ["classic", "shaped", "bridges", "warps", "hex"]
MOST_BOARDS = 150  # of a set, evenly spread


def boards(name, most=MOST_BOARDS):
    lines = (shared_folder("puzzles") / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    for record in map(json.loads, lines[:: max(1, len(lines) // most)]):
        status = "solved" if record["solvable"] else "unsolvable"
        yield record["name"], solver.parse(record["flow"]), status


@pytest.mark.parametrize(
    "name", [*GAME_SETS, "zucker", "goldman", "tricky", "moved", "numberlink", "roomy"]
)
def test_sat_verdicts(name):
    for title, puzzle, status in boards(name):
        assert solver.solve(puzzle).status == status, title


def test_large_boards():
    for title, puzzle, status in boards("large", most=4):
        assert solver.solve(puzzle).status == status, title


@pytest.mark.parametrize("name", [*GAME_SETS, "tricky"])
def test_search_verdicts_on_small_boards(name):
    for title, puzzle, status in boards(name):
        if len(puzzle.graph.names) <= 81:
            assert solver.solve(puzzle, "search").status == status, title


@pytest.mark.parametrize("name", GAME_SETS)
def test_the_games_levels_pass_the_readers_check(name):
    for title, puzzle, _ in boards(name):
        assessment = assess(puzzle, timeout=30)
        assert (assessment.unique, assessment.touches_itself) == (True, False), title
