"""The rules of the game, checked on a finished answer. It shares no code with the engines."""

from itertools import pairwise

from solver.puzzle import Paths, Puzzle


def why_wrong(puzzle: Puzzle, paths: Paths) -> str | None:
    """Why `paths` is not a solution, or None if it is one."""
    if paths.keys() != puzzle.dots.keys():
        return "the paths' labels are not the board's"
    steps = puzzle.graph.steps
    covered: list[int] = []
    for label, path in paths.items():
        dots = tuple(puzzle.dots[label])
        if len(path) < 2 or dots not in ((path[0], path[-1]), (path[-1], path[0])):
            return f"{label} does not join its dots"
        if not steps.issuperset(pairwise(path)):
            here, _ = next(step for step in pairwise(path) if step not in steps)
            return f"{label} takes a step from {puzzle.describe(here)} that is not allowed"
        covered += path
    if len(set(covered)) < len(covered):
        return "a cell is used twice"
    if puzzle.fill and len(covered) < len(puzzle.graph.names):
        return "a cell is left empty"
    return None
