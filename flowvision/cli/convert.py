"""`flowvision convert`."""

import json
from argparse import Namespace
from pathlib import Path

from flowvision.archive import files, naming
from flowvision.archive.convert import SUFFIXES, Conversion
from flowvision.archive.gather import Gathered, gather
from flowvision.archive.input import PICTURE_SUFFIXES
from flowvision.archive.job import apart_from_twin, plan
from flowvision.archive.report import Report
from flowvision.archive.table import Table
from flowvision.cli import console
from flowvision.cli.arguments import read_options
from flowvision.cli.batch import run_batch
from solver.errors import InvalidInput
from solver.formats import LINKS, Format
from solver.wording import printable

FILE_FORMATS: dict[str, Format] = {".flow": "flow", ".json": "json", ".link": "link"}
NO_FOLDERS = (*PICTURE_SUFFIXES, ".gif", ".pdf", ".txt", ".csv")  # whoever types these wants a file
NO_RATING = "no rating, which needs exactly one solution"


def run(args: Namespace) -> int:
    if "" in (args.output, args.table):
        raise InvalidInput(f"{'-o' if args.output == '' else '--table'} needs a name")
    gathered = gather(args.inputs, args.output)
    file, folder = _destination(args, gathered)
    table, table_file = Table(args.rate), _table_file(args.table, gathered)
    to = args.to or (FILE_FORMATS[file.suffix.lower()] if file else None)
    tabulates = bool(args.json or table_file or args.rate)
    conversion = Conversion(to, args.force, args.output, file, tabulates, args.rate)
    jobs = plan(gathered, read_options(args), folder, SUFFIXES[to or "flow"])

    def show(report: Report) -> None:
        row = table.add(report) if conversion.tabulates else {}
        many = gathered.many or not report.origin.alone
        if args.json:
            console.show(
                json.dumps(row | {"text": report.printed} if report.printed else row) + "\n"
            )
        elif isinstance(report.printed, str) and report.printed:
            name = printable(report.name)
            console.show(
                (f"{name}: " if to in LINKS else f"==> {name} <==\n") * many + report.printed
            )
        else:
            console.show("".join(f"{printable(str(path))}\n" for path in report.written))
        if args.rate and not (args.json or table_file) and report.status in ("done", "kept"):
            rating = f"{row['difficulty']}, score {row['score']}" if row["score"] else NO_RATING
            console.tell(f"{report.name}: {rating}")
        if report.status == "kept" and many:
            report.message = None  # the summary counts them

    try:
        return run_batch(gathered, list(map(apart_from_twin, jobs)), conversion, show, args.jobs)
    finally:  # after Ctrl-C too, for the boards that were finished
        if table_file:
            files.write_file(table_file, table.as_csv())


def _table_file(name: str | None, gathered: Gathered) -> Path | None:
    if name is None:
        return None
    path = Path(name)
    if path.suffix.lower() != ".csv" or naming.names_folder(name):
        raise InvalidInput(f"--table writes a .csv file, and {name} is not the name of one")
    files.refuse_input(path, gathered.protected)
    files.prepare_folder(path.parent)
    return path


def _destination(args: Namespace, gathered: Gathered) -> tuple[Path | None, Path | None]:
    """The one board file that -o names, and the folder for all else."""
    if args.output in (None, "-"):
        return None, None
    path = Path(args.output)
    suffix = "" if naming.names_folder(args.output) else path.suffix.lower()
    if suffix in NO_FOLDERS:
        advice = "end it in .flow, .json or .link, or in / for a folder"
        raise InvalidInput(f"cannot write a board as {path}; {advice}. `solve` draws pictures")
    if suffix not in FILE_FORMATS:
        files.prepare_folder(path)
        return None, path
    if gathered.many:
        raise InvalidInput(f"with many inputs -o names a folder, and {path} is one board file")
    if args.to and SUFFIXES[args.to] != suffix:
        raise InvalidInput(f"--to {args.to} does not fit the name {path}; change one of them")
    files.refuse_input(path, gathered.protected)
    return path, path.parent
