"""The editor's changes, and what the page is given to draw."""

import json
import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from flowvision.board import Board
from flowvision.core.editing import Edit, edited
from flowvision.core.screenshot import Screenshot
from flowvision.drawing.overlay import draw_overlay
from flowvision.drawing.shapes import board_shapes
from flowvision.drawing.shot import Shot, cell_width, nearest_on
from flowvision.web.routes import Pictures, handle
from solver import formats
from solver.errors import InvalidInput
from tests.web.material import sample_text, staged

KINDS = "shaped", "bridges", "warps", "hex", "rings", "freeform"


def changed(puzzle, tool, cells="", **more):
    return edited(Board(puzzle), Edit(tool, tuple(cells.split()), **more)).puzzle


def board(text):
    return formats.load(text.replace("/", "\n")).puzzle


@pytest.mark.parametrize(
    ("before", "tool", "cells", "after"),
    [
        ("A..", "dot", "r1c3", "A.A"),
        ("A.A", "dot", "r1c3", "A.."),
        ("B.B", "move", "r1c3 r1c2", "BB."),
        ("A.B", "dot", "r1c3", "A.A"),
        ("A.#", "dot", "r1c3", "A.A"),
        ("A#A", "erase", "r1c2", "A.A"),
        ("A#A", "hole", "r1c2", "A.A"),
        ("# walls: r1c1-r1c2/A.A", "hole", "r1c2", "A#A"),
        ("# walls: r1c1-r1c2/A.A", "erase", "r1c2", "A.A"),
        ("# walls: r1c1-r1c2/A.A", "erase", "r1c1", "# walls: r1c1-r1c2/..A"),
        ("# walls: r1c1-r1c2/A.A", "wall", "r1c2 r1c1", "A.A"),
        (".../A.A/...", "bridge", "r2c2", ".../A+A/..."),
        ("A.A", "warp", "r1c3 r1c1", "# warps: r1c1-r1c3/A.A"),
        ("# type: circle/A..A", "wall", "r1c1 r1c4", "# type: circle/# walls: r1c1-r1c4/A..A"),
    ],
)
def test_a_tool_changes_a_grid(before, tool, cells, after):
    assert changed(board(before), tool, cells, label="A") == board(after)


@pytest.mark.parametrize(
    ("text", "tool", "cells", "words"),
    [
        ("A.A", "wall", "r1c1 r1c3", "cells that touch"),
        ("A.A", "warp", "r1c1 r1c2", "touch already"),
        ("A.#", "warp", "r1c1 r1c3", "on a hole"),
        ("A.A", "warp", "r1c1 r1c1", "takes 2 cells"),
        ("A.A", "hole", "r2c1", "no cell 'r2c1'"),
        ("A.A", "dot", "r1c2", "A to Z"),
        ("A#A", "move", "r1c1 r1c2", "empty cell only"),
        ("A..", "move", "r1c2 r1c3", "empty cell only"),
        ("# type: hex/A.A", "bridge", "r1c2", "squares"),
        ("# type: circle/# core: true/A.A", "hole", "core", "centre cell"),
    ],
)
def test_an_impossible_change_is_refused(text, tool, cells, words):
    with pytest.raises(InvalidInput, match=words):
        changed(board(text), tool, cells, label="AB")


def test_a_new_size_or_shape_keeps_what_fits():
    before = board("# title: T/# walls: r1c1-r1c2 r3c2-r3c3/# warps: r1c1-r1c3/A.B/.+./A.B")
    after = board("# type: hex/# title: T/# walls: r1c1-r1c2/# warps: r1c1-r1c3/A.B./....")
    assert changed(before, "shape", shape="hex", cols=4, rows=2) == after
    with pytest.raises(InvalidInput, match="40,000"):
        changed(before, "shape", shape="square", cols=10**9, rows=10**9)


def test_a_new_dot_keeps_the_colour_of_its_swatch(client):
    def colour_of_c(**fields):
        body = {"text": '# terminal_colors: {"A":"#00a032"}\nA.A\n...', **fields}
        return client.post("/api/board", json=body).json()["view"]["palette"][2]

    placed = colour_of_c(edit={"tool": "dot", "cells": ["r2c1"], "label": "C"})
    assert (placed["count"], placed["colour"]) == (1, colour_of_c()["colour"])


