"""The server's queue, deadline and caps."""

import asyncio
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import anyio.to_process
import httpx
import pytest

from benchmarks.hard_board import hard_board
from flowvision.core.screenshot import Screenshot
from flowvision.web import app
from flowvision.web import service as limits
from flowvision.web.pictures import KEPT_BOARDS, KEPT_BYTES, Pictures
from flowvision.web.replies import Refusal
from tests.web.material import screenshot
from tests.web.serving import PATIENCE, wait_until


@pytest.fixture(scope="module")
def server(url):
    with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as session:
        yield session


def begin(url, route, length, body=b""):
    """Sends a request, or its first part, and does not wait for the answer."""
    address = httpx.URL(url)
    connection = socket.create_connection((address.host, address.port), PATIENCE)
    head = f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
    connection.sendall(head.encode() + body)
    return connection


def test_an_upload_over_the_cap_is_refused_from_its_header(url):
    with begin(url, "open", app.MAX_UPLOAD_BYTES + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_upload_of_unstated_length_is_capped_too(server):
    response = server.post("api/open", content=(b"." * 10**6 for _ in range(31)))
    assert response.status_code == 413
    assert "30 MB" in response.json()["message"]


def test_a_stalled_upload_gives_up_its_place(url, service, monkeypatch):
    monkeypatch.setattr(app, "STALL_SECONDS", 0.05)
    with begin(url, "open", 100, b"A.") as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"
    assert not service.requests


def test_a_full_queue_answers_503_until_it_has_room(url, server, service):
    with ExitStack() as stack:
        for _ in range(limits.PLACES):
            stack.enter_context(begin(url, "open", 100))
        wait_until(lambda: len(service.requests) == limits.PLACES)
        refused = server.post("api/open", content=b"A.A")
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert server.get("./").status_code == 200
    wait_until(lambda: not service.requests)
    assert server.post("api/open", content=b"A.A").status_code == 200


def test_a_hard_board_blocks_nothing_and_ends_when_its_client_leaves(url, server, service, caplog):
    """The tests install sniffio, with which anyio fails outside a task and the loop logs that."""
    body = httpx.Request("POST", url, json={"text": hard_board()}).content
    with begin(url, "solve", len(body), body):
        wait_until(lambda: service.requests)
        board = server.post("api/open", content=screenshot()).json()
        over = {"picture": board["picture"]}
        assert server.post("api/overlay", params=over, content=board["text"]).status_code == 200
        assert len(service.requests) == 1
    wait_until(lambda: not service.requests)
    assert not caplog.records


def test_work_past_the_deadline_and_a_worker_that_dies_cost_only_their_own_request(monkeypatch):
    async def code():
        try:
            return (await limits.Service().run("board", {}, b'{"text": "A.A"}')).status
        except Refusal as refusal:
            return refusal.reply.status

    async def codes():
        with monkeypatch.context() as patch:
            patch.setattr(limits, "DEADLINE", 0.01)
            late = await code()
        with monkeypatch.context() as patch:
            die = partial(anyio.to_process.run_sync, os._exit, 1)
            patch.setattr(anyio.to_process, "run_sync", lambda *_, **options: die(**options))
            dead = await code()
        return late, dead, await code()

    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop in this thread
        assert pool.submit(asyncio.run, codes()).result() == (504, 500, 200)


@pytest.mark.parametrize(("size", "room"), [(2, KEPT_BOARDS), (KEPT_BYTES // 4, 4)])
def test_the_picture_unused_for_longest_is_dropped(size, room):
    pictures, keys = Pictures(), []
    for _ in range(room + 1):
        keys.append(pictures.add(Screenshot(None, bytes(size))))
        pictures.find(keys[0])
    assert pictures.find(keys[2])
    with pytest.raises(Refusal, match="no longer"):
        pictures.find(keys[1])
