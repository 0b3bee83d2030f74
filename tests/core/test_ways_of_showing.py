"""Each way of showing tells the truth, and gives away no more than was asked."""

import io
from dataclasses import replace
from itertools import groupby, pairwise

import cv2
import numpy as np
import pytest
from PIL import Image

import flowvision
import solver
from flowvision.board import Board
from flowvision.core.answer import solve_board
from flowvision.core.record import record
from flowvision.core.showing import Showing
from samples.screenshot import stage
from tests.core.playing import LEVEL, SIZE, changed, colour_at, nodes, played
from tests.reading.levels import level

A, B = "A 11 12 13 14 15 25 35", "B 21 22 23 24"
C, D = "C 31 32 33 34", "D 41 42 43 44 45"
ASTRAY = "B 21 22 32 33"
OPEN = "# fill: false\nA...A\n.....\n.....\nB...B\n"


def said(answer):
    """Its advice, with labels for colours."""
    text = answer.advice
    for label, name in sorted(answer.names.items(), key=lambda item: -len(item[1])):
        text = text.replace(name, label).replace(name.capitalize(), label)
    return text


@pytest.mark.parametrize(
    ("pipes", "sentence"),
    [
        ([], "No pipes are drawn yet, so there are no mistakes."),
        ([A, B, C, D], "The level is finished, with no mistakes."),
        (["A 11 12"], "Your A pipe is right."),
        ([A, "D 45 44"], "Your 2 pipes are right."),
        (
            [A, ASTRAY, D],
            "B goes wrong at r3c2. That route would cut C off, so take it back to r2c2. "
            "Your other 2 pipes are right.",
        ),
        (
            ["B 21 22 12", "B 24 14"],
            "B goes wrong at r1c2. That route would cut A off, so take it back to r2c2. "
            "B goes wrong at r1c4. That route would cut A off, so take it back to r2c4.",
        ),
    ],
)
def test_the_verdict(pipes, sentence):
    answer = flowvision.solve(played(LEVEL, *pipes), mistakes=True)
    assert (said(answer), answer.result.paths, answer.strokes) == (sentence, {}, {})
    assert said(flowvision.solve(answer.reading)) == (sentence if pipes else "")


def test_mistakes_mark_only_the_stretch_to_take_back_and_what_it_cuts_off():
    reading = played(LEVEL, A, ASTRAY)
    answer = flowvision.solve(reading, mistakes=True)
    stretch, ends = nodes(reading.puzzle, "22", "32", "33"), reading.puzzle.dots["C"]
    assert set(stretch) <= changed(reading, answer.picture) <= {*stretch, *ends}
    assert [pipe["wrong_at"] for pipe in record(answer)["drawn"]] == [None, (2, 1)]
    assert Image.open(io.BytesIO(answer.animation("gif"))).n_frames == 1
    right = played(LEVEL, A)
    assert np.array_equal(flowvision.solve(right, mistakes=True).picture, right.picture)


def test_a_pipe_of_another_solution_is_right_and_is_kept():
    reading = played(OPEN, "A 11 21 22 32 33 23 13 14 15")
    answer = flowvision.solve(reading, unique=True)
    assert said(answer) == "Your A pipe is right."
    assert answer.result.paths["A"] == reading.pipes[0].nodes
    assert answer.result.second not in (None, answer.result.paths)


def test_pipes_that_cannot_both_stay():
    answer = flowvision.solve(played(OPEN, "A 11 21 22 32", "B 41 42 43 33 23 24"), mistakes=True)
    assert [pipe.wrong_at for pipe in answer.drawn] == [None, None]
    assert said(answer) == "B and A are each possible, but cannot both stay."  # by colour


def test_an_unclear_pipe_gets_no_verdict_and_stays_in_the_picture():
    reading = played(LEVEL, ASTRAY, D, unclear="B")
    answer = flowvision.solve(reading, mistakes=True)
    assert said(answer) == (
        "B is unclear in the picture, so there is no advice on it. Your D pipe is right."
    )
    assert ([pipe.label for pipe in answer.drawn], record(answer)["unclear"]) == (["D"], ["B"])
    hint = flowvision.solve(reading, hint=1)
    assert changed(reading, hint.picture) == set(hint.result.paths["A"])


