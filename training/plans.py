"""What a practice board holds. It need not be solvable: the classifier sees a cell at a time."""

import math
from dataclasses import dataclass, field
from random import Random

import numpy as np

from flowvision.reading.pixels.raster import Flags
from training.grounds import Ground, random_ground, random_run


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


def random_plan(rng: Random, shape: str, holes: bool, features: bool, straight: bool) -> Plan:
    """With `features`, it may have walls; if also `straight`, warps and bridges."""
    ground = random_ground(rng, shape)
    plan = Plan(ground, ground.box.copy(), np.zeros(len(ground.sides), bool))
    if holes and shape != "crossing":
        for _ in range(rng.randint(1, 5)):
            middle = rng.choice(ground.centres[ground.box])
            reach = rng.choice([0.4, 0.4, 1.1, 1.6]), rng.choice([0.4, 1.1])
            plan.inside &= (np.abs(ground.centres - middle) > reach).any(1)
        if plan.inside.sum() < 9:
            plan.inside = ground.box.copy()
    if features and rng.random() < 0.7:
        inner, longest = np.asarray(plan.flanks.all(1)), rng.choice([1, 3, 7])
        for _ in range(rng.choice([1, 2, 4, 12 // longest]) * inner.any()):
            plan.walls[random_run(rng, ground, inner, rng.randint(1, longest))[0]] = True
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
    free = exits.keys() - plan.bridges - set(range(len(centres) - plan.ground.lanes, len(centres)))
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
