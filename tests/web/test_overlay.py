"""`/api/overlay`, and inputs with several boards."""

import io
import json

import cv2
import numpy as np
import pytest
from PIL import Image

import flowvision
from benchmarks.hard_board import hard_board
from flowvision.core import screenshot as keeping
from flowvision.pictures import load_picture
from flowvision.web import answers, boards
from tests.shared import shared_folder
from tests.web.material import (
    SMALL,
    pages,
    png,
    staged,
    with_a_dot_painted_out,
    with_a_mistake,
)

TWO_TEXTS = "3 2\nA.A\nB.B\n\n4 1\nA..A\n"


def remarks(response):
    return json.loads(response.raise_for_status().headers["flowvision-remarks"])


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("", {}),
        ("mistakes", {"mistakes": True}),
        ("step=true&letters=1", {"step": True, "letters": True}),
        ("hint=2&mistakes=false", {"hint": 2}),
        ("pipe=yellow", {"pipe": "yellow"}),
    ],
)
def test_each_way_of_showing_gives_the_picture_and_advice_of_the_library(client, query, options):
    picture, _ = with_a_mistake()
    response = client.post(f"/api/overlay?{query}", content=picture)
    answer = flowvision.solve(picture, **options)
    assert answer.advice in remarks(response)["message"]
    assert response.headers["content-type"] == "image/png"
    assert np.array_equal(load_picture(response.content), answer.picture)


def test_a_grid_that_cannot_be_filled_is_drawn_and_said_to_be(client):
    text = client.post("/api/open", content="1 0\n0 1").json()["text"]
    assert "left empty" in remarks(client.post("/api/overlay?hint=1", content=text))["message"]
    paths = client.post("/api/solve", json={"text": text}).json()["paths"]
    assert client.post("/api/draw", json={"text": text, "paths": paths}).status_code == 200


def test_an_animation_is_a_gif(client):
    response = client.post("/api/overlay?animate", content=SMALL)
    assert Image.open(io.BytesIO(response.content)).n_frames > 3


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("mistake", "no parameter 'mistake'"),
        ("step&hint=1", "one way of showing"),
        ("hint", "whole number"),
        ("hint=-1", "whole number"),
        ("letters=maybe", "true or false"),
        ("pipe=mauve", "blue"),
        ("crop=1,2,3", "X,Y,W,H"),
        ("board=2", "no board 2"),
    ],
)
def test_a_bad_parameter_is_told_why(client, query, words):
    response = client.post(f"/api/overlay?{query}", content=SMALL)
    assert response.status_code == 400
    assert words in response.json()["message"]


def test_no_picture_comes_of_a_doubtful_or_unsolved_board(client, monkeypatch):
    monkeypatch.setattr(answers, "DEFAULT_TIMEOUT", 0.1)
    inputs = with_a_dot_painted_out()[0], "AB\nBA", hard_board()
    responses = [client.post("/api/overlay", content=each) for each in inputs]
    endings = [(response.status_code, response.json()["status"]) for response in responses]
    assert endings == [(422, "unreadable"), (422, "unsolvable"), (504, "timeout")]
    record = client.post("/api/solve", json={"text": hard_board()}).json()
    assert (record["status"], record["message"]) == ("timeout", "no verdict within 0.1 s")


def test_a_draft_is_drawn_but_called_doubtful(client):
    draft = remarks(client.post("/api/overlay", content=f"# doubts: é\n{SMALL}"))
    assert (draft["doubtful"], draft["message"]) == (True, "Doubtful reading: this may be wrong.")
    assert not remarks(client.post("/api/overlay", content=SMALL))["doubtful"]


def test_the_boards_of_a_file_are_listed_and_one_is_drawn_by_number(client):
    opened = client.post("/api/open", content=TWO_TEXTS).json()
    assert [each["text"].split()[-1] for each in opened["boards"]] == ["B.B", "A..A"]
    assert opened["text"] == opened["boards"][0]["text"]
    assert "board=N" in client.post("/api/overlay", content=TWO_TEXTS).json()["message"]
    second = client.post("/api/overlay?board=2", content=TWO_TEXTS)
    assert np.array_equal(load_picture(second.content), flowvision.solve(b"A..A").picture)


def test_the_boards_of_one_picture_share_an_overlay_or_are_parted_by_a_crop(client):
    left, right = staged("classic").picture, staged("bridges").picture
    both, (height, width, _) = png(np.hstack([left, right])), left.shape
    drawn = load_picture(client.post("/api/overlay", content=both).raise_for_status().content)
    assert not np.array_equal(drawn[:, :width], left)
    assert not np.array_equal(drawn[:, width:], right)
    board = client.post(f"/api/open?crop={width},0,{width},{height}", content=both).json()
    assert "boards" not in board
    assert "+" in board["text"]


def test_boards_past_the_limits_open_without_a_picture_or_are_said_to_follow(client, monkeypatch):
    monkeypatch.setattr(keeping, "KEPT_PICTURES", 1)
    monkeypatch.setattr(boards, "LISTED_BOARDS", 2)
    data = pages("classic", "bridges", "warps")
    first, second, rest = client.post("/api/open", content=data).json()["boards"]
    assert (bool(first["picture"]), second["picture"]) == (True, None)
    assert "more boards follow" in rest["message"]


@pytest.mark.parametrize(
    "name",
    ["pages.pdf", "paging.mp4", "puzzlink-list.txt", "toolkit-regions-31.json", "contest.txt"],
)
def test_other_tools_files_pages_and_recordings_open(client, name):
    if name.endswith(".mp4") and not hasattr(cv2, "IStreamReader"):
        pytest.skip("a recording in memory needs OpenCV 4.11")
    data = (shared_folder("files") / name).read_bytes()
    opened = client.post("/api/open", content=data).raise_for_status().json()
    last = opened.get("boards", [opened])[-1]
    query = {"picture": last["picture"]} if last["picture"] else {}
    assert bool(query) == name.startswith("pag")
    response = client.post("/api/overlay", params=query, content=last["text"])
    assert remarks(response)["message"].startswith("Solved")