@pytest.mark.parametrize("asked", [{"step": True}, {"hint": 1}, {"pipe": "B"}])
def test_an_unclear_pipe_that_is_all_there_is_to_draw_counts_as_not_drawn(asked):
    answer = flowvision.solve(played(LEVEL, A, "B 21 22", C, D, unclear="B"), **asked)
    assert list(answer.shown.paths) == ["B"]
    assert said(answer).endswith("B is unclear in the picture, and is taken as not drawn.")


def test_hints_skip_and_keep_the_right_pipes_and_take_off_the_wrong():
    reading = played(LEVEL, A, ASTRAY)
    hints = [flowvision.solve(reading, hint=count) for count in range(5)]
    assert ["".join(hint.result.paths) for hint in hints] == ["", "D", "BD", "BCD", "BCD"]
    assert said(hints[1]) == "B cannot stay, and is taken off."
    wiped = set(reading.pipes[1].nodes)
    assert changed(reading, hints[1].picture) == wiped | set(hints[1].result.paths["D"])
    assert max(colour_at(reading, hints[1].picture, *nodes(reading.puzzle, "32"))) < 60


def test_a_new_pipe_crosses_a_kept_one_on_a_bridge():
    reading = played("#B#\nA+A\n#B#\n", "A 21 22 23")
    picture = flowvision.solve(reading, hint=1).picture
    (left, y), (right, _) = reading.layout.centres[list(reading.puzzle.dots["A"])].astype(int)
    assert (picture[y, left:right] == reading.colours["A"]).all()
    assert changed(reading, picture) >= set(reading.puzzle.dots["B"])


def test_one_pipe_by_colour_label_or_dot():
    reading = played(LEVEL, A)
    name = flowvision.solve(reading).names["C"]
    for words in name, name.upper(), "C", "c", "r3c4":
        answer = flowvision.solve(reading, pipe=words)
        assert list(answer.result.paths) == list(answer.strokes) == ["C"]
    assert changed(reading, answer.picture) == set(answer.result.paths["C"])
    assert said(flowvision.solve(reading, pipe="A")) == "You have drawn A already."
    with pytest.raises(solver.InvalidInput, match=rf"'mauve' is no pair.*{name} \(C\)"):
        flowvision.solve(reading, pipe="mauve")


def test_one_pipe_takes_off_only_what_is_in_its_way():
    reading = played(LEVEL, ASTRAY)
    apart, across = (flowvision.solve(reading, pipe=label) for label in "DC")
    assert (said(apart), changed(reading, apart.picture)) == ("", set(apart.result.paths["D"]))
    assert said(across) == "B cannot stay, and is taken off."
    assert changed(reading, across.picture) == {*across.result.paths["C"], *reading.pipes[0].nodes}


def test_a_step_points_out_a_mistake_first_and_draws_nothing():
    reading = played(LEVEL, ASTRAY)
    answer = flowvision.solve(reading, step=True)
    assert (answer.step.rule, answer.step.label, answer.result.paths) == ("mistake", "B", {})
    assert set(nodes(reading.puzzle, "32")) <= changed(reading, answer.picture)
    assert changed(reading, answer.picture) <= {*answer.step.nodes, *answer.step.stranded}


def test_a_step_draws_its_stretch_alone_and_goes_on_from_the_players_pipes():
    reading = played(LEVEL, "A 11 12", B)
    answer = flowvision.solve(reading, step=True)
    step = answer.step
    assert not set(step.edges) & {edge for pipe in reading.pipes for edge in pairwise(pipe.nodes)}
    drawn_afresh = {
        node for pipe in reading.pipes if pipe.label == step.label for node in pipe.nodes
    }
    assert set(step.nodes) <= changed(reading, answer.picture)
    marked = {node for _, run in (*step.ghosts, *step.context) for node in run}
    assert changed(reading, answer.picture) <= {*step.nodes, *step.stranded, *marked, *drawn_afresh}
    assert record(answer)["step"]["cells"] == list(map(reading.puzzle.place, step.nodes))


