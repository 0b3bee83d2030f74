"""Hosts the built app for the page's own tests, in tests/web.

Those hold, cut and answer requests on the network, where the app makes none, and a new worker for
each would take minutes. So their page gets the server's backend.js, and the host relays its
requests to the app in a browser of its own. test_app.py has the page and its worker in one tab.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import sync_playwright

import flowvision.web
from benchmarks.browser import Host, ask, hosted, launch

SERVER_BACKEND = Path(flowvision.web.__path__[0], "static/backend.js")


@contextmanager
def relayed():
    """Yields the page's address."""

    def open_app():
        page = launch(opened.enter_context(sync_playwright())).new_page()
        page.goto(opened.enter_context(hosted()))
        ask(page, "open", {}, b"A.A")  # waits until the worker has started
        return page

    class Relay(Host):
        def translate_path(self, path):
            is_backend = path.endswith("/backend.js")
            return str(SERVER_BACKEND) if is_backend else super().translate_path(path)

        def do_POST(self):
            address = urlsplit(self.path)
            route, parameters = address.path.rpartition("/")[2], dict(parse_qsl(address.query))
            body = self.rfile.read(int(self.headers["Content-Length"]))
            reply = thread.submit(ask, app, route, parameters, body).result()
            with suppress(ConnectionError):  # the page may have stopped waiting
                self.send_response(reply.status)
                for header in reply.headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(reply.body)

    opened = ExitStack()
    with ThreadPoolExecutor(1) as thread:  # Playwright must stay in the thread that started it
        try:
            app = thread.submit(open_app).result()
            with hosted(host=Relay) as address:
                yield address
        finally:
            thread.submit(opened.close).result()
