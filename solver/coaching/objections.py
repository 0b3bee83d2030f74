"""Why a way is wrong: the search engine's rules, asked one at a time and made to show their cells.

Each test takes a game, an end and one of its ways, and leaves the game as it found it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal, NamedTuple

from solver.search.game import FREE, Game, Move
from solver.search.pruning import obstacle

Kind = Literal["dead_end", "cut_off", "sealed", "chokepoint", "beside_itself", "turn", "corner"]

MOST_FORCED = 3  # moves that a player is asked to follow in their head; past that it is a trial


class Objection(NamedTuple):
    kind: Kind
    nodes: tuple[int, ...]  # as in an Obstacle; the cell touched; or a bend and its crooks
    ends: tuple[int, ...] = ()  # one of each pair that it concerns
    forced: tuple[Move, ...] = ()  # the moves that would have to come first


Test = Callable[[Game, int, int], Objection | None]


def cramped(game: Game, end: int) -> list[int]:
    """The free cells beside a head that have no more than two open sides, and so need it."""
    ways = game.ways(end) if game.fill else []
    return [node for node in ways if game.owner[node] == FREE and game.room[node] <= 2]


def beside_itself(game: Game, end: int, node: int) -> Objection | None:
    """On a tidy board only."""
    goal = game.heads[end ^ 1]
    if node == goal:
        return None
    touched = goal if goal in game.ways(end) else game.touched(end, node)
    return None if touched is None else Objection("beside_itself", (touched,), (end,))


def blocks(game: Game, end: int, node: int) -> Objection | None:
    """Whether it leaves a cell, a region or a pair with no way to be finished."""
    with _trying(game, [(end, node)]):
        found = obstacle(game, game.ways)
    return Objection(*found) if found else None


def jams(game: Game, end: int, node: int) -> Objection | None:
    """Whether it makes a bend whose crook cannot be filled. On a tidy, filled board only."""
    if not game.fill:
        return None
    trail, before = game.trails[end], game.heads[end]
    if len(trail) > 1 and (crooks := game.jammed_crooks(trail[-2], before, node)):
        return Objection("turn", (before, *crooks), (end,))
    with _trying(game, [(end, node)]):
        for cell, room in enumerate(game.room):
            if room == 2 and game.owner[cell] == FREE:
                left, right = game.open_sides(cell)
                if right in game.neighbours[left]:
                    return Objection("corner", (cell,))
                if crooks := game.jammed_crooks(left, cell, right):
                    return Objection("corner", (cell, *crooks))
    return None


def tests_for(tidy: bool) -> list[Test]:
    """The easiest first."""
    plain: list[Test] = [beside_itself, blocks] if tidy else [blocks]
    at_once = [*plain, jams] if tidy else plain
    ahead = [plain, at_once] if tidy else [plain]
    return [*at_once, *(partial(_after_forced_moves, tests, tidy) for tests in ahead)]


def _after_forced_moves(
    tests: list[Test], tidy: bool, game: Game, end: int, node: int
) -> Objection | None:
    """After as few as can be, so that none of them is beside the point."""
    lines: list[tuple[Move, ...]] = [()]
    seen: set[frozenset[Move]] = set()
    for line in lines:
        with _trying(game, [(end, node), *line]):
            for move in _forced_moves(game, tidy):
                longer = (*line, move)
                if frozenset(longer) in seen:
                    continue
                seen.add(frozenset(longer))
                for test in tests:
                    if objection := test(game, *move):
                        return objection._replace(forced=longer)
                if len(longer) < MOST_FORCED:
                    lines.append(longer)
    return None


def _forced_moves(game: Game, tidy: bool) -> list[Move]:
    """Those that a player sees at a glance."""
    forced = []
    for end in sorted(game.live):
        ways = cramped(game, end)[:1] or game.ways(end)
        if tidy and len(ways) > 1:
            ways = [node for node in ways if not beside_itself(game, end, node)] or ways[:1]
        if len(ways) == 1:
            forced.append((end, ways[0]))
    return forced


@contextmanager
def _trying(game: Game, moves: list[Move]) -> Iterator[None]:
    length = len(game.history)
    try:
        for move in moves:
            game.play(*move)
        yield
    finally:
        game.rewind(length)
