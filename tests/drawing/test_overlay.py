import math
import tracemalloc
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from flowvision.drawing import brush
from flowvision.drawing.board import draw_board
from flowvision.drawing.overlay import draw_overlay
from flowvision.drawing.plan import moved
from flowvision.drawing.routes import cell_span, route
from flowvision.drawing.scene import Scene
from samples.effects import photograph_reading
from samples.screenshot import stage
from tests.drawing.boards import (
    CROSSING,
    KINDS,
    WRAPPING,
    board_mask,
    gap,
    pixel,
    solved,
    solved_text,
)

SIZE = (600, 900)


@pytest.mark.parametrize("view", [lambda reading: reading, photograph_reading])
@pytest.mark.parametrize("kind", KINDS)
def test_pipes_pass_through_every_centre_and_gate_in_their_own_colour(kind, view):
    puzzle, paths = solved(kind)
    reading = view(stage(puzzle, size=SIZE))
    picture = draw_overlay(reading, paths)
    lanes = {lane for _, nodes in puzzle.graph.tiles for lane in nodes}
    for label, path in paths.items():
        points = [reading.layout.centres[node] for node in path[1:-1] if node not in lanes]
        points += [reading.layout.gates[step] for step in pairwise(path)]
        assert {pixel(picture, point) for point in points} == {reading.colours[label]}


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "warps"])
def test_pixels_outside_the_board_and_the_reading_itself_stay_as_they_were(kind):
    puzzle, paths = solved(kind)
    reading = stage(puzzle, size=SIZE)
    before = reading.picture.copy()
    picture = draw_overlay(reading, paths)
    outside = ~board_mask(reading, grown=1)
    assert np.array_equal(picture[outside], before[outside])
    assert np.array_equal(reading.picture, before)


def test_a_pipe_is_a_third_of_a_cell_wide_with_smooth_edges_on_a_tinted_cell():
    puzzle, paths = solved_text("A.A")
    reading = draw_board(puzzle)
    x, y = reading.layout.centres[1].round().astype(int)
    span = cell_span(reading.layout, 1)
    cut = draw_overlay(reading, paths)[y - round(0.4 * span) : y + round(0.4 * span), x, 2]
    floor, tint, pipe = reading.picture[y, x, 2], cut[0], reading.colours["A"][2]
    assert floor < tint < pipe / 2
    assert ((cut - float(tint)) / (pipe - tint)).sum() == pytest.approx(span / 3, abs=1.5)
    assert ((cut > tint) & (cut < pipe)).any()


def test_centres_seen_a_little_out_of_line_give_a_straight_pipe():
    puzzle, paths = solved_text("A...A")
    layout = draw_board(puzzle).layout
    noisy = replace(layout, centres=layout.centres + np.outer([0, 2, -2, 1, 0], (0, 1)))
    assert route(puzzle, noisy, paths["A"]) == route(puzzle, layout, paths["A"])


def test_a_pipe_joins_a_dot_that_is_narrower_than_expected():
    puzzle, paths = solved_text("A.A")
    reading = draw_board(puzzle)
    layout = replace(reading.layout, dot_radii=reading.layout.dot_radii * 1.4)
    picture = draw_overlay(replace(reading, layout=layout), paths)
    x, y = layout.centres[0].round().astype(int)
    radius = round(reading.layout.dot_radii[0])
    assert gap(picture[y, x + radius - 5 : x + 2 * radius], reading.colours["A"]).max() <= 45


def test_a_hint_leaves_the_other_cells_alone():
    puzzle, paths = solved_text("A.A\nB.B")
    reading = draw_board(puzzle)
    changed = gap(draw_overlay(reading, {"A": paths["A"]}), reading.picture) > 0
    assert changed.any()
    assert not changed[math.ceil(reading.layout.outlines[0][:, 1].max()) + 1 :].any()


def test_letters_on_the_dots_stay_visible():
    puzzle, paths = solved("square")
    reading = stage(puzzle, size=SIZE, letters=True)
    picture = draw_overlay(reading, paths)
    for path in paths.values():
        x, y = reading.layout.centres[path[0]].round().astype(int)
        reach = int(reading.layout.dot_radii[path[0]] / 2)
        face = np.s_[y - reach : y + reach, x - reach : x + reach]
        assert np.ptp(picture[face], axis=(0, 1)).max() > 100
        assert np.array_equal(picture[face], reading.picture[face])


@pytest.mark.parametrize("on_tiles", [False, True], ids=["bare", "on tiles"])
def test_letters_leave_nothing_of_a_printed_sign_that_is_larger_than_a_dot(on_tiles):
    puzzle, paths = solved_text("A.A\nB.B")
    board = draw_board(puzzle)
    layout, blank = board.layout, np.full_like(board.picture, 255)
    dots = {node: label for label, nodes in puzzle.dots.items() for node in nodes}
    for node, label in dots.items() if on_tiles else ():
        brush.fill(blank, layout.outlines[node], board.colours[label])
    printed = blank.copy()
    for node in dots:
        centre = layout.centres[node]
        brush.fill(printed, centre + 0.65 * (layout.outlines[node] - centre), (0, 0, 0))
        brush.disc(printed, centre, 0.9 * layout.dot_radii[node], pixel(blank, centre))
    readings = (replace(board, picture=each, lettered=True) for each in (printed, blank))
    assert np.array_equal(*(draw_overlay(each, paths, Scene(letters=True)) for each in readings))


