"""Tells of each board in its turn, with a progress bar and a closing summary."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing

from flowvision.archive.batch import run_jobs
from flowvision.archive.gather import Gathered
from flowvision.archive.job import Job
from flowvision.archive.report import EXIT_CODES, Report
from flowvision.archive.work import Work
from flowvision.cli import console
from solver.wording import counted

LISTED_FAILURES = 10  # by name in the summary; each was reported in its turn, with its cause
FAILURES = {
    "unsolvable": "with no solution",
    "invalid": "invalid",
    "unreadable": "unreadable",
    "timeout": "out of time",
}


def run_batch(
    gathered: Gathered,
    jobs: Sequence[Job],
    work: Work,
    show: Callable[[Report], None],
    workers: int,
) -> int:
    """Returns the highest exit code. `show` prints a report's results."""
    counts, failed = Counter({"passed over": gathered.passed_over}), list[str]()
    bar = console.ProgressBar()
    try:
        with closing(bar), closing(run_jobs(jobs, work, workers, bar.show)) as results:
            for reports in bar.count(results, len(jobs), "file"):
                for report in reports:
                    counts[report.status] += 1
                    failed += [report.name] if EXIT_CODES[report.status] else []
                    with bar.aside():
                        _tell(report, show)
    except console.StdoutClosed:
        return max(map(EXIT_CODES.__getitem__, counts))
    except KeyboardInterrupt:
        if gathered.many:
            console.tell(
                f"stopped after {counted(counts.total() - counts['passed over'], 'board')}"
            )
        raise
    if gathered.many or counts.total() > 1:
        console.tell(_summary(counts))
        if failed and counts["done"]:  # otherwise they stand right above
            more = f" and {len(failed) - LISTED_FAILURES:,} more" * (len(failed) > LISTED_FAILURES)
            console.tell(f"not done: {'; '.join(failed[:LISTED_FAILURES])}{more}")
    return max(map(EXIT_CODES.__getitem__, counts))


def _tell(report: Report, show: Callable[[Report], None]) -> None:
    for warning in report.warnings:
        console.tell(f"{report.name}: warning: {warning}")
    if report.status == "passed over":
        return
    if report.status not in ("doubtful", "unreadable"):  # whose message has its first doubt
        for doubt in report.doubts:
            console.tell(f"{report.name}: warning: it may be misread: {doubt}")
    show(report)
    if report.message:
        console.tell(f"{report.name}: {report.message}")
    if report.status == "doubtful":
        console.tell(f"  the draft is {report.board_file}; once it is right, run this again")


def _summary(counts: Counter[str]) -> str:
    kept = f"{counts['kept']:,} kept as they were (see --force), " if counts["kept"] else ""
    failed = sum(counts[status] for status in FAILURES)
    line = f"{counts['done']:,} done, {kept}{counts['doubtful']:,} doubtful, {failed:,} failed"
    if failed:
        kinds = (f"{counts[status]:,} {why}" for status, why in FAILURES.items() if counts[status])
        line += f" ({', '.join(kinds)})"
    if counts["passed over"]:
        line += f"; passed over {counted(counts['passed over'], 'other file')}"
    return line
