"""Who may use the server: the checks of Host, Origin and the access token."""

import ipaddress
import secrets
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import quote, unquote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

COOKIE_SECONDS = 365 * 24 * 3600  # a bookmark of the page holds no token, and needs the cookie
SAFE_HEADERS = {
    # The page runs its own scripts only, and can reach no other server.
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    token: str | None = None  # set when the user gives one, or the server is open to the network
    names: frozenset[str] = frozenset()  # of this machine, in lower case, besides localhost

    def knows(self, host_header: str) -> bool:
        """Another site can point a name of its own at this machine, but not a bare address."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
            if name == "localhost" or name in self.names:
                return True
            return ipaddress.ip_address(name).is_loopback or self.token is not None
        except ValueError:
            return False

    def accepts(self, token: str) -> bool:
        if self.token is None:
            return False
        return secrets.compare_digest(token.encode(), self.token.encode())


class Guard:
    """Stands before every route, the static files too."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app = app
        self.access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request = Request(scope)
        token = request.query_params.get("token", "")
        brings_token = self.access.accepts(token)

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(SAFE_HEADERS)
                if brings_token:
                    headers.append("Set-Cookie", cookie(request, token))
            await send(message)

        reason = self.objection(request, brings_token)
        answer = self.app if reason is None else forbidden(request, reason)
        await answer(scope, receive, send_safely)

    def objection(self, request: Request, brings_token: bool) -> str | None:
        host = request.headers.get("host", "")
        if not self.access.knows(host):
            return "This server does not go by that name. Open the address that it printed."
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return "Requests from the pages of other sites are refused."
        if self.access.token is None or brings_token:
            return None
        if self.access.accepts(unquote(request.cookies.get(cookie_name(request), ""))):
            return None
        return (
            "The access token is missing or out of date. "
            "Open the whole address that flowvision serve printed, or scan its QR code."
        )


def cookie(request: Request, token: str) -> str:
    terms = f"HttpOnly; Max-Age={COOKIE_SECONDS}; Path=/; SameSite=Lax"
    return f"{cookie_name(request)}={quote(token, safe='')}; {terms}"


def cookie_name(request: Request) -> str:
    """Browsers share cookies among the ports of a host, so two servers need two names."""
    _, port = request.scope.get("server") or (None, None)
    return f"flowvision-{port}"


def forbidden(request: Request, reason: str) -> Response:
    if "/api/" in request.scope["path"]:
        return JSONResponse({"message": reason}, HTTPStatus.FORBIDDEN)
    return PlainTextResponse(reason, HTTPStatus.FORBIDDEN)
