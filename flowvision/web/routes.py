"""The API (docs/web.md) as one function, which the server and a browser's worker both call.

Nothing here may import a server library or start a thread.
"""

from collections.abc import Callable, Mapping
from http import HTTPStatus

from flowvision.web import answers, boards
from flowvision.web.pictures import Pictures
from flowvision.web.replies import Refusal, Reply, refusal_of
from flowvision.web.request import Request
from solver.errors import FlowError
from solver.wording import quoted

__all__ = ["ROUTES", "Pictures", "Reply", "handle"]

ROUTES: dict[str, Callable[[Request], Reply]] = {
    "open": boards.open_file,
    "board": boards.change,
    "solve": answers.solve,
    "draw": answers.draw,
    "overlay": answers.overlay,
    # The page's own, which may change in any release.
    "generate": boards.new_level,
    "reach": boards.reach,
    "advice": answers.advice,
    "download": answers.download,
}


def handle(route: str, parameters: Mapping[str, str], body: bytes, pictures: Pictures) -> Reply:
    """`route` is a name such as "open". The caller keeps `pictures` from one call to the next."""
    try:
        if route not in ROUTES:
            raise Refusal(HTTPStatus.NOT_FOUND, f"There is no route {quoted(route)}.")
        return ROUTES[route](Request(parameters, body, pictures))
    except Refusal as refusal:
        return refusal.reply
    except FlowError as error:
        return refusal_of(error, parameters.get("name")).reply
