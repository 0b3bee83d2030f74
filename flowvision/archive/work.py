"""A command's work on one job, such that each board ends in a report and costs no other."""

import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

from flowvision.archive import naming
from flowvision.archive.boardfile import BoardFile, with_source
from flowvision.archive.job import Job
from flowvision.archive.report import Report
from flowvision.archive.store import Store
from flowvision.board import Board, Failure, Origin, accepted
from flowvision.core import pictures
from flowvision.doubts import with_doubts
from flowvision.errors import NoBoard, Unreadable
from flowvision.inputs.progress import OnProgress
from solver import formats
from solver.errors import FlowError, InvalidInput
from solver.sameness import level_id

Work = Callable[[Job, OnProgress], Iterator[Report]]  # it must pickle


def reports_on(job: Job, work: Work, on_progress: OnProgress = lambda _: None) -> Iterator[Report]:
    """Those on the input's boards, then on each namesake that is no copy of one of them."""
    levels: set[str] = set()
    for each in (job, *job.namesakes):
        if each is not job and _is_copy(BoardFile.at(Path(each.input.name)), job, levels):
            yield Report(each.input.name, Origin(), "passed over")
            continue
        for report in _guarded(each, work, on_progress):
            if job.namesakes and report.puzzle:
                levels.add(level_id(report.puzzle))
            report.puzzle = None
            yield report


def _is_copy(file: BoardFile, job: Job, levels: set[str]) -> bool:
    return file.level in levels or bool(file.digest and file.digest == job.input.digest)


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
    """`work` on the board, or on the user's version of it. Otherwise its draft is saved."""
    warnings, used = list(found.warnings), None
    try:
        for file in [] if store.force else store.earlier.stand_ins(found):
            if not file.fault:
                used = file
                break
            warnings.append(f"{file.path} cannot be used: {file.fault}")
        report = work(_in_place_of(found, used) if used else accepted(found))
    except Unreadable as error:
        report = _unreadable(Failure(error, found.origin), store, drafts)
    except Exception as error:
        report = failed(store.job, found.origin, error)
    if used and used.path != report.board_file:
        what = "corrected draft" if used.is_draft else "board file"
        warnings.append(f"your {what} {used.path} is used in place of the picture's reading")
    report.warnings[:0] = dict.fromkeys(warnings)
    return report


def _in_place_of(found: Board | Failure, file: BoardFile) -> Board:
    """The file's board, over the picture if it fits there."""
    board = Board(with_doubts(file.parsed.valid_puzzle(), ()), origin=found.origin)
    read = found if isinstance(found, Board) else found.draft
    return (read and read.reading and pictures.laid_over(board, read.reading)) or board


def _unreadable(failure: Failure, store: Store, drafts: bool) -> Report:
    job, draft = store.job, failure.draft
    report = failed(job, failure.origin, failure.error)
    if draft:
        report.doubts, report.puzzle = draft.doubt_sentences, draft.puzzle
    if draft and drafts:
        try:
            puzzle = with_source(draft, job.input, job.options)
            ending = f"{naming.DRAFT}.{formats.best_format(puzzle)}"
            saved = store.save(draft, formats.write(puzzle), ending)
            report.board_file = saved.path if isinstance(saved, BoardFile) else saved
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
