"""Small screenshots of generated levels."""

from functools import cache

import solver
from samples.screenshot import stage
from solver.generator import random_level
from solver.sameness import level_id

SIZE = (360, 640)


@cache
def level(number):
    return random_level("square", 5, 5, number)


@cache
def staged(number, pipes=0):
    played = dict(list(solver.solve(level(number)).paths.items())[:pipes])
    return stage(level(number), size=SIZE, played=played)


def screen(number, pipes=0):
    return staged(number, pipes).picture


def without_dots(number, nodes):
    layout, picture = staged(number).layout, screen(number).copy()
    for node in nodes:
        (left, top), reach = layout.centres[node], 1.2 * layout.dot_radii[node]
        box = picture[int(top - reach) : int(top + reach), int(left - reach) : int(left + reach)]
        box[:] = box[0, 0]
    return picture


def with_a_lost_dot(number):
    return without_dots(number, staged(number).puzzle.dots["A"][:1])


def with_only(number, labels):
    dots = staged(number).puzzle.dots
    return without_dots(number, [node for label in dots.keys() - labels for node in dots[label]])


def under_a_dialog(number, share):
    """Dimmed, with that share of the board's height hidden."""
    picture, centres = screen(number) // 2, staged(number).layout.centres
    middle, reach = centres[:, 1].mean(), share * SIZE[0] / 2
    picture[int(middle - reach) : int(middle + reach), 50:-50] = 200
    return picture


def number_of(puzzle):
    """Which of the first few levels this is."""
    return next(number for number in range(8) if level_id(level(number)) == level_id(puzzle))
