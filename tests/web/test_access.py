"""Host, Origin and the token. The servers are on loopback, whatever the headers say."""

import httpx
import pytest

from flowvision.web.access import Access
from tests.web.serving import running

MODES = {"alone": Access(), "network": Access("sesame", frozenset({"study.local"}))}


@pytest.fixture(scope="module")
def visitor():
    """Gives a client with no cookies yet."""
    with (
        running(access=MODES["alone"]) as alone,
        running(access=MODES["network"]) as network,
        httpx.Client(trust_env=False) as client,
    ):

        def visit(mode):
            client.base_url = {"alone": alone, "network": network}[mode]
            client.cookies.clear()
            return client

        yield visit


@pytest.mark.parametrize(
    ("host", "alone", "on_a_network"),
    [
        ("localhost:8765", 200, 200),
        ("LOCALHOST", 200, 200),
        ("127.0.0.1:8765", 200, 200),
        ("[::1]:8765", 200, 200),
        ("192.0.2.7:8765", 403, 200),
        ("study.local:8765", 403, 200),
        ("rebound.example:8765", 403, 403),
        ("127.0.0.1.example", 403, 403),
        ("[", 403, 403),
        ("", 403, 403),
    ],
)
def test_only_this_machines_names_are_answered(visitor, host, alone, on_a_network):
    for mode, code in ("alone", alone), ("network", on_a_network):
        assert visitor(mode).get("/?token=sesame", headers={"Host": host}).status_code == code


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost:9", "null"])
@pytest.mark.parametrize("mode", MODES)
def test_other_origins_are_refused_even_with_the_token(visitor, mode, origin):
    response = visitor(mode).post("/api/open?token=sesame", headers={"Origin": origin})
    assert response.status_code == 403
    assert "other sites" in response.json()["message"]


@pytest.mark.parametrize("query", ["", "?token=", "?token=sesam", "?token=sésame"])
def test_nothing_is_served_without_the_token(visitor, query):
    client = visitor("network")
    for path in "/", "/solve/", "/static/main.js", "/missing":
        assert client.get(path + query).status_code == 403
    for route in "open", "board", "solve", "draw", "overlay":
        assert client.post(f"/api/{route}{query}").status_code == 403
    assert not client.cookies


def test_the_token_becomes_a_cookie_that_scripts_cannot_read(visitor):
    client = visitor("network")
    assert "HttpOnly" in client.get("/?token=sesame").headers["set-cookie"]
    assert client.get("/static/main.js").status_code == 200
    client.cookies = dict.fromkeys(client.cookies, "stale")
    assert client.get("/static/main.js").status_code == 403


def test_the_page_may_load_only_its_own_files(visitor):
    client = visitor("alone")
    assert client.get("/").headers["content-security-policy"].startswith("default-src 'self';")
    assert client.get("/static/main.js").headers["content-type"].startswith("text/javascript")
    assert client.get("/static/%2e%2e/app.py").status_code == 404
