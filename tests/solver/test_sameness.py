from dataclasses import replace
from random import Random

import pytest

import solver
from solver.puzzle import Graph, Puzzle
from solver.sameness import id_in_any_orientation, level_id


def id_of(text):
    return level_id(solver.parse(text))


def test_letters_metadata_and_format_do_not_matter():
    text = "# title: one\n# walls: r1c1-r2c1\nA.A\nB.B"
    assert id_of(text) == id_of("# walls: r1c1-r2c1\nZ.Z\nA.A")
    assert id_of(text) == id_of(solver.write(solver.parse(text), "json"))


def test_all_that_changes_the_puzzle_matters():
    headings = ["", "# type: hex", "# fill: false", "# walls: r1c1-r2c1", "# warps: r1c1-r1c3"]
    texts = [f"{heading}\nA.A\nB.B" for heading in headings] + [
        "A.B\nB.A",
        "AB\n..\nAB",
        "A#A\nB.B",
    ]
    assert len(set(map(id_of, texts))) == len(texts)


def test_the_id_is_frozen_since_drafts_record_it():
    assert id_of("A.A\nB.B") == "be75bd825ce014c7"


@pytest.mark.parametrize("seed", range(3))
def test_a_free_graph_may_number_its_nodes_in_any_order(seed):
    grid = solver.parse("A...\n.B#.\nBA..")
    order = Random(seed).sample(range(len(grid.graph.names)), len(grid.graph.names))
    edges = tuple(tuple(sorted((order[one], order[other]))) for one, other in grid.graph.edges)
    dots = {label: tuple(order[node] for node in nodes) for label, nodes in grid.dots.items()}
    shuffled = Puzzle(Graph(grid.graph.names, grid.graph.positions, edges), dots)
    assert level_id(shuffled) == level_id(replace(grid, grid=None))
    crossed = {"A": (dots["A"][0], dots["B"][0]), "B": (dots["A"][1], dots["B"][1])}
    assert level_id(replace(shuffled, dots=crossed)) != level_id(shuffled)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("A..B\n.#..\nA..B", "A.A\n.#.\n...\nB.B"),
        ("# walls: r1c1-r2c1\nA.A\nB.B", "# walls: r1c3-r2c3\nB.B\nA.A"),
        ("# type: hex\nA..\nBBA", "# type: hex\nABB\n..A"),
        ("# type: circle\nA.A..\nB..B.", "# type: circle\n.A.A.\nB..B."),
    ],
)
def test_a_turned_or_mirrored_grid_shares_only_the_id_for_that(one, other):
    assert id_of(one) != id_of(other)
    assert id_in_any_orientation(solver.parse(one)) == id_in_any_orientation(solver.parse(other))


def test_symmetric_dots_that_pair_up_differently_are_different_levels():
    texts = ["A..A\n....\nB..B", "A..B\n....\nB..A", "A..B\n....\nA..B"]
    assert len({id_in_any_orientation(solver.parse(text)) for text in texts}) == 3
