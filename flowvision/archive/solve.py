"""`flowvision solve` for one job: each board's answer, and an overlay for each picture."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path

from flowvision.archive import naming
from flowvision.archive.files import write_file
from flowvision.archive.job import Job
from flowvision.archive.report import Report
from flowvision.archive.store import Store
from flowvision.archive.work import report_on
from flowvision.board import Board, Origin
from flowvision.core import pictures
from flowvision.core.answer import Answer, solve_board
from flowvision.core.record import record
from flowvision.core.showing import Showing
from flowvision.inputs.progress import OnProgress
from flowvision.reading.options import ReadOptions
from solver.errors import InvalidInput
from solver.search import replay
from solver.solving import Engine

STDOUT = Path("-")


@dataclass(frozen=True)
class Solving:
    showing: Showing
    engine: Engine
    timeout: float
    unique: bool
    as_text: Callable[[Answer], str] | None  # None for JSON
    draws: bool
    picture: Path | None  # if -o names one
    animation: Path | None
    over: tuple[str, ReadOptions] | None  # the screenshot to draw over, and how to read it

    def __call__(self, job: Job, on_progress: OnProgress) -> Iterator[Report]:
        store, boards = Store(job), job.boards(on_progress)
        for _, in_picture in groupby(boards, lambda board: board.origin.first_in_picture):
            answers: list[Answer] = []
            solve = partial(self._solve, job, answers)
            reports = [report_on(board, store, solve) for board in in_picture]
            if answers and self.draws:
                solved = next(report for report in reports if report.status == "done")
                try:
                    self._draw(job, answers, reports[0].origin, solved)
                except InvalidInput as error:
                    solved.status, solved.message = error.status, str(error)
            yield from reports

    def _solve(self, job: Job, answers: list[Answer], board: Board) -> Report:
        if self.over:
            try:
                board = pictures.over_picture(board, *self.over)
            except InvalidInput as error:
                raise InvalidInput(f"{self.over[0]}: {error}") from None
        answer = solve_board(board, self.showing, self.engine, self.timeout, self.unique)
        result = answer.result
        report = Report(job.input.name, board.origin, doubts=answer.doubts, puzzle=board.puzzle)
        report.warnings += filter(None, [answer.note])
        if self.as_text is None:
            report.fields = record(answer, self.unique)
        if result.status != "solved":
            advice = "; allow more with --timeout" if result.status == "timeout" else ""
            report.status, report.message = result.status, f"{answer.why_unsolved}{advice}"
            return report
        if self.as_text and self.picture != STDOUT:
            report.printed = self.as_text(answer)
        if not self.showing.ways or self.picture == STDOUT:  # or it is among the results
            report.advice = answer.advice
        if self.animation:
            self._animate(answer, naming.numbered(self.animation, board.origin), report)
        answers.append(answer)
        return report

    def _animate(self, answer: Answer, path: Path, report: Report) -> None:
        shows_search = self.engine == "search" and answer.result.paths
        tries = list(replay.steps(answer.puzzle, timeout=self.timeout)) if shows_search else []
        write_file(
            path, answer.animation("gif" if path.suffix.lower() == ".gif" else "webp", tries)
        )
        report.written.append(path)

    def _draw(self, job: Job, answers: list[Answer], first: Origin, report: Report) -> None:
        """One overlay for all the boards of a picture, page or frame, named after the first."""
        answers = [answer for answer in answers if answer.reading] or answers[:1]
        if self.picture == STDOUT and first.number > 1:
            raise InvalidInput("-o - takes one picture; give -o a folder for the others")
        if self.picture == STDOUT:
            report.printed = pictures.overlay_file(answers, ".png")
            return
        origin = first if first.where else replace(first, alone=True)
        named = self.picture and naming.numbered(self.picture, origin)
        path = named or job.output(origin, naming.SOLVED)
        if path in job.protected:
            report.warnings.append(f"left {path} as it is, since it is one of the inputs")
            return
        write_file(path, pictures.overlay_file(answers, path.suffix or ".png"))
        report.written.insert(0, path)
