"""A reading: a puzzle, and where it lies in the picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flowvision.layout import Colour, Layout, Pixels
from solver.puzzle import Puzzle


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


@dataclass(frozen=True, eq=False)
class Reading:
    puzzle: Puzzle
    picture: Pixels = field(repr=False)  # upright, at its own size, whatever the crop
    layout: Layout = field(repr=False)
    colours: Mapping[str, Colour]  # by label, as the picture shows them
    played: frozenset[int] = frozenset()  # nodes whose cells already hold a pipe
    repairs: tuple[str, ...] = ()  # where the solver overruled the pixels' first choice
    doubts: tuple[Doubt, ...] = ()  # empty, except in a draft or an unverified reading
    pipes: tuple[DrawnPipe, ...] = ()  # by label; a pair may have one from each dot
