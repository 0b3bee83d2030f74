"""A board in each form that the page offers, or the reason why that form cannot hold it."""

import re

from flowvision.doubts import doubts_of
from solver import formats
from solver.errors import InvalidInput
from solver.formats.browser import first_broken_rule
from solver.formats.link import board_value
from solver.puzzle import Puzzle

BROWSER = "the browser solver at flowpuzzlesolver.net"
REPAIRABLE_RULES = (3, 8, 9)  # the browser solver opens such a file, but does not solve it


def exports(puzzle: Puzzle) -> dict[str, object]:
    offers: dict[str, object] = {}
    for name, offer in {"flow": as_flow, "json": as_json, "link": as_link}.items():
        try:
            offers[name] = offer(puzzle)
        except InvalidInput as error:
            offers[name] = {"text": None, "note": str(error)}
    return offers


def as_flow(puzzle: Puzzle) -> dict[str, object]:
    text = formats.write(puzzle, "flow")
    rule = first_broken_rule(text.encode())
    if rule is None:
        return {"text": text, "note": f"it will open in {BROWSER}", "opens": True}
    if rule.number in REPAIRABLE_RULES:
        outcome = f"it will open in {BROWSER} for repair only"
    else:
        outcome = f"it will not open in {BROWSER}"
    return {"text": text, "note": f"{outcome} (rule {rule.number}): {rule.message}"}


def as_json(puzzle: Puzzle) -> dict[str, object]:
    note = "it holds any board, but will not open in the browser solver"
    return {"text": formats.write(puzzle, "json"), "note": note}


def as_link(puzzle: Puzzle) -> dict[str, object]:
    if doubts_of(puzzle):
        raise InvalidInput("a link cannot hold this board's doubts; settle them, or use a file")
    without = ", without its colours, title or notes" if puzzle.meta else ""
    note = f"it opens this board here{without}"
    value = re.sub(r"\.$", "%2E", board_value(puzzle))  # chat apps take a last dot for a full stop
    return {"text": f"?board={value}", "note": note}
