"""A picture that could not be read: its draft, and the ways out."""

import os
from dataclasses import replace
from itertools import count
from pathlib import Path

from flowvision import pipeline
from flowvision.cli.console import shell_word
from flowvision.cli.folders import head, holds_board
from flowvision.cli.inputs import Input
from flowvision.cli.naming import with_ending
from flowvision.cli.outcome import Outcome, Task
from flowvision.errors import Unreadable
from flowvision.reading.options import ReadOptions
from solver import formats

WAYS_OUT = "--crop X,Y,W,H, --size COLSxROWS or --type square|hex|circle|graph"


def unreadable(task: Task, error: Unreadable, options: ReadOptions, force: bool = False) -> Outcome:
    outcome = Outcome().fail(error)
    if error.draft:
        outcome.ending = "doubtful"
        doubts = [doubt for doubt in pipeline.doubts(error.draft) if doubt not in str(error)]
        outcome.message = ": ".join([str(error), *doubts[:1]])  # for the summary and the JSON
        outcome.advice += [f"also: {doubt}" for doubt in doubts[1:]]
        # The file says what to check, for whoever opens it after the terminal has scrolled on.
        note = "; ".join(pipeline.doubts(error.draft)) or str(error)
        puzzle = replace(error.draft.puzzle, meta=(*error.draft.puzzle.meta, ("doubts", note)))
        ending = f".draft.{formats.best_format(puzzle)}"
        _add_draft(outcome, task, ending, formats.write(puzzle).encode(), force)
    if board := _board_beside(task.source):
        outcome.advice.append(f"it has a board file: `flowvision solve {shell_word(board)}`")
    outcome.advice.append(_ways_out(task.source, options))
    return outcome


def _add_draft(outcome: Outcome, task: Task, ending: str, draft: bytes, force: bool) -> None:
    def holds_another(path: Path) -> bool:
        return os.path.lexists(path) and head(path, len(draft) + 1) != draft

    path = with_ending(task.base, ending)
    numbers = count(2)
    while not task.source.path and holds_another(path):  # that of an earlier stdin or clipboard
        path = with_ending(task.base, f"-{next(numbers)}{ending}")
    solve_it = f"`flowvision solve {shell_word(path)}`"
    if holds_another(path) and not force:
        outcome.advice.append(
            f"kept the earlier draft, which may hold your corrections: run {solve_it}, "
            "or delete it to get a new one"
        )
        return
    if holds_another(path) or not os.path.lexists(path):
        outcome.files[path] = draft
    outcome.advice.append(f"correct the draft {path}, then run {solve_it}")


def _board_beside(source: Input) -> Path | None:
    if source.path is None:
        return None
    boards = (source.path.with_suffix(suffix) for suffix in (".flow", ".json"))
    return next((path for path in boards if os.path.lexists(path) and holds_board(path)), None)


def _ways_out(source: Input, options: ReadOptions) -> str:
    words = ["flowvision", "debug", shell_word(source.path) if source.path else "PICTURE"]
    if options.crop:
        words += ["--crop", ",".join(map(str, options.crop))]
    if options.size:
        words += ["--size", "x".join(map(str, options.size))]
    if options.kind:
        words += ["--type", options.kind]
    return f"`{' '.join(words)}` shows what was seen; {WAYS_OUT} may help"
