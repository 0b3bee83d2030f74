"""`flowvision print`."""

from argparse import Namespace
from pathlib import Path

from flowvision.archive import files, naming
from flowvision.archive.booklet import entries
from flowvision.archive.gather import gather
from flowvision.archive.job import apart_from_twin, plan
from flowvision.archive.report import EXIT_CODES, Report
from flowvision.cli import console
from flowvision.cli.arguments import read_options
from flowvision.cli.batch import run_batch
from flowvision.drawing.booklet import MOST_PER_PAGE, Entry, booklet
from solver.errors import InvalidInput
from solver.wording import counted


def run(args: Namespace) -> int:
    path = Path(args.output)
    if path.suffix.lower() != ".pdf" or naming.names_folder(args.output):
        raise InvalidInput("-o names the booklet, so end it in .pdf")
    if args.per_page > MOST_PER_PAGE:
        raise InvalidInput(f"a page holds at most {MOST_PER_PAGE} levels; lower --per-page")
    gathered = gather(args.inputs)
    files.refuse_input(path, gathered.protected)
    files.prepare_folder(path.parent)
    jobs = list(map(apart_from_twin, plan(gathered, read_options(args), None)))
    reports: list[Report] = []
    exit_code = run_batch(gathered, jobs, entries, reports.append, args.jobs)
    levels = [entry for each in reports if isinstance(entry := each.fields.get("entry"), Entry)]
    if not levels:
        console.tell(f"there is no level to print, so {path} is not written")
        return exit_code or InvalidInput.exit_code
    files.write_file(path, booklet(levels, path.stem, args.paper, args.per_page, args.solutions))
    failures = sum(EXIT_CODES[report.status] > 0 for report in reports)
    without = f", without the {failures:,} named above" if failures else ""
    console.tell(f"wrote {path}: {counted(len(levels), 'level')}{without}")
    return exit_code