def test_a_free_form_board_takes_dots_walls_warps_and_holes():
    puzzle = formats.parse(sample_text("freeform"))
    names, (start, end) = puzzle.graph.names, puzzle.dots["A"]
    edge = puzzle.graph.edges[0]
    for tool, pair in ("wall", edge), ("warp", (min(start, end), max(start, end))):
        cells = " ".join(names[node] for node in pair)
        once = changed(puzzle, tool, cells)
        assert set(once.graph.edges) ^ set(puzzle.graph.edges) == {pair}
        assert changed(once, tool, cells) == puzzle
    assert changed(puzzle, "erase", names[start]).dots["A"] == (end,)
    empty = min(set(range(len(names))).difference(*puzzle.dots.values()))
    assert changed(puzzle, "move", f"{names[start]} {names[empty]}").dots["A"] == (end, empty)
    assert start in changed(puzzle, "dot", names[start], label="B").dots["B"]
    holed = changed(puzzle, "hole", names[start])
    assert [holed.graph.names[node] for node in holed.dots["A"]] == [names[end]]
    assert len(puzzle.graph.edges) - len(holed.graph.edges) == len(puzzle.graph.neighbours[start])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("over_picture", [True, False])
def test_random_edits_always_leave_a_board_that_can_be_shown(kind, over_picture):
    random, truth = Random(kind), staged(kind)
    pictures, shot = Pictures(), Shot.of(truth)
    over = {"picture": pictures.add(Screenshot(shot, b""))} if over_picture else {}

    def ask(**fields):
        reply = handle("board", over, json.dumps(fields).encode(), pictures)
        return json.loads(reply.body) if reply.status == 200 else None

    first = answer = ask(text=sample_text(kind))
    for tool in ["dot", "erase", "hole", "bridge", "wall", "warp"] * 2:
        ids = [cell["id"] for cell in answer["view"]["cells"]]
        cells = random.sample(ids, 2 if tool == "warp" else 1)
        if tool == "wall":
            cells = random.choice(answer["view"]["borders"])["cells"]
        edit = {"tool": tool, "cells": cells, "label": "Q"}
        answer = ask(text=answer["text"], edit=edit) or answer
        assert answer["picture"] == first["picture"]
    assert answer["text"] != first["text"]
    if over_picture:
        puzzle = formats.load(answer["text"]).puzzle
        reading = shot.reading_of(puzzle, truth.picture.copy())
        assert draw_overlay(reading, {}).shape == truth.picture.shape


@pytest.mark.parametrize("kind", KINDS)
def test_each_border_runs_through_the_gate_between_its_cells(kind):
    truth = staged(kind)
    shown = board_shapes(truth.puzzle, Shot.of(truth))
    gates = np.array(list(truth.layout.gates.values())) + 0.5
    for border in shown["borders"]:
        assert math.dist(border["line"][0], border["line"][-1]) > 0.4 * shown["pitch"]
        if not border["wall"]:
            misses = gates - nearest_on(np.array(border["line"] + border["line"][::-1]), gates)
            assert np.linalg.norm(misses, axis=1).min() < 0.05 * shown["pitch"]


@pytest.mark.parametrize("kind", ["classic", "hex", "rings"])
def test_a_cell_misread_as_a_hole_comes_back_where_it_lies(kind):
    truth = staged(kind)
    misread = changed(truth.puzzle, "hole", "r2c3")
    shot = Shot.of(replace(truth, puzzle=misread, layout=Shot.of(truth).layout_of(misread)))
    mended, slack = shot.layout_of(truth.puzzle), 0.05 * cell_width(truth.layout)
    assert np.abs(mended.centres - truth.layout.centres).max() < slack
    for step, gate in truth.layout.gates.items():
        assert math.dist(mended.gates[step], gate) < slack


def test_a_moved_dot_is_painted_where_it_now_is_and_covered_where_it_was():
    truth = staged("classic")
    puzzle, old = truth.puzzle, truth.puzzle.dots["A"][0]
    new = min(set(range(len(puzzle.cells))).difference(*puzzle.dots.values()))
    moved = changed(puzzle, "erase", puzzle.describe(old))
    moved = changed(moved, "dot", puzzle.describe(new), label="A")
    picture = draw_overlay(Shot.of(truth).reading_of(moved, truth.picture.copy()), {})
    cols, rows = truth.layout.centres[[old, new]].round().astype(int).T
    was, now = picture[rows, cols]
    assert tuple(now) == truth.colours["A"]
    assert was.max() < 60
