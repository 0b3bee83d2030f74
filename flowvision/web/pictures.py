"""The screenshots that have been opened, each under a key that later requests give."""

import secrets
from http import HTTPStatus

from flowvision.core.screenshot import Screenshot
from flowvision.web.replies import Refusal

KEY_BYTES = 12  # so that another client cannot guess one
KEPT_BYTES = 45_000_000  # in all: one of the largest uploads, beside a few screenshots
KEPT_BOARDS = 200  # of which one recording may bring 150


class Pictures:
    """In memory only. The one unused for longest goes first."""

    def __init__(self) -> None:
        self.kept: dict[str, Screenshot] = {}

    def add(self, screenshot: Screenshot, key: str | None = None) -> str:
        key = key or secrets.token_urlsafe(KEY_BYTES)
        self.kept[key] = screenshot
        while len(self.kept) > KEPT_BOARDS or (self._bytes() > KEPT_BYTES and len(self.kept) > 1):
            del self.kept[next(iter(self.kept))]
        return key

    def find(self, key: str) -> Screenshot:
        if key not in self.kept:
            message = "The server no longer holds that picture. Open it again."
            raise Refusal(HTTPStatus.GONE, message)
        self.kept[key] = self.kept.pop(key)
        return self.kept[key]

    def forget_all_but_the_last_used(self) -> None:
        self.kept = dict(list(self.kept.items())[-1:])

    def _bytes(self) -> int:
        return sum({id(each.data): len(each.data) for each in self.kept.values()}.values())
