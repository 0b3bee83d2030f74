"""What the jobs behind the routes share. They run in worker processes, from bytes to a `Reply`."""

import json
from dataclasses import dataclass, field
from http import HTTPStatus

from flowvision.drawing.places import bare
from flowvision.drawing.shot import Shot
from flowvision.web.fields import Fields
from solver.puzzle import Puzzle

# Past these, a job takes seconds. A 12-megapixel photo and a 50 × 50 board are still ordinary.
ORDINARY_PIXELS, ORDINARY_NODES, ORDINARY_TEXT_BYTES = 16_000_000, 3_000, 1_000_000
BRIEF_TIMEOUT = 0.5  # seconds before a board counts as hard; real levels take a fiftieth of this


class Slow(Exception):
    """Raised by a job that is not `patient`, once it knows that it would hold others up."""


class Hard(Slow):
    """It is the solving that is slow, which takes time but little memory."""


def give_way(slow: bool, patient: bool) -> None:
    if slow and not patient:
        raise Slow


def is_large(puzzle: Puzzle) -> bool:
    return len(bare(puzzle).graph.names) > ORDINARY_NODES


def fields_of(body: bytes, patient: bool) -> Fields:
    give_way(len(body) > ORDINARY_TEXT_BYTES, patient)
    return Fields.parse(body)


@dataclass(frozen=True, eq=False)
class Upload:
    """One board's picture. The boards of one picture share their `data`."""

    key: str
    shot: Shot
    data: bytes = b""  # left out where the other side has it, or needs only the geometry


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str = "application/json"
    headers: dict[str, str] = field(default_factory=dict)
    code: HTTPStatus = HTTPStatus.OK


def as_json(fields: dict[str, object], code: HTTPStatus = HTTPStatus.OK) -> Reply:
    return Reply(json.dumps(fields, separators=(",", ":")).encode(), code=code)
