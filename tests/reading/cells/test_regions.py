"""The regions between lines: of any shape, with gaps, in rings and at crossings."""

from itertools import product

import cv2
import numpy as np
import pytest

import solver
from flowvision.reading.cells.crossings import join_lanes
from flowvision.reading.cells.holes import without_holes
from flowvision.reading.cells.mending import mend
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.cells.regions import find_regions, line_mask
from flowvision.reading.cells.rings import find_rings
from flowvision.reading.pixels.ridges import find_ridges
from samples.effects import recompress
from tests.reading import figures
from tests.reading.figures import joins, regions_of, view_of

FREE = {"triangles": figures.triangles(2), "rings": figures.rings(10), "hex": figures.hexagons(3)}


def mended(picture, faint=False):
    view = view_of(picture)
    return find_regions(mend(line_mask(view, find_ridges(view), faint)))


def with_lanes(picture):
    view = view_of(picture)
    return join_lanes(view, find_ridges(view), regions_of(picture))


@pytest.mark.parametrize("name", FREE)
def test_cells_join_across_their_sides_and_not_at_corners(name):
    figure = FREE[name]
    assert joins(figure, regions_of(figure.draw(figure.level().dots))) == figure.edges


@pytest.mark.parametrize("name", FREE)
def test_lines_that_pipes_cut_are_mended(name):
    figure = FREE[name]
    level = figure.level()
    picture = figure.draw(level.dots, solver.solve(level).paths)
    unmended = regions_of(picture)
    assert unmended is None or len(unmended.centres) < len(figure.cells) / 2
    assert joins(figure, mended(picture)) == figure.edges


def test_a_long_or_bent_cell_is_not_split_by_mending():
    lines = np.zeros((300, 300), np.uint8)
    bent = [(20, 20), (280, 20), (280, 80), (80, 80), (80, 280), (20, 280)]
    cv2.polylines(lines, [np.array(bent)], True, 255, 2)
    assert (mend(lines) == lines).all()


def test_a_thumbnails_faint_lines_part_every_cell():
    figure = figures.triangles(2)
    small = cv2.resize(figure.draw(figure.level().dots), (120, 120), interpolation=cv2.INTER_AREA)
    assert len(mended(small, faint=True).centres) == len(figure.cells)


def test_a_small_hole_is_outside_the_board_and_no_cell():
    picture = figures.squares(8, 8).draw()
    hole = np.array([(360, 335), (385, 360), (360, 385), (335, 360)])
    cv2.fillPoly(picture, [hole], (0, 0, 0))
    cv2.polylines(picture, [hole], True, figures.WALL, 5)
    regions = regions_of(picture)
    assert (len(regions.centres), regions.labels[360, 360]) == (64, NO_CELL)


def test_rings_are_numbered_outwards_and_clockwise_from_the_top():
    figure = figures.rings(10)
    regions = regions_of(figure.draw())
    cells = regions.labels[tuple(figure.centres.astype(int).T[::-1])]
    board = np.isin(np.arange(len(regions.centres)), cells)
    rings = find_rings(regions, board)
    assert [rings.places[cell] for cell in cells] == [divmod(node, 10) for node in range(20)]
    board[cells[-1]] = False
    assert find_rings(regions, board) is None


@pytest.mark.parametrize(
    "figure",
    [
        figures.windmill(2, 12),
        figures.windmill(3, 18),
        figures.windmill(4, 16),
        figures.overpass(1, 2).turned(45),
        figures.overpass(3, 3).turned(30),
    ],
)
def test_a_lane_is_one_cell_that_joins_its_two_mouths_alone(figure):
    mesh = with_lanes(recompress(figure.draw(), 90))
    first_lane = len(mesh.centres) - len(mesh.lanes)
    assert first_lane == len(figure.cells)
    assert joins(figure, mesh) == [edge for edge in figure.edges if max(edge) < first_lane]
    node_of = np.linalg.norm(mesh.centres[:, None] - figure.centres[:first_lane], axis=2).argmin(1)
    lanes = range(first_lane, first_lane + len(figure.lanes))
    found = {frozenset(node_of[mesh.sides[mesh.sides[:, 0] == lane, 1]]) for lane in lanes}
    assert found == {frozenset(rim for rim, to in figure.edges if to == lane) for lane in lanes}


