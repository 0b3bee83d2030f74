"""Hosts the app for the page's own tests, in tests/web.

Those hold, cut and answer requests on the network, where the app makes none. So here each request
first passes through the server's backend.js, and goes to the worker if the host lets it through.
"""

from http import HTTPStatus
from pathlib import Path

import flowvision.web
from benchmarks.browser import SITE, SUB_PATH, Host

GATE = b"""
import * as app from "./app-backend.js";
import * as server from "./server-backend.js";
export const { takes, sharedFile } = app;
export async function request(route, parameters, body, signal) {
  const gate = await server.request(route, parameters, "", signal);
  return gate.status === 202 ? app.request(route, parameters, body, signal) : gate;
}
"""
BACK_ENDS = {
    "static/app-backend.js": SITE / "static/backend.js",
    "static/server-backend.js": Path(flowvision.web.__path__[0], "static/backend.js"),
}


class Gated(Host):
    def do_GET(self):
        name = self.path.removeprefix(SUB_PATH)
        if name == "static/backend.js":
            self.reply(HTTPStatus.OK, GATE)
        elif name in BACK_ENDS:
            self.reply(HTTPStatus.OK, BACK_ENDS[name].read_bytes())
        elif name == "service-worker.js":  # the real one would hide requests from the tests
            self.reply(HTTPStatus.OK, b"")
        else:
            super().do_GET()

    def do_POST(self):
        self.reply(HTTPStatus.ACCEPTED, b"")

    def reply(self, status, script):
        self.send_response(status)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        self.wfile.write(script)
