"""What a route answers, and the reply that each failure gets."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import NamedTuple

from flowvision.errors import Unreadable
from solver.errors import FlowError, OutOfTime
from solver.formats import FormatError
from solver.wording import printable

FURTHER_PROBLEMS = 9  # as many lines as a phone has room for
WHAT_TO_PICK = "Pick a screenshot of a whole level."
CORRECT_IT = "Open it on the page to correct the reading."


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Refusal(Exception):
    """Ends a request with this reply. `status` is as in `solve --json`."""

    def __init__(self, code: HTTPStatus, message: str, status: str | None = None) -> None:
        super().__init__(message)
        self.reply = as_json({"message": message} | ({"status": status} if status else {}), code)


def as_json(fields: Mapping[str, object], code: HTTPStatus = HTTPStatus.OK) -> Reply:
    body = json.dumps(fields, separators=(",", ":")).encode()
    return Reply(code.value, {"Content-Type": "application/json"}, body)


def as_picture(data: bytes, kind: str) -> Reply:
    return Reply(HTTPStatus.OK.value, {"Content-Type": f"image/{kind}"}, data)


def refusal_of(error: FlowError, name: str | None) -> Refusal:
    """`name` is the input's."""
    message = f"{printable(name)}: {error}" if name else str(error)
    if isinstance(error, Unreadable):
        advice = CORRECT_IT if error.draft else WHAT_TO_PICK
        return Refusal(HTTPStatus.UNPROCESSABLE_ENTITY, f"{message}. {advice}", error.status)
    if isinstance(error, OutOfTime):
        return Refusal(HTTPStatus.GATEWAY_TIMEOUT, message, error.status)
    if isinstance(error, FormatError):  # its message counts the other problems; name them too
        first, *others = error.errors
        # Beside a worse problem, the counts of dots may only follow from it.
        alike = [str(other) for other in others if other.of_dots == first.of_dots]
        message = "\n".join([message, *alike[:FURTHER_PROBLEMS]])
    return Refusal(HTTPStatus.BAD_REQUEST, message)
