"""The pipes that a player has drawn, and how a board file keeps them.

    # drawn_pipes: [["0,0","1,0","2,0"],["4,3","4,2"]]

Each is a list of node ids, from a dot on. `unclear_pipes` has those that are only a guess.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from solver.look import with_metadata
from solver.puzzle import Puzzle

KEYS = {True: "drawn_pipes", False: "unclear_pipes"}  # by `DrawnPipe.clear`


@dataclass(frozen=True)
class DrawnPipe:
    """A pipe that the player has drawn, whole or in part."""

    label: str
    nodes: tuple[int, ...]  # from a dot on
    clear: bool = True  # if not, `nodes` is a best guess, and may be the dot alone


def with_pipes(puzzle: Puzzle, pipes: Sequence[DrawnPipe]) -> Puzzle:
    """With these in its metadata, in place of any that it had."""
    ids = puzzle.graph.names
    for clear, key in KEYS.items():
        lists = [[ids[node] for node in pipe.nodes] for pipe in pipes if pipe.clear == clear]
        value = json.dumps(lists, separators=(",", ":")) if lists else None
        puzzle = with_metadata(puzzle, key, value)
    return puzzle


def pipes_of(puzzle: Puzzle) -> tuple[DrawnPipe, ...]:
    """Those in its metadata, each as far as it still fits: the board may have been edited since."""
    stored = [(ids, clear) for clear, key in KEYS.items() for ids in _lists(puzzle.metadata(key))]
    return pipes_along(puzzle, stored) if stored else ()


def pipes_along(
    puzzle: Puzzle, stored: Iterable[tuple[Iterable[object], bool]]
) -> tuple[DrawnPipe, ...]:
    """From each pipe's node ids, and whether it is clear."""
    numbers = {name: node for node, name in enumerate(puzzle.graph.names)}
    labels = {node: label for label, dots in puzzle.dots.items() for node in dots}
    pipes, taken = list[DrawnPipe](), set[int]()
    for ids, clear in stored:
        wanted = (numbers.get(str(name)) for name in ids)
        nodes = tuple(_legal_start(puzzle, wanted, labels, taken))
        if nodes[1:] or (nodes and not clear):
            pipes.append(DrawnPipe(labels[nodes[0]], nodes, clear))
            taken.update(nodes)
    return tuple(pipes)


def _lists(value: str | None) -> list[list[object]]:
    try:
        items = json.loads(value) if value else []
    except (ValueError, RecursionError):
        return []
    return [item for item in items if isinstance(item, list)] if isinstance(items, list) else []


def _legal_start(
    puzzle: Puzzle, nodes: Iterable[int | None], labels: dict[int, str], taken: set[int]
) -> Iterator[int]:
    """The nodes from a dot on, up to its partner or to the first move that the game forbids."""
    start, *rest = [*nodes] or [None]
    if start is None or start not in labels or start in taken:
        return
    yield start
    last, visited = start, {start}
    for node in rest:
        if node not in puzzle.graph.neighbours[last] or node in taken or node in visited:
            return
        if labels.get(node, labels[start]) != labels[start]:
            return
        yield node
        if node in labels:
            return
        visited.add(last := node)
