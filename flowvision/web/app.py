"""The routes. They only move bytes: all parsing and work is done by `jobs`, in other processes."""

import asyncio
import mimetypes
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from pathlib import Path

import anyio
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from flowvision.errors import Unreadable
from flowvision.web import jobs
from flowvision.web.access import Access, Guard
from flowvision.web.jobs import Reply, Upload
from flowvision.web.lanes import Answer, Lane
from flowvision.web.refusal import Refusal
from flowvision.web.service import Service
from solver.errors import FlowError
from solver.formats import FormatError, printable

STATIC = Path(__file__).with_name("static")
MAX_UPLOAD_BYTES = 30_000_000
STALL_SECONDS = 15.0  # an upload silent for this long gives up its place in the queue
# Work goes on this long after its client has left: a quick job costs less than a new worker.
ABANDONED_SECONDS = 0.5
FURTHER_PROBLEMS = 9  # as many lines as a phone has room for
KEY_BYTES = 12  # a picture's key cannot be guessed by another client

Handler = Callable[[Service, Request, bytes], Awaitable[Reply]]


async def work(job: Callable[[bool], Answer], quick: Lane, slow: Lane) -> Answer:
    """A job that proves slow moves to another lane, out of the way of those behind it."""
    try:
        return await quick.run(partial(job, False))
    except jobs.Slow:
        with slow.place():
            return await slow.run(partial(job, True))


async def open_file(service: Service, request: Request, body: bytes) -> Reply:
    key = secrets.token_urlsafe(KEY_BYTES)
    job = partial(jobs.open_file, body, key)
    reply, shot = await work(job, service.pictures, service.large_jobs)
    if shot:
        service.uploads.add(Upload(key, shot, body))
    return reply


async def board(service: Service, request: Request, body: bytes) -> Reply:
    upload = upload_of(service, request)
    geometry = replace(upload, data=b"") if upload else None
    return await work(partial(jobs.board, body, geometry), service.edits, service.large_jobs)


async def solve(service: Service, request: Request, body: bytes) -> Reply:
    job = partial(jobs.solve, body, service.timeout)
    return await work(job, service.easy_boards, service.hard_boards)


async def draw(service: Service, request: Request, body: bytes) -> Reply:
    job = partial(jobs.draw, body, upload_of(service, request))
    return await work(job, service.pictures, service.large_jobs)


def upload_of(service: Service, request: Request) -> Upload | None:
    key = request.query_params.get("picture")
    return None if key is None else service.uploads.find(key)


async def read_body(request: Request) -> bytes:
    too_large = Refusal(
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
        f"The upload is over {MAX_UPLOAD_BYTES // 10**6} MB. The command line takes larger files.",
    )
    if int(request.headers.get("content-length", 0)) > MAX_UPLOAD_BYTES:
        raise too_large
    body = bytearray()
    with anyio.move_on_after(STALL_SECONDS) as patience:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_UPLOAD_BYTES:
                raise too_large
            patience.deadline = anyio.current_time() + STALL_SECONDS
        return bytes(body)
    raise Refusal(HTTPStatus.REQUEST_TIMEOUT, "The upload stalled. Try again.")


async def respond(service: Service, lane: Lane, handler: Handler, request: Request) -> Response:
    """Work ends early if its client leaves or the server stops."""
    with anyio.CancelScope() as scope, suppress(ClientDisconnect):
        service.running.add(scope)
        try:
            with lane.place():
                body = await read_body(request)
                # After the body, the only message still to come is that the client has left.
                departure = asyncio.ensure_future(request.receive())
                departure.add_done_callback(lambda _: abandon(scope))
                try:
                    reply = await handler(service, request, body)
                finally:
                    departure.cancel()
            return Response(reply.body, media_type=reply.media_type)
        except Refusal as refusal:
            return refusal.response()
        except FlowError as error:
            return rejection(error, request.query_params.get("name")).response()
        finally:
            service.running.remove(scope)
    return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.").response()


def abandon(scope: anyio.CancelScope) -> None:
    scope.deadline = anyio.current_time() + ABANDONED_SECONDS


def rejection(error: FlowError, name: str | None) -> Refusal:
    message = f"{printable(name)}: {error}" if name else str(error)
    if isinstance(error, Unreadable):
        advice = "Try a screenshot that shows the whole board, or draw the board in the editor."
        return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, f"{message}. {advice}")
    if isinstance(error, FormatError):  # its message counts the other problems; name them too
        _, *others = (str(problem) for problem in error.problems if not problem.warning)
        message = "\n".join([message, *others[:FURTHER_PROBLEMS]])
    return Refusal(HTTPStatus.BAD_REQUEST, message)


async def page(request: Request) -> Response:
    return FileResponse(STATIC / "index.html")


async def crash(request: Request, error: Exception) -> Response:
    message = "flowvision failed on this request; the terminal that runs it shows why."
    return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, message).response()


def create_app(service: Service, access: Access) -> ASGIApp:
    # Windows takes these from its registry, where other programs often set them wrong.
    for suffix, kind in {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
    }.items():
        mimetypes.add_type(kind, suffix)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        await service.start()
        yield

    def api(name: str, lane: Lane, handler: Handler) -> Route:
        return Route(f"/api/{name}", partial(respond, service, lane, handler), methods=["POST"])

    routes = [
        Route("/", page),
        Route("/solve/", page),
        api("open", service.pictures, open_file),
        api("board", service.edits, board),
        api("solve", service.easy_boards, solve),
        api("draw", service.pictures, draw),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers={Exception: crash})
    return Guard(app, access)
