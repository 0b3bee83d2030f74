"""An answer as the fields of `solve --json`."""

from collections.abc import Iterable

from flowvision.core.answer import Answer
from flowvision.core.names import colour_words, has_colours, known_colours
from solver.coaching import Step
from solver.look import signs_of
from solver.puzzle import Paths


def record(answer: Answer, unique: bool = False) -> dict[str, object]:
    """Those that follow `input`. `unique` says whether that was asked."""
    puzzle, result = answer.puzzle, answer.result

    def cells(nodes: Iterable[int]) -> list[object]:
        return list(map(puzzle.place, nodes))

    def paths(solution: Paths) -> dict[str, object]:
        return {label: cells(path) for label, path in solution.items()}

    def step_fields(step: Step) -> dict[str, object]:
        explained = {"rule": step.rule, "reason": step.reason}
        strokes = {"strokes": answer.strokes_of(step)} if answer.reading else {}
        return {"label": step.label, "cells": cells(step.nodes), **explained, **strokes}

    fields: dict[str, object] = {
        "status": result.status,
        "paths": paths(result.paths),
        "seconds": round(result.seconds, 6),
        "doubts": answer.doubts,
    }
    if signs := signs_of(puzzle):
        fields["signs"] = signs
    if unique:
        fields["unique"] = result.unique
    if result.second:
        fields["second"] = paths(result.second)
    if answer.note:
        fields["note"] = answer.note
    if known := known_colours(answer.board):
        names = colour_words(answer.board) if has_colours(answer.board) else answer.names
        fields["colours"] = {
            label: {"name": name, "rgb": list(map(int, known[label]))}
            for label, name in names.items()
            if label in known
        }
    if (answer.reading or answer.board.pipes) and result.status == "solved":
        fields["drawn"] = [
            {
                "label": pipe.label,
                "cells": cells(pipe.nodes),
                "wrong_at": None if pipe.wrong_at is None else puzzle.place(pipe.wrong_at),
            }
            for pipe in answer.drawn
        ]
    if answer.reading and result.status == "solved":
        fields["strokes"] = answer.strokes
    if answer.review.unclear:
        fields["unclear"] = list(dict(answer.review.unclear))
    if answer.step:
        fields["step"] = step_fields(answer.step)
    if answer.shown.walk is not None:
        fields["steps"] = list(map(step_fields, answer.steps))
    if answer.advice:
        fields["advice"] = answer.advice
    if answer.why_unsolved:
        fields["message"] = answer.why_unsolved
    return fields
