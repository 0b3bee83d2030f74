"""The routes for tests: called directly, or behind a real server on loopback."""

import asyncio
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx

from flowvision.web.access import Access
from flowvision.web.routes import Pictures, handle
from flowvision.web.server import Server, listen
from flowvision.web.service import Service

PATIENCE = 120  # seconds; only a broken test waits this long
SERVE = [sys.executable, "-m", "flowvision", "serve", "--port"]


def direct_client():
    """Its requests go straight to `handle`, with no socket."""
    pictures = Pictures()

    def answer(request):
        route = request.url.path.removeprefix("/api/")
        reply = handle(route, dict(request.url.params), request.read(), pictures)
        return httpx.Response(reply.status, headers=reply.headers, content=reply.body)

    return httpx.Client(base_url="http://localhost", transport=httpx.MockTransport(answer))


def wait_until(condition):
    end = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < end, "the condition never came true"
        time.sleep(0.01)
    return value


class Unwarmed(Service):
    async def start(self):
        """Workers start when they are first needed, which most tests of access never do."""


@contextmanager
def running(service=None, access=None):
    """Yields the server's address."""
    server = Server(service or Unwarmed(), access or Access())
    with listen("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=lambda: asyncio.run(server.serve([listener])))
        thread.start()
        try:
            wait_until(lambda: server.started or not thread.is_alive())
            assert server.started
            yield url
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def started(port=0, **options):
    """Yields the command's process, and the address that it prints."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*SERVE, str(port)], start_new_session=True, **pipes, **options) as run:
        try:
            yield run, run.stdout.readline().removeprefix("flowvision is at ").strip()
        finally:
            run.kill()  # idle workers end with their input
