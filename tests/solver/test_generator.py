from itertools import islice

import pytest

import solver
from solver.generator import level_on, levels, random_level
from solver.level import touches_itself
from solver.puzzle import Grid
from solver.sameness import id_in_any_orientation, level_id
from tests.solver.brute_force import every_solution

SHAPES = ["square", "shaped", "bridges", "warps", "hex", "circle", "graph"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", SHAPES)
def test_a_small_level_has_one_solution_by_brute_force(shape, seed):
    assert len(every_solution(solver.generate((5, 4), shape, seed=seed))) == 1


@pytest.mark.parametrize("shape", SHAPES)
def test_a_level_is_like_the_games(shape):
    level = solver.generate((9, 7), shape, seed=4)
    result = solver.solve(level, unique=True)
    assert result.unique
    assert not touches_itself(level, result.paths)
    assert len(level.dots) <= 16
    assert min(map(len, result.paths.values())) >= 3
    assert solver.parse(solver.write(level)).dots == level.dots


def test_each_shape_has_its_feature():
    levels = {shape: random_level(shape, 7, 6, seed=1) for shape in SHAPES}
    assert [len(row) for row in levels["square"].grid.rows] == [7] * 6
    assert "#" in "".join(levels["shaped"].grid.rows)
    assert levels["shaped"].grid.walls
    assert levels["bridges"].graph.tiles
    assert levels["warps"].graph.warps
    assert (levels["hex"].grid.kind, levels["circle"].grid.kind) == ("hex", "circle")
    assert levels["graph"].grid is None


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
def test_a_level_has_the_difficulty_asked_for(difficulty):
    assert (
        solver.rate(solver.generate((9, 9), difficulty=difficulty, seed=0)).difficulty == difficulty
    )


def test_a_seed_stands_for_the_same_levels_on_every_system():
    ids = [level_id(solver.generate((6, 6), shape, "easy", seed=1))[:6] for shape in SHAPES]
    assert ids == ["d3dbc6", "aa2612", "5ded1f", "bde3a4", "247f3a", "db9181", "71e65c"]


def test_a_warp_is_taken_and_no_pipe_crosses_itself():
    for seed in range(8):
        warps, bridges = (
            solver.generate((7, 7), shape, seed=seed) for shape in ("warps", "bridges")
        )
        steps = {edge for step in solver.explain(warps) for edge in step.edges}
        assert steps & warps.graph.warps
        for path in solver.solve(bridges).paths.values():
            assert len({bridges.cells[node] for node in path}) == len(path)


def test_without_a_seed_the_levels_differ():
    assert solver.generate() != solver.generate()


def test_a_run_has_no_level_twice_and_says_when_there_are_no_more(monkeypatch):
    monkeypatch.setattr("solver.generator.PATIENCE", 300)
    found = []
    with pytest.raises(solver.InvalidInput, match=r"found only \d+ such levels"):
        found.extend(islice(levels((3, 3), "square", None, 0), 100))
    assert len(set(map(id_in_any_orientation, found))) == len(found) > 1


def test_no_dot_lies_on_a_core():
    level, _ = level_on(Grid("circle", ("......",) * 2, core=True), seed=0)
    assert all(level.cells[dot] for pair in level.dots.values() for dot in pair)
    assert len(every_solution(level)) == 1


@pytest.mark.parametrize("rows", [(".#.",), ("#.#", "...", "###")])
def test_a_board_that_no_level_fits_is_refused(rows):
    with pytest.raises(solver.InvalidInput, match="no level"):
        level_on(Grid("square", rows), seed=0)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({"size": (1, 1)}, "3 to 30 cells a side"),
        ({"size": (20, 20)}, "at most 270"),
        ({"size": 7}, r"\(7, 7\)"),
        ({"size": (7.0, 7.0)}, r"\(7, 7\)"),
        ({"shape": "cube"}, "square, hex"),
        ({"difficulty": "evil"}, "easy, medium, hard or expert"),
        ({"size": (5, 5), "difficulty": "expert"}, "can be easy; for expert.* such as 9x9"),
        ({"size": (14, 14), "difficulty": "easy"}, "can be hard or expert.* such as 11x11"),
    ],
)
def test_a_refusal_says_what_would_work(arguments, advice):
    with pytest.raises(solver.InvalidInput, match=advice):
        solver.generate(**arguments)
