"""A reading: a puzzle, and where it lies in the picture."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from flowvision.doubts import Doubt
from flowvision.pipes import DrawnPipe
from solver.puzzle import Puzzle
from solver.wording import counted

if TYPE_CHECKING:  # a board of text has no use for NumPy
    from flowvision.layout import Colour, Layout, Pixels


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    puzzle: Puzzle
    picture: Pixels  # upright, at its own size, whatever the crop
    layout: Layout
    colours: Mapping[str, Colour]  # by label, as the picture shows them
    played: frozenset[int] = frozenset()  # nodes whose cells already hold a pipe
    repairs: tuple[str, ...] = ()  # where the solver overruled the pixels' first choice
    doubts: tuple[Doubt, ...] = ()  # empty, except in a draft or an unverified reading
    pipes: tuple[DrawnPipe, ...] = ()  # by label; a pair may have one from each dot
    lettered: bool = False  # the dots bear digits or letters; if no colours, `colours` are ours
    profile: bytes | None = None  # the picture's ICC profile, which its overlay keeps
    marked: frozenset[int] = frozenset()  # nodes that are not plainly empty, and on none of `pipes`
    note: str | None = None  # a sentence, if it has several solutions or cannot be filled

    def __repr__(self) -> str:
        grid, height, width = self.puzzle.grid, *self.picture.shape[:2]
        board = f"{len(grid.rows[0])}x{len(grid.rows)} {grid.kind}" if grid else "free-form"
        counts = {"drawn pipe": self.pipes, "repair": self.repairs, "doubt": self.doubts}
        notes = [counted(len(self.puzzle.dots), "pair")]
        notes += [counted(len(items), noun) for noun, items in counts.items() if items]
        return f"<Reading: {board} board in {width}x{height} pixels, {', '.join(notes)}>"
