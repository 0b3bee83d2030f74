"""What the server holds between requests: its queues, and the latest screenshots."""

from collections import OrderedDict
from contextlib import suppress
from functools import partial
from http import HTTPStatus

import anyio

from flowvision.core.answer import DEFAULT_TIMEOUT
from flowvision.web.jobs import Upload
from flowvision.web.memory import Budget
from flowvision.web.overlay import warm_up
from flowvision.web.queues import JobQueue
from flowvision.web.refusal import Refusal
from flowvision.web.workers import Workers

MAX_UPLOAD_BYTES = 30_000_000
BYTES_IN_FLIGHT = 80_000_000  # of request bodies: two of the largest, and room for usual ones
KEPT_BYTES = 45_000_000  # of uploads, in all: one of the largest, beside a few screenshots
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


class Service:
    """A queue for each kind of work, so that slow kinds never hold up quick ones."""

    def __init__(self) -> None:
        self.workers = Workers(warm_up)
        queue = partial(JobQueue, self.workers)
        self.edits = queue(at_once=2, waiting=30, deadline=DEADLINE)
        self.pictures = queue(at_once=2, waiting=14, deadline=DEADLINE)
        # One at once, since the largest picture takes most of a gigabyte.
        self.large_jobs = queue(at_once=1, waiting=4, deadline=2 * DEADLINE)
        self.easy_boards = queue(at_once=2, waiting=14, deadline=DEADLINE)
        self.hard_boards = queue(at_once=2, waiting=2, deadline=DEFAULT_TIMEOUT + DEADLINE)
        self.timeout = DEFAULT_TIMEOUT
        self.bodies = Budget(BYTES_IN_FLIGHT, DEADLINE)
        self.uploads = Uploads()
        self.running: set[anyio.CancelScope] = set()  # a scope for each request

    async def start(self) -> None:
        with suppress(Refusal):  # a request starts another worker
            await self.pictures.run(warm_up)

    def stop(self) -> None:
        self.workers.cancel_retiring()
        for scope in self.running:
            scope.cancel()
