"""`flowvision solve`."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from flowvision.cli import console, files, naming
from flowvision.cli.answers import ANIMATION_FORMATS, STDOUT, SolveSettings, solve_input
from flowvision.cli.arguments import read_options
from flowvision.cli.batch import run_batch
from flowvision.cli.inputs import Gathered, gather
from flowvision.cli.outcome import Outcome, Task
from flowvision.core import Showing
from flowvision.core.answer import DEFAULT_TIMEOUT
from flowvision.inputs import NO_OPTIONS
from solver.errors import InvalidInput
from solver.wording import printable

OVERLAY_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def run(args: Namespace) -> int:
    _check_options(args)
    found, options = _inputs(args), read_options(args)
    if args.over and (screenshot := files.identity(args.over)):
        found.protected.add(screenshot)
    picture, folder = _destination(args, found)
    settings = SolveSettings(
        Showing(args.mistakes, args.step, args.hint, args.pipe, args.letters),
        args.engine,
        args.timeout or DEFAULT_TIMEOUT,
        args.unique,
        args.json,
        console.shows_colour(),
        not args.no_image,
        picture,
        _animation(args, found, picture),
        (args.over, options) if args.over else None,
    )
    if args.no_image and not any(item.picture for item in found.inputs):
        bases = [Path(item.stem) for item in found.inputs]  # there is nothing to write
    else:
        bases = naming.bases(found.inputs, folder)
    names = naming.output_names(found.inputs, bases)
    options = NO_OPTIONS if args.over else options  # they are for that picture
    tasks = [Task(item, name, options) for item, name in zip(found.inputs, names, strict=True)]
    drawn: list[Path] = []

    def show(task: Task, outcome: Outcome) -> None:
        _show(settings, found.many, task, outcome)
        if outcome.ending == "done" and outcome.written and not drawn:
            drawn.append(outcome.written[-1])

    exit_code = run_batch(found, tasks, partial(solve_input, settings), show, args.jobs)
    if args.open and drawn:
        from flowvision.cli.desktop import open_in_viewer

        # One window for a batch, not one for each picture.
        open_in_viewer((folder or drawn[0].parent) if len(tasks) > 1 else drawn[0])
    return exit_code


def _check_options(args: Namespace) -> None:
    to_stdout = args.output == str(STDOUT)
    mistakes = {
        "give an INPUT to solve, or --clipboard": not args.inputs and not args.clipboard,
        "--over needs a screenshot's name": args.over in ("", str(STDOUT)),
        "-o needs a name": args.output == "",
        "--open has nothing to show with --no-image": (
            args.open and args.no_image and not args.animate
        ),
        "--open needs a file to show; give -o a name, not -": (
            args.open and to_stdout and not args.animate
        ),
        "-o - and --json both need stdout; give -o a name": (
            to_stdout and args.json and not args.no_image
        ),
        "-o - would print a picture on the terminal; redirect it, or give -o a name": (
            to_stdout and not args.no_image and sys.stdout.isatty()
        ),
    }
    for mistake, made in mistakes.items():
        if made:
            raise InvalidInput(mistake)


def _inputs(args: Namespace) -> Gathered:
    found = gather(args.inputs, args.output)
    if args.clipboard:
        from flowvision.cli.desktop import clipboard

        copied = clipboard()
        if isinstance(copied, list):  # files, copied in a file manager
            return gather([*args.inputs, *copied], args.output)
        found.inputs.append(copied)
    return found


def _destination(args: Namespace, found: Gathered) -> tuple[Path | None, Path | None]:
    """The one picture that -o names, and the folder for all else."""
    if args.output is None:
        return None, None
    path = Path(args.output)
    suffix = path.suffix.lower()
    if found.many and not naming.names_folder(args.output):
        if path == STDOUT or suffix in OVERLAY_SUFFIXES:
            raise InvalidInput(f"with many inputs -o names a folder, and {path} is one picture")
    elif not naming.names_folder(args.output):
        if path == STDOUT:
            return (None if args.no_image else path), None
        if suffix and suffix not in OVERLAY_SUFFIXES:
            advice = "end it in .png, .jpg or .webp, or in / for a folder"
            raise InvalidInput(f"cannot write the picture as {path}; {advice}")
        files.refuse_input(path, found.protected)
        return path, path.parent
    files.prepare_folder(path)
    return None, path


def _animation(args: Namespace, found: Gathered, picture: Path | None) -> Path | None:
    if args.animate is None:
        return None
    path = Path(args.animate)
    if path.suffix.lower() not in ANIMATION_FORMATS:
        raise InvalidInput(f"--animate writes a .gif or a .webp, and {args.animate!r} is neither")
    if len(found.inputs) > 1:
        raise InvalidInput("--animate names one file, so it takes one input")
    if picture and not args.no_image and picture.resolve() == path.resolve():
        raise InvalidInput(f"-o and --animate both name {path}; give them different names")
    files.refuse_input(path, found.protected)
    return path


def _show(settings: SolveSettings, is_batch: bool, task: Task, outcome: Outcome) -> None:
    many = is_batch or not outcome.alone
    if settings.json:
        console.show(_json_line(settings, task, outcome))
    elif settings.picture == STDOUT and isinstance(outcome.text, str):
        pass  # a board of the picture that was printed
    elif many and isinstance(outcome.text, str) and outcome.text:
        console.show(f"{printable(outcome.name(task))}\n{outcome.text}\n")
    else:
        console.show(outcome.text)
    if outcome.remark:
        console.tell(f"{outcome.name(task)}: " * many + outcome.remark)
    if outcome.ending == "done" and not is_batch and (outcome.alone or task.source.picture):
        for path in outcome.written:
            console.tell(f"wrote {path}")


def _json_line(settings: SolveSettings, task: Task, outcome: Outcome) -> str:
    import json

    if outcome.ending == "done" and isinstance(outcome.text, str):
        return f"{json.dumps(outcome.place(task))[:-1]}, {outcome.text[1:]}\n"
    record = {**outcome.place(task), "status": None, "paths": {}, "seconds": 0}
    record |= json.loads(outcome.text or "{}")
    record["status"] = "unreadable" if outcome.ending == "doubtful" else outcome.ending
    if settings.unique:
        record.setdefault("unique", None)
    if outcome.message:
        record["message"] = outcome.message
    return json.dumps(record) + "\n"
