"""What a drawing holds besides the pipes that it reveals. Light to import."""

from collections.abc import Mapping
from typing import NamedTuple

LabelledPipe = tuple[str, tuple[int, ...]]  # a label, and its nodes from a dot on


class Scene(NamedTuple):
    standing: tuple[LabelledPipe, ...] = ()  # there from the start, such as the player's own
    # Only these nodes' cells are wiped and drawn; the rest keep their pixels. None: all are.
    redrawn: frozenset[int] | None = None
    crosses: tuple[int, ...] = ()  # where pipes go wrong
    tags: Mapping[int, str] = {}  # cells to label, with their names
    arrow: bool = False  # along the revealed pipes, to tell them from the standing ones
    letters: bool = False
    # The next three are as in a Step. A ghost whose label is "" belongs to no pair.
    ghosts: tuple[LabelledPipe, ...] = ()  # dashed: a rejected way, or a stretch to take back
    context: tuple[LabelledPipe, ...] = ()  # faint
    stranded: tuple[int, ...] = ()  # ringed
    caption: str = ""  # printed beside the board


PLAIN = Scene()
