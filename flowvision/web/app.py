"""The server's side of HTTP. It only moves bytes: `routes` does the work, in other processes."""

import asyncio
import io
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path

import anyio
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from flowvision.web.access import Access, Guard
from flowvision.web.replies import Refusal, Reply
from flowvision.web.service import Service

STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where other programs often set them wrong.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
MAX_UPLOAD_BYTES = 30_000_000
STALL_SECONDS = 15.0  # an upload silent for this long gives up its place in the queue
RETRY_SECONDS = 1  # most work takes less, so a full queue has room by then
# Work goes on this long after its client has left: a quick job costs less than a new worker.
ABANDONED_SECONDS = 1.0


def create_app(service: Service, access: Access) -> ASGIApp:
    for suffix, kind in MEDIA_TYPES.items():
        mimetypes.add_type(kind, suffix)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        await service.start()
        yield

    routes: list[BaseRoute] = [
        Route("/", page),
        Route("/api/{route}", partial(api, service), methods=["POST"]),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    # Board links lead to /solve/, and the page's addresses are relative.
    everywhere = [*routes, Mount("/solve", routes=routes)]
    app = Starlette(routes=everywhere, lifespan=lifespan, exception_handlers={Exception: crash})
    return Guard(app, access)


async def page(request: Request) -> Response:
    return FileResponse(STATIC / "index.html")


async def api(service: Service, request: Request) -> Response:
    """Work ends early if its client leaves or the server stops."""
    try:
        with suppress(ClientDisconnect), service.place() as scope:
            body = await read_body(request)
            watch = asyncio.create_task(end_once_abandoned(request, scope))
            try:
                route, parameters = request.path_params["route"], dict(request.query_params)
                return as_response(await service.run(route, parameters, body))
            finally:
                watch.cancel()
        raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.")
    except Refusal as refusal:
        return as_response(refusal.reply)


async def read_body(request: Request) -> bytes:
    check_size(int(request.headers.get("content-length", 0)))
    body = io.BytesIO()
    with anyio.move_on_after(STALL_SECONDS) as patience:
        async for chunk in request.stream():
            body.write(chunk)
            check_size(body.tell())
            patience.deadline = anyio.current_time() + STALL_SECONDS
        return body.getvalue()
    raise Refusal(HTTPStatus.REQUEST_TIMEOUT, "The upload stalled. Try again.")


def check_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        over = f"The upload is over {MAX_UPLOAD_BYTES // 10**6} MB."
        advice = "The command line takes larger files."
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"{over} {advice}")


async def end_once_abandoned(request: Request, scope: anyio.CancelScope) -> None:
    await request.receive()  # after the body, all that can come is that the client has left
    scope.deadline = anyio.current_time() + ABANDONED_SECONDS


async def crash(request: Request, error: Exception) -> Response:
    message = "flowvision failed on this request; the terminal that runs it shows why."
    return as_response(Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, message).reply)


def as_response(reply: Reply) -> Response:
    response = Response(reply.body, reply.status, reply.headers)
    if reply.status == HTTPStatus.SERVICE_UNAVAILABLE:
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response
