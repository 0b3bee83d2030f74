"""The page's own routes: the player's pipes, advice as data, and new levels."""

import json
import subprocess
import sys

import pytest

import flowvision
import solver
from tests.web.material import screenshot, with_a_mistake

ROWS = "A..A\nB..B\nC..C\n"
ASTRAY = [{"nodes": ["0,0", "1,0", "1,1"], "clear": True}]


def post(client, route, **fields):
    return client.post(f"/api/{route}", json=fields).raise_for_status().json()


def test_advice_holds_no_more_of_the_solution_than_was_asked_for(client):
    def cells_told(query):
        advice = post(client, f"advice?{query}", text=ROWS)
        pipes = (pipe for part in ("paths", "then", "context") for pipe in advice[part])
        return {node for pipe in pipes for node in pipe["nodes"]}

    assert cells_told("hint=0") == cells_told("mistakes") == set()
    answer = flowvision.solve(ROWS.encode(), step=True)
    argued = set(answer.step.nodes).union(*(nodes for _, nodes in answer.step.context))
    assert cells_told("step") == {answer.puzzle.graph.names[node] for node in argued}
    assert cells_told("hint=1") == {"0,0", "1,0", "2,0", "3,0"}
    assert len(cells_told("")) == 12


def test_the_pipes_of_a_request_replace_those_of_the_text_and_of_the_picture(client):
    picture, cell = with_a_mistake()
    board = client.post("/api/open", content=picture).json()
    for route in "advice?mistakes", f"advice?mistakes&picture={board['picture']}":
        assert cell in post(client, route, text=board["text"])["message"]
        assert "No pipes" in post(client, route, text=board["text"], pipes=[])["message"]
    erased = post(client, f"board?picture={board['picture']}", text=board["text"], pipes=[])
    assert erased["view"]["pipes"] == []


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        ({"tool": "shape", "shape": "square", "cols": 5, "rows": 5}, ["0,0", "1,0", "1,1"]),
        ({"tool": "wall", "cells": ["r1c2", "r2c2"]}, ["0,0", "1,0"]),
        ({"tool": "erase", "cells": ["r1c1"]}, None),
        ({"tool": "text", "text": f"# title: T\n{ROWS}"}, ["0,0", "1,0", "1,1"]),
    ],
)
def test_a_pipe_outlasts_an_edit_as_far_as_it_still_fits(client, edit, left):
    board = post(client, "board", text=ROWS, pipes=ASTRAY, edit=edit)
    assert [pipe["nodes"] for pipe in board["view"]["pipes"]] == ([left] if left else [])
    assert post(client, "board", text=board["text"])["view"]["pipes"] == board["view"]["pipes"]
    assert "drawn_pipes" not in board["view"]["exports"]["flow"]["text"]


@pytest.mark.parametrize("text", ["ABC\n...\nABC", "3 1\nA.A\n\n3 1\nB.B\n", "hello?"])
def test_the_text_of_anything_but_this_level_is_no_edit(client, text):
    assert post(client, "board", text=ROWS, edit={"tool": "text", "text": text}) == {
        "another": True
    }


@pytest.mark.parametrize("pipes", [[5], [{"nodes": "0,0", "clear": True}], "none"])
def test_malformed_pipes_are_refused(client, pipes):
    assert client.post("/api/advice", json={"text": ROWS, "pipes": pipes}).status_code == 400


def test_a_new_level_has_the_difficulty_asked_for_or_a_message(client):
    level = post(client, "generate", cols=6, rows=6, shape="square", difficulty="easy")
    assert solver.rate(solver.parse(level["text"])).difficulty == "easy"
    wishes = {"cols": 5, "rows": 5, "shape": "square", "difficulty": "expert"}
    assert "9x9" in client.post("/api/generate", json=wishes).json()["message"]
    assert client.post("/api/nowhere").status_code == 404


def test_the_routes_load_no_server_library_and_start_no_thread():
    program = """
import json, sys, threading
from flowvision.web.routes import Pictures, handle
status = handle("overlay", {"step": ""}, sys.stdin.buffer.read(), Pictures()).status
loaded = [name for name in ("anyio", "starlette", "uvicorn", "sklearn") if name in sys.modules]
print(json.dumps([status, loaded, threading.active_count()]))
"""
    done = subprocess.run([sys.executable, "-c", program], input=screenshot(), capture_output=True)
    assert json.loads(done.stdout) == [200, [], 1]
