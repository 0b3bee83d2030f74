"""A worker's part of `flowvision solve`: each board's text, JSON, overlay and animation."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from flowvision.cli import naming
from flowvision.cli.boards import outcome_of
from flowvision.cli.outcome import Outcome, Task
from flowvision.core import Answer, Showing, answer_for
from flowvision.core.answer import AnimationFormat, overlay_of
from flowvision.errors import Unreadable
from flowvision.inputs import Found, Opened, Sheet
from flowvision.reading.options import ReadOptions
from solver.errors import InvalidInput
from solver.solving import Engine

STDOUT = Path("-")
ANIMATION_FORMATS: dict[str, AnimationFormat] = {".gif": "gif", ".webp": "webp"}


class SolveSettings(NamedTuple):
    showing: Showing
    engine: Engine
    timeout: float
    unique: bool
    json: bool
    colour: bool
    draws: bool
    picture: Path | None  # named by -o
    animation: Path | None
    over: tuple[str, ReadOptions] | None  # the screenshot to draw over, and how to read it


def solve_input(settings: SolveSettings, task: Task, sheets: Iterator[Sheet]) -> Iterator[Outcome]:
    for count, sheet in enumerate(sheets):
        solved: list[Answer] = []
        outcomes = [
            outcome_of(task, found, partial(_solve, settings, found, solved)) for found in sheet
        ]
        if solved and settings.draws:
            drawn = next(outcome for outcome in outcomes if outcome.ending == "done")
            is_whole_input = not count and not sheet[0].where
            name = replace(sheet[0], alone=sheet[0].alone or is_whole_input)
            _add_overlay(settings, task, name, solved, drawn)
        yield from outcomes


def _solve(settings: SolveSettings, found: Found, solved: list[Answer], board: Opened) -> Outcome:
    board = _over_its_picture(settings, found, board)
    answer = answer_for(board, settings.showing, settings.engine, settings.timeout, settings.unique)
    result = answer.result
    outcome = Outcome(warnings=[*board.warnings, *filter(None, [result.note])])
    if settings.json:
        from flowvision.core.record import record_text

        outcome.text = record_text(answer, settings.unique)
    if result.status != "solved":
        from flowvision.core.record import why_unsolved

        outcome.ending, outcome.message = result.status, why_unsolved(result, settings.timeout)
        if result.status == "timeout":
            other = ", or use --engine sat" if settings.engine != "sat" else ""
            outcome.message = f"{outcome.message}; allow more with --timeout{other}"
        return outcome
    if not settings.json:
        from flowvision.cli.printout import printout

        outcome.text = printout(answer, settings.showing, settings.colour, settings.unique)
    if not settings.showing.ways or settings.picture == STDOUT:  # or it is among the results
        outcome.remark = answer.advice
    if path := settings.animation:
        outcome.files[naming.numbered(path, found)] = _animation(settings, answer, path)
    solved.append(answer)
    return outcome


def _over_its_picture(settings: SolveSettings, found: Found, board: Opened) -> Opened:
    """That of --over; or, for a corrected draft that stands in for a picture, that picture."""
    draft = found.board.draft if isinstance(found.board, Unreadable) else None
    if not settings.over and not draft:
        return board
    from flowvision.core.over import laid_over, over_picture

    if settings.over:
        return over_picture(board, *settings.over)
    return (draft and laid_over(board, draft, found.profile)) or board


def _animation(settings: SolveSettings, answer: Answer, path: Path) -> bytes:
    kind = ANIMATION_FORMATS[path.suffix.lower()]
    if settings.engine != "search" or not answer.result.paths:
        return answer.animation(kind)
    from solver.search.replay import steps

    return answer.animation(kind, list(steps(answer.puzzle, timeout=settings.timeout)))


def _add_overlay(
    settings: SolveSettings, task: Task, found: Found, solved: list[Answer], outcome: Outcome
) -> None:
    """One picture for all the boards of a sheet."""
    from flowvision.pictures import encode_picture

    pixels = overlay_of([answer for answer in solved if answer.reading] or solved[:1])
    profile = next(filter(None, (answer.board.profile for answer in solved)), None)
    if settings.picture != STDOUT:
        named = settings.picture and naming.numbered(settings.picture, found)
        path = named or naming.with_ending(task.outputs.base(found), ".solved.png")
        encoded = encode_picture(pixels, path.suffix or ".png", profile)
        outcome.files = {path: encoded, **outcome.files}
    elif found.number == 1:
        outcome.text = encode_picture(pixels, ".png", profile)
    else:
        outcome.fail(InvalidInput("-o - takes one picture; give -o a folder for the others"))
