"""The one table of rules, and the form that an argument from them takes."""

from typing import Literal, NamedTuple

Rule = Literal[
    "mistake",
    "clash",
    "one_way",
    "corner",
    "strand",
    "beside_itself",
    "edge",
    "cut_off",
    "nested_bends",
    "look_ahead",
    "chokepoint",
    "chain",
    "trial",
    "choice",
]

# How hard each rule is to see, in about as many cells looked at. The coach prefers the light
# ones, a step takes the name of its heaviest, and a level is rated by those of its steps.
WEIGHTS: dict[Rule, int] = {
    "mistake": 0,
    "clash": 0,
    "one_way": 0,
    "corner": 1,
    "strand": 1,
    "beside_itself": 1,
    "edge": 3,
    "cut_off": 3,
    "nested_bends": 4,
    "look_ahead": 7,
    "chokepoint": 9,
    "chain": 12,
    "trial": 20,
    "choice": 20,
}

LOOK_AHEAD = 3  # forced moves that a player follows in their head; more of them make a chain

Route = tuple[int | None, tuple[int, ...]]  # the end that draws it, if that is known; its nodes


class Objection(NamedTuple):
    """Why a way is wrong."""

    harm: Rule  # what goes wrong in the end
    stranded: tuple[int, ...] = ()  # cells left empty, heads cut off, or the chokepoint
    ends: tuple[int, ...] = ()  # one of each pair that is cut off, squeezed or beside itself
    needs: int = 0  # the pencilled moves that it rests on, a bit for each
    ghosts: tuple[Route, ...] = ()  # what the way would bring about
    forced: int = 0  # how many moves it forces before the harm shows

    @property
    def rule(self) -> Rule:
        if self.forced:
            return "look_ahead" if self.forced <= LOOK_AHEAD else "chain"
        return self.harm