def test_the_lanes_of_a_windmill_come_deepest_first():
    figure = figures.windmill(3, 18)
    mesh = with_lanes(figure.draw())
    for lane, outline in zip(mesh.lanes, figure.outlines[-3:], strict=True):
        assert np.linalg.norm(lane.outline[:, None] - outline, axis=2).min(1).max() < 8
    assert mesh.lower_lanes.tolist() == [36, 37]


def test_dead_ends_that_hold_dots_are_no_lane():
    figure = figures.overpass(1, 2)
    picture = figure.draw({"A": (0, 1)})
    assert with_lanes(picture) is not None
    near, far = figure.outlines[-1].reshape(2, 2, 2).mean(1)
    for share in 1 / 8, 7 / 8:
        centre = (near + share * (far - near)).astype(int).tolist()
        cv2.circle(picture, centre, 29, (0, 200, 0), cv2.FILLED)
    assert with_lanes(picture) is None


def test_a_border_that_turns_a_corner_is_a_side_for_each_stretch():
    figure = figures.hexagons(3)
    regions = regions_of(figure.draw())
    middles = np.array([np.mean(ends, 0) for ends, nodes in figure.sides if len(nodes) == 1])
    gates = regions.gates[regions.sides[:, 1] == NO_CELL]
    assert len(gates) == len(middles)
    assert np.linalg.norm(middles[:, None] - gates, axis=2).min(1).max() < 4


def test_a_region_that_is_walled_all_round_is_left_to_the_outside():
    figure = figures.rings(8)
    picture = figure.draw()
    regions = regions_of(picture)
    assert len(regions.centres) == len(figure.cells) + 1
    cells = without_holes(view_of(picture), regions)
    assert (len(cells.centres), cells.labels[360, 360]) == (len(figure.cells), NO_CELL)
    assert joins(figure, cells) == figure.edges


@pytest.mark.parametrize(("corners", "doubtful"), [([(2, 2)], 1), (product((1, 3), repeat=2), 0)])
def test_a_short_side_may_be_a_corner_only_if_the_board_has_few_like_it(corners, doubtful):
    points = {place: np.multiply(place, 100) + 50 for place in product(range(5), repeat=2)}
    drawn_out, lines = set(corners), np.zeros((500, 500), np.uint8)
    for (start, first), (end, last) in product(points.items(), repeat=2):
        if np.subtract(end, start).tolist() in ([0, 1], [1, 0]):
            ends = first + 15 * (start in drawn_out), last - 15 * (end in drawn_out)
            cv2.line(lines, *ends, 255, 2)
    for corner in drawn_out:
        cv2.line(lines, points[corner] - 15, points[corner] + 15, 255, 2)
    regions = find_regions(lines)
    inner = regions.sides[:, 1] != NO_CELL
    assert inner.sum() == 24 + len(drawn_out)
    assert regions.maybe_corners[inner].sum() == doubtful


def test_a_border_that_makes_a_detour_is_as_long_as_from_end_to_end():
    lines = np.zeros((500, 500), np.uint8)
    lines[50:451:100, 50:451] = lines[50:451, 50:451:100] = 255
    lines[185:215, 250] = 0
    cv2.polylines(lines, [np.array([(250, 185), (225, 185), (225, 215), (250, 215)])], False, 255)
    regions = find_regions(lines)
    inner = regions.lengths[regions.sides[:, 1] != NO_CELL]
    assert len(inner) == 24 and inner.min() > 0.8 * inner.max()
