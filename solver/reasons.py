"""Causes that make a board unsolvable and can be seen without solving it. Each one is a proof."""

from collections.abc import Callable
from functools import partial
from math import atan2

from solver.deadline import Deadline
from solver.puzzle import Puzzle
from solver.wording import counted, shortened

Check = Callable[[Puzzle, dict[int, str]], str | None]  # takes each dot's label too


def cheap_reason(puzzle: Puzzle, deadline: Deadline) -> str | None:
    """Causes that hold with cells left empty come first."""
    owners = {node: label for label, pair in puzzle.dots.items() for node in pair}
    checks: list[Check] = [_walled_in, _separate, partial(_crossing, deadline=deadline)]
    if puzzle.fill:
        checks += [_dead_end, _unreached, _parity]
    for check in checks:
        deadline.check()
        if reason := check(puzzle, owners):
            return reason
    return None


def _where(puzzle: Puzzle, node: int) -> str:
    return shortened(puzzle.describe(node))


def _walled_in(puzzle: Puzzle, owners: dict[int, str]) -> str | None:
    for node, label in owners.items():
        if all(owners.get(near, label) != label for near in puzzle.graph.neighbours[node]):
            return f"the {shortened(label)} dot at {_where(puzzle, node)} is walled in"
    return None


def _regions(puzzle: Puzzle, owners: dict[int, str]) -> tuple[list[int], dict[str, set[int]]]:
    """Each empty cell's region, named by its first node; and the regions at both dots of a pair."""
    neighbours = puzzle.graph.neighbours
    region = [-1] * len(neighbours)
    for first in range(len(neighbours)):
        waiting = [first]
        while waiting:
            node = waiting.pop()
            if region[node] < 0 and node not in owners:
                region[node] = first
                waiting += neighbours[node]
    shared = {}
    for label, pair in puzzle.dots.items():
        one, other = ({region[near] for near in neighbours[dot]} for dot in pair)
        shared[label] = (one & other) - {-1}
    return region, shared


def _separate(puzzle: Puzzle, owners: dict[int, str]) -> str | None:
    for label, regions in _regions(puzzle, owners)[1].items():
        first, second = puzzle.dots[label]
        if not regions and second not in puzzle.graph.neighbours[first]:
            places = f"{_where(puzzle, first)} and {_where(puzzle, second)}"
            return f"the {shortened(label)} dots at {places} are in separate regions"
    return None


def _unreached(puzzle: Puzzle, owners: dict[int, str]) -> str | None:
    region, shared = _regions(puzzle, owners)
    left_out = set(region).difference({-1}, *shared.values())
    if left_out:
        return f"no pair can reach and fill the region around {_where(puzzle, min(left_out))}"
    return None


def _dead_end(puzzle: Puzzle, owners: dict[int, str]) -> str | None:
    for node, around in enumerate(puzzle.graph.neighbours):
        if node in owners:
            continue
        if not around:
            return f"no path can reach the cell at {_where(puzzle, node)}"
        labels = {owners.get(near) for near in around}
        if len(around) == 1 or (None not in labels and len(labels) == len(around)):
            return f"a path that enters the cell at {_where(puzzle, node)} cannot leave it"
    return None


def _parity(puzzle: Puzzle, owners: dict[int, str]) -> str | None:
    """Paths alternate between a checkerboard's shades, so their dots fix the shades' difference."""
    neighbours = puzzle.graph.neighbours
    shade = [0] * len(neighbours)  # 1 or -1, once known
    for first in range(len(neighbours)):
        if shade[first]:
            continue
        shade[first] = 1
        part = [first]
        alternates = True
        for node in part:
            for near in neighbours[node]:
                if not shade[near]:
                    shade[near] = -shade[node]
                    part.append(near)
                alternates &= shade[near] != shade[node]
        surplus = sum(shade[node] for node in part)
        covered = sum(shade[node] for node in part if node in owners) // 2
        if alternates and surplus != covered:
            left = counted(abs(surplus - covered), "cell")
            return f"by checkerboard parity, paths between these dots leave at least {left} empty"
    return None


def _faces(puzzle: Puzzle, deadline: Deadline) -> list[list[int]]:
    """The nodes round each face of the drawing; none if its edges cross or it is in pieces."""
    graph = puzzle.graph
    if len(graph.positions) != len(graph.names):
        return []
    onward = {}
    for node, around in enumerate(graph.neighbours):
        deadline.check()
        across, down = graph.positions[node]
        by_angle = sorted(
            (atan2(graph.positions[near][1] - down, graph.positions[near][0] - across), near)
            for near in around
        )
        for index, (_, near) in enumerate(by_angle):
            onward[near, node] = by_angle[index - 1][1]
    faces = []
    while onward:
        deadline.check()
        (_, here), there = onward.popitem()
        faces.append([here])
        while (here, there) in onward:
            here, there = there, onward.pop((here, there))
            faces[-1].append(here)
    # Euler's formula holds for a connected graph only if this order of edges can be drawn flat.
    connected = not any(_regions(puzzle, {})[0])
    return faces if connected and len(graph.names) - len(graph.edges) + len(faces) == 2 else []


def _crossing(puzzle: Puzzle, owners: dict[int, str], deadline: Deadline) -> str | None:
    """Two pairs whose dots alternate round the border, or round a hole, cannot both be joined."""
    for face in _faces(puzzle, deadline):
        deadline.check()
        labels = [owners[node] for node in dict.fromkeys(face) if node in owners]
        if len(labels) < 4:
            continue
        on_face = set(face)
        begun: dict[str, None] = {}  # a stack
        for label in labels:
            if not on_face.issuperset(puzzle.dots[label]):
                continue
            if label not in begun:
                begun[label] = None
            elif (last := begun.popitem()[0]) != label:
                return f"the paths of {shortened(label)} and {shortened(last)} would have to cross"
    return None
