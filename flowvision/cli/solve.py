"""`flowvision solve`."""

import json
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from flowvision.archive import files, naming
from flowvision.archive.batch import GROUPS_PER_WORKER
from flowvision.archive.gather import Gathered, gather
from flowvision.archive.job import in_parts, plan
from flowvision.archive.report import Report
from flowvision.archive.solve import STDOUT, Solving
from flowvision.cli import console, desktop
from flowvision.cli.arguments import read_options
from flowvision.cli.batch import run_batch
from flowvision.cli.printout import printout
from flowvision.core.showing import Showing
from flowvision.inputs import NO_OPTIONS
from solver.errors import InvalidInput
from solver.wording import printable

OVERLAY_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def run(args: Namespace) -> int:
    _check_options(args)
    gathered, options = _inputs(args), read_options(args)
    picture, folder = _destination(args, gathered)
    showing = Showing(
        args.mistakes, args.step, args.hint, tuple(args.pipe), args.letters, args.steps
    )
    as_text = partial(printout, showing=showing, colour=console.shows_colour(), unique=args.unique)
    solving = Solving(
        showing,
        args.engine,
        args.timeout,
        args.unique,
        as_text=None if args.json else as_text,
        draws=not args.no_image,
        picture=picture,
        animation=_animation(args, gathered, picture),
        over=(args.over, options) if args.over else None,
    )
    jobs = plan(gathered, NO_OPTIONS if args.over else options, folder)
    if args.jobs > 1 and len(jobs) < (parts := args.jobs * GROUPS_PER_WORKER):
        jobs = [part for job in jobs for part in in_parts(job, parts)]
    drawn: list[Path] = []

    def show(report: Report) -> None:
        _show(args, gathered.many, report)
        drawn.extend(report.written[-1:])

    exit_code = run_batch(gathered, jobs, solving, show, args.jobs)
    if args.open and drawn:  # one window for a batch, not one for each picture
        desktop.open_in_viewer((folder or drawn[0].parent) if drawn[1:] else drawn[0])
    return exit_code


def _check_options(args: Namespace) -> None:
    to_stdout = args.output == str(STDOUT) and not args.no_image
    no_file = (args.no_image or to_stdout) and not args.animate
    mistakes = {
        "give an INPUT to solve, or --clipboard": not args.inputs and not args.clipboard,
        "--over needs a screenshot's name": args.over in ("", str(STDOUT)),
        "-o needs a name": args.output == "",
        "--open has no file to show with --no-image or -o -": args.open and no_file,
        "-o - and --json both need stdout; give -o a name": to_stdout and args.json,
        "-o - would print a picture on the terminal; redirect it, or give -o a name": (
            to_stdout and sys.stdout.isatty()
        ),
    }
    for mistake, made in mistakes.items():
        if made:
            raise InvalidInput(mistake)


def _inputs(args: Namespace) -> Gathered:
    copied = desktop.clipboard() if args.clipboard else []
    gathered = gather([*args.inputs, *(copied if isinstance(copied, list) else [])], args.output)
    if not isinstance(copied, list):
        gathered.inputs.append(copied)
    if args.over and (screenshot := files.identity(args.over)):
        gathered.protected.add(screenshot)
    return gathered


def _destination(args: Namespace, gathered: Gathered) -> tuple[Path | None, Path | None]:
    """The one picture that -o names, and the folder for all else."""
    if args.output is None:
        return None, None
    path = Path(args.output)
    is_picture = path == STDOUT or path.suffix.lower() in OVERLAY_SUFFIXES
    if naming.names_folder(args.output) or (gathered.many and not is_picture):
        files.prepare_folder(path)
        return None, path
    if gathered.many:
        raise InvalidInput(f"with many inputs -o names a folder, and {path} is one picture")
    if path == STDOUT:
        return (None if args.no_image else path), None
    if path.suffix and not is_picture:
        advice = "end it in .png, .jpg or .webp, or in / for a folder"
        raise InvalidInput(f"cannot write the picture as {path}; {advice}")
    files.refuse_input(path, gathered.protected)
    return path, path.parent


def _animation(args: Namespace, gathered: Gathered, picture: Path | None) -> Path | None:
    if args.animate is None:
        return None
    path = Path(args.animate)
    if path.suffix.lower() not in (".gif", ".webp"):
        raise InvalidInput(f"--animate writes a .gif or a .webp, and {args.animate!r} is neither")
    if len(gathered.inputs) > 1:
        raise InvalidInput("--animate names one file, so it takes one input")
    if picture and not args.no_image and picture.resolve() == path.resolve():
        raise InvalidInput(f"-o and --animate both name {path}; give them different names")
    files.refuse_input(path, gathered.protected)
    return path


def _show(args: Namespace, is_batch: bool, report: Report) -> None:
    many = is_batch or not report.origin.alone
    if args.json:
        console.show(json.dumps(_json_fields(report, args.unique)) + "\n")
    elif many and isinstance(report.printed, str) and report.printed:
        console.show(f"{printable(report.name)}\n{report.printed}\n")
    else:
        console.show(report.printed)
    if report.advice:
        console.tell(f"{report.name}: " * many + report.advice)
    if not is_batch and not report.origin.where:
        for path in report.written:
            console.tell(f"wrote {path}")


def _json_fields(report: Report, unique: bool) -> dict[str, object]:
    status = {"done": "solved", "doubtful": "unreadable"}.get(report.status, report.status)
    fields = {**report.place(), "status": status, "paths": {}, "seconds": 0}
    fields |= {"unique": None} if unique else {}
    fields |= {**report.fields, "status": status, "doubts": report.doubts}
    return fields | {"message": report.message} if report.message else fields
