"""Queues, deadlines and caps."""

import asyncio
import gc
import os
import socket
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import httpx
import numpy as np
import pytest

from benchmarks.hard_board import hard_board
from flowvision.inputs import NO_OPTIONS
from flowvision.web import app, boards, jobs, workers
from flowvision.web.memory import Budget
from flowvision.web.queues import JobQueue
from flowvision.web.refusal import Refusal
from flowvision.web.service import KEPT_BYTES, KEPT_UPLOADS, MAX_UPLOAD_BYTES, Uploads
from tests.web.material import SAMPLES, pages, png
from tests.web.serving import PATIENCE, wait_until


def begin(url, route, length, body=b""):
    """Sends a request, or its first part, and does not wait for the answer."""
    address = httpx.URL(url)
    connection = socket.create_connection((address.host, address.port), PATIENCE)
    head = f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
    connection.sendall(head.encode() + body)
    return connection


def in_own_loop(coroutine):
    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop in this thread
        return pool.submit(asyncio.run, coroutine).result()


def test_an_upload_over_the_cap_is_refused_from_its_header(url):
    with begin(url, "open", MAX_UPLOAD_BYTES + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_upload_of_unstated_length_is_capped_too(client):
    response = client.post("/api/open", content=(b"." * 10**6 for _ in range(31)))
    assert response.status_code == 413
    assert "30 MB" in response.json()["message"]


def test_a_stalled_upload_gives_up_its_place(url, service, monkeypatch):
    monkeypatch.setattr(app, "STALL_SECONDS", 0.05)
    with begin(url, "open", 100, b"A.") as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"
    assert service.pictures.taken == 0


def test_a_full_queue_answers_503_and_leaves_other_work_alone(url, client, service):
    with ExitStack() as stack:
        for _ in range(service.pictures.places):
            stack.enter_context(begin(url, "open", 100))
        wait_until(lambda: service.pictures.taken == service.pictures.places)
        refused = client.post("/api/open", content=b"A.A")
        assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
        assert client.post("/api/board", json={"text": "A.A"}).status_code == 200
    wait_until(lambda: service.pictures.taken == 0)
    assert client.post("/api/open", content=b"A.A").status_code == 200


def test_large_uploads_wait_their_turn_and_small_ones_pass_them(url, client, service):
    bodies = service.bodies
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(begin(url, "open", MAX_UPLOAD_BYTES))
        wait_until(lambda: service.pictures.taken == 5)
        assert client.post("/api/open", content=b"A.A").status_code == 200
        assert bodies.size - bodies.free == 2 * MAX_UPLOAD_BYTES
    wait_until(lambda: service.pictures.taken == 0)
    assert bodies.free == bodies.size


def test_an_upload_that_gets_no_turn_is_told_to_try_again(url, service, monkeypatch):
    monkeypatch.setattr(service, "bodies", Budget(10, patience=0.01))
    with begin(url, "open", 11) as connection:
        assert connection.recv(12) == b"HTTP/1.1 503"


def test_hard_boards_block_nothing_and_end_when_their_clients_leave(url, client, service, caplog):
    """The tests install sniffio, with which anyio fails outside a task and the loop logs that."""
    body = httpx.Request("POST", url, json={"text": hard_board()}).content
    with ExitStack() as stack:
        for _ in range(service.hard_boards.places):
            stack.enter_context(begin(url, "solve", len(body), body))
        wait_until(lambda: service.hard_boards.taken == service.hard_boards.places)
        board = client.post("/api/open", content=(SAMPLES / "classic.png").read_bytes()).json()
        assert client.post("/api/solve", json={"text": board["text"]}).json()["status"] == "solved"
        assert client.post("/api/solve", content=body).status_code == 503
        assert service.hard_boards.taken == service.hard_boards.places
    wait_until(lambda: service.hard_boards.taken == 0)
    assert not caplog.records


def test_a_board_that_outlasts_the_timeout_gets_no_verdict(client, service, monkeypatch):
    monkeypatch.setattr(service, "timeout", 0.1)
    record = client.post("/api/solve", json={"text": hard_board()}).json()
    assert (record["status"], record["message"]) == ("timeout", "no verdict within 0.1 s")


def test_twenty_clients_at_once_get_answers_or_503(client):
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda _: client.post("/api/open", content=b"A.A"), range(20)))
    codes = [answer.status_code for answer in answers]
    assert set(codes) <= {200, 503}
    assert codes.count(200) >= 16


