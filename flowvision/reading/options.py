"""The user's ways out when a picture is misread. Light to import, for the command line."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from solver.errors import InvalidInput

BoardKind = Literal["square", "hex", "circle", "graph"]


@dataclass(frozen=True)
class ReadOptions:
    crop: tuple[int, int, int, int] | None = None  # x, y, width, height, in pixels
    size: tuple[int, int] | None = None  # columns, rows
    kind: BoardKind | None = None
    verify: bool = True  # ask the solver whether the reading is a real level

    def as_flags(self) -> str:
        """As the command line takes them."""
        values = {
            "--crop": ",".join(map(str, self.crop or ())),
            "--size": "x".join(map(str, self.size or ())),
            "--type": self.kind,
        }
        flags = [f"{flag} {value}" for flag, value in values.items() if value]
        return " ".join(flags if self.verify else [*flags, "--no-verify"])

    def fitted_to(self, width: int, height: int) -> "ReadOptions":
        """The same, with the crop kept inside a picture of this size. Refuses what cannot be."""
        if self.kind not in (None, *get_args(BoardKind)):
            raise InvalidInput(f"the type must be one of {', '.join(get_args(BoardKind))}")
        if self.size and min(self.size) < 1:
            raise InvalidInput("the size must be at least one column and one row")
        if self.crop is None:
            return self
        left, top, across, down = self.crop
        right, bottom = min(left + across, width), min(top + down, height)
        if not (0 <= left < right and 0 <= top < bottom):
            raise InvalidInput(
                f"the crop {left},{top},{across},{down} holds none of the picture, which is "
                f"{width} x {height} pixels; give X,Y,W,H from its top left corner"
            )
        return replace(self, crop=(left, top, right - left, bottom - top))
