"""`flowvision serve`: open the socket, say where the page is, and run until Ctrl-C."""

import asyncio
import errno
import ipaddress
import os
import secrets
import socket
import sys
from contextlib import suppress
from types import FrameType
from urllib.parse import quote

import segno
import uvicorn

from flowvision.web.access import Access
from flowvision.web.app import create_app
from flowvision.web.service import Service
from solver.errors import InvalidInput
from solver.formats import printable

TOKEN_BYTES = 16  # 128 bits: past guessing, and still a small QR code
SHORTEST_TOKEN = 16  # characters, of one that the user chooses
GRACE_SECONDS = 1  # for answers under way at Ctrl-C
QR_MARGIN = 2  # modules; phones need no more on a screen
INTERRUPTED = 130
# Reserved for documentation (RFC 5737, RFC 3849), so the route to them is the default route.
ELSEWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}


class Server(uvicorn.Server):
    def __init__(self, service: Service, access: Access) -> None:
        self.service = service
        super().__init__(
            uvicorn.Config(
                create_app(service, access),
                log_level="error",
                access_log=False,  # it would show the token
                proxy_headers=False,
                server_header=False,
                ws="none",
                timeout_graceful_shutdown=GRACE_SECONDS,
            )
        )

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Ctrl-C also kills a worker that is still starting. uvicorn shuts down only at its next
        # tick, by when that worker's request would have been told that memory ran out.
        asyncio.get_running_loop().call_soon_threadsafe(self.service.stop)
        super().handle_exit(sig, frame)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.service.stop()
        await super().shutdown(sockets)


def serve(host: str, port: int, token: str | None = None) -> int:
    """Returns the exit code. Port 0 takes any free port."""
    if token is not None and not (len(token) >= SHORTEST_TOKEN and token.isprintable()):
        raise InvalidInput(
            f"the token (--token or FLOWVISION_TOKEN) needs {SHORTEST_TOKEN} printable characters "
            f"or more, such as {secrets.token_hex(TOKEN_BYTES)}"
        )
    # Workers start as `python -m`, which would import from the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        access = access_for(host, address, token)
        announce(page_address(address, port, access.token), is_loopback(address))
        try:
            asyncio.run(Server(Service(), access).serve([listener]))
        except KeyboardInterrupt:
            return INTERRUPTED
    return 0


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]"), port), family=family)
    except (OverflowError, TypeError):
        raise InvalidInput(f"{printable(host)} port {port} is no address to listen on") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InvalidInput(
                f"port {port} is in use. Stop the program that has it, or choose another "
                "with --port (0 takes any free one)"
            ) from None
        if error.errno == errno.EACCES:
            raise InvalidInput(
                f"you may not listen on port {port}. Choose one above 1023 with --port"
            ) from None
        raise InvalidInput(
            f"cannot listen on {printable(host)}. Give --host an address of this machine, "
            "or 0.0.0.0 for all of them"
        ) from None
    # Connections inherit this. Without it, a small answer waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def access_for(host: str, address: str, token: str | None = None) -> Access:
    """`host` is what the user asked for, and `address` what the socket got."""
    if is_loopback(address):
        return Access(token, frozenset({host.lower()} - {""}))
    machine = socket.gethostname().lower()
    names = {host.lower(), machine, f"{machine.partition('.')[0]}.local"} - {""}
    return Access(token or secrets.token_urlsafe(TOKEN_BYTES), frozenset(names))


def page_address(address: str, port: int, token: str | None) -> str:
    if ipaddress.ip_address(address).is_unspecified:
        address = network_address(socket.AF_INET6 if ":" in address else socket.AF_INET)
    host = f"[{address}]" if ":" in address else address
    return f"http://{host}:{port}/" + (f"?token={quote(token, safe='')}" if token else "")


def network_address(family: socket.AddressFamily) -> str:
    """This machine as its network sees it. Connecting a datagram socket sends nothing."""
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((ELSEWHERE[family], 9))
        return str(probe.getsockname()[0])
    return socket.gethostname()


def announce(url: str, this_computer_only: bool) -> None:
    if this_computer_only:
        print(f"flowvision is at {url}", flush=True)
        advice = "To use it from a phone on your network, add --host 0.0.0.0."
    else:
        code = segno.make_qr(url, error="l")
        try:
            code.terminal(sys.stdout, border=QR_MARGIN, compact=True)
        except UnicodeEncodeError:
            code.terminal(border=QR_MARGIN)  # in colours, where half blocks cannot be printed
        print(f"flowvision is at {url}", flush=True)
        advice = "Scan the code with a phone on this network. Anyone with the address can use it."
    print(f"{advice} Ctrl-C stops the server.", file=sys.stderr)
