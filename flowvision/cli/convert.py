"""`flowvision convert`."""

import os
from argparse import Namespace
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from flowvision import pipeline
from flowvision.cli import console, files, naming
from flowvision.cli.arguments import read_options
from flowvision.cli.batch import run_batch
from flowvision.cli.doubt import unreadable
from flowvision.cli.folders import PICTURE_SUFFIXES, holds_board
from flowvision.cli.inputs import Gathered, Input, gather
from flowvision.cli.outcome import Outcome, Task
from flowvision.errors import Unreadable
from flowvision.reading.options import ReadOptions
from solver import formats
from solver.errors import InvalidInput
from solver.formats import Format, printable

FILE_FORMATS: dict[str, Format] = {".flow": "flow", ".json": "json", ".link": "link"}


@dataclass(frozen=True)
class ConvertSettings:
    options: ReadOptions
    to: Format | None
    force: bool
    output: str | None
    file: Path | None  # if -o names one board file

    def prints(self, source: Input) -> bool:
        """Without -o, a link is more use on the screen, and stdin has no place beside it."""
        if self.output is None:
            return self.to == "link" or source.path is None
        return self.output == "-"


def run(args: Namespace) -> int:
    if args.output == "":
        raise InvalidInput("-o needs a name")
    found = gather(args.inputs, args.output)
    file, folder = _destination(args, found)
    to = FILE_FORMATS[file.suffix.lower()] if file else args.to
    settings = ConvertSettings(read_options(args), to, args.force, args.output, file)
    tasks = list(map(Task, found.inputs, _bases(found.inputs, folder, to)))
    show = partial(_show, found.many, to)
    return run_batch(found, tasks, partial(convert_one, settings), show, args.jobs)


def _destination(args: Namespace, found: Gathered) -> tuple[Path | None, Path | None]:
    """The one board file that -o names, and the folder for all else."""
    if args.output in (None, "-"):
        return None, None
    path = Path(args.output)
    named = FILE_FORMATS.get(path.suffix.lower())
    if named is None or naming.names_folder(args.output):
        files.prepare_folder(path)
        return None, path
    if found.many:
        raise InvalidInput(f"with many inputs -o names a folder, and {path} is one board file")
    if args.to not in (None, named):
        raise InvalidInput(f"--to {args.to} does not fit the name {path}; change one of them")
    files.refuse_input(path, found.protected)
    return path, path.parent


def _bases(inputs: list[Input], folder: Path | None, to: Format | None) -> list[Path]:
    def is_own_output(item: Input) -> bool:
        beside = item.path is not None and folder is None and not item.picture
        return beside and Path(item.name).suffix == f".{to or 'flow'}"

    # `convert *` finds a.png beside its a.flow. They are not two inputs that want one name.
    chosen = iter(naming.bases([item for item in inputs if not is_own_output(item)], folder))
    bases = [
        Path(item.name).with_suffix("") if is_own_output(item) else next(chosen) for item in inputs
    ]
    return list(map(_apart_from_twin, inputs, bases))


def _apart_from_twin(item: Input, base: Path) -> Path:
    """Beside a.png, an a.flow from an earlier run may not be that of a.jpg, to keep or replace."""
    if not (item.picture and item.path):
        return base
    longer = base.with_name(item.path.name)
    boards = (naming.with_ending(name, end) for name in (base, longer) for end in FILE_FORMATS)
    if base.name != item.stem or not any(map(os.path.lexists, boards)):
        return base
    suffixes = (*PICTURE_SUFFIXES, *map(str.upper, PICTURE_SUFFIXES))
    twins = map(item.path.with_suffix, suffixes)
    return longer if any(_is_other_file(twin, item) for twin in twins) else base


def convert_one(settings: ConvertSettings, task: Task) -> Outcome:
    prints = settings.prints(task.source)
    if task.source.picture and not prints and not settings.force:
        for to in [settings.to] if settings.to else ["flow", "json"]:
            path = settings.file or naming.with_ending(task.base, f".{to}")
            if _is_other_file(path, task.source) and holds_board(path):
                return _kept(path)  # before the picture is read, so that a rerun resumes at once
    try:
        board = pipeline.open_board(task.source.read(), settings.options)
    except Unreadable as error:
        return unreadable(task, error, settings.options, settings.force)
    to = settings.to or formats.best_format(board.puzzle)
    text = formats.write(board.puzzle, to)
    outcome = Outcome(warnings=list(board.warnings))
    path = settings.file or naming.with_ending(task.base, f".{to}")
    if prints:
        outcome.text = text
    elif not os.path.lexists(path):
        outcome.files[path] = text.encode()
    elif task.source.path and not _is_other_file(path, task.source):
        advice = "-o or --to gives a copy"
        outcome.ending, outcome.message = (
            "kept",
            f"it would be its own output, so it is kept; {advice}",
        )
    elif settings.force:
        outcome.files[path] = text.encode()
    elif holds_board(path):
        return _kept(path)
    else:
        raise InvalidInput(f"{path} is in the way and is no board; move it, or give -o or --force")
    return outcome


def _is_other_file(path: Path, source: Input) -> bool:
    own = files.identity(source.path) if source.path else None
    return files.identity(path) not in (None, own)


def _kept(path: Path) -> Outcome:
    return Outcome("kept", message=f"kept {path}, which may hold corrections; --force replaces it")


def _show(many: bool, to: Format | None, task: Task, outcome: Outcome) -> None:
    name = printable(task.source.name)
    if isinstance(outcome.text, str) and outcome.text:
        heading = f"{name}: " if to == "link" else f"==> {name} <==\n"
        console.show(heading * many + outcome.text)
    elif outcome.ending == "done":
        console.show("".join(f"{printable(str(path))}\n" for path in outcome.written))
    elif outcome.ending == "kept" and many:
        outcome.message = None  # the summary counts them
