"""The error for a picture that opens but holds no board that we can accept."""

from __future__ import annotations

from typing import TYPE_CHECKING

from solver.errors import FlowError

if TYPE_CHECKING:
    from flowvision.reading.result import Reading


class Unreadable(FlowError):
    """Says what was seen. `draft` is the best doubtful reading, where there is one."""

    exit_code = 3
    status = "unreadable"

    def __init__(self, message: str, draft: Reading | None = None) -> None:
        super().__init__(message)
        self.draft = draft
