"""An answer as the fields of `solve --json`."""

import json
from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

from flowvision.core.answer import Answer
from flowvision.core.names import known_colours
from solver.puzzle import Cell
from solver.result import Result


def record(answer: Answer, unique: bool = False) -> dict[str, object]:
    """Those that follow `input`. `unique` says whether that was asked."""
    fields: dict[str, object] = json.loads(record_text(answer, unique))
    return fields


def record_text(answer: Answer, unique: bool = False) -> str:
    """As JSON. Written through lists, the paths would cost a quarter as much as solving them."""
    puzzle, result = answer.puzzle, answer.result
    place = _place_texts(puzzle.graph.names, () if puzzle.by_id else puzzle.cells).__getitem__
    paths = ", ".join(
        [
            f"{_quoted(label)}: [{', '.join(map(place, path))}]"
            for label, path in result.paths.items()
        ]
    )
    others = json.dumps(_other_fields(answer, unique))
    return f'{{"status": "{result.status}", "paths": {{{paths}}}, {others[1:]}'


_quoted = lru_cache(json.dumps)


@lru_cache(maxsize=32)
def _place_texts(names: tuple[str, ...], cells: tuple[Cell | None, ...]) -> list[str]:
    """Each node's `Puzzle.place`. Boards of one size share them."""
    return [json.dumps(cell or name) for name, cell in zip_longest(names, cells)]


def _other_fields(answer: Answer, unique: bool) -> dict[str, object]:
    puzzle, result = answer.puzzle, answer.result

    def cells(nodes: Iterable[int]) -> list[object]:
        return list(map(puzzle.place, nodes))

    fields: dict[str, object] = {"seconds": round(result.seconds, 6)}
    if unique:
        fields["unique"] = result.unique
    if result.second:
        fields["second"] = {label: cells(path) for label, path in result.second.items()}
    if result.note:
        fields["note"] = result.note
    if known := known_colours(answer.board):
        fields["colours"] = {
            label: {"name": name, "rgb": list(map(int, known[label]))}
            for label, name in answer.names.items()
            if label in known
        }
    if answer.reading and result.status == "solved":
        fields["drawn"] = [
            {
                "label": pipe.label,
                "cells": cells(pipe.nodes),
                "wrong_at": None if pipe.wrong_at is None else puzzle.place(pipe.wrong_at),
            }
            for pipe in answer.drawn
        ]
        fields["strokes"] = answer.strokes
    if answer.review.unclear:
        fields["unclear"] = list(dict(answer.review.unclear))
    if step := answer.step:
        told = {"rule": step.rule, "reason": step.reason}
        fields["step"] = {"label": step.label, "cells": cells(step.nodes), **told}
    if answer.advice:
        fields["advice"] = answer.advice
    return fields


def why_unsolved(result: Result, timeout: float) -> str | None:
    if result.status == "timeout":
        return f"no verdict within {timeout:g} s"
    if result.status == "unsolvable":
        return f"no solution: {result.reason}" if result.reason else "no solution"
    return None
