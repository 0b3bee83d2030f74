"""A board that could not be read: its draft, the user's correction of that, and the ways out."""

import os
from dataclasses import replace
from pathlib import Path

from flowvision import wording
from flowvision.cli import origin
from flowvision.cli.console import shell_word
from flowvision.cli.folders import head, holds_board
from flowvision.cli.inputs import Input
from flowvision.cli.naming import with_ending
from flowvision.cli.outcome import Outcome, Task
from flowvision.errors import Unreadable
from flowvision.inputs import Found, Opened
from flowvision.sources import read_file
from solver import formats
from solver.errors import InvalidInput
from solver.puzzle import Puzzle
from solver.sameness import level_id

WAYS_OUT = "--crop X,Y,W,H, --size COLSxROWS or --type square|hex|circle|graph"
DOUBTS_KEY, AS_READ_KEY = "doubts", "read_as"  # the second tells a corrected draft from a fresh one


def unreadable(task: Task, found: Found, error: Unreadable, force: bool = False) -> Outcome:
    outcome = Outcome().fail(error)
    if error.draft:
        outcome.ending = "doubtful"
        doubts = [doubt for doubt in wording.doubts(error.draft) if doubt not in str(error)]
        if doubts:  # for the summary and the JSON; the error may name the cause, but no cells
            cause, *cells = doubts[0].rsplit(" (", 1)
            said = cells and cause in str(error)
            outcome.message = (
                str(error).replace(cause, doubts[0], 1) if said else f"{error}: {doubts[0]}"
            )
        outcome.advice += [f"also: {doubt}" for doubt in doubts[1:]]
        # The file says what to check, for whoever opens it after the terminal has scrolled on.
        note = "; ".join(wording.doubts(error.draft)) or str(error)
        puzzle = origin.with_origin(error.draft.puzzle, task, found)
        meta = (*puzzle.meta, (DOUBTS_KEY, note), (AS_READ_KEY, level_id(puzzle)))
        _add_draft(outcome, task, found, replace(puzzle, meta=meta), force)
    if found.alone and (board := _board_beside(task.source)):
        outcome.advice.append(f"it has a board file: `flowvision solve {shell_word(board)}`")
    return outcome


def _add_draft(outcome: Outcome, task: Task, found: Found, puzzle: Puzzle, force: bool) -> None:
    try:
        draft = formats.write(puzzle).encode()
    except InvalidInput:  # what was seen makes no board that a file can hold
        outcome.ending = "unreadable"
        return

    def holds_another(path: Path) -> bool:
        return os.path.lexists(path) and head(path, len(draft) + 1) != draft

    base = origin.base_for(task, found, puzzle, force)
    ending = f".draft.{formats.best_format(puzzle)}"
    path, number = with_ending(base, ending), 1
    while not task.source.path and holds_another(path):  # that of an earlier stdin or clipboard
        number += 1
        path = with_ending(base, f"-{number}{ending}")
    solve_it = f"`flowvision solve {shell_word(path)}`"
    if holds_another(path) and not force:
        outcome.advice.append(
            f"kept the earlier draft, which may hold your corrections: run {solve_it}, "
            "or delete it to get a new one"
        )
    else:
        if holds_another(path) or not os.path.lexists(path):
            outcome.files[path] = draft
        outcome.advice.append(f"correct the draft {path}, then run {solve_it}")
    outcome.output, outcome.puzzle = path, puzzle


def corrected_draft(task: Task, found: Found, error: Unreadable) -> Opened | None:
    """This board's draft, if the user has changed or confirmed it, and it now checks and solves."""
    for base in origin.bases(task, found):
        for path in (with_ending(base, ".draft.flow"), with_ending(base, ".draft.json")):
            try:
                puzzle = formats.parse(read_file(path))
            except InvalidInput:
                continue
            fresh = error.draft.puzzle if error.draft else None
            if _is_correction(puzzle, fresh, task.source) and _solves(puzzle):
                kept = (entry for entry in puzzle.meta if entry[0] not in (DOUBTS_KEY, AS_READ_KEY))
                warning = f"the picture is doubtful, so this is your corrected draft, {path}"
                return Opened(replace(puzzle, meta=tuple(kept)), warnings=(warning,))
    return None


def _is_correction(draft: Puzzle, fresh: Puzzle | None, source: Input) -> bool:
    digest = origin.digest_in(draft)
    if digest != source.digest and (digest or not source.path):
        return False
    if draft.metadata(DOUBTS_KEY) is None:
        return True
    if as_read := draft.metadata(AS_READ_KEY):
        return as_read != level_id(draft)
    # Older drafts record neither picture nor reading, so one must be like today's, yet changed.
    if fresh is None or level_id(fresh) == level_id(draft):
        return False
    return 2 * len(_pairs(fresh) & _pairs(draft)) >= len(_pairs(draft))


def _pairs(puzzle: Puzzle) -> set[frozenset[object]]:
    return {frozenset(map(puzzle.place, nodes)) for nodes in puzzle.dots.values()}


def _solves(puzzle: Puzzle) -> bool:
    from solver.solving import solve

    return solve(puzzle).status == "solved"


def _board_beside(source: Input) -> Path | None:
    if source.path is None:
        return None
    boards = (source.path.with_suffix(suffix) for suffix in (".flow", ".json"))
    return next((path for path in boards if os.path.lexists(path) and holds_board(path)), None)


def ways_out(task: Task, outcome: Outcome) -> str:
    source, options = task.source, task.options
    is_a_file = source.path and source.is_one_picture and not outcome.where
    words = ["flowvision", "debug", shell_word(source.path) if is_a_file else "SCREENSHOT"]
    if options.crop:
        words += ["--crop", ",".join(map(str, options.crop))]
    if options.size:
        words += ["--size", "x".join(map(str, options.size))]
    if options.kind:
        words += ["--type", options.kind]
    return f"`{' '.join(words)}` shows what was seen; {WAYS_OUT} may help"