def test_one_lane_passes_over_a_bridge_and_the_other_under():
    puzzle, paths = solved_text(CROSSING)
    reading = stage(puzzle, size=SIZE)
    centre, span = reading.layout.centres[paths["A"][1]], cell_span(reading.layout, 0)
    deck, below = centre - (0, 0.1 * span), centre + np.array([0, 0.35 * span])
    both, under = draw_overlay(reading, paths), draw_overlay(reading, {"B": paths["B"]})
    assert pixel(both, deck) == reading.colours["A"]
    assert pixel(both, below) == pixel(under, below) == reading.colours["B"]
    assert gap(pixel(under, deck), reading.colours["B"]) > 80
    assert pixel(both, centre + np.array([0, 0.14 * span])) == reading.colours["B"]  # the arch
    assert min(pixel(both, centre + np.array([0.35, 0.19]) * span)) > 200  # a rail


def test_a_warp_leaves_by_one_side_and_enters_by_the_other():
    puzzle, paths = solved_text(WRAPPING)
    reading = draw_board(puzzle)
    layout, picture = reading.layout, draw_overlay(reading, paths)
    step = np.array([cell_span(layout, 0), 0])
    for point in (layout.centres[0] - 0.65 * step, layout.centres[3] + 0.65 * step):
        assert pixel(picture, point) == reading.colours["A"]
    for point in (layout.centres[0] - 1.3 * step, layout.centres[3] + 1.3 * step):
        assert pixel(picture, point) == pixel(reading.picture, point)
    assert pixel(picture, layout.gates[1, 2]) != reading.colours["A"]


def test_a_pipe_curves_along_a_ring():
    puzzle, paths = solved_text("# type: circle\n# fill: false\nAA##")
    reading = draw_board(puzzle)
    first, second = (complex(*centre) for centre in reading.layout.centres)
    hub = first + (second - first) * (1 + 1j) / 2
    picture = draw_overlay(reading, paths)
    for share in (0.25, 0.5, 0.75):
        point = hub + (first - hub) * 1j**share
        assert pixel(picture, (point.real, point.imag)) == reading.colours["A"]
    chord = reading.layout.centres.mean(axis=0)
    assert pixel(picture, chord) != reading.colours["A"]


def test_a_pipe_curves_through_curved_free_form_cells():
    puzzle, paths = solved_text("# type: circle\nA.A#")
    reading = draw_board(puzzle)
    free = replace(reading, puzzle=replace(puzzle, grid=None, cells=()))
    x, y = reading.layout.centres[1].round().astype(int)
    near = np.s_[y - 90 : y + 20, x - 90 : x + 20]
    assert (gap(draw_overlay(free, paths), draw_overlay(reading, paths))[near] > 128).sum() < 20


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("kind", KINDS[:-1])
def test_old_pipes_are_covered_and_walls_bridges_and_dots_kept(kind, theme):
    puzzle, paths = solved(kind)
    fresh = stage(puzzle, size=SIZE, theme=theme)
    played = stage(puzzle, size=SIZE, theme=theme, played=paths)
    board = board_mask(fresh, grown=40 if kind == "warps" else 3)
    before = gap(played.picture, fresh.picture)[board] > 100
    after = gap(draw_overlay(played, {}), fresh.picture)[board] > 100
    assert after.sum() < before.sum() / 25


def test_a_wrong_pipe_gives_way_to_the_solution_across_grid_lines():
    puzzle, paths = solved_text("A..A\nB..B")
    played = stage(puzzle, size=SIZE, played={"A": (0, 1, 5, 6, 2, 3)})
    picture, crossing = draw_overlay(played, paths), played.layout.gates[1, 5]
    assert pixel(played.picture, crossing) == played.colours["A"]
    red = gap(picture, played.colours["A"]) < 60
    assert not red[round(crossing[1]) - 10 :][board_mask(played)[round(crossing[1]) - 10 :]].any()


def test_a_board_cut_by_the_edge_of_the_picture_is_drawn():
    puzzle, paths = solved("warps")
    reading = stage(puzzle, size=SIZE, played=paths)
    whole = draw_overlay(reading, paths)
    layout = moved(reading.layout, 1, (-200, -400))
    cut = replace(reading, picture=reading.picture[400:600, 200:450].copy(), layout=layout)
    assert (gap(draw_overlay(cut, paths), whole[400:600, 200:450]) > 100).mean() < 0.02


def test_a_large_picture_is_copied_only_once():
    puzzle, paths = solved("bridges")
    reading = stage(puzzle, size=(300, 400), played=paths)
    picture = reading.picture.repeat(10, axis=0).repeat(10, axis=1)
    large = replace(reading, picture=picture, layout=moved(reading.layout, 10))
    tracemalloc.start()
    draw_overlay(large, paths)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.4 * picture.nbytes
