"""From lines or regions to a lattice, and from that to a mesh."""

from dataclasses import replace

import numpy as np
import pytest

from flowvision.reading.cells.candidates import candidates
from flowvision.reading.cells.cell_shapes import HEXAGON, SQUARE
from flowvision.reading.cells.combs import fit_lattices
from flowvision.reading.cells.fitting import refine
from flowvision.reading.cells.growing import grow_lattice, is_regular
from flowvision.reading.cells.hough import find_family
from flowvision.reading.cells.lattice import Lattice, lattice_over, tile, transform
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.ridges import find_ridges
from flowvision.reading.pixels.view import make_view
from tests.reading.figures import SIZE, Figure, hexagons, joins, regions_of, rings, squares, view_of


def families(view, tilted):
    ridges = find_ridges(view)
    return [find_family(ridges, upright, tilted) for upright in (True, False)]


def test_hough_finds_each_line_once():
    figure = squares(5, 4)
    upright, level = families(view_of(figure.draw()), tilted=False)
    corners = np.concatenate(figure.outlines).round(2) - SIZE / 2
    assert upright.offsets == pytest.approx(np.unique(corners[:, 0]), abs=1.5)
    assert level.offsets == pytest.approx(np.unique(corners[:, 1]), abs=1.5)


@pytest.mark.parametrize("degrees", [0, 8])
def test_the_best_comb_gives_every_cell_despite_a_stray_line(degrees):
    figure = squares(6, 5).turned(degrees)
    picture = figure.draw()
    picture[:, 300:302] = 200
    view = view_of(picture)
    mesh = tile(view, next(fit_lattices(view, *families(view, tilted=bool(degrees)))), beyond=0)
    assert len(mesh.centres) == 30
    assert joins(figure, mesh) == figure.edges


def test_refining_moves_a_lattice_onto_the_lines():
    figure = squares(6, 6)
    view = view_of(figure.draw())
    true = next(fit_lattices(view, *families(view, tilted=False)))
    shifted = replace(true, matrix=np.array([[1, 0, 4], [0, 1, -3], [0, 0, 1]]) @ true.matrix)
    assert shifted.misses(figure.centres).min() > 0.03
    assert refine(view, shifted, threshold=8, beyond=0).misses(figure.centres).max() < 0.01


def test_a_tiled_mesh_shares_each_inner_side_between_two_cells():
    view = view_of(np.zeros((600, 900, 3), np.uint8))
    mesh = tile(view, lattice_over(view, 3, 2), beyond=0)
    assert mesh.places.tolist() == [[row, col] for row in range(2) for col in range(3)]
    assert mesh.widths == pytest.approx(300)
    assert (len(mesh.sides), (mesh.sides[:, 1] == NO_CELL).sum()) == (17, 10)
    right = mesh.around[0, 0]
    assert (sorted(mesh.sides[right]), mesh.around[1, 2]) == ([0, 1], right)
    assert mesh.gates[right] == pytest.approx((299.5, 149.5))
    assert mesh.flood(np.arange(6) == 0, np.array([(0, 1), (4, 1), (2, 5)])).sum() == 3


@pytest.mark.parametrize(("figure", "shape"), [(hexagons(3), HEXAGON), (squares(5, 5), SQUARE)])
def test_regions_grow_into_the_lattice_of_their_shape(figure, shape):
    regions = regions_of(figure.draw())
    lattice = grow_lattice(regions, shape)
    assert lattice.misses(figure.centres).max() < 0.02
    assert is_regular(lattice, regions.centres)


def test_squares_seen_from_far_aside_still_lie_on_their_lattice():
    narrow = Figure([cell * (0.45, 1) for cell in squares(5, 5).cells])
    regions = regions_of(narrow.draw())
    assert is_regular(grow_lattice(regions, SQUARE), regions.centres)


def test_rings_lie_on_no_lattice():
    regions = regions_of(rings(16, 3).draw())
    lattice = grow_lattice(regions, SQUARE)
    assert lattice is None or not is_regular(lattice, regions.centres)


def test_hexagons_are_written_with_every_second_row_shifted():
    places = np.array([(3, 5), (4, 5), (5, 4), (5, 5)])
    assert HEXAGON.as_written(places).tolist() == [[0, 0], [1, 0], [2, 0], [2, 1]]


def test_a_screenshot_of_squares_is_the_first_candidate():
    figure = squares(5, 6)
    first = next(candidates(figure.draw(), view_of(figure.draw()), ReadOptions()))
    assert first.way == "straight lines"
    assert joins(figure, first.mesh) == figure.edges


@pytest.mark.parametrize(("degrees", "leans"), [(0, False), (0.5, True), (8, True)])
def test_tilted_lines_are_tried_only_where_they_lean(degrees, leans):
    picture = squares(5, 6).turned(degrees).draw()
    view = view_of(picture)
    assert [family.leans for family in families(view, tilted=True)] == [leans, leans]
    if not leans:
        ways = {each.way for each in candidates(picture, view, ReadOptions())}
        assert "straight lines" in ways and "tilted lines" not in ways


@pytest.mark.parametrize("axes", [[(50, 4), (-3, 50)], [(3, 50), (50, 2)], [(50, 10), (50, 25)]])
def test_a_lattice_is_set_upright_however_it_is_turned_or_sheared(axes):
    matrix = np.vstack([np.c_[np.transpose(axes), (300, 300)], (0, 0, 1)])
    lattice = Lattice(SQUARE, matrix, np.array([(-2, -2), (2, 2)]))
    view = make_view(np.zeros((700, 700, 3), np.uint8), (0, 0, 700, 700))
    steps = transform(lattice.upright(view), lattice.project(np.eye(2))) - 300
    assert np.abs(steps).min(1).max() < 0.01 and abs(np.linalg.det(steps)) > 50**2
