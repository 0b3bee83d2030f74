import math
from dataclasses import replace
from itertools import combinations

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flowvision.drawing import board
from flowvision.drawing.board import draw_board
from flowvision.drawing.overlay import draw_overlay
from flowvision.drawing.plan import has_disc_cells, page_size, plan_layout
from flowvision.drawing.scene import Scene
from flowvision.drawing.sides import sort_sides
from flowvision.drawing.terminal import render
from flowvision.palette import colours_for, marks_for
from solver import parse
from solver.geometry import from_grid
from solver.puzzle import Graph, Grid, Puzzle
from tests.drawing.boards import KINDS, WRAPPING, chain, pixel, solved


@pytest.mark.parametrize("kind", KINDS)
def test_a_plan_has_both_gates_of_every_edge_and_fits_its_page(kind):
    puzzle, _ = solved(kind)
    layout = plan_layout(puzzle, cell=50)
    assert len(layout.gates) == 2 * len(puzzle.graph.edges)
    for edge in puzzle.graph.edges:
        assert (layout.gates[edge] != layout.gates[edge[::-1]]) == (edge in puzzle.graph.warps)
    for centre, outline in zip(layout.centres, layout.outlines, strict=True):
        assert cv2.pointPolygonTest(outline.astype(np.float32), centre.tolist(), False) > 0
        assert (outline > 0).all()
        assert (outline < page_size(layout)).all()


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("A.\n.A", (4, 0, 0, 8)),
        ("# walls: r1c1-r1c2\nA.\n.A", (3, 1, 0, 8)),
        ("#B#\nA+A\n#B#", (4, 0, 0, 12)),
        (WRAPPING, (10, 0, 2, 10)),
        ("# type: hex\n# walls: r1c2-r2c1\nA.\n.A", (4, 1, 0, 14)),
    ],
)
def test_sides_are_sorted_by_what_lies_beyond(text, counts):
    puzzle = parse(text)
    sides = sort_sides(puzzle, plan_layout(puzzle))
    assert tuple(map(len, (sides.open, sides.walls, sides.warps, sides.border))) == counts


@pytest.mark.parametrize("kind", ["square", "hex", "circle"])
def test_a_wall_is_thick_and_an_open_side_is_not(kind):
    rows = "A...\n...A"
    layout = draw_board(parse(f"# type: {kind}\n{rows}")).layout
    walled = draw_board(parse(f"# type: {kind}\n# walls: r1c1-r1c2\n{rows}")).picture
    for step, is_wall in (((0, 1), True), ((1, 2), False)):
        gate = np.array(layout.gates[step])
        inward = layout.centres[step[0]] - gate
        beside = gate + 2.5 * inward / np.linalg.norm(inward)
        assert (pixel(walled, beside) == board.WALL) == is_wall


def test_a_core_is_a_round_cell_in_the_middle():
    layout = plan_layout(parse("# type: circle\n# core: true\nA..A.."))
    assert layout.centres[-1] == pytest.approx(layout.centres[:-1].mean(axis=0))
    assert np.ptp(np.linalg.norm(layout.outlines[-1] - layout.centres[-1], axis=1)) < 1e-6


def test_a_free_graph_keeps_its_positions():
    positions = np.array([(0, 0), (30, 10), (50, 45), (20, 60)])
    centres = plan_layout(chain(list(map(tuple, positions.tolist())))[0]).centres
    scale = (centres[1, 0] - centres[0, 0]) / 30
    assert centres - centres[0] == pytest.approx(positions * scale)


def test_a_free_graph_on_a_lattice_gets_square_cells():
    assert not has_disc_cells(chain([(0, 0), (40, 0), (40, 40), (0, 40)])[0])
    assert has_disc_cells(chain([(0, 0), (40, 0), (80, 0), (40, 40)])[0])