@pytest.mark.parametrize("pipes", [[], [ASTRAY, "D 45 44"], ["A 11 12 22", "C 34 44"]])
def test_counted_steps_end_in_the_solution(pipes):
    reading = played(LEVEL, *pipes)
    whole, last = flowvision.solve(reading, steps=True), flowvision.solve(reading, step=99)
    assert flowvision.solve(reading, step=2).step == whole.steps[1]
    assert last.step == whole.steps[-1] and last.advice.endswith("That finishes the level.")
    assert [each.more for each in whole.shown.walk][-2:] == [True, False]
    shown = [*dict.fromkeys(last.shown.scene.standing), (last.step.label, last.step.nodes)]
    steps = {(label, frozenset(step)) for label, pipe in shown for step in pairwise(pipe)}
    paths = solver.solve(reading.puzzle).paths
    assert steps == {(label, frozenset(step)) for label in paths for step in pairwise(paths[label])}


def test_the_whole_walk_has_strokes_for_each_step_and_a_frame_for_each():
    reading = played(LEVEL, ASTRAY)
    answer = flowvision.solve(reading, steps=True)
    steps = record(answer)["steps"]
    for step, fields in zip(answer.steps, steps, strict=True):
        touched = step.nodes if step.edges else step.nodes[:1]
        assert np.allclose(fields["strokes"], [reading.layout.centres[list(touched)]], atol=1)
    assert steps[0]["rule"] == "mistake"
    assert Image.open(io.BytesIO(answer.animation("gif"))).n_frames == len(steps)
    assert record(flowvision.solve(played(LEVEL, A, B, C, D), steps=True))["steps"] == []


def test_a_steps_sentence_is_below_the_board():
    reading = played(LEVEL, A)
    board = Board.from_reading(reading)
    captioned = solve_board(board, Showing(step=1))
    scene = captioned.shown.scene._replace(caption="")
    bare = replace(captioned, shown=captioned.shown._replace(scene=scene))
    rows = np.flatnonzero((captioned.picture != bare.picture).any(axis=(1, 2)))
    assert rows[0] > np.concatenate(reading.layout.outlines)[:, 1].max()


@pytest.mark.parametrize("asked", [{"step": True}, {"hint": 1}])
def test_a_finished_level_has_nothing_to_add(asked):
    answer = flowvision.solve(played(LEVEL, A, B, C, D), **asked)
    assert (answer.step, answer.result.paths) == (None, {})
    assert answer.advice == "The level is finished, with no mistakes."


def test_letters_lie_on_the_dots_and_on_the_pipes_shown_and_in_the_words():
    reading = played(LEVEL, ASTRAY)
    plain, lettered = (flowvision.solve(reading, hint=1, letters=on) for on in (False, True))
    dots = {node for pair in reading.puzzle.dots.values() for node in pair}
    differing = changed(replace(reading, picture=plain.picture), lettered.picture)
    assert differing == dots | set(plain.result.paths["A"])
    assert said(lettered) == "B (B) cannot stay, and is taken off."


@pytest.mark.parametrize("shape", ["square", "bridges", "warps", "hex", "circle", "star"])
def test_a_finger_that_follows_the_strokes_visits_each_pipes_cells_in_order(shape):
    reading = stage(level(shape, 10, 3) if shape == "circle" else level(shape), size=SIZE)
    answer, outlines = flowvision.solve(reading), reading.layout.outlines

    def cell_at(point):
        holds = (cv2.pointPolygonTest(o.astype(np.float32), point, False) > 0 for o in outlines)
        return next((reading.puzzle.place(node) for node, yes in enumerate(holds) if yes), None)

    for label, path in answer.result.paths.items():
        visited = [cell_at(point) for stroke in answer.strokes[label] for point in stroke]
        expected = [reading.puzzle.place(path[0])]
        for step in pairwise(path):
            expected += [None] * (tuple(sorted(step)) in reading.puzzle.graph.warps)
            expected.append(reading.puzzle.place(step[1]))
        if shape != "warps":  # a gate lies on a line, in neither cell
            visited = filter(None, visited)
        assert [cell for cell, _ in groupby(visited)] == expected
        assert len(answer.strokes[label]) == 1 + expected.count(None)
