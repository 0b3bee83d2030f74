"""Draw right, half and wrong pipes, and read them back."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

import flowvision
import solver
from flowvision.drawing import brush
from flowvision.drawing.overlay import draw_overlay
from flowvision.pipes import DrawnPipe
from flowvision.reading.decision.pipes import drawn_pipes
from samples.__main__ import half_played
from samples.apps.look import AppLook
from samples.apps.screenshot import stage_app
from samples.effects import photograph_reading, recompress
from samples.screenshot import stage
from samples.touch import draw_pointer
from solver.coaching import judge
from tests.drawing.test_lanes import solved
from tests.reading import figures
from tests.reading.levels import SAMPLES, level, sample, small

SHAPES = ["square", "shaped", "bridges", "warps", "hex", "circle", "cube", "star"]
SIZE = (630, 1120)
BOARD = "A...A\nB.C.B\n.....\n..C..\n"


def level_of(shape, seed):
    return level(shape, 10, 3, seed) if shape == "circle" else level(shape, seed=seed)


def play(puzzle, seed):
    """A pipe gone astray, one half drawn and the rest whole; and the first one's wrong node."""
    random, paths = Random(seed), solver.solve(puzzle).paths
    dots = {node for ends in puzzle.dots.values() for node in ends}
    label, length, astray = random.choice(
        [
            (label, length, other)
            for label, path in paths.items()
            for length in range(1, len(path))
            for other in puzzle.graph.neighbours[path[length - 1]]
            if other not in dots and other not in path
        ]
    )
    played = {label: (*paths[label][:length], astray)}
    for other, path in paths.items():
        if other != label and astray not in path:
            played[other] = path[::-1][: max(2, len(path) // 2)] if len(played) == 1 else path
    return played, astray


def by_place(layout, pipes, truth):
    """Two readings number a board differently, but agree on where its cells are."""
    gaps = np.linalg.norm(layout.centres[:, None] - truth.layout.centres, axis=2)
    courses = (gaps.argmin(1)[list(nodes)].tolist() for nodes in pipes)
    return sorted(min(course, course[::-1]) for course in courses)


def pipes_on(reading):
    return drawn_pipes(reading.puzzle, reading.picture, reading.layout, reading.colours)


def staged(**played):
    puzzle = solver.parse(f"# type: square\n{BOARD}")
    return stage(puzzle, size=SIZE, played=played)


def paint(truth, nodes, colour, width=0.3, opacity=1.0):
    """A line through cells, or a disc on one, `width` cells wide."""
    centres, layer = truth.layout.centres, truth.picture.copy()
    brush.line(layer, centres[list(nodes)], width * (centres[1, 0] - centres[0, 0]), colour)
    brush.blend(truth.picture, layer, np.full(layer.shape[:2], opacity))


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_right_half_and_wrong_pipes_come_back_exactly(shape, seed):
    puzzle = level_of(shape, seed)
    played, astray = play(puzzle, seed)
    look = {"seed": seed, "theme": ("light", "dark")[seed % 2]}
    truth = small(puzzle, played=played, **look)
    reading = flowvision.read(small(puzzle, **look).picture)
    pipes = pipes_on(replace(reading, picture=truth.picture))
    found = by_place(reading.layout, (pipe.nodes for pipe in pipes), truth)
    assert found == by_place(truth.layout, played.values(), truth)
    for pipe in pipes:
        assert pipe.clear
        assert pipe.nodes[0] in reading.puzzle.dots[pipe.label]
    wrong = [node for node in judge(reading.puzzle, pipes).wrong_at if node is not None]
    assert by_place(reading.layout, [wrong], truth) == by_place(truth.layout, [[astray]], truth)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_finished_board_in_a_compressed_photo(shape):
    puzzle = level_of(shape, 1)
    paths = solver.solve(puzzle).paths
    photo = photograph_reading(small(puzzle, played=paths), seed=1)
    picture, (x, y) = recompress(photo.picture, 50), photo.layout.centres.T.astype(int)
    seen = {label: picture[y, x][list(ends)].mean(0) for label, ends in puzzle.dots.items()}
    pipes = pipes_on(replace(photo, picture=picture, colours=seen))
    assert {pipe.label: pipe.nodes for pipe in pipes} == paths


@pytest.mark.parametrize("shape", SHAPES)
def test_an_untouched_board_has_none(shape):
    assert pipes_on(small(level_of(shape, 1), letters=True)) == ()


@pytest.mark.parametrize("figure", [figures.windmill(2, 12), figures.overpass(1, 1)])
def test_a_pipe_goes_on_beneath_a_crossing(figure):
    truth, paths = solved(figure)
    pipes = pipes_on(replace(truth, picture=draw_overlay(truth, paths)))
    assert set(pipes) == {DrawnPipe(label, path) for label, path in paths.items()}


def test_a_pipe_goes_from_a_dot_straight_into_a_lane_that_hides_it():
    truth, _ = solved(figures.overpass(1, 1))
    (lane,) = truth.layout.lower_lanes
    ends = truth.puzzle.graph.neighbours[lane]
    truth = replace(truth, puzzle=replace(truth.puzzle, dots={"A": ends}))
    for dot in ends:
        stub = np.array([truth.layout.centres[dot], truth.layout.gates[dot, lane]])
        brush.line(truth.picture, stub, 20, truth.colours["A"])
    assert pipes_on(truth) == (DrawnPipe("A", (ends[0], lane, ends[1])),)


def test_a_reading_holds_its_pipes():
    reading = flowvision.read(SAMPLES / "played.png")
    played = half_played(solver.solve(sample("played")).paths)
    assert {pipe.nodes for pipe in reading.pipes} == set(played.values())


def test_a_pair_may_have_a_pipe_from_each_dot():
    truth = staged(A=(0, 1))
    paint(truth, (4, 3), truth.colours["A"])
    assert pipes_on(truth) == (DrawnPipe("A", (0, 1)), DrawnPipe("A", (4, 3)))


def test_a_pipe_may_run_beside_itself():
    assert pipes_on(staged(B=(5, 10, 15, 16, 11, 6))) == (DrawnPipe("B", (5, 10, 15, 16, 11, 6)),)


def test_a_knob_and_a_touch_halo_join_nothing():
    truth = staged(A=(0, 1, 2, 3))
    paint(truth, (3,), truth.colours["A"], width=0.6)
    paint(truth, (3,), truth.colours["A"], width=2.6, opacity=0.45)
    assert pipes_on(truth) == (DrawnPipe("A", (0, 1, 2, 3)),)


def test_a_halo_over_the_middle_of_another_pipe_leaves_it_clear():
    truth = staged(A=(0, 1, 2, 3, 4))
    paint(truth, (2,), truth.colours["C"], width=1.6, opacity=0.4)
    assert pipes_on(truth) == (DrawnPipe("A", (0, 1, 2, 3, 4)),)


@pytest.mark.parametrize("shape", SHAPES)
def test_bright_tints_knobs_and_ticks_change_no_pipe(shape):
    puzzle = level_of(shape, 2)
    played = dict(reversed(play(puzzle, 2)[0].items()))
    truth = small(puzzle, played=played, bright_tints=True, touches=True)
    assert {pipe.label: pipe.nodes for pipe in pipes_on(truth)} == played


def test_a_streak_from_a_dot_is_no_pipe():
    truth = staged()
    paint(truth, (0, 3), truth.colours["A"], opacity=0.25)
    assert pipes_on(truth) == ()


def test_a_mouses_pointer_beside_a_dot_is_no_pipe():
    truth = staged()
    draw_pointer(truth.picture, np.array(truth.layout.gates[0, 1]) + np.array([5, -20]), 45)
    assert pipes_on(truth) == ()


def test_a_thin_line_in_any_bold_colour_is_a_pipe():
    truth = staged()
    paint(truth, (5, 10, 11), (255, 255, 255), width=0.08)
    assert pipes_on(truth) == (DrawnPipe("B", (5, 10, 11)),)


@pytest.mark.parametrize("width", [0.5, 0.65, 0.78])
def test_a_pipe_may_be_most_of_its_cell_wide(width):
    truth = staged()
    paint(truth, (5, 10, 11, 6), truth.colours["B"], width=width)
    assert pipes_on(truth) == (DrawnPipe("B", (5, 10, 11, 6)),)


def test_painted_cells_are_pipes():
    puzzle = level("square", 5, 5)
    paths = solver.solve(puzzle).paths
    look = AppLook(dot="cell", dot_size=0.95, text="digits", tint=1, pipe_width=0.01)
    truth = stage_app(puzzle, look, paths)
    assert set(pipes_on(truth)) == {DrawnPipe(label, path) for label, path in paths.items()}


def test_painted_cells_that_lie_beside_each_other_are_unclear():
    truth = staged()
    for node in (10, 11, 6):
        brush.fill(truth.picture, truth.layout.outlines[node], truth.colours["B"])
    assert [pipe.clear for pipe in pipes_on(truth)] == [False]


def test_cells_that_are_not_plainly_empty_get_no_all_clear():
    truth = small(sample("classic"))
    assert not flowvision.read(truth.picture).marked
    node = next(n for n in range(8, 99) if n not in sum(truth.puzzle.dots.values(), ()))
    brush.fill(truth.picture, truth.layout.outlines[node], (200, 200, 200))
    answer = flowvision.solve(truth.picture)
    verdict = answer.review.verdict({}, ())
    assert truth.puzzle.describe(node) in verdict and "no mistakes" not in verdict


@pytest.mark.parametrize("trace", [(2, 3), (2, 4)], ids=["to a cell", "to the other dot"])
def test_the_trace_of_an_undone_end_is_left_out(trace):
    truth = staged(A=(0, 1, 2))
    paint(truth, trace, truth.colours["A"], opacity=0.48)
    assert pipes_on(truth) == (DrawnPipe("A", (0, 1, 2)),)


def test_a_stretch_that_no_dot_leads_to_makes_its_pair_unclear():
    truth = staged(A=(0, 1))
    paint(truth, (13, 14), truth.colours["C"])
    assert pipes_on(truth) == (DrawnPipe("A", (0, 1)), DrawnPipe("C", (7,), clear=False))


@pytest.mark.parametrize(
    ("nodes", "opacity"),
    [((1, 6), 1), ((2, 3), 0.62), ((2, 7), 1), ((11, 12), 1)],
    ids=["a fork", "a faint end", "into another pair's dot", "a stretch apart"],
)
def test_what_no_pipe_would_do_makes_it_unclear(nodes, opacity):
    truth = staged(A=(0, 1, 2), B=(9, 14))
    paint(truth, nodes, truth.colours["A"], opacity=opacity)
    clear = {pipe.label for pipe in pipes_on(truth) if pipe.clear}
    assert "A" in {pipe.label for pipe in pipes_on(truth)}
    assert clear == {"B"}
