"""What a practice board holds. It need not be solvable: the classifier sees a cell at a time."""

import math
from dataclasses import dataclass, field
from functools import cache
from random import Random

import numpy as np

from flowvision.layout import Floats
from flowvision.reading.cells.mesh import NO_CELL
from flowvision.reading.pixels.raster import Flags, Ints

SURROUND = 3  # cells around the board, on which the classifier learns what is no board


@dataclass(frozen=True, eq=False)
class Ground:
    """Tiles that cover a board and its surround."""

    shape: str  # "square", "hex" or "triangle"
    corners: Floats  # (cells, corners, 2)
    sides: Ints  # (sides, 2): cells; the second may be NO_CELL
    ends: Floats  # (sides, 2, 2)
    box: Flags  # the cells of the board's rectangle

    @property
    def centres(self) -> Floats:
        return np.asarray(self.corners.mean(1))


@dataclass(eq=False)
class Plan:
    ground: Ground
    inside: Flags  # by cell
    walls: Flags  # by side, between two cells of the board
    warps: dict[int, int] = field(default_factory=dict)  # side -> the side that it leads to
    bridges: set[int] = field(default_factory=set)
    # Each pair's way from dot to dot, as steps of (cell left, side left by, cell reached).
    ways: list[list[tuple[int, int, int]]] = field(default_factory=list)

    @property
    def flanks(self) -> Flags:
        """(sides, 2): whether each of its cells is on the board."""
        return np.append(self.inside, False)[self.ground.sides]


@cache
def lay_ground(shape: str, cols: int, rows: int) -> Ground:
    places = [(r, c) for r in range(rows + 2 * SURROUND) for c in range(cols + 2 * SURROUND)]
    corners = np.array([_corners(shape, *place) for place in places])
    found: dict[frozenset[tuple[float, ...]], tuple[list[int], Floats]] = {}
    for cell, ring in enumerate(corners):
        for ends in np.stack([ring, np.roll(ring, -1, 0)], 1):
            key = frozenset(map(tuple, ends.round(3).tolist()))
            found.setdefault(key, ([], ends))[0].append(cell)
    sides = np.array([[*cells, NO_CELL][:2] for cells, _ in found.values()])
    inner = np.array(places) - SURROUND
    box = ((inner >= 0) & (inner < (rows, cols))).all(1)
    return Ground(shape, corners, sides, np.array([ends for _, ends in found.values()]), box)


def _corners(shape: str, row: int, col: int) -> Floats:
    if shape == "square":
        return np.array([(col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)], float)
    if shape == "hex":
        angles = np.arange(6) * math.tau / 6
        centre = np.array((col * math.sqrt(3) / 2, row + col % 2 / 2))
        return np.asarray(centre + np.c_[np.cos(angles), np.sin(angles)] / math.sqrt(3))
    base, tip = (row + 1, row) if (row + col) % 2 else (row, row + 1)
    points = np.array([(col, base), (col + 2, base), (col + 1, tip)])
    return np.asarray(points * (math.sqrt(3) / 2, 1.5))


def random_plan(rng: Random, shape: str, features: bool, straight: bool) -> Plan:
    """With `features`, it may have holes and walls; if also `straight`, warps and bridges."""
    ground = lay_ground(shape, rng.randint(4, 7), rng.choice([4, 4, 5, 5, 6, 8]))
    plan = Plan(ground, ground.box.copy(), np.zeros(len(ground.sides), bool))
    if features and rng.random() < 0.4:
        for _ in range(rng.randint(1, 5)):
            middle = rng.choice(ground.centres[ground.box])
            reach = rng.choice([0.4, 0.4, 1.1, 1.6]), rng.choice([0.4, 1.1])
            plan.inside &= (np.abs(ground.centres - middle) > reach).any(1)
        if plan.inside.sum() < 9:
            plan.inside = ground.box.copy()
    if features and rng.random() < 0.6:
        share = rng.choice([0.05, 0.1, 0.2, 0.3])
        plan.walls = plan.flanks.all(1) & (np.array([rng.random() for _ in ground.sides]) < share)
    if features and straight and shape == "square":
        if rng.random() < 0.45:
            _add_warps(plan, rng)
        if rng.random() < 0.55:
            free = np.bincount(ground.sides[plan.flanks.all(1) & ~plan.walls].ravel(), minlength=1)
            share = rng.uniform(0.2, 0.6)
            plan.bridges = {int(c) for c in np.flatnonzero(free == 4) if rng.random() < share}
    _add_ways(plan, rng)
    return plan


def _add_warps(plan: Plan, rng: Random) -> None:
    border = np.flatnonzero(plan.flanks.sum(1) == 1)
    gates = plan.ground.ends[border].mean(1)
    for axis in (0, 1):
        share = rng.choice([0, 0.2, 0.5, 0.8, 1, 1])
        for line in np.unique(gates[gates[:, axis] % 1 > 0, axis]):
            on_line = np.flatnonzero(gates[:, axis] == line)
            first, *_, last = border[on_line[np.argsort(gates[on_line, 1 - axis])]].tolist()
            if rng.random() < share:
                plan.warps |= {first: last, last: first}


def _add_ways(plan: Plan, rng: Random) -> None:
    """Random walks that cover the board, straight over its bridges."""
    sides, centres = plan.ground.sides, plan.ground.centres
    exits: dict[int, list[tuple[int, int]]] = {c: [] for c in np.flatnonzero(plan.inside).tolist()}
    for side in np.flatnonzero(plan.flanks.all(1) & ~plan.walls).tolist():
        first, second = sides[side].tolist()
        exits[first].append((side, second))
        exits[second].append((side, first))
    for side, far in plan.warps.items():
        here, there = (int(sides[each][plan.flanks[each]][0]) for each in (side, far))
        exits[here].append((side, there))
    free = exits.keys() - plan.bridges
    longest = rng.choice([5, 12, 30])
    for cell in rng.sample(sorted(free), len(free)):
        way: list[tuple[int, int, int]] = []
        while cell in free or (way and len(way) < longest):
            free.discard(cell)
            moves = []
            for side, reached in exits[cell]:
                move = [(cell, side, reached)]
                while reached in plan.bridges:
                    ahead = 2 * centres[reached] - centres[move[-1][0]]
                    side, after = min(exits[reached], key=lambda e: math.dist(centres[e[1]], ahead))
                    move.append((reached, side, after))
                    reached = after
                moves += [move] * (reached in free)
            if not moves:
                break
            way += rng.choice(moves)
            cell = way[-1][2]
            free.discard(cell)
        plan.ways += [way] * bool(way)
