"""What the server holds between requests: its queues, and the latest screenshots."""

from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus

import anyio

from flowvision.answering.answer import DEFAULT_TIMEOUT
from flowvision.web.jobs import Upload
from flowvision.web.lanes import Lane
from flowvision.web.memory import Budget
from flowvision.web.overlay import warm_up
from flowvision.web.refusal import Refusal

MAX_UPLOAD_BYTES = 30_000_000
BYTES_IN_FLIGHT = 80_000_000  # of request bodies: two of the largest, and room for usual ones
KEPT_BYTES = 60_000_000  # of uploads, in all: two of the largest
KEPT_UPLOADS = 200  # boards, of which one recording may bring 150
DEADLINE = 60.0  # seconds: room for a full queue on a slow machine


class Uploads:
    """In memory only. The one unused for longest goes first."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, Upload] = OrderedDict()

    def add(self, upload: Upload) -> None:
        kept = self._kept
        kept[upload.key] = upload
        while len(kept) > KEPT_UPLOADS or self._bytes() > KEPT_BYTES:
            kept.popitem(last=False)

    def _bytes(self) -> int:
        return sum({id(each.data): len(each.data) for each in self._kept.values()}.values())

    def find(self, key: str) -> Upload:
        if key not in self._kept:
            raise Refusal(
                HTTPStatus.GONE, "The server no longer holds that picture. Open it again."
            )
        self._kept.move_to_end(key)
        return self._kept[key]


@dataclass
class Service:
    """A lane for each kind of work, so that slow kinds never hold up quick ones."""

    edits: Lane = field(default_factory=lambda: Lane(2, 30, DEADLINE))
    pictures: Lane = field(default_factory=lambda: Lane(2, 14, DEADLINE))
    # One worker, since the largest picture takes most of a gigabyte.
    large_jobs: Lane = field(default_factory=lambda: Lane(1, 4, 2 * DEADLINE))
    easy_boards: Lane = field(default_factory=lambda: Lane(2, 14, DEADLINE))
    hard_boards: Lane = field(default_factory=lambda: Lane(2, 2, DEFAULT_TIMEOUT + DEADLINE))
    timeout: float = DEFAULT_TIMEOUT
    bodies: Budget = field(default_factory=lambda: Budget(BYTES_IN_FLIGHT, DEADLINE))
    uploads: Uploads = field(default_factory=Uploads)
    running: set[anyio.CancelScope] = field(default_factory=set)  # a scope for each request

    async def start(self) -> None:
        async def start_worker() -> None:
            with suppress(Refusal):  # a request starts another
                await self.pictures.run(warm_up)

        async with anyio.create_task_group() as group:
            for _ in range(self.pictures.workers):
                group.start_soon(start_worker)

    def stop(self) -> None:
        for scope in self.running:
            scope.cancel()
