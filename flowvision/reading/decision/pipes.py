"""Follows the pipes that the player has drawn, from the dots of a board that has been read."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from flowvision.layout import Colour, Floats, Layout, Pixels
from flowvision.pipes import DrawnPipe
from flowvision.reading.evidence.paint import UNPAINTED, painted_cells, painted_steps
from flowvision.reading.evidence.stripes import stripe_costs
from solver.puzzle import Edge, Puzzle

# Costs, from 0 to 1.
DRAWN = 0.45  # a dearer stripe is no pipe: the trace of an undone one is half as strong
DOUBT = 0.15  # so near to DRAWN, a stripe could be either

Costs = Mapping[Edge, Floats]  # by pair, in the order of `Puzzle.dots`


def drawn_pipes(
    puzzle: Puzzle,
    picture: Pixels,
    layout: Layout,
    colours: Mapping[str, Colour],
    blank: Set[int] = frozenset(),
) -> tuple[DrawnPipe, ...]:
    """A whole pipe runs from its pair's first dot.

    `colours` are the dots', by label, and `blank` holds the nodes whose cells are surely empty.
    """
    label_at = {node: label for label, ends in puzzle.dots.items() for node in ends}
    palette = np.array([colours[label] for label in puzzle.dots], float)

    paint = painted_cells(picture, layout, puzzle, palette)
    blank = {node for node in blank if paint[node] == UNPAINTED}

    def measure(edges: Sequence[Edge]) -> Costs:
        if not edges:
            return {}
        at_dot = np.isin(edges, list(label_at))
        costs = stripe_costs(picture, layout, puzzle, edges, palette)
        costs[painted_steps(picture, layout, edges, palette, paint, at_dot)] = 0
        return dict(zip(edges, costs, strict=True))

    # No pipe joins the dots of two pairs, though the game may draw a chain there.
    edges = [e for e in puzzle.graph.edges if len({label_at[n] for n in e if n in label_at}) < 2]
    first_steps = measure([e for e in edges if blank.isdisjoint(e) and label_at.keys() & e])
    if all(costs.min() > DRAWN + DOUBT for costs in first_steps.values()):
        return ()
    return follow_pipes(puzzle, measure(edges))


def follow_pipes(puzzle: Puzzle, costs: Costs) -> tuple[DrawnPipe, ...]:
    """The cheapest way from each dot, as far as it is drawn."""
    pipes = [pipe for label in puzzle.dots for pipe in _pipes_of(puzzle, costs, label)]

    # A stripe that no pipe takes may be the rest of one that seems unfinished.
    taken = {_edge(*step) for pipe in pipes for step in pairwise(pipe.nodes)}
    strays = [
        cost for edge, cost in costs.items() if edge not in taken and cost.min() < DRAWN - DOUBT
    ]
    labels = np.array(list(puzzle.dots))
    owners = [labels[cost == cost.min()].tolist() for cost in strays]
    broken = set(chain(*owners))
    adrift = {label for label, *others in owners if not others} - {pipe.label for pipe in pipes}
    pipes += [DrawnPipe(label, puzzle.dots[label][:1]) for label in sorted(adrift)]
    return tuple(
        replace(pipe, clear=False) if pipe.label in broken and not _is_whole(puzzle, pipe) else pipe
        for pipe in pipes
    )


def _pipes_of(puzzle: Puzzle, costs: Costs, label: str) -> list[DrawnPipe]:
    """An unclear start counts only if the pair has no more: beside a pipe, it is an undone end."""
    halves: list[DrawnPipe] = []
    for dot in puzzle.dots[label]:
        if not halves or halves[0].nodes[-1] != dot:
            halves.append(_follow(puzzle, costs, label, dot))
    drawn = [pipe for pipe in halves if len(pipe.nodes) > 1]
    return drawn or [pipe for pipe in halves if not pipe.clear]


def _follow(puzzle: Puzzle, costs: Costs, label: str, dot: int) -> DrawnPipe:
    pair = list(puzzle.dots).index(label)
    barred = {node for other, ends in puzzle.dots.items() if other != label for node in ends}
    nodes, steps, clear = [dot], list[float](), True
    while len(nodes) == 1 or nodes[-1] not in puzzle.dots[label]:
        ways = sorted(
            (float(costs[edge][pair]), other)
            for other in puzzle.graph.neighbours[nodes[-1]]
            if (edge := _edge(nodes[-1], other)) in costs and [other] != nodes[-2:-1]
        )
        if not ways or ways[0][0] > DRAWN + DOUBT:
            break
        (cost, onward), *others = ways
        forks = any(other < max(DRAWN, cost + DOUBT) for other, _ in others)
        if forks or onward in barred or onward in nodes or (not steps and cost > DRAWN):
            clear = False
            break
        nodes.append(onward)
        steps.append(cost)

    # A faint step between two others is only veiled. At an end, it may be what was undone.
    # Leaving that out is safe, as what is said of the rest stays true; taking it in is not.
    while steps and steps[-1] > DRAWN:
        del steps[-1], nodes[-1]
    clear &= all(cost < DRAWN - DOUBT for cost in steps[:1] + steps[-1:])
    return DrawnPipe(label, tuple(nodes), clear)


def _is_whole(puzzle: Puzzle, pipe: DrawnPipe) -> bool:
    return set(puzzle.dots[pipe.label]) <= set(pipe.nodes)


def _edge(node: int, other: int) -> Edge:
    return min(node, other), max(node, other)
