"""Opening, solving and drawing, by calling the routes directly."""

import numpy as np
import pytest

import flowvision
from flowvision.pictures import load_picture
from solver import formats
from solver.errors import InvalidInput
from tests.web.material import SAMPLES, SMALL, png, sample_text, with_a_dot_painted_out

KINDS = "classic", "shaped", "bridges", "warps", "hex", "rings", "freeform", "played"


def opened(client, data):
    return client.post("/api/open", content=data).raise_for_status().json()


def drawn(client, board, **options):
    paths = client.post("/api/solve", json={"text": board["text"]}).json()["paths"]
    query = {"picture": board["picture"]} if board["picture"] else {}
    fields = {"text": board["text"], "paths": paths, **options}
    return client.post("/api/draw", params=query, json=fields).raise_for_status()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("as_picture", [True, False])
def test_the_overlay_is_the_command_lines(client, kind, as_picture):
    data = (SAMPLES / f"{kind}.png").read_bytes() if as_picture else sample_text(kind).encode()
    board = opened(client, data)
    assert (board["problems"], board["doubts"], bool(board["picture"])) == ([], [], as_picture)
    expected = flowvision.solve(data).picture
    assert np.array_equal(load_picture(drawn(client, board).content), expected)


def test_a_board_has_these_fields_and_no_others(client):
    board = opened(client, b"a.a")
    del board["view"]
    text = "# type: square\n# fill: true\nA.A\n"
    assert board == {"text": text, "picture": None, "problems": [], "warnings": [], "doubts": []}


def test_solve_gives_the_record_of_the_command_line(client):
    record = client.post("/api/solve", json={"text": "A.A"}).json()
    assert record.pop("seconds") >= 0
    assert record == {"status": "solved", "paths": {"A": [[0, 0], [0, 1], [0, 2]]}, "doubts": []}
    record = client.post("/api/solve", json={"text": "A.B\n.#.\nA.B"}).json()
    assert (record["status"], record["paths"]) == ("unsolvable", {})
    assert record["message"].startswith("no solution")


def test_a_hint_draws_the_pipes_that_the_command_line_would(client):
    data = sample_text("classic").encode()
    expected = flowvision.solve(data, hint=3).picture
    picture = drawn(client, opened(client, data), hint=3)
    assert picture.headers["content-type"] == "image/png"
    assert np.array_equal(load_picture(picture.content), expected)


@pytest.mark.parametrize(
    ("text", "field", "words"),
    [
        ("...\n...", "problems", "no dots"),
        ("A.A\n.A.", "problems", "A has 3 dots"),
    ],
)
def test_a_file_that_has_only_the_wrong_dots_opens_for_repair(client, text, field, words):
    (message,) = opened(client, text.encode())[field]
    assert words in message


def test_a_doubtful_reading_opens_with_its_cells_named(client):
    picture, _, kept = with_a_dot_painted_out()
    board = opened(client, picture)
    assert kept in [cell for doubt in board["doubts"] for cell in doubt["cells"]]
    refused = client.post("/api/solve", json={"text": board["text"]})
    assert refused.status_code == 400
    assert "has 1 dot" in refused.json()["message"]


@pytest.mark.parametrize("data", [b"", b"A.7", b"{", b"\x89PNG\r\n\x1a\nshort", b"%PDF-1.7\0\xff"])
def test_bad_input_gets_the_command_lines_message(client, data):
    with pytest.raises(InvalidInput) as error:
        flowvision.solve(data)
    response = client.post("/api/open", params={"name": "a\r\nb.png"}, content=data)
    assert response.status_code == 400
    assert response.json()["message"].split("\n")[0] == f"a\\r\\nb.png: {error.value}"
    assert "b.png" not in str(response.headers)


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("A.7\n?.A", ["line 1, column 3", "line 2, column 1"]),
        ("A.B\n...\n..", ["line 3, column 3"]),
        ("A.B\n...", ["line 1, column 1", "line 1, column 3"]),
    ],
)
def test_further_problems_follow_the_first_and_lone_dots_wait_for_worse(client, text, places):
    message = client.post("/api/solve", json={"text": text}).json()["message"]
    assert [line.split(":")[0] for line in message.split("\n")] == places


def test_a_picture_without_a_board_is_unreadable(client):
    response = client.post("/api/open", content=png(np.full((300, 200, 3), 90, np.uint8)))
    assert response.status_code == 422
    assert "no board" in response.json()["message"]


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("board", b"not json", "JSON object"),
        ("board", b"[" * 5000, "JSON object"),
        ("solve", b"[]", "JSON object"),
        ("solve", b'{"text": 5}', '"text" to be a string'),
        ("board", b'{"text": "A\\ud800A"}', "line 1"),
        ("board", b'{"text": "A.A", "edit": {"tool": "axe"}}', "no tool 'axe'"),
        ("draw", b'{"text": "A.A"}', '"paths" to be an object'),
        ("draw", b'{"text": "A.A", "paths": {"A": [[0, 0], [0, 2]]}}', "no solution"),
        ("draw", b'{"text": "A.A", "paths": {"A": [[9, 9]]}}', "board lacks"),
        ("draw", b'{"text": "AA", "paths": {"A": [[0, 0], [0, 1]]}, "hint": -1}', "0 or more"),
        ("draw", b'{"text": "AA", "paths": {"A": [[0, 0], [0, 1]]}, "hint": true}', "whole number"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_request_is_told_why(client, route, body, words):
    response = client.post(f"/api/{route}", content=body)
    assert response.status_code == 400
    assert words in response.json()["message"]


def test_a_picture_stays_with_its_own_board_only(client):
    board = opened(client, (SAMPLES / "classic.png").read_bytes())
    query = {"picture": board["picture"]}
    kept = client.post("/api/board", params=query, json={"text": board["text"]}).json()
    assert kept["picture"] == board["picture"]
    assert client.post("/api/board", params=query, json={"text": SMALL}).json()["picture"] is None
    other = {"text": "AA", "paths": {"A": [[0, 0], [0, 1]]}}
    assert client.post("/api/draw", params=query, json=other).status_code == 400
    assert client.post("/api/draw?picture=unknown", json=other).status_code == 410


@pytest.mark.parametrize(
    ("text", "flow_note", "link"),
    [
        ("A.B\n.#.\nA.B", "it will open in", "?board=A.B-.%23.-A.B"),
        ("A..\n...", "for repair only (rule 9)", "?board=A..-..%2E"),
        ("# type: hex\nA.\n.A", "(rule 2)", None),
        ("# fill: false\nA.\n.A", "it will open in", None),
    ],
)
def test_exports_say_where_they_will_open(client, text, flow_note, link):
    exports = opened(client, text.encode())["view"]["exports"]
    assert flow_note in exports["flow"]["note"]
    assert exports["link"]["text"] == link
    assert formats.load(exports["json"]["text"]).puzzle == formats.load(text).puzzle
