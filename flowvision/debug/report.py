"""One picture's way through the reader, and the same as JSON."""

from dataclasses import dataclass

import numpy as np

from flowvision.debug.boards import FoundBoard, found_boards
from flowvision.debug.diagnosis import Diagnosis, diagnose
from flowvision.errors import Unreadable
from flowvision.layout import Floats, Pixels
from flowvision.reading.attempt import Attempt, what_was_seen
from flowvision.reading.decision.judge import Decision
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.view import make_view
from flowvision.reading.places import Found
from flowvision.reading.reader import attempts, best_of, conclude, read_boards, view_of
from flowvision.reading.result import Reading
from solver import formats


@dataclass(frozen=True, eq=False)
class DebugReport:
    tried: list[Attempt]  # for the board that is shown
    best: Attempt
    boards: list[FoundBoard]  # all those of the picture, as `solve` reads them
    reading: Reading | None  # a draft, if there is a failure
    failure: str | None = None
    diagnosis: Diagnosis | None = None  # of the failure


def report_on(picture: Pixels, options: ReadOptions) -> DebugReport:
    """Of several boards it shows the first that is refused, or else the first."""
    whole = view_of(picture, options)
    tried = list(attempts(picture, whole, options))
    best = best_of(tried, options)
    outcomes = read_boards(picture, options) if best.decision else []
    boards = found_boards(outcomes, whole.box)
    if best.decision and boards:
        wanted = max(boards, key=lambda board: board.failure is not None)
        # The board that the reader came upon first may be another, or only an advert's.
        if not wanted.is_at(Found.of(best.decision).corners):
            tried = list(attempts(picture, make_view(picture, wanted.crop), options))
            best = best_of(tried, options)
    if best.decision is None:
        outcome: Reading | Unreadable = Unreadable(what_was_seen(best, options))
    else:
        outcome = conclude(picture, best.decision, options) if boards else outcomes[0]
    if isinstance(outcome, Unreadable):
        diagnosis = diagnose(best, outcome)
        return DebugReport(tried, best, boards, outcome.draft, str(outcome), diagnosis)
    return DebugReport(tried, best, boards, outcome)


def summary(attempt: Attempt) -> str:
    decision = attempt.decision
    if decision is None:
        cells = attempt.grid_cells
        return f"{cells} cells, but no level's dots" if cells else "no cells"
    found = f"{decision.board.cells.sum()} cells, {decision.board.dots.sum()} dots: "
    return found + ("; ".join(doubt.cause.message for doubt in decision.doubts) or "no doubt")


def fields_of(report: DebugReport) -> dict[str, object]:
    reading, diagnosis = report.reading, report.diagnosis
    return {
        "failure": report.failure,
        "cause": diagnosis and diagnosis.cause,
        "remedy": diagnosis and diagnosis.remedy,
        "failed_stage": diagnosis and diagnosis.stage,
        "doubts": [each.sentence(reading.puzzle) for each in reading.doubts] if reading else [],
        "repairs": reading.repairs if reading else [],
        "board": formats.write(reading.puzzle) if reading else None,
        "boards": [{"crop": board.crop, "failure": board.failure} for board in report.boards],
        "seconds": round(sum(attempt.seconds for attempt in report.tried), 4),
        "attempts": [
            {
                "way": attempt.candidate.way,
                "box": attempt.candidate.view.box,
                "seconds": round(attempt.seconds, 4),
                "result": summary(attempt),
                "shown": attempt.candidate is report.best.candidate,
            }
            for attempt in report.tried
        ],
        "measurements": _measurements(report.best),
    }


def _measurements(attempt: Attempt) -> dict[str, object]:
    """Positions are in the view's pixels."""
    candidate = attempt.candidate
    return {
        "working_size": candidate.view.grey.shape[::-1],
        "scale": candidate.view.scale,
        "light_theme": candidate.view.light,
        "threshold": candidate.ridges.threshold,
        "hough_lines": [
            {"upright": family.upright, "offset": round(offset, 1), "votes": votes, "kept": kept}
            for family in candidate.families
            for offset, votes, kept in zip(
                family.offsets.tolist(), family.votes.tolist(), family.kept.tolist(), strict=True
            )
        ],
        **(_of_board(attempt.decision) if attempt.decision else {}),
    }


def _of_board(decision: Decision) -> dict[str, object]:
    evidence, mesh, assembly = decision.evidence, decision.evidence.mesh, decision.assembly
    names = {cell: assembly.puzzle.describe(node) for node, cell in enumerate(assembly.cells)}
    colours = dict(zip(decision.dots.cells, decision.dots.colours.round().tolist(), strict=True))
    flanks = mesh.flanking(decision.board.cells)
    return {
        "cell_width": round(float(np.median(mesh.widths)), 1),
        "cells": {
            name: {
                "centre": mesh.centres[cell].round(1).tolist(),
                "colour": colours.get(cell),
                "chances": _chances(Content, evidence.contents[cell]),
            }
            for cell, name in names.items()
        },
        "sides": [
            {
                "cells": [names.get(cell) for cell in mesh.sides[side].tolist()],
                "chances": _chances(Line, evidence.lines[side]),
                "wall": bool(decision.board.walls[side] and flanks[side].all()),
            }
            for side in np.flatnonzero(flanks.any(1))
        ],
    }


def _chances(choices: type[Content] | type[Line], chances: Floats) -> dict[str, float]:
    """Those that are not all but ruled out."""
    rounded = {choice.name.lower(): round(float(chances[choice]), 3) for choice in choices}
    return {name: chance for name, chance in rounded.items() if chance}
