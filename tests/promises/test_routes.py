"""The first release's routes, fields and codes, as in its docs/web.md."""

import io
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from PIL import Image

SERVE = [sys.executable, "-m", "flowvision", "serve", "--host", "127.0.0.1", "--port", "0"]
EASY = {"text": "A.A\nB.B"}


@pytest.fixture(scope="module")
def api():
    root = Path(__file__).parents[2]
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True, cwd=root) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def picture_in(response):
    image = Image.open(io.BytesIO(response.content))
    assert response.headers["content-type"] == Image.MIME[image.format]
    return image


def test_from_a_screenshot_to_its_overlay(api, screenshot, reading):
    board = api.post("/api/open?name=shot.png", content=screenshot.read_bytes()).json()
    assert (board["problems"], board["warnings"], board["doubts"]) == ([], [], [])
    text, over = {"text": board["text"]}, {"picture": board["picture"]}
    assert api.post("/api/board", json=text, params=over).json()["picture"] == board["picture"]
    solved = {**text, "paths": api.post("/api/solve", json=text).json()["paths"]}
    whole, hint, bare = (
        picture_in(api.post("/api/draw", json=body, params=over))
        for body in (solved, {**solved, "hint": 1}, text)
    )
    assert whole.size == hint.size == reading.picture.shape[1::-1]
    assert whole.tobytes() != hint.tobytes()
    assert bare.height < whole.height


def test_a_board_as_text(api):
    board = api.post("/api/board", json=EASY).json()
    assert (board["picture"], board["text"].split()[-2:]) == (None, ["A.A", "B.B"])
    assert api.post("/api/open", content=b"A..").json()["problems"]
    result = api.post("/api/solve", json=EASY).json()
    assert (result["status"], result["paths"]["B"]) == ("solved", [[1, 0], [1, 1], [1, 2]])
    assert result["seconds"] > 0
    drawn = api.post("/api/draw", json={**EASY, "paths": result["paths"], "animate": True})
    assert picture_in(drawn).n_frames > 1
    crossed = api.post("/api/solve", json={"text": "AB\nBA"}).json()
    assert (crossed["status"], crossed["paths"]) == ("unsolvable", {}) and crossed["message"]


def test_doubts_name_their_cells(api, doubtful):
    doubts = api.post("/api/open", content=doubtful.read_bytes()).json()["doubts"]
    cells = [cell for doubt in doubts for cell in doubt["cells"]]
    assert all(doubt["message"] for doubt in doubts)
    assert cells and all(re.fullmatch(r"r\d+c\d+", cell) for cell in cells)


def test_failures(api):
    blank = io.BytesIO()
    Image.new("RGB", (200, 200)).save(blank, "png")
    responses = {
        400: api.post("/api/solve", json={}),
        403: api.post("/api/solve", json=EASY, headers={"Origin": "http://elsewhere.invalid"}),
        410: api.post("/api/draw?picture=forgotten", json=EASY),
        413: api.post("/api/open", content=(b"." * 10**6 for _ in range(31))),
        422: api.post("/api/open", content=blank.getvalue()),
    }
    assert [response.status_code for response in responses.values()] == list(responses)
    assert all(response.json()["message"] for response in responses.values())


def test_a_link_opens_the_page(api):
    assert "<title>flowvision" in api.get("/solve/?board=A.B-.%23.-A.B").text
