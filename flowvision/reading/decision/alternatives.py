"""The cheapest board on a set of cells, and then its alternatives in order of cost.

This is where a wall, a warp, a dot and a bridge are decided: each is simply the cheaper choice.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from flowvision.doubts import Cause
from flowvision.reading.cells.lattice import LatticeMesh, is_square
from flowvision.reading.decision.board import Board, Warp
from flowvision.reading.evidence.gather import Evidence
from flowvision.reading.pixels.raster import Flags


@dataclass(frozen=True)
class Flip:
    """One part of a board taken the other way: there if it was absent, absent if it was there."""

    cost: float
    part: Cause  # DOT, BRIDGE, WALL or WARP
    cells: tuple[int, ...]
    sides: tuple[int, ...] = ()


def cheapest_board(evidence: Evidence, extent: Flags) -> Board:
    held = np.argmin([evidence.empty, evidence.dot, evidence.bridge], 0)
    warps = (warp for warp, cost in _possible_warps(evidence, extent).items() if cost < 0)
    walls = evidence.wall < evidence.open
    board = Board(extent, extent & (held == 1), extent & (held == 2), walls, frozenset(warps))
    return _without_holes(evidence, board)


def flips(evidence: Evidence, board: Board, limit: float) -> list[Flip]:
    """Those that cost under `limit`, the cheapest first."""
    mesh = evidence.mesh
    # A wall between two dots stops no pipe, and the game draws its chains there.
    matters = mesh.flanking(board.cells).all(1) & ~mesh.flanking(board.dots).all(1)
    walls = np.where(matters, np.abs(evidence.wall - evidence.open), np.inf)
    found = [
        Flip(walls[side], Cause.WALL, tuple(mesh.sides[side].tolist()), (side,))
        for side in np.flatnonzero(walls < limit).tolist()
    ]
    now = np.select([board.dots, board.bridges], [evidence.dot, evidence.bridge], evidence.empty)
    for part, there, own in (
        (Cause.DOT, board.dots, evidence.dot),
        (Cause.BRIDGE, board.bridges, evidence.bridge),
    ):
        costs = np.where(there, evidence.empty, own) - now
        cheap = np.flatnonzero(board.cells & (costs < limit)).tolist()
        found += [Flip(costs[cell], part, (cell,)) for cell in cheap]
    for warp, cost in _possible_warps(evidence, board.cells).items():
        if abs(cost) < limit:
            found.append(Flip(abs(cost), Cause.WARP, warp.cells, warp.sides))
    return sorted(found, key=lambda flip: flip.cost)


def combinations(singles: list[Flip]) -> Iterator[tuple[float, tuple[Flip, ...]]]:
    """Every set of these flips with its cost, the cheapest first, from the empty one on."""
    heap: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]
    while heap:
        cost, chosen = heapq.heappop(heap)
        yield cost, tuple(singles[index] for index in chosen)
        following = chosen[-1] + 1 if chosen else 0
        if following < len(singles):
            added = cost + singles[following].cost
            heapq.heappush(heap, (added, (*chosen, following)))
            if chosen:
                heapq.heappush(heap, (added - singles[chosen[-1]].cost, (*chosen[:-1], following)))


def flipped(evidence: Evidence, board: Board, chosen: tuple[Flip, ...]) -> Board:
    dots, bridges, walls = board.dots.copy(), board.bridges.copy(), board.walls.copy()
    warps = set(board.warps)
    for flip in chosen:
        first = flip.cells[0]
        if flip.part is Cause.WALL:
            walls[flip.sides] ^= True
        elif flip.part is Cause.WARP:
            warps ^= {Warp((first, flip.cells[1]), (flip.sides[0], flip.sides[1]))}
        else:
            own, other = (dots, bridges) if flip.part is Cause.DOT else (bridges, dots)
            own[first], other[first] = not own[first], False
    changed = Board(board.cells, dots, bridges, walls, frozenset(warps))
    return _without_holes(evidence, changed) if chosen else board


def _without_holes(evidence: Evidence, board: Board) -> Board:
    """A hole looks like an empty cell, but no dot reaches it."""
    mesh = evidence.mesh
    steps = mesh.sides[mesh.flanking(board.cells).all(1) & ~board.walls]
    jumps = np.array([warp.cells for warp in board.warps], np.int64).reshape(-1, 2)
    cells = mesh.flood(board.dots, np.concatenate([steps, jumps]))
    warps = frozenset(warp for warp in board.warps if cells[warp.cells[0]])
    return replace(board, cells=cells, bridges=board.bridges & cells, warps=warps)


def _possible_warps(evidence: Evidence, cells: Flags) -> dict[Warp, float]:
    """Between the two ends of each row and column, with what each costs over two borders."""
    mesh, warps = evidence.mesh, {}
    if not (isinstance(mesh, LatticeMesh) and is_square(mesh)):
        return {}
    extra, places = (evidence.warp - evidence.border).tolist(), mesh.places.tolist()
    for axis in (0, 1):  # the steps run right, down, left, up
        lines: dict[int, list[int]] = {}
        for cell in np.flatnonzero(cells).tolist():
            lines.setdefault(places[cell][axis], []).append(cell)
        for line in lines.values():
            if places[line[-1]][1 - axis] - places[line[0]][1 - axis] > 1:
                sides = int(mesh.around[line[0], axis + 2]), int(mesh.around[line[-1], axis])
                warps[Warp((line[0], line[-1]), sides)] = extra[sides[0]] + extra[sides[1]]
    return warps