@pytest.mark.parametrize(
    "positions",
    [
        [(0, 0)] * 6,
        [(0, 0), (1, 0.3), (2, 0), (1, 0.3), (0, 2)],
        [(0, 0), (1, 0), (2, 0), (3, 0), (1e300, -1e300)],
        [(0, 0), (math.nan, 0), (2, math.inf)],
    ],
)
def test_nodes_with_useless_positions_are_drawn_apart(positions):
    puzzle, paths = chain(positions)
    reading = draw_board(puzzle)
    layout = reading.layout
    assert min(math.dist(*pair) for pair in combinations(layout.centres, 2)) > 2 * max(
        layout.dot_radii
    )
    assert pixel(draw_overlay(reading, paths), layout.centres[1]) == reading.colours["A"]


@pytest.mark.parametrize(("cols", "rows"), [(45, 40), (600, 1)])
def test_a_huge_board_makes_a_picture_of_bounded_size(cols, rows, monkeypatch):
    monkeypatch.setattr(board, "MOST_PIXELS", 1.5e6)
    height, width, _ = draw_board(from_grid(Grid("square", ("." * cols,) * rows))).picture.shape
    assert width * height < 1.01 * board.MOST_PIXELS
    assert max(width, height) <= 16383


@st.composite
def graphs(draw):
    coordinate = st.one_of(st.integers(0, 3).map(float), st.floats(allow_nan=False))
    positions = draw(st.lists(st.tuples(coordinate, coordinate), min_size=2, max_size=7))
    pairs = st.sampled_from(list(combinations(range(len(positions)), 2)))
    edges = draw(st.sets(pairs)) | {(0, 1)}
    warps, walls = draw(st.sets(pairs)) & edges, draw(st.sets(pairs)) - edges
    tiles = tuple(("tile", pair) for pair in draw(st.sets(pairs, max_size=1)))
    names = tuple(map(str, range(len(positions))))
    return Graph(names, tuple(positions), tuple(sorted(edges)), warps, walls, tiles)


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, deadline=None, max_examples=80, database=None)
@given(graphs())
def test_any_graph_can_be_drawn(graph):
    puzzle, paths = Puzzle(graph, {"A": (0, 1)}), {"A": (0, 1)}
    reading = draw_board(puzzle)
    assert np.isfinite(reading.layout.centres).all()
    marks = tuple(paths.items())
    scene = Scene(tags={1: "1"}, arrow=True, ghosts=marks, context=marks, stranded=(0,))
    assert not np.array_equal(draw_overlay(reading, paths, scene), reading.picture)
    assert "A" in render(puzzle, paths, None, False, scene)


def test_the_first_five_letters_have_the_colours_that_the_format_fixes():
    hues = {
        label: 2 * int(cv2.cvtColor(np.uint8([[colour]]), cv2.COLOR_RGB2HSV)[0, 0, 0])
        for label, colour in colours_for("EDCBA").items()
    }
    assert hues == pytest.approx({"A": 225, "B": 30, "C": 130, "D": 358, "E": 280}, abs=12)


def test_the_letters_colours_are_easy_to_tell_apart():
    colours = np.float32([list(colours_for(map(chr, range(65, 91))).values())]) / 255
    lab = cv2.cvtColor(colours, cv2.COLOR_RGB2Lab)[0]
    assert min(math.dist(*pair) for pair in combinations(lab, 2)) > 25


def test_any_number_of_labels_get_colours_of_their_own():
    colours = colours_for(["red", "A", *map(str, range(300))])
    assert len(set(colours.values())) == 302
    assert colours["A"] == colours_for("A")["A"]


def test_labels_that_do_not_fit_on_a_dot_are_numbered():
    def labelled(*labels):
        return replace(parse("A.A"), dots=dict.fromkeys(labels, ()))

    assert marks_for(labelled("A", "12")) == {"A": "A", "12": "12"}
    assert marks_for(labelled("A", "crème")) == {"A": "1", "crème": "2"}


@pytest.mark.parametrize("pairs", [9, 26, 40])
def test_on_paper_no_pair_is_white(pairs):
    labels = [*map(chr, range(65, 91)), *map(str, range(14))][:pairs]
    colours = set(colours_for(labels, on_paper=True).values())
    assert len(colours) == pairs and (255, 255, 255) not in colours
