"""The errors for a picture that opens, but holds no board that we can accept."""

from flowvision.reading.result import Reading
from solver.errors import FlowError


class Unreadable(FlowError):
    """Says what was seen. `draft` is the best doubtful reading, where there is one."""

    exit_code = 3
    status = "unreadable"

    def __init__(self, message: str, draft: Reading | None = None) -> None:
        super().__init__(message)
        self.draft = draft


class NoBoard(Unreadable):
    """Nothing like a board was seen, as on a menu or a page of text."""
