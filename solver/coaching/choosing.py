"""Which step to take next: the one that gives most for least thought.

The game holds one half of a pipe, so a step draws on from the half that is there. What is known
of any other head stays in pencil, and is shown beside a step only if that step rests on it.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import comb
from typing import NamedTuple

from solver.coaching.objections import Test, at_once, further_on
from solver.coaching.position import Move, Position
from solver.coaching.rules import WEIGHTS, Objection

# Thought is counted as the rules' weights are, in cells looked at.
READING = 4  # the thought that any step takes
MOST_THOUGHT = 9  # that can be checked at a glance; a step is not carried on past it
STUB_THOUGHT = 15  # at which a step is no better than to draw a lone forced move first
TOO_MUCH_THOUGHT = 30  # past which an argument is a tangle of marks, and a trial says as much
ASIDE = 6  # the thought that it takes to follow an argument about another head first
SPOILER = 10  # added if the stubs give a whole other pipe away, so that it gets its step first
MIXING = 1.5  # the thought that each two rules in one step add
MARK = 0.5  # the thought that a rejected way or a ringed cell takes
MOVE_WORTH = 2  # the thought that is worth spending to carry a step one move further
JOIN_WORTH = 3  # the moves that finishing a pipe counts as
GOOD = 0.5  # moves for each unit of thought, at which no harder idea is looked for
MOST_TRIED = 12  # heads among which the most fruitful trial is sought


class Idea(NamedTuple):
    """A step as it stands in pencil."""

    end: int
    drawn: tuple[Move, ...]  # from its end; then from the other one, if they meet
    context: tuple[Move, ...]  # the other moves that these rest on
    joins: bool
    thought: float

    @property
    def gain(self) -> int:
        """In moves."""
        return len(self.drawn) + JOIN_WORTH * self.joins

    @property
    def gain_per_thought(self) -> float:
        return self.gain / (READING + self.thought)

    @property
    def net_gain(self) -> float:
        """Decides where along its pipe a step stops."""
        return MOVE_WORTH * self.gain - self.thought

    @property
    def is_stub(self) -> bool:
        return self.gain == 1 and not self.drawn[0].argued

    @property
    def burden(self) -> float:
        """Its thought; but all that can be checked at a glance are alike, and a stub is no idea."""
        return max(self.thought, STUB_THOUGHT if self.is_stub else MOST_THOUGHT)


class Chooser:
    def __init__(self, position: Position, routes: Sequence[Sequence[int]]) -> None:
        """`routes` has the solution's path from each end."""
        self.position, self.routes = position, routes
        drawn = [len(trail) for trail in position.trails]
        # By end: the cells that its pipe still has to take.
        self.lacking = [len(path) - drawn[end] - drawn[end ^ 1] for end, path in enumerate(routes)]
        begun = [count > 1 for count in drawn]
        self.drawable = [end for end in sorted(position.live) if begun[end] or not begun[end ^ 1]]

    def plain_idea(self) -> Idea | None:
        """The best that rests on plain moves alone, and does not stop beside its goal."""
        position = self.position
        goals = [position.neighbours[position.heads[end ^ 1]] for end in range(len(self.routes))]
        with position.trying():
            ideas = self._ideas(self.drawable)
        return _best(i for i in ideas if i.joins or i.drawn[-1].node not in goals[i.end])

    def best_idea(self) -> Idea:
        with self.position.trying():
            best = _best(self._ideas(self.drawable))
            if not best or best.gain_per_thought < GOOD or best.burden > MOST_THOUGHT:
                best = _best([best, *self._argued_ideas(at_once)])
            if not best or best.thought > STUB_THOUGHT:
                best = _best([best, *self._argued_ideas(further_on)])
            tight = sorted(self.drawable, key=lambda end: len(self.position.ways(end)))[:MOST_TRIED]
            return best or max(map(self._trial, tight), key=lambda trial: trial[0])[1]

    def _argued_ideas(self, test: Test) -> Iterator[Idea]:
        """For each head, what follows from ruling out its other ways by the test."""
        position = self.position
        for end in sorted(position.live):
            with position.trying():
                if not self._argue(end, test):
                    continue
                self._carry_on(end)
                ideas = self._ideas([end] if end in self.drawable else self.drawable)
            yield from (idea for idea in ideas if idea.thought <= TOO_MUCH_THOUGHT)

    def _carry_on(self, end: int) -> None:
        position = self.position
        while end in position.live and (position.plain_move(end) or self._argue(end, at_once)):
            pass

    def _argue(self, end: int, test: Test) -> bool:
        """Pencils the head's next move, if the test rules out each of its other ways."""
        position, objections = self.position, []
        node, ways = self._next(end), position.ways(end)
        along_edge = len(ways) <= position.sides / 2 and position.room[node] < position.sides
        for way in ways:
            if way != node:
                if not (objection := test(position, end, way)):
                    return False
                if along_edge and objection.rule == "nested_bends":
                    objection = objection._replace(harm="edge")
                objections.append(objection)
        position.pencil(end, node, objections, position.walls_of(end), argued=True)
        return True

    def _trial(self, end: int) -> tuple[int, Idea]:
        """How many moves follow from taking the head's next one on trust, and that step."""
        position = self.position
        with position.trying():
            position.pencil(end, self._next(end), [Objection("trial")], argued=True)
            (idea,) = self._ideas([end])
            for other in sorted(position.live) if position.tidy else ():
                self._carry_on(other)
            return len(position.pencilled), idea

    def _next(self, end: int) -> int:
        return self.routes[end][len(self.position.trails[end])]

    def _ideas(self, ends: Iterable[int]) -> list[Idea]:
        """Pencils the plain moves, and gives the best step that each of these ends then has."""
        position = self.position
        for _ in position.plain_moves():
            pass
        by_end: dict[int, list[Move]] = {}
        for move in position.pencilled:
            by_end.setdefault(move.end, []).append(move)
        moved = (end for end in ends if end in by_end or end not in position.live)
        ideas = (self._carried(end, by_end.get(end, []), by_end.get(end ^ 1, [])) for end in moved)
        return [idea for idea in ideas if idea]

    def _carried(self, end: int, near: list[Move], far: list[Move]) -> Idea | None:
        """As far as its moves are worth the thought, but never to one cell short of joining."""
        joins = end not in self.position.live
        best = None
        for count in range(1, min(len(near), len(near + far) - 2 * joins) + 1):
            idea = self._idea(end, near[:count], False)
            if best and idea.thought > best.burden:
                break
            if not best or best.is_stub or idea.net_gain >= best.net_gain:
                best = idea
        if joins and (len(near) >= len(far) or end ^ 1 not in self.drawable):
            whole = self._idea(end, near + far, True)
            if not best or whole.thought <= max(MOST_THOUGHT, best.thought + JOIN_WORTH):
                return whole
        return best

    def _idea(self, end: int, moves: list[Move], joins: bool) -> Idea:
        needs = own = 0
        for move in moves:
            needs |= move.needs
            own |= move.bit
        others = needs & ~own
        context = [move for move in self.position.pencilled if move.bit & others] if others else []
        pairs = [move.end | 1 for move in context]
        spoils = any(pairs.count(pair) >= self.lacking[pair] > 1 for pair in set(pairs))
        thought = _thought(moves, context) + SPOILER * spoils
        return Idea(end, tuple(moves), tuple(context), joins, thought)


def _thought(moves: list[Move], context: list[Move]) -> float:
    """What it takes to check a step: its rules, and each mark in its picture."""
    asides = [move for move in context if move.argued]
    objections = [each for move in moves + asides for each in move.objections]
    stubs = len(context) + len({move.end for move in context})
    if not objections:
        return stubs
    rules = {each.rule for each in objections}
    rules |= {each.harm for each in objections if each.harm == "chokepoint"}  # hard to see anywhere
    # Turns off an edge are all alike, and are taken in two at a time.
    apart = [each for each in objections if each.harm != "edge"]
    marks = (len(objections) + len(apart)) / 2 + len({at for each in apart for at in each.stranded})
    ghosts = len({ghost for each in apart for ghost in each.ghosts})
    ghosts += sum(each.forced for each in apart)
    reasons = sum(WEIGHTS[rule] for rule in rules) + MIXING * comb(len(rules), 2)
    return reasons + MARK * marks + ghosts + stubs + ASIDE * len(asides)


def _best(ideas: Iterable[Idea | None]) -> Idea | None:
    found = filter(None, ideas)
    return max(found, key=lambda idea: (-idea.burden, idea.gain_per_thought), default=None)