def test_large_pictures_and_boards_give_way_before_the_work_starts():
    for data in (
        png(np.zeros((4100, 4100), np.uint8)),
        (b"." * 60 + b"\n") * 60,
        pages("hex", "hex"),
    ):
        with pytest.raises(jobs.Slow):
            boards.open_file(data, NO_OPTIONS, "key", patient=False)


def test_a_queue_outlives_a_job_that_overruns_and_one_that_dies():
    async def codes():
        found, pool = [], workers.Workers()
        for job, deadline in (partial(time.sleep, PATIENCE), 0.2), (partial(os._exit, 1), PATIENCE):
            with pytest.raises(Refusal) as refusal:
                await JobQueue(pool, 1, 0, deadline).run(job)
            found.append(refusal.value.code)
        return found, await JobQueue(pool, 1, 0, PATIENCE).run(partial(abs, -7)), pool.alive

    assert in_own_loop(codes()) == ([504, 500], 7, 1)


def test_a_job_that_fails_is_freed_at_once(request):
    """A job holds its upload, and a busy server seldom collects cycles."""

    async def is_freed():
        job = partial(int, "no number")
        left = weakref.ref(job)
        with suppress(ValueError):
            await workers.Workers().run(job)
        del job
        return left() is None

    gc.disable()
    request.addfinalizer(gc.enable)
    assert in_own_loop(is_freed())


async def at_rest(pool, condition):
    """Asked in the pool's own loop, which never sees it between two of its idle jobs."""
    async with asyncio.timeout(PATIENCE):
        while pool.busy or not condition():
            await asyncio.sleep(0.01)


def test_an_idle_server_keeps_one_worker(monkeypatch):
    monkeypatch.setattr(workers, "SPARE_SECONDS", 0.01)

    async def before_and_after():
        pool = workers.Workers()
        before = await asyncio.gather(pool.run(os.getpid), pool.run(os.getpid))
        await at_rest(pool, lambda: pool.alive == 1)
        after = await asyncio.gather(pool.run(os.getpid), pool.run(os.getpid))
        pool.cancel_retiring()
        return before, after

    before, after = map(set, in_own_loop(before_and_after()))
    assert (len(before), len(before & after)) == (2, 1)


def test_an_idle_worker_that_has_loaded_scikit_learn_is_replaced(monkeypatch, tmp_path):
    monkeypatch.setattr(workers, "SPARE_SECONDS", 0.01)
    warmed = tmp_path / "warmed"

    async def is_still_loaded():
        pool = workers.Workers(warm_up=warmed.touch)
        await pool.run(partial(exec, "import sklearn", {}))
        await at_rest(pool, warmed.exists)
        loaded = await pool.run(partial(eval, "'sklearn' in __import__('sys').modules", {}))
        pool.cancel_retiring()
        return loaded

    assert not in_own_loop(is_still_loaded())


@pytest.mark.parametrize(("size", "room"), [(2, KEPT_UPLOADS), (KEPT_BYTES // 4, 4)])
def test_the_upload_unused_for_longest_is_dropped(size, room):
    uploads = Uploads()
    for number in range(room + 1):
        uploads.add(jobs.Upload(str(number), None, bytes(size)))
        uploads.find("0")
    assert uploads.find("2").key == "2"
    with pytest.raises(Refusal, match="no longer"):
        uploads.find("1")
