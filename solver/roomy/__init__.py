"""Boards with few pairs and much room, as people draw them. SAT has too much freedom there.

The pairs are routed first, and the routes then grow to fill the board. This finds solutions, but
its failure proves nothing.
"""

from collections.abc import Generator
from random import Random

from solver.deadline import Deadline
from solver.puzzle import Paths, Puzzle
from solver.roomy.routing import Router
from solver.roomy.territories import Territories
from solver.search.game import Game

ATTEMPTS = 40  # on a roomy board nine in ten succeed, so after so many the others should work alone
MAX_PRICE = 4  # straight routes grow best; after a failure, uneven prices send them other ways
MOST_ROUTED = 0.5  # of a filled board's cells; with longer routes it is tight, which suits SAT


def roomy_pass(puzzle: Puzzle, deadline: Deadline) -> Generator[Paths | None, None, None]:
    """An attempt a slice, each with other random choices; the same ones in every run."""
    game = Game(puzzle, deadline, puzzle.fill, touching=True)
    # A shortest route may leave a dot by a side that strands a corner; growing cannot mend that.
    if not game.take_forced_moves(None):
        return
    random = Random(0)
    most_routed = len(puzzle.graph.names) * (MOST_ROUTED if puzzle.fill else 1)
    for attempt in range(ATTEMPTS):
        router = Router(game, random, MAX_PRICE if attempt else 1)
        routes = router.negotiate(most_routed)
        if router.length() > most_routed:
            return
        if routes and puzzle.fill:
            yield Territories(puzzle, routes, random, deadline).filled()
        else:
            yield routes
