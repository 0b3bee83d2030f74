"""`flowvision print` for one job: each board solved and rated, ready for its page."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from flowvision.archive.job import Job
from flowvision.archive.report import Report
from flowvision.archive.store import Store
from flowvision.archive.work import report_on
from flowvision.board import Board
from flowvision.core.answer import DEFAULT_TIMEOUT, solve_board
from flowvision.drawing.booklet import Entry, in_font
from flowvision.inputs.progress import OnProgress
from solver.errors import OutOfTime
from solver.rating import rate_solved
from solver.solving import as_solved


def entries(job: Job, on_progress: OnProgress) -> Iterator[Report]:
    """The report on a board that can be printed has the field `entry`."""
    store = Store(job)
    return (report_on(each, store, partial(_entry, job)) for each in job.boards(on_progress))


def _entry(job: Job, board: Board) -> Report:
    answer = solve_board(replace(board, pipes=()), unique=True)
    puzzle, result = board.puzzle, answer.result
    report = Report(job.input.name, board.origin, doubts=answer.doubts, puzzle=puzzle)
    if result.status != "solved":
        report.status, report.message = result.status, answer.why_unsolved
        return report
    played = as_solved(puzzle, result)
    notes = [puzzle.size, *["several solutions"] * bool(result.second)]
    try:
        if result.unique is None:
            raise OutOfTime
        if result.unique:
            notes.append(rate_solved(played, result.paths, DEFAULT_TIMEOUT).difficulty)
    except OutOfTime:
        report.warnings.append("time ran out, so it is printed without a difficulty")
    notes += ["cells may stay empty"] * (not played.fill) + ["may be misread"] * bool(board.doubts)
    title = " ".join((puzzle.metadata("title") or "").split())
    if in_font(title).count("?") > title.count("?"):
        report.warnings.append("the font lacks some of its title's characters; they print as ?")
    report.fields["entry"] = Entry(puzzle, result.paths, in_font(title), ", ".join(notes))
    return report
