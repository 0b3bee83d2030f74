"""`flowvision serve`. Every socket here is on loopback."""

import asyncio
import os
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import anyio
import cv2
import httpx
import numpy as np
import pytest

from benchmarks.hard_board import hard_board
from flowvision.cli import main
from flowvision.web import server
from flowvision.web.access import Access
from flowvision.web.service import Service
from tests.web.serving import PATIENCE, started


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_it_serves_on_loopback_until_ctrl_c_even_in_mid_solve():
    with ThreadPoolExecutor() as pool, started() as (process, url):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", url)
        with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
            assert "<title>flowvision" in client.get("/").text
            hard = pool.submit(client.post, "/api/solve", json={"text": hard_board()})
            assert client.post("/api/solve", json={"text": "A.A"}).status_code == 200
            with pytest.raises(TimeoutError):
                hard.result(0.3)
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does: the workers too
            assert hard.result().status_code == 503
        _, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130
    assert "Traceback" not in errors


def test_ctrl_c_ends_requests_before_a_worker_that_it_killed_can_be_blamed():
    async def is_cancelled_in_one_turn_of_the_loop():
        service, request = Service(), anyio.CancelScope()
        service.requests.add(request)
        server.Server(service, Access()).handle_exit(signal.SIGINT, None)
        await asyncio.sleep(0)
        return request.cancel_called

    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop in this thread
        assert pool.submit(asyncio.run, is_cancelled_in_one_turn_of_the_loop()).result()


def test_a_port_in_use_gets_a_clear_message(capsys, monkeypatch):
    monkeypatch.setenv("PYTHONSAFEPATH", "")  # which `serve` sets for its workers
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["serve", "--port", port]) == 2
    errors = capsys.readouterr().err
    assert f"port {port} is in use" in errors
    assert errors.count("\n") == 1


def test_only_an_address_beyond_loopback_gets_a_token_and_a_new_one_each_time():
    assert server.access_for("localhost", "127.0.0.1").token is None
    assert server.access_for("::1", "::1").token is None
    tokens = {server.access_for(host, host).token for host in ("0.0.0.0", "0.0.0.0", "192.0.2.7")}
    assert len(tokens) == 3
    assert all(len(token) >= 22 for token in tokens)


def test_on_a_network_it_prints_the_address_with_its_token_and_qr_code(monkeypatch, capsys):
    monkeypatch.setattr(server, "network_address", lambda family: "192.0.2.7")
    access = Access("0123456789abcdefghijkl")
    url = server.page_address("0.0.0.0", 8765, access.token)
    assert url == f"http://192.0.2.7:8765/?token={access.token}"
    server.announce(url, this_computer_only=False)
    *code, last = capsys.readouterr().out.splitlines()
    assert last == f"flowvision is at {url}"
    # A character is two modules, one over the other; its ink is the light part.
    halves = [[char in lit for char in line] for line in code for lit in ("█▀", "█▄")]
    picture = np.kron(np.array(halves[:-1], np.uint8) * 255, np.ones((8, 8), np.uint8))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == url


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_a_chosen_token_is_asked_for_on_any_address(host):
    assert server.access_for(host, host, "the same as yesterday").token == "the same as yesterday"


@pytest.mark.parametrize("words", [["--token", "fifteen-letters"], []])
def test_a_short_token_is_refused(words, monkeypatch, capsys):
    monkeypatch.setenv("FLOWVISION_TOKEN", "long enough, but overruled" if words else "short")
    assert main(["serve", "--port", "0", *words]) == 2
    assert "needs 16 printable characters" in capsys.readouterr().err


def test_an_ipv6_address_is_bracketed():
    assert server.page_address("::1", 8765, None) == "http://[::1]:8765/"
