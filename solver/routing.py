"""Short paths for roomy boards, where SAT has too much freedom to be quick."""

from heapq import heappop, heappush

from solver.deadline import Deadline
from solver.puzzle import Edge, Paths, Puzzle

ROUNDS = 12  # boards that take more are tight, which suits SAT
FIRST_TOLL = 2  # steps that it is worth to keep off another path; it doubles each round


def short_paths(puzzle: Puzzle, deadline: Deadline) -> Paths | None:
    """Paths that do not meet, if they are easily found: each pays ever more for a shared cell."""
    size = len(puzzle.graph.names)
    dots = {dot for pair in puzzle.dots.values() for dot in pair}
    users, past_tolls = [0] * size, [0] * size  # by node: paths on it; what sharing it has cost
    paths: dict[str, tuple[int, ...]] = dict.fromkeys(puzzle.dots, ())
    for round_number in range(ROUNDS):
        toll = FIRST_TOLL << round_number
        for label, (start, goal) in puzzle.dots.items():
            if paths[label] and max(users[node] for node in paths[label]) == 1:
                continue
            for node in paths[label]:
                users[node] -= 1
                past_tolls[node] += toll * users[node]
            paths[label] = _cheapest(puzzle, (start, goal), dots, users, past_tolls, toll, deadline)
            if not paths[label]:
                return None
            for node in paths[label]:
                users[node] += 1
        if max(users) == 1:
            return paths
    return None


def _cheapest(
    puzzle: Puzzle,
    pair: Edge,
    dots: set[int],
    users: list[int],
    past_tolls: list[int],
    toll: int,
    deadline: Deadline,
) -> tuple[int, ...]:
    start, goal = pair
    neighbours = puzzle.graph.neighbours
    towards_goal = {goal: goal}
    waiting = [(0, goal)]
    while waiting and start not in towards_goal:
        deadline.check()
        cost, node = heappop(waiting)
        for near in neighbours[node]:
            if near not in towards_goal and (near == start or near not in dots):
                towards_goal[near] = node
                heappush(waiting, (cost + 1 + past_tolls[near] + toll * users[near], near))
    if start not in towards_goal:
        return ()
    path = [start]
    while path[-1] != goal:
        path.append(towards_goal[path[-1]])
    return tuple(path)
