"""The built app on a plain static host, and a way to put requests to its worker."""

import base64
import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright

from flowvision.web.replies import Reply

SITE = Path(__file__).resolve().parents[1] / "dist/site"
SUB_PATH = "/some/folder/"
# Without these, Chromium calls on its makers' servers at every start.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
BROWSER_NAMES = "chromium", "chromium-browser", "google-chrome", "chrome"
CHROMIUM = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)

_ASK = """async ([route, parameters, body]) => {
    const { request } = await import("./static/backend.js");
    const reply = await request(route, parameters, Uint8Array.fromBase64(body));
    return [reply.status, Object.fromEntries(reply.headers), (await reply.bytes()).toBase64()];
}"""


class Host(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        return super().translate_path(path[len(SUB_PATH) :]) if path.startswith(SUB_PATH) else ""

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def hosted(site: Path = SITE, host: type[Host] = Host) -> Iterator[str]:
    """Yields the app's address, on loopback."""
    if not site.is_dir():
        raise SystemExit(f"{site} is not there: run `make site` first.")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def ask(page: Page, route: str, parameters: Mapping[str, str], body: bytes) -> Reply:
    """What the worker of the app in that page replies."""
    status, headers, reply = page.evaluate(
        _ASK, [route, parameters, base64.b64encode(body).decode()]
    )
    return Reply(status, headers, base64.b64decode(reply))
