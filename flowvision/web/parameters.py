"""A request's query parameters, which are named as the command line's options are."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from flowvision.core.showing import Showing
from flowvision.reading.options import ReadOptions
from solver.errors import InvalidInput
from solver.puzzle import FALSE_WORDS, TRUE_WORDS
from solver.wording import one_of, quoted

Query = Mapping[str, str]

OF_OVERLAY = "mistakes", "step", "hint", "pipe", "letters", "animate", "board", "crop"
OF_ANY_ROUTE = "name", "picture", "token"
NUMBER = r"[0-9]{1,9}"


@dataclass(frozen=True)
class Wish:
    """What `/api/overlay` is asked for."""

    showing: Showing
    animate: bool
    board: int | None  # among several, from 1
    options: ReadOptions


def wish_in(query: Query) -> Wish:
    """An unknown name is refused: a misspelt `mistakes` would give the whole level away."""
    for name in query:
        if name not in OF_OVERLAY + OF_ANY_ROUTE:
            raise InvalidInput(f"there is no parameter {quoted(name)}; use {one_of(OF_OVERLAY)}")
    counted_step = re.fullmatch(NUMBER, query.get("step", ""))
    showing = Showing(
        mistakes=switch(query, "mistakes"),
        step=int(counted_step[0]) if counted_step else switch(query, "step"),
        hint=number(query, "hint"),
        pipes=(query["pipe"],) if "pipe" in query else (),
        letters=switch(query, "letters"),
    )
    return Wish(showing, switch(query, "animate"), number(query, "board"), read_options(query))


def switch(query: Query, name: str) -> bool:
    """The name alone turns it on."""
    word = query.get(name, "false").lower() or "true"
    if word not in TRUE_WORDS | FALSE_WORDS:
        raise InvalidInput(f"{name} is true or false, not {quoted(word)}")
    return word in TRUE_WORDS


def number(query: Query, name: str) -> int | None:
    if name in query and not re.fullmatch(NUMBER, query[name]):
        raise InvalidInput(f"{name} takes a whole number, as in {name}=2")
    return int(query[name]) if name in query else None


def read_options(query: Query) -> ReadOptions:
    if "crop" not in query:
        return ReadOptions()
    if not re.fullmatch(",".join([NUMBER] * 4), query["crop"]):
        raise InvalidInput("crop takes X,Y,W,H in pixels, as in crop=0,400,1080,1080")
    left, top, width, height = map(int, query["crop"].split(","))
    return ReadOptions(crop=(left, top, width, height))
