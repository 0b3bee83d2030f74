"""What both forms of graph JSON are read into, and the checks on a value's type that they share."""

from collections.abc import Collection
from dataclasses import dataclass, field
from unicodedata import normalize

from solver.formats.json_document import Document, Path
from solver.formats.regrid import Shape
from solver.puzzle import Edge, Graph, Point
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
        document.error(path, f"{quoted(str(path[-1]))} must be an object, not {kind_of(value)}")
    return {}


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
