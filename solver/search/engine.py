"""Greedy best-first search: always go on from the most promising position found so far.

It first forbids paths that run beside themselves, which prunes most moves but can lose solutions,
so it searches again without that rule before it gives up.
"""

from collections.abc import Generator, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from solver.deadline import Deadline
from solver.puzzle import Paths, Puzzle
from solver.reasons import cheap_reason
from solver.search.game import Game, Move, Watcher
from solver.search.pruning import obstacle

MOST_WAITING = 50_000  # positions; past this the search goes depth first, which adds next to none
RANK_PENALTY = 15  # free cells that a move counts as, for each move that looked better


class Position(NamedTuple):
    """Kept as the moves from its parent, so its size does not grow with the board's."""

    parent: "Position | None"
    moves: list[Move]
    length: int  # of the game's history here


def solutions(
    puzzle: Puzzle, deadline: Deadline, watch: Watcher | None = None
) -> Generator[Paths, None, None]:
    """Every solution, some of them more than once. `watch` sees each move that is tried."""
    if cheap_reason(puzzle, deadline):
        return
    yield from _search(Game(puzzle, deadline, fill=True, touching=False), watch)
    if not puzzle.fill:
        # A path that touches itself has a short cut, so finding none here settles it.
        untouching = _search(Game(puzzle, deadline, fill=False, touching=False), watch)
        if (paths := next(untouching, None)) is None:
            return
        yield paths
    yield from _search(Game(puzzle, deadline, fill=puzzle.fill, touching=True), watch)


def _search(game: Game, watch: Watcher | None) -> Iterator[Paths]:
    # Each entry: its cost, its age, the sum of its moves' ranks, a position and the move to try.
    best_first: list[tuple[int, int, int, Position | None, Move | None]] = [(0, 0, 0, None, None)]
    depth_first: list[tuple[int, int, int, Position | None, Move | None]] = []
    ages = count(-1, -1)
    current = None
    while depth_first or best_first:
        game.deadline.check()
        _, _, ranks, parent, move = depth_first.pop() if depth_first else heappop(best_first)
        _go_to(game, current, parent)
        current, start = parent, len(game.history)
        if move:
            game.play(*move)
        if watch:
            watch(game)
        if not game.take_forced_moves(watch) or obstacle(game, game.moves):
            continue
        if not game.live:
            yield game.paths()
            continue
        current = Position(parent, game.history[start:], len(game.history))
        for rank, move in reversed(list(enumerate(_next_moves(game)))):
            cost = game.free + RANK_PENALTY * (ranks + rank)
            entry = cost, next(ages), ranks + rank, current, move
            if len(best_first) < MOST_WAITING:
                heappush(best_first, entry)
            else:
                depth_first.append(entry)


def _next_moves(game: Game) -> list[Move]:
    """Those of the end that has the fewest. Paths hug walls, so cramped cells come first."""
    room = game.room.__getitem__
    choices = {end: sorted(game.moves(end), key=room) for end in game.live}
    last = game.history[-1][0] if game.history else None

    def freedom(end: int) -> tuple[int, list[int], bool, int]:
        return len(choices[end]), [*map(room, choices[end][:1])], end != last, end

    end = min(choices, key=freedom)
    return [(end, node) for node in choices[end]]


def _go_to(game: Game, here: Position | None, there: Position | None) -> None:
    """Takes moves back to where the two positions' lines part, and plays on from there."""
    ahead = []
    while here is not there:
        if there and (here is None or there.length >= here.length):
            ahead.append(there)
            there = there.parent
        elif here:
            here = here.parent
    game.rewind(here.length if here else 0)
    for position in reversed(ahead):
        for move in position.moves:
            game.play(*move)
