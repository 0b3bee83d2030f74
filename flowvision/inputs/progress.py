"""How far the opening of a long input has come."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    done: int
    total: int  # 0 if a recording does not give its length
    unit: str


OnProgress = Callable[[Progress], object]
