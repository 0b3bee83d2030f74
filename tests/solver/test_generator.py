import pytest

import solver
from solver.generator import generate, random_level
from solver.level import touches_itself
from solver.puzzle import Grid
from tests.solver.brute_force import every_solution

SHAPES = ["square", "shaped", "bridges", "warps", "hex", "circle", "graph"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", SHAPES)
def test_a_small_level_has_one_solution_by_brute_force(shape, seed):
    assert len(every_solution(random_level(shape, 5, 4, seed))) == 1


@pytest.mark.parametrize("shape", SHAPES)
def test_a_level_is_like_the_games(shape):
    level = random_level(shape, 9, 7, seed=4)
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


def test_the_seed_decides_the_level():
    assert random_level("hex", 6, 6, 1) == random_level("hex", 6, 6, 1)
    assert random_level("hex", 6, 6, 1) != random_level("hex", 6, 6, 2)


def test_no_dot_lies_on_a_core():
    level = generate(Grid("circle", ("......",) * 2, core=True), seed=0)
    assert all(level.cells[dot] for pair in level.dots.values() for dot in pair)
    assert len(every_solution(level)) == 1


def test_past_26_pairs_a_level_is_a_free_graph():
    level = random_level("square", 100, 3, seed=0)
    assert len(level.dots) > 26
    assert solver.solve(solver.parse(solver.write(level)), unique=True).unique


@pytest.mark.parametrize("rows", [(".#.",), ("#.#", "...", "###")])
def test_a_board_that_no_level_fits_is_refused(rows):
    with pytest.raises(solver.InvalidInput, match="no level"):
        generate(Grid("square", rows), seed=0)


@pytest.mark.parametrize("arguments", [("square", 1, 1), ("square", -2, -2), ("cube", 5, 5)])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(solver.InvalidInput):
        random_level(*arguments, seed=0)
