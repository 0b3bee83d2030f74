"""The user's ways out when a picture is misread. Light to import, for the command line."""

from dataclasses import dataclass
from typing import Literal

BoardKind = Literal["square", "hex", "circle", "graph"]


@dataclass(frozen=True)
class ReadOptions:
    crop: tuple[int, int, int, int] | None = None  # x, y, width, height, in pixels
    size: tuple[int, int] | None = None  # columns, rows
    kind: BoardKind | None = None
    verify: bool = True  # ask the solver whether the reading is a real level
