"""`flowvision convert` for one job: each board to a file, or to text that is printed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from flowvision.archive import naming
from flowvision.archive.boardfile import REPAIRED, BoardFile, with_source
from flowvision.archive.files import write_file
from flowvision.archive.job import Job
from flowvision.archive.report import Report
from flowvision.archive.store import Store
from flowvision.archive.table import add_rating, facts
from flowvision.archive.work import report_on
from flowvision.board import Board, Origin
from flowvision.doubts import Cause, Doubt
from flowvision.inputs.progress import OnProgress
from solver import formats
from solver.errors import InvalidInput
from solver.formats import LINKS, Format

SUFFIXES = {"flow": ".flow", "json": ".json", "link": ".link", "puzzlink": ".link"}


@dataclass(frozen=True)
class Conversion:
    to: Format | None  # None: .flow, or JSON where that cannot hold the board
    force: bool
    output: str | None  # as -o gives it
    file: Path | None  # if that names one board file
    tabulates: bool  # whether reports need their fields
    rates: bool  # and a rating among them

    def __call__(self, job: Job, on_progress: OnProgress) -> Iterator[Report]:
        store, prints = Store(job, self.force), self.prints(job)
        suffixes = (SUFFIXES[self.to],) if self.to else (".flow", ".json")
        finished = [] if prints or self.file or self.force else store.earlier.finished()
        if file := next((file for file in finished if file.ending in suffixes), None):
            reports = iter([_kept(job, Origin(), file)])
        else:
            convert, drafts = partial(self._convert, store), self.output != "-"
            reports = (report_on(each, store, convert, drafts) for each in job.boards(on_progress))
        for report in reports:
            if self.tabulates and report.puzzle:
                report.fields = facts(report.puzzle)
                if self.rates and report.status in ("done", "kept"):
                    add_rating(report, report.puzzle)
            yield report

    def prints(self, job: Job) -> bool:
        """Without -o, a link is more use on the screen, and stdin has no place beside it."""
        if self.output is None:
            return self.to in LINKS or job.input.path is None
        return self.output == "-"

    def _convert(self, store: Store, board: Board) -> Report:
        job, puzzle = store.job, board.puzzle
        to = self.to or formats.best_format(puzzle)
        if to in LINKS and board.doubts:
            raise InvalidInput("a link cannot hold this board's doubts; settle them, or use a file")
        if job.input.is_media and to not in LINKS:
            if not job.options.verify:
                board = replace(board, doubts=(*board.doubts, Doubt(Cause.UNVERIFIED)))
            puzzle = with_source(board, job.input, job.options)
        text = formats.write(puzzle, to)
        report = Report(job.input.name, board.origin, doubts=board.doubt_sentences, puzzle=puzzle)
        if not job.input.is_media and (dropped := formats.dropped(puzzle, to)):
            report.warnings.append(dropped)
        if self.prints(job):
            report.printed = text
            return report
        if self.file:
            saved = store.save_as(board, text, naming.numbered(self.file, board.origin))
        else:
            saved = store.save(board, text, SUFFIXES[to])
        if isinstance(saved, BoardFile):
            if board.doubts or not _drop_doubts(job, board, saved, to):
                return _kept(job, board.origin, saved)
            saved = saved.path
        report.board_file, report.written = saved, [saved]
        return report


def _drop_doubts(job: Job, board: Board, file: BoardFile, to: Format) -> bool:
    """From the file of a board that is now verified, unless the user's comments would go too."""
    if not (job.input.is_media and file.has_doubts) or file.fault or file.path in job.protected:
        return False
    puzzle = file.parsed.valid_puzzle()
    if formats.write(puzzle, to).encode() != file.data:
        return False
    verified = with_source(replace(board, puzzle=puzzle), job.input, job.options)
    write_file(file.path, formats.write(verified, to).encode())
    return True


def _kept(job: Job, origin: Origin, file: BoardFile) -> Report:
    if file.puzzle is None or (file.is_edited and not file.parsed.is_valid):
        return Report(job.input.name, origin, "invalid", f"correct {file.path}, or add --force")
    if file.path in job.protected:
        message = f"kept {file.path}, as it is an input; -o or --to gives a copy"
    else:
        message = (
            f"kept {file.path}, which holds this board or your correction; --force replaces it"
        )
    report = Report(job.input.name, origin, "kept", message, board_file=file.path)
    report.puzzle, report.doubts = file.puzzle, Board.from_puzzle(file.puzzle).doubt_sentences
    if repairs := file.metadata(REPAIRED):
        report.warnings.append(f"repaired: {repairs}")
    return report
