"""An answer as the fields of `solve --json`."""

from collections.abc import Iterable

from flowvision.answering.answer import Answer
from flowvision.answering.names import known_colours
from solver.puzzle import Paths
from solver.result import Result


def record(answer: Answer, unique: bool = False) -> dict[str, object]:
    """Those that follow `input`. `unique` says whether that was asked."""
    puzzle, result = answer.puzzle, answer.result

    def cells(nodes: Iterable[int]) -> list[object]:
        return list(map(puzzle.place, nodes))

    def places(paths: Paths) -> dict[str, object]:
        return {label: cells(path) for label, path in paths.items()}

    fields: dict[str, object] = {
        "status": result.status,
        "paths": places(result.paths),
        "seconds": round(result.seconds, 6),
    }
    if unique:
        fields["unique"] = result.unique
    if result.second:
        fields["second"] = places(result.second)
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
