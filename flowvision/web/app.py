"""The routes. They only move bytes: all parsing and work is done by jobs, in other processes."""

import asyncio
import io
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
from flowvision.web import boards, solving
from flowvision.web.access import Access, Guard
from flowvision.web.jobs import Hard, Reply, Slow, Upload
from flowvision.web.memory import release_when_idle
from flowvision.web.overlay import overlay
from flowvision.web.parameters import read_options, wish_in
from flowvision.web.queues import JobQueue
from flowvision.web.refusal import Refusal
from flowvision.web.service import MAX_UPLOAD_BYTES, Service
from flowvision.web.workers import Value
from solver.errors import FlowError
from solver.formats import FormatError, printable

STATIC = Path(__file__).with_name("static")
STALL_SECONDS = 15.0  # an upload silent for this long gives up its place in the queue
# Work goes on this long after its client has left: a quick job costs less than a new worker.
ABANDONED_SECONDS = 0.5
FURTHER_PROBLEMS = 9  # as many lines as a phone has room for
WHAT_TO_PICK = "Pick a screenshot of a whole level."
CORRECT_IT = "Open it on the page to correct the reading."
KEY_BYTES = 12  # a picture's key cannot be guessed by another client

Handler = Callable[[Service, Request, bytes], Awaitable[Reply]]


async def work(service: Service, queue: JobQueue, job: Callable[[bool], Value]) -> Value:
    """A job that proves slow moves to another queue, out of the way of those behind it."""
    try:
        return await queue.run(partial(job, False))
    except Slow as slow:
        other = service.hard_boards if isinstance(slow, Hard) else service.large_jobs
    with other.place():
        return await other.run(partial(job, True))


async def open_file(service: Service, request: Request, body: bytes) -> Reply:
    options, key = read_options(request.query_params), secrets.token_urlsafe(KEY_BYTES)
    job = partial(boards.open_file, body, options, key)
    reply, uploads = await work(service, service.pictures, job)
    for upload in uploads:
        service.uploads.add(replace(upload, data=upload.data or body))
    return reply


async def board(service: Service, request: Request, body: bytes) -> Reply:
    upload = upload_of(service, request)
    geometry = replace(upload, data=b"") if upload else None
    return await work(service, service.edits, partial(boards.change_board, body, geometry))


async def solve(service: Service, request: Request, body: bytes) -> Reply:
    return await work(service, service.easy_boards, partial(solving.solve, body, service.timeout))


async def draw(service: Service, request: Request, body: bytes) -> Reply:
    job = partial(solving.draw, body, upload_of(service, request))
    return await work(service, service.pictures, job)


async def show(service: Service, request: Request, body: bytes) -> Reply:
    wish = wish_in(request.query_params)
    job = partial(overlay, body, upload_of(service, request), wish, service.timeout)
    return await work(service, service.pictures, job)


def upload_of(service: Service, request: Request) -> Upload | None:
    key = request.query_params.get("picture")
    return None if key is None else service.uploads.find(key)


def within_cap(size: int) -> int:
    if size > MAX_UPLOAD_BYTES:
        over = f"The upload is over {MAX_UPLOAD_BYTES // 10**6} MB."
        advice = "The command line takes larger files."
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"{over} {advice}")
    return size


def most_bytes(request: Request) -> int:
    """A body that comes in chunks may be of any size up to the cap."""
    if "transfer-encoding" in request.headers:
        return MAX_UPLOAD_BYTES
    return within_cap(int(request.headers.get("content-length", 0)))


async def read_body(request: Request) -> bytes:
    body = io.BytesIO()  # which gives its bytes without a copy
    with anyio.move_on_after(STALL_SECONDS) as patience:
        async for chunk in request.stream():
            body.write(chunk)
            within_cap(body.tell())
            patience.deadline = anyio.current_time() + STALL_SECONDS
        return body.getvalue()
    raise Refusal(HTTPStatus.REQUEST_TIMEOUT, "The upload stalled. Try again.")


async def respond(
    service: Service, queue: JobQueue, handler: Handler, request: Request
) -> Response:
    """Work ends early if its client leaves or the server stops."""
    with anyio.CancelScope() as scope, suppress(ClientDisconnect):
        service.running.add(scope)
        try:
            with queue.place():
                async with service.bodies.share(most_bytes(request)):
                    body = await read_body(request)
                    watch = asyncio.create_task(end_once_abandoned(request, scope))
                    try:
                        reply = await handler(service, request, body)
                    finally:
                        watch.cancel()
            return Response(reply.body, reply.code, reply.headers, reply.media_type)
        except Refusal as refusal:
            return refusal.response()
        except FlowError as error:
            return rejection(error, request.query_params.get("name")).response()
        finally:
            service.running.remove(scope)
            release_when_idle()
    return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.").response()


async def end_once_abandoned(request: Request, scope: anyio.CancelScope) -> None:
    await request.receive()  # after the body, all that can come is that the client has left
    scope.deadline = anyio.current_time() + ABANDONED_SECONDS


def rejection(error: FlowError, name: str | None) -> Refusal:
    message = f"{printable(name)}: {error}" if name else str(error)
    if isinstance(error, Unreadable):
        advice = CORRECT_IT if error.draft else WHAT_TO_PICK
        return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, f"{message}. {advice}", error.status)
    if isinstance(error, FormatError):  # its message counts the other problems; name them too
        first, *others = error.errors
        # Beside a worse problem, the counts of dots may only follow from it.
        alike = [str(other) for other in others if other.of_dots == first.of_dots]
        message = "\n".join([message, *alike[:FURTHER_PROBLEMS]])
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

    def api(name: str, queue: JobQueue, handler: Handler) -> Route:
        return Route(f"/api/{name}", partial(respond, service, queue, handler), methods=["POST"])

    routes = [
        Route("/", page),
        Route("/solve/", page),
        api("open", service.pictures, open_file),
        api("board", service.edits, board),
        api("solve", service.easy_boards, solve),
        api("draw", service.pictures, draw),
        api("overlay", service.pictures, show),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    app = Starlette(routes=routes, lifespan=lifespan, exception_handlers={Exception: crash})
    return Guard(app, access)
