"""Short paths that do not meet: a cell that two pairs want costs more until one goes round.

This is negotiated congestion routing, as used for the wires of chips.
"""

from heapq import heappop, heappush
from random import Random

from solver.puzzle import Paths
from solver.search.game import FREE, Game

ROUNDS = 50  # a fresh start, in another order, then does better than going on
SHARING_COST = 16  # in steps: for each other route on a cell, and each time that it was shared


class Router:
    """Joins the heads of a game in progress."""

    def __init__(self, game: Game, random: Random, max_price: int) -> None:
        """Each cell starts at a random price from 1 to `max_price`."""
        self.game = game
        order = sorted(game.live)[::2]
        random.shuffle(order)
        # By each pair's first end: the cells from head to head.
        self.routes: dict[int, list[int]] = {end: [] for end in order}
        self.users = [0] * len(game.owner)  # by node: the routes on it
        self.prices = random.choices(range(1, max_price + 1), k=len(game.owner))

    def length(self) -> int:
        return sum(self.users)

    def negotiate(self, max_length: float) -> Paths | None:
        """None if some routes still meet at the end, or together they get too long."""
        routes, users, prices = self.routes, self.users, self.prices
        for _ in range(ROUNDS):
            for end, route in routes.items():
                if route and max(users[node] for node in route) == 1:
                    continue
                for node in route:
                    users[node] -= 1
                    prices[node] += SHARING_COST * (users[node] - 1)
                route[:] = self._cheapest(*self.game.heads[end : end + 2])
                for node in route:
                    users[node] += 1
                    prices[node] += SHARING_COST
            if self.length() > max_length or not all(routes.values()):
                break
            if max(users) <= 1:
                return self._paths()
        return None

    def _paths(self) -> Paths:
        paths, trails = {}, self.game.trails
        for pair, label in enumerate(self.game.labels):
            between = self.routes.get(2 * pair, [])[1:-1]
            paths[label] = (*trails[2 * pair], *between, *reversed(trails[2 * pair + 1]))
        return paths

    def _cheapest(self, start: int, goal: int) -> list[int]:
        """Empty if other pairs bar every way."""
        neighbours, owner, prices = self.game.neighbours, self.game.owner, self.prices
        self.game.deadline.check()
        towards_goal = {goal: goal}
        waiting = [(0, goal)]
        while waiting and start not in towards_goal:
            cost, node = heappop(waiting)
            for near in neighbours[node]:
                if near not in towards_goal and (near == start or owner[near] == FREE):
                    towards_goal[near] = node
                    heappush(waiting, (cost + prices[near], near))
        if start not in towards_goal:
            return []
        path = [start]
        while path[-1] != goal:
            path.append(towards_goal[path[-1]])
        return path
