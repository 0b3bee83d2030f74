import math
from dataclasses import replace

import pytest

from solver.geometry import GEOMETRIES, HEXAGONS, SQUARES, from_grid
from solver.geometry.recognition import tiling_of
from solver.puzzle import Grid, Puzzle


def free(kind, rows, move=lambda x, y: (x, y)):
    graph = from_grid(Grid(kind, rows)).graph
    return Puzzle(replace(graph, positions=tuple(move(*at) for at in graph.positions)), {})


@pytest.mark.parametrize("geometry", GEOMETRIES.values(), ids=GEOMETRIES)
def test_neighbours_meet_at_a_gate_that_is_an_exit_of_both(geometry):
    board = from_grid(Grid(geometry.name, ("." * 8,) * 3))
    for edge in board.graph.edges:
        first, second = (board.cells[node] for node in edge)
        gate = geometry.gate(first, second, False, 8)
        for cell in first, second:
            assert min(math.dist(gate, exit) for exit in geometry.exits(cell, 8)) < 1e-9


@pytest.mark.parametrize("geometry", [SQUARES, HEXAGONS], ids=["square", "hex"])
def test_a_free_graph_is_recognised_at_any_scale_and_offset(geometry):
    rows = ("#...", "....", "...#")
    tiling = tiling_of(free(geometry.name, rows, lambda x, y: (40 * x - 7, 40 * y + 3)))
    assert tiling.geometry is geometry
    assert tuple(tiling.cells) == from_grid(Grid(geometry.name, rows)).cells


def test_a_diagonal_edge_or_a_stray_node_leaves_a_graph_free():
    graph = free("square", ("...",) * 3).graph
    assert tiling_of(Puzzle(replace(graph, edges=(*graph.edges, (0, 4))), {})) is None
    stray = free("square", ("...",) * 3, lambda x, y: (x + 0.3 * (x == y == 1), y))
    assert tiling_of(stray) is None
