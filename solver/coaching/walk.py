"""From the player's pipes to a solution, one stretch at a time, the easiest first.

A step always draws on from a head, as that is all that the game lets a player do. It follows one
solution, and is explained by an objection to each of the head's other ways.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from solver.coaching.judging import Drawn, Judgement, judge
from solver.coaching.objections import Objection, blocks, cramped, tests_for
from solver.coaching.oracle import Pipe
from solver.coaching.sentences import TIDY, Narrator
from solver.errors import InvalidInput
from solver.level import touches_itself
from solver.puzzle import Edge, Puzzle
from solver.search.game import Game

Rule = Literal[
    "mistake",
    "clash",
    "one_way",
    "corner",
    "strand",
    "beside_itself",
    "cut_off",
    "chokepoint",
    "nested_bends",
    "look_ahead",
    "trial",
    "choice",
]

# By kind of objection, the easiest first. A step takes the rule of its hardest objection.
RULES: dict[str, Rule] = {
    "beside_itself": "beside_itself",
    "dead_end": "strand",
    "cut_off": "cut_off",
    "sealed": "strand",
    "chokepoint": "chokepoint",
    "turn": "nested_bends",
    "corner": "nested_bends",
}


@dataclass(frozen=True)
class Step:
    """A stretch of one pipe to draw; or, with the rule "mistake" or "clash", to take back."""

    label: str
    nodes: tuple[int, ...]  # from the cell that it grows out of
    rule: Rule
    reason: str
    marks: tuple[int, ...]  # the nodes that the reason speaks of

    @property
    def edges(self) -> tuple[Edge, ...]:
        """What it adds to the board, each as in `graph.edges`: the smaller node first."""
        drawn = () if self.rule in ("mistake", "clash") else self.nodes
        return tuple((min(step), max(step)) for step in pairwise(drawn))


def explain(
    puzzle: Puzzle,
    drawn: Drawn = (),
    timeout: float | None = 30.0,
    *,
    names: Mapping[str, str] | None = None,
    describe: Callable[[int], str] | None = None,
) -> Iterator[Step]:
    """Each step from the `drawn` pipes to a solution, worked out when it is asked for.

    Reasons call a pair by its entry in `names`, and a node what `describe` does. Raises
    InvalidInput if the board has no solution, and OutOfTime if one step takes too long.
    """
    judgement = judge(puzzle, drawn, timeout)
    if judgement is None:
        raise InvalidInput("this board has no solution to explain; solver.solve says why")
    return steps_after(judgement, names=names, describe=describe)


def steps_after(
    judgement: Judgement,
    *,
    names: Mapping[str, str] | None = None,
    describe: Callable[[int], str] | None = None,
) -> Iterator[Step]:
    """As `explain`, for pipes that have been judged already."""
    oracle = judgement.oracle
    oracle.deadline.restart()
    walk = _Walk(judgement, Narrator(oracle.puzzle, names, describe))
    for step in walk.steps():
        yield step
        oracle.deadline.restart()


class _Opening(NamedTuple):
    """Why a head takes the first step of a stretch."""

    end: int
    rule: Rule
    reason: str
    rests_on_tidy: bool = False
    told: int = 2  # the nodes of the stretch that the reason covers


class _Walk:
    def __init__(self, judgement: Judgement, narrator: Narrator) -> None:
        self.judgement, self.oracle, self.say = judgement, judgement.oracle, narrator
        puzzle = self.oracle.puzzle
        self.game = game = Game(puzzle, self.oracle.deadline, puzzle.fill, touching=True)
        self.ends = {dot: end for end, dot in enumerate(game.heads)}
        self.routes = [self.oracle.route(judgement.paths, dot) for dot in game.heads]
        for pipe in judgement.kept:
            end = self.ends[pipe[0]]
            while end in game.live and len(game.trails[end]) < len(pipe):
                game.play(end, self._next(end))

    def steps(self) -> Iterator[Step]:
        yield from self._corrections()
        while self.game.live:
            ends = sorted(self.game.live)
            yield self._draw(
                self._one_way(ends)
                or self._cramped(ends)
                or self._only_way(ends)
                or self._search(ends)
            )

    def _next(self, end: int) -> int:
        return self.routes[end][len(self.game.trails[end])]

    def _corrections(self) -> Iterator[Step]:
        """The wrong pipes, and then the right ones that have to give way."""
        judgement, game = self.judgement, self.game
        verdicts = zip(judgement.pipes, judgement.kept, judgement.wrong_at, strict=True)
        for pipe, kept, node in sorted(verdicts, key=lambda verdict: verdict[2] is None):
            end, stretch = self.ends[pipe[0]], pipe[len(kept) - 1 :]
            if node is not None:
                is_way = end in game.live and game.heads[end] == kept[-1] and node in game.ways(end)
                at_head = is_way and node == stretch[1]
                objection = blocks(game, end, node) if at_head else None
                reason = self.say.mistake(end, node, kept[-1], objection)
                yield self._step(end, stretch, "mistake", reason)
            elif kept != pipe:
                yield self._step(end, stretch, "clash", self.say.clash(end, kept[-1]))

    def _one_way(self, ends: list[int]) -> _Opening | None:
        ways = self.game.ways
        return next((_Opening(end, "one_way", "") for end in ends if len(ways(end)) == 1), None)

    def _cramped(self, ends: list[int]) -> _Opening | None:
        game = self.game
        for end in ends:
            for cell in cramped(game, end):
                head = game.heads[end]
                (beyond,) = (side for side in game.open_sides(cell) if side != head)
                has_crook = len({*game.neighbours[head]} & {*game.neighbours[beyond]}) > 1
                if has_crook and cell not in self.say.lanes:
                    return _Opening(end, "corner", self.say.corner(end, head, cell, beyond), told=3)
                return _Opening(end, "strand", self.say.strand(end, head, cell, beyond), told=3)
        return None

    def _only_way(self, ends: list[int]) -> _Opening | None:
        """The head whose other ways fall to the easiest test, and name the fewest cells."""
        game, oracle = self.game, self.oracle
        tidy = not touches_itself(oracle.puzzle, self.judgement.paths) and oracle.is_tidy
        tests = tests_for(tidy)

        @cache
        def easiest(end: int, way: int, hardest: int) -> Objection | None:
            easier = easiest(end, way, hardest - 1) if hardest else None
            return easier or tests[hardest](game, end, way)

        for hardest in range(len(tests)):
            cases: dict[int, dict[int, Objection]] = {}
            for end in ends:
                others = {}
                for way in game.ways(end):
                    if way == self._next(end):
                        continue
                    if not (objection := easiest(end, way, hardest)):
                        break
                    others[way] = objection
                else:
                    cases[end] = others
            if cases:
                end = min(cases, key=lambda end: sum(map(_weight, cases[end].values())))
                return self._argue(end, cases[end], tidy)
        return None

    def _argue(self, end: int, others: dict[int, Objection], tidy: bool) -> _Opening:
        head, node = self.game.heads[end], self._next(end)
        if tidy and node == self.game.heads[end ^ 1]:
            return _Opening(end, "beside_itself", self.say.join(end, head, node), True)
        kinds = {objection.kind for objection in others.values()}
        looks_ahead = any(objection.forced for objection in others.values())
        rule = "look_ahead" if looks_ahead else RULES[max(kinds, key=list(RULES).index)]
        reason = self.say.only_way(end, head, node, others)
        needs_tidy = not kinds.isdisjoint({"beside_itself", "turn", "corner"})
        return _Opening(end, rule, reason, needs_tidy or (tidy and looks_ahead))

    def _search(self, ends: list[int]) -> _Opening:
        game = self.game
        end = min(ends, key=lambda end: len(game.ways(end)))
        head, node = game.heads[end], self._next(end)
        pipes = [
            tuple(trail) if other in game.live else self.routes[other]
            for other, trail in enumerate(game.trails)
        ]
        forced = self.oracle.is_forced(pipes, (*game.trails[end], node))
        if forced:
            return _Opening(end, "trial", self.say.trial(end, head, node))
        return _Opening(end, "choice", self.say.choice(end, head, node, forced is False))

    def _draw(self, opening: _Opening) -> Step:
        """Its first step, and on from there while the pipe has only one way."""
        game, (end, rule, reason, rests_on_tidy, told) = self.game, opening
        stretch = [game.heads[end]]
        while len(stretch) == 1 or (end in game.live and len(game.ways(end)) == 1):
            stretch.append(self._next(end))
            game.play(end, stretch[-1])
        joins = end not in game.live
        if rule == "one_way":
            reason = self.say.one_way(end, stretch, joins)
        elif len(stretch) > told:
            reason += f" {self.say.onward(end, stretch, joins)}"
        if not joins and game.ways(end ^ 1) == stretch[-1:]:
            stretch.append(game.heads[end ^ 1])
            game.play(end, stretch[-1])
            reason += f" {self.say.meets(stretch[-1])}"
        if rests_on_tidy:
            reason += f" {TIDY}"
        return self._step(end, tuple(stretch), rule, reason)

    def _step(self, end: int, stretch: Pipe, rule: Rule, reason: str) -> Step:
        return Step(self.game.labels[end // 2], stretch, rule, reason, self.say.take_named())


def _weight(objection: Objection) -> int:
    """Roughly, how many cells a player has to look at."""
    return len(objection.nodes) + 2 * len(objection.forced)
