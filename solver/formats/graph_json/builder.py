"""Puts a board together from JSON of any form: nodes by id, their positions, and the dots."""

import json
import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from unicodedata import normalize

from solver.errors import InvalidInput
from solver.formats.graph_json.document import Value
from solver.formats.problems import Problem
from solver.formats.regrid import Shape, as_grid, cell_of
from solver.geometry.base import polygon
from solver.puzzle import Edge, Graph, Point, Puzzle, Verbatim
from solver.validation import dot_problems
from solver.wording import quoted

AXIS_KEY = "y_axis"  # in "meta": "up" or "down". It describes the file, not the puzzle
FARTHEST_POSITION = 1e12  # in any unit; drawing squares distances, which must stay finite
LONGEST_NORMALISED_ID = 200  # characters; a long run of accents takes quadratic time


class Builder:
    def __init__(self, names: Iterable[str]) -> None:
        self.nodes = {name: node for node, name in enumerate(names)}
        self.positions: list[Point] = []
        self.has_positions = True  # whether they are the file's, and so can show a grid
        self.shape: Shape | None = None
        self.edges: set[Edge] = set()
        self.warps: set[Edge] = set()
        self.walls: set[Edge] = set()
        self.tiles: list[tuple[str, tuple[int, ...]]] = []
        self.dots: dict[str, tuple[int, ...]] = {}
        self.dot_values: dict[str | None, Value] = {}  # where to report a label; None for all
        self.can_count_dots = True  # not if some could not be read

    def nodes_named(self, ids: list[Value], owner: str) -> tuple[int, ...] | None:
        """A whole number stands for the id that it spells."""
        found = []
        for value in ids:
            if type(value.data) not in (str, int):
                value.error(f"{owner} must name nodes by id, not {value.kind}")
            elif (name := self._as_listed(str(value.data))) in self.nodes:
                found.append(self.nodes[name])
            else:
                advice = "add it or correct the id"
                value.error(f"{owner} names the missing node {quoted(name)}; {advice}")
        return tuple(found) if len(found) == len(ids) else None

    def _as_listed(self, name: str) -> str:
        """An accent may be one character in a node's id and two elsewhere, or the reverse."""
        if name in self.nodes or len(name) > LONGEST_NORMALISED_ID:
            return name
        spellings = normalize("NFC", name), normalize("NFD", name)
        return next((each for each in spellings if each in self.nodes), name)

    def edge(self, value: Value, ids: list[Value], noun: str) -> Edge | None:
        ends = self.nodes_named(ids, noun)
        if ends and ends[0] == ends[1]:
            value.error(f"{noun} names {quoted(str(ids[0].data))} twice; it needs two nodes")
            return None
        return (min(ends), max(ends)) if ends else None

    def add_pairs(self, terminals: Value, key: str | None = None) -> None:
        """Each member lists a pair's nodes, or has that list under `key`."""
        errors = terminals.document.errors
        self.dot_values[None] = terminals
        for label, value in terminals.members().items():
            ids = self.dot_values[label] = value[key] if key else value
            self.dots[label] = self.nodes_named(ids.items(), f"the pair {quoted(label)}") or ()
        self.can_count_dots = terminals.document.errors == errors

    def place(self, nodes: Value, given: list[Point | None]) -> None:
        """At the given positions if all have one, otherwise by their ids or on a ring."""
        self.positions = [position for position in given if position]
        if len(self.positions) == len(given):
            return
        if self.positions and not nodes.document.errors:
            node = nodes[list(self.nodes)[given.index(None)]]
            node.warn(f'{node.name} has no "pos", so the other positions are ignored')
        self.has_positions = False
        cells = filter(None, map(cell_of, self.nodes))
        self.positions = [(float(col), float(row)) for row, col in cells]
        if len(self.positions) < len(given):  # on a ring, no edge runs through another node
            self.positions = polygon(len(given), radius=max(1.0, len(given) / math.tau))

    def flip_y(self) -> None:
        """From the file's y, which points up, to ours."""
        if self.has_positions:
            self.positions = [(x, 0.0 - y) for x, y in self.positions]

    def puzzle(self, root: Value, fill: bool) -> Puzzle | None:
        """On a grid, if it is one. Reports what is wrong with the dots."""
        meta = tuple(
            (key, item if isinstance(item, str) else Verbatim(json.dumps(item)))
            for key, item in root["meta"].as_dict().items()
            if key != AXIS_KEY or item not in ("up", "down")
        )
        edges, tiles = tuple(sorted(self.edges)), tuple(self.tiles)
        warps, walls = frozenset(self.warps), frozenset(self.walls)
        graph = Graph(tuple(self.nodes), tuple(self.positions), edges, warps, walls, tiles)
        puzzle = Puzzle(graph, self.dots, fill, meta)
        for label, message in dot_problems(puzzle) if self.can_count_dots else ():
            root.document.add(self.dot_values[label].path, Problem(message, of_dots=True))
        if root.document.errors:
            return None
        with suppress(InvalidInput):
            puzzle = as_grid(puzzle, self.shape, self.has_positions)
        return replace(puzzle, by_id=True)


def position_of(node: Value, key: str) -> Point | None:
    """The toolkit adds a height for its plots, which is ignored."""
    if (given := node.as_dict().get(key)) is None:
        return None
    if isinstance(given, list) and len(given) in (2, 3):
        with suppress(TypeError, ValueError, OverflowError):
            x, y = float(given[0]), float(given[1])
            if abs(x) <= FARTHEST_POSITION and abs(y) <= FARTHEST_POSITION:
                return x, y
    wanted = f"[x, y], two numbers within ±{FARTHEST_POSITION:g}"
    node[key].error(f"the {key} of {node.name} must be {wanted}")
    return None
