"""Which of a player's pipes are wrong, and where. A pipe is wrong only if no solution holds it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from operator import index
from typing import Protocol, runtime_checkable

from solver.coaching.oracle import Oracle, Pipe
from solver.errors import InvalidInput
from solver.puzzle import Paths, Puzzle
from solver.solving import begin
from solver.wording import shortened


@runtime_checkable
class HasNodes(Protocol):
    @property
    def nodes(self) -> Sequence[int]: ...


# Runs of nodes: whole pipes from a dot on, or pieces that add up to those, such as single edges.
Drawn = Iterable[Sequence[int] | HasNodes] | Paths


@dataclass(frozen=True)
class Judgement:
    """Each tuple but `clash` has an entry for each pipe, in the order given."""

    pipes: tuple[Pipe, ...]
    wrong_at: tuple[int | None, ...]  # the first node that no solution continues to
    clash: tuple[int, ...]  # the numbers of right pipes that cannot all stay; none is spare
    kept: tuple[Pipe, ...]  # as much of the pipe as `paths` follows: its dot at least
    paths: Paths  # a solution that keeps the right pipes, and if it can the others' right starts
    oracle: Oracle = field(compare=False, repr=False)


def judge(puzzle: Puzzle, drawn: Drawn, timeout: float | None = 30.0) -> Judgement | None:
    """None if the board has no solution. Raises OutOfTime, rather than guess at a verdict.

    Where filling is optional, a pipe is wrong only if it is so with cells left empty too.
    """
    deadline = begin(puzzle, timeout)
    pipes = _joined_up(puzzle, drawn)
    judgement = _judge(Oracle(puzzle, deadline), pipes)
    if not puzzle.fill_optional or (judgement and judgement.kept == pipes):
        return judgement
    unfilled = Oracle(replace(puzzle, fill=False), deadline)
    unfilled.known += judgement.oracle.known if judgement else []
    return _judge(unfilled, pipes)


def _judge(oracle: Oracle, pipes: tuple[Pipe, ...]) -> Judgement | None:
    paths = oracle.solution_with(pipes) or (oracle.solution_with([]) if pipes else None)
    if paths is None:
        return None
    starts = [_right_start(oracle, pipe) for pipe in pipes]
    wrong_at = [
        None if start == pipe else pipe[len(start)]
        for start, pipe in zip(starts, pipes, strict=True)
    ]
    right = [number for number, node in enumerate(wrong_at) if node is None]
    clash = _fewest_that_clash(oracle, pipes, right)

    staying: list[Pipe] = []
    # Where not all can stay, right pipes come first, and the longest of those.
    for start in sorted(starts, key=lambda start: (start not in pipes, -len(start))):
        if found := oracle.solution_with([*staying, start]):
            paths = found
            staying.append(start)
    kept = tuple(_shared_start(pipe, oracle.route(paths, pipe[0])) for pipe in pipes)
    return Judgement(pipes, tuple(wrong_at), clash, kept, paths, oracle)


def _joined_up(puzzle: Puzzle, drawn: Drawn) -> tuple[Pipe, ...]:
    """The runs as pipes, each from a dot on. Raises InvalidInput for a run that belongs to none."""
    dots = {dot for pair in puzzle.dots.values() for dot in pair}
    pipes: list[Pipe] = []
    waiting = _runs(drawn, len(puzzle.graph.names))
    while waiting:
        growing = {pipe[-1]: number for number, pipe in enumerate(pipes)}
        for run in waiting:
            nodes = run if run[0] in dots or run[0] in growing else run[::-1]
            if nodes[0] in dots:
                pipes.append(nodes)
            elif nodes[0] in growing:
                pipes[growing[nodes[0]]] += nodes[1:]
            else:
                continue
            waiting.remove(run)
            break
        else:
            place = shortened(puzzle.describe(waiting[0][0]))
            raise InvalidInput(f"the pipe drawn at {place} leads to no dot; give it from a dot on")
    return tuple(pipes)


def _runs(drawn: Drawn, size: int) -> list[Pipe]:
    advice = "give each drawn pipe as its node numbers, from a dot on"
    try:
        given = drawn.values() if isinstance(drawn, Mapping) else drawn
        runs = [tuple(map(index, run.nodes if isinstance(run, HasNodes) else run)) for run in given]
    except TypeError:
        raise InvalidInput(advice) from None
    for node in (node for run in runs for node in run):
        if not 0 <= node < size:
            raise InvalidInput(f"the board has no node {node}; {advice}")
    return [run for run in runs if run]


def _right_start(oracle: Oracle, pipe: Pipe) -> Pipe:
    """As much of it as some solution holds. On a level, that takes one proof."""
    while True:
        routes = (oracle.route(paths, pipe[0]) for paths in oracle.known)
        start = max((_shared_start(pipe, route) for route in routes), key=len)
        if start == pipe or not oracle.solution_with([pipe[: len(start) + 1]]):
            return start


def _shared_start(pipe: Pipe, route: Pipe) -> Pipe:
    alike = takewhile(lambda nodes: nodes[0] == nodes[1], zip(pipe, route, strict=False))
    return tuple(node for node, _ in alike)


def _fewest_that_clash(oracle: Oracle, pipes: Sequence[Pipe], among: list[int]) -> tuple[int, ...]:
    if oracle.solution_with([pipes[number] for number in among]):
        return ()
    for spare in among[:]:
        if not oracle.solution_with([pipes[number] for number in among if number != spare]):
            among = [number for number in among if number != spare]
    return tuple(among)
