"""A command's work on one job, such that each board ends in a report and costs no other."""

import sys
import traceback
from collections.abc import Callable, Iterator

from flowvision.archive import naming
from flowvision.archive.job import Job
from flowvision.archive.report import Report
from flowvision.archive.store import DIGEST, BoardFile, Store
from flowvision.board import Board, Failure, Origin
from flowvision.core import pictures
from flowvision.doubts import with_doubts
from flowvision.errors import NoBoard, Unreadable
from flowvision.inputs.progress import OnProgress
from solver import formats
from solver.errors import FlowError, InvalidInput
from solver.puzzle import Puzzle
from solver.sameness import level_id, resembles

Work = Callable[[Job, OnProgress], Iterator[Report]]  # it must pickle


def reports_on(job: Job, work: Work, on_progress: OnProgress = lambda _: None) -> Iterator[Report]:
    """Those on the input's boards, then on each namesake that is no copy of one of them."""
    puzzles: list[Puzzle] = []
    levels: set[str] = set()
    for each in (job, *job.namesakes):
        if each is not job and _is_copy(each, job, puzzles, levels):
            yield Report(each.input.name, Origin(), "passed over")
            continue
        for report in _guarded(each, work, on_progress):
            if job.namesakes and report.puzzle:
                puzzles += [report.puzzle] if each.input.is_media else []
                levels.add(level_id(report.puzzle))
            report.puzzle = None
            yield report


def _is_copy(namesake: Job, job: Job, pictured: list[Puzzle], levels: set[str]) -> bool:
    file = BoardFile.at(namesake.input.path) if namesake.input.path else None
    if file is None:
        return False
    if digest := job.input.is_media and file.puzzle.metadata(DIGEST):
        return digest == job.input.digest or file.level in levels
    return file.level in levels or any(resembles(file.puzzle, puzzle) for puzzle in pictured)


def _guarded(job: Job, work: Work, on_progress: OnProgress) -> Iterator[Report]:
    origin = first_origin(job)
    try:
        for report in work(job, on_progress):
            origin = Origin(report.origin.number + 1, alone=False)
            yield report
    except Exception as error:  # the input as a whole, or the rest of it
        yield failed(job, origin, error)


def first_origin(job: Job) -> Origin:
    return Origin(job.part.start + 1, alone=False) if job.part else Origin()


def report_on(
    found: Board | Failure, store: Store, work: Callable[[Board], Report], drafts: bool = True
) -> Report:
    """`work` on the board, or on the user's correction of it. Otherwise its draft is saved."""
    try:
        try:
            if isinstance(found, Failure):
                raise found.error
            report = work(found)
        except Unreadable as error:
            report = _unreadable(Failure(error, found.origin), store, work, drafts)
    except Exception as error:
        report = failed(store.job, found.origin, error)
    report.warnings[:0] = found.warnings
    return report


def _unreadable(
    failure: Failure, store: Store, work: Callable[[Board], Report], drafts: bool
) -> Report:
    draft = failure.draft
    if file := store.stand_in(failure):
        board = Board(with_doubts(file.puzzle, ()), origin=failure.origin)
        pictured = draft and draft.reading and pictures.laid_over(board, draft.reading)
        report = work(pictured or board)
        if report.board_file != file.path:
            what = "corrected draft" if file.is_draft else "board file"
            report.warnings.append(f"the picture is doubtful, so this is your {what}, {file.path}")
        return report
    report = failed(store.job, failure.origin, failure.error)
    if draft:
        report.doubts, report.puzzle = draft.doubt_sentences, draft.puzzle
    if draft and drafts:
        try:
            puzzle = store.with_source(draft)
            ending = f"{naming.DRAFT}.{formats.best_format(puzzle)}"
            report.board_file, _ = store.save(draft, formats.write(puzzle), ending)
            report.status = "doubtful"
        except InvalidInput as error:
            report.warnings.append(f"no draft is saved: {error}")
    return report


def failed(job: Job, origin: Origin, error: Exception) -> Report:
    item = job.input
    if not isinstance(error, FlowError):  # a bug of ours costs one board too
        return Report(item.name, origin, "invalid", describe_bug(error))
    if item.may_be_other and origin == Origin() and isinstance(error, NoBoard | InvalidInput):
        warnings = [] if isinstance(error, NoBoard) else [f"passed over: {error}"]
        return Report(item.name, origin, "passed over", warnings=warnings)
    message = str(error)
    if isinstance(error, formats.FormatError) and error.problems[1:] and item.path:
        message += "; `flowvision check` lists them all"
    return Report(item.name, origin, error.status, message)


def describe_bug(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "ran out of memory; try a smaller picture, or fewer --jobs"
    if sys.flags.dev_mode:
        traceback.print_exception(error)
    return (
        f"internal error ({type(error).__name__}: {str(error).strip()}); "
        "`python -X dev -m flowvision ...` shows where"
    )
