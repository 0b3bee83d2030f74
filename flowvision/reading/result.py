"""A reading: a puzzle, and where it lies in the picture."""

from collections.abc import Mapping
from dataclasses import dataclass

from flowvision.layout import Colour, Layout, Pixels
from solver.puzzle import Puzzle
from solver.wording import counted


@dataclass(frozen=True)
class Doubt:
    message: str
    nodes: tuple[int, ...] = ()


@dataclass(frozen=True)
class DrawnPipe:
    """A pipe that the player has drawn, whole or in part."""

    label: str
    nodes: tuple[int, ...]  # from a dot on
    clear: bool = True  # if not, `nodes` is a best guess, and may be the dot alone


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

    def __repr__(self) -> str:
        grid, height, width = self.puzzle.grid, *self.picture.shape[:2]
        board = f"{len(grid.rows[0])}x{len(grid.rows)} {grid.kind}" if grid else "free-form"
        counts = {"drawn pipe": self.pipes, "repair": self.repairs, "doubt": self.doubts}
        notes = [counted(len(self.puzzle.dots), "pair")]
        notes += [counted(len(items), noun) for noun, items in counts.items() if items]
        return f"<Reading: {board} board in {width}x{height} pixels, {', '.join(notes)}>"
