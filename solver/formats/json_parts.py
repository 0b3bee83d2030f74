"""What all forms of graph JSON are read into, and the checks on a value's type that they share."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from unicodedata import normalize

from solver.errors import InvalidInput
from solver.formats.json_document import Document, Path, Verbatim
from solver.formats.regrid import Shape, as_grid
from solver.puzzle import Edge, Graph, Meta, Point, Puzzle
from solver.validation import dot_problems
from solver.wording import quoted

Members = dict[str, object]

LONGEST_RESPELT_ID = 200  # characters; normalising a long run of accents takes quadratic time


@dataclass
class Space:
    """A board as it is read, node by node."""

    nodes: dict[str, int] = field(default_factory=dict)  # id -> number
    positions: list[Point] = field(default_factory=list)
    has_positions: bool = True
    edges: set[Edge] = field(default_factory=set)
    warps: set[Edge] = field(default_factory=set)
    walls: set[Edge] = field(default_factory=set)
    tiles: list[tuple[str, tuple[int, ...]]] = field(default_factory=list)
    shape: Shape | None = None
    dots: dict[str, tuple[int, ...]] = field(default_factory=dict)
    dots_in_doubt: bool = False  # some could not be read, so counting them would mislead
    dot_paths: dict[str, Path] = field(default_factory=dict)
    board_path: Path = ()

    def graph(self) -> Graph:
        edges, tiles = tuple(sorted(self.edges)), tuple(self.tiles)
        warps, walls = frozenset(self.warps), frozenset(self.walls)
        return Graph(tuple(self.nodes), tuple(self.positions), edges, warps, walls, tiles)

    def turn_over(self) -> None:
        """From y upwards to y downwards."""
        self.positions = [(x, 0.0 - y) for x, y in self.positions]

    def puzzle(self, document: Document, fill: bool, meta: Meta) -> Puzzle | None:
        """On a grid, if it is one. Notes what is wrong with the dots."""
        puzzle = Puzzle(self.graph(), self.dots, fill, meta, by_id=True)
        if not self.dots_in_doubt:
            for label, message in dot_problems(puzzle):
                document.note(self.board_path if label is None else self.dot_paths[label], message)
        if document.broken:
            return None
        try:
            return replace(as_grid(puzzle, self.shape, self.has_positions), by_id=True)
        except InvalidInput:
            return puzzle


def metadata(document: Document, root: Members) -> Meta:
    return tuple(
        (key, item if isinstance(item, str) else Verbatim(json.dumps(item)))
        for key, item in members(document, ("meta",), root.get("meta")).items()
    )


def kind_of(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, str):
        return f"the string {quoted(value)}"
    if isinstance(value, dict):
        return "an object"
    return "a list" if isinstance(value, list) else "a number"


def members(document: Document, path: Path, value: object) -> Members:
    """An object that may be left out or null."""
    if isinstance(value, dict):
        return value
    if value is not None:
        document.error(path, f"{_name(path)} must be an object, not {kind_of(value)}")
    return {}


def _name(path: Path) -> str:
    return quoted(path[-1]) if isinstance(path[-1], str) else "each item"


def items(document: Document, path: Path, value: object) -> list[object]:
    """A list that may be left out or null."""
    if isinstance(value, list):
        return value
    if value is not None:
        document.error(path, f"{quoted(str(path[-1]))} must be a list, not {kind_of(value)}")
    return []


def nodes_named(
    document: Document, space: Space, path: Path, ids: list[object], owner: str
) -> tuple[int, ...] | None:
    """The nodes that a list of ids names. A whole number stands for the id that it spells."""
    found = []
    for index, name in enumerate(ids):
        if not isinstance(name, str) and type(name) is not int:
            document.error((*path, index), f"{owner} must name nodes by id, not {kind_of(name)}")
        elif (node := _node(space, str(name))) is None:
            message = (
                f"{owner} names the missing node {quoted(str(name))}; add it or correct the id"
            )
            document.error((*path, index), message)
        else:
            found.append(node)
    return tuple(found) if len(found) == len(ids) else None


def _node(space: Space, name: str) -> int | None:
    """An accent may be one character in a node's id and two where it is named, or the reverse."""
    if name in space.nodes or len(name) > LONGEST_RESPELT_ID:
        return space.nodes.get(name)
    spellings = normalize("NFC", name), normalize("NFD", name)
    return next((space.nodes[each] for each in spellings if each in space.nodes), None)


def warn_of_unknown_keys(
    document: Document, path: Path, given: Members, known: Collection[str]
) -> None:
    for key in given:
        if key not in known:
            message = f"{quoted(key)} is ignored; the keys here are {', '.join(known)}"
            document.note((*path, key), message, warning=True)
