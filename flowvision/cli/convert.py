"""`flowvision convert`."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path

from flowvision.cli import console, files, naming, origin
from flowvision.cli.arguments import read_options
from flowvision.cli.batch import run_batch
from flowvision.cli.boards import outcome_of
from flowvision.cli.folders import PICTURE_SUFFIXES, board_in, holds_board
from flowvision.cli.inputs import Gathered, Input, gather
from flowvision.cli.naming import OutputName
from flowvision.cli.outcome import Outcome, Task
from flowvision.cli.table import CsvTable, facts
from flowvision.inputs import Found, Opened, Sheet
from solver import formats
from solver.errors import FlowError, InvalidInput
from solver.formats import LINKS, Format, printable
from solver.puzzle import Puzzle
from solver.sameness import level_id

FILE_FORMATS: dict[str, Format] = {".flow": "flow", ".json": "json", ".link": "link"}
ENDINGS = {"flow": ".flow", "json": ".json", "link": ".link", "puzzlink": ".link"}
ONLY_BOARD = Found(FlowError())  # stands for the board of an input that has not been read


@dataclass(frozen=True)
class ConvertSettings:
    to: Format | None
    force: bool
    output: str | None
    file: Path | None  # if -o names one board file
    tabulates: bool  # for --json or --table

    def prints(self, source: Input) -> bool:
        """Without -o, a link is more use on the screen, and stdin has no place beside it."""
        if self.output is None:
            return self.to in LINKS or source.path is None
        return self.output == "-"


def run(args: Namespace) -> int:
    if "" in (args.output, args.table):
        raise InvalidInput(f"{'-o' if args.output == '' else '--table'} needs a name")
    gathered = gather(args.inputs, args.output)
    file, folder = _destination(args, gathered)
    table_file = _table_file(args.table, gathered)
    to = args.to or (FILE_FORMATS[file.suffix.lower()] if file else None)
    settings = ConvertSettings(to, args.force, args.output, file, bool(args.json or table_file))
    names, options = _output_names(gathered.inputs, folder, to), read_options(args)
    tasks = [Task(item, name, options) for item, name in zip(gathered.inputs, names, strict=True)]
    table = CsvTable()

    def show(task: Task, outcome: Outcome) -> None:
        row = table.add(task, outcome) if settings.tabulates else {}
        if args.json:
            console.show(json.dumps(row | {"text": outcome.text} if outcome.text else row) + "\n")
        else:
            _show(gathered.many or not outcome.alone, to, task, outcome)
        if outcome.ending == "kept" and (gathered.many or not outcome.alone):
            outcome.message = None  # the summary counts them

    try:
        return run_batch(gathered, tasks, partial(convert_input, settings), show, args.jobs)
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
    if args.to and ENDINGS[args.to] != ENDINGS[named]:
        raise InvalidInput(f"--to {args.to} does not fit the name {path}; change one of them")
    files.refuse_input(path, found.protected)
    return path, path.parent


def _output_names(inputs: list[Input], folder: Path | None, to: Format | None) -> list[OutputName]:
    def is_own_output(item: Input) -> bool:
        beside = item.path is not None and folder is None and not item.picture
        return beside and Path(item.name).suffix == ENDINGS[to or "flow"]

    # `convert *` finds a.png beside its a.flow. They are not two inputs that want one name.
    others = [item for item in inputs if not is_own_output(item)]
    bases = list(map(_apart_from_twin, others, naming.bases(others, folder)))
    chosen = iter(naming.output_names(others, bases))
    return [
        OutputName(*[Path(item.name).with_suffix("")] * 2) if is_own_output(item) else next(chosen)
        for item in inputs
    ]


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


def convert_input(
    settings: ConvertSettings, task: Task, sheets: Iterator[Sheet]
) -> Iterator[Outcome]:
    earlier = _converted_earlier(settings, task, ONLY_BOARD)
    outcomes = map(partial(_outcome_of_board, settings, task), chain.from_iterable(sheets))
    for outcome in [earlier] if earlier else outcomes:
        if settings.tabulates and outcome.puzzle:
            outcome.record = facts(outcome.puzzle)
        yield outcome


def _outcome_of_board(settings: ConvertSettings, task: Task, found: Found) -> Outcome:
    """One that cannot be read is no failure if it has its board file already."""
    outcome = outcome_of(task, found, partial(_convert, settings, task, found), settings.force)
    if outcome.ending not in ("doubtful", "unreadable"):
        return outcome
    earlier = _converted_earlier(settings, task, found, unrecorded=found.alone)
    return earlier.of(found) if earlier else outcome


def _converted_earlier(
    settings: ConvertSettings, task: Task, found: Found, unrecorded: bool = False
) -> Outcome | None:
    """The board file of this very picture, so that a rerun need not read it again.

    With `unrecorded`, one that does not say where it came from will do: the user may have typed it.
    """
    source = task.source
    if not source.picture or source.error or settings.prints(source) or settings.force:
        return None
    endings = [ENDINGS[settings.to]] if settings.to else [".flow", ".json"]
    bases = origin.bases(task, found)
    paths = [naming.with_ending(base, ending) for base in bases for ending in endings]
    for path in [naming.numbered(settings.file, found)] if settings.file else paths:
        if _is_other_file(path, source) and holds_board(path):
            puzzle = board_in(path)
            if origin.digest_in(puzzle) == (None if unrecorded else source.digest):
                return _kept(path, puzzle)
    return None


def _convert(settings: ConvertSettings, task: Task, found: Found, board: Opened) -> Outcome:
    source, puzzle = task.source, board.puzzle
    to = settings.to or formats.best_format(puzzle)
    if to in LINKS and source.picture:
        puzzle = replace(puzzle, meta=())  # ours, which the user would not miss
    elif source.picture:
        puzzle = origin.with_origin(puzzle, task, found)
    text = formats.write(puzzle, to)
    warnings = [*board.warnings, *filter(None, [formats.dropped(puzzle, to)])]
    outcome = Outcome(warnings=warnings, puzzle=puzzle)
    if settings.prints(source):
        outcome.text = text
        return outcome
    if settings.file:
        path = naming.numbered(settings.file, found)
    else:
        path = naming.with_ending(origin.base_for(task, found, puzzle, settings.force), ENDINGS[to])
    outcome.output = path
    exists = os.path.lexists(path)
    if exists and source.path and not _is_other_file(path, source):
        outcome.ending = "kept"
        outcome.message = "it would be its own output, so it is kept; -o or --to gives a copy"
    elif not exists or settings.force:
        outcome.files[path] = text.encode()
    elif holds_board(path):
        return _kept_in_place_of(puzzle, path, bool(settings.output))
    else:
        raise InvalidInput(f"{path} is in the way and is no board; move it, or give -o or --force")
    return outcome


def _is_other_file(path: Path, source: Input) -> bool:
    own = files.identity(source.path) if source.path else None
    return files.identity(path) not in (None, own)


def _kept(path: Path, puzzle: Puzzle | None) -> Outcome:
    message = f"kept {path}, which may hold corrections; --force replaces it"
    return Outcome("kept", message=message, output=path, puzzle=puzzle)


def _kept_in_place_of(puzzle: Puzzle, path: Path, is_elsewhere: bool) -> Outcome:
    earlier = board_in(path)
    outcome = _kept(path, earlier)
    if earlier is None or level_id(earlier) == level_id(puzzle):
        return outcome
    digest = origin.digest_in(earlier)
    if digest not in (None, origin.digest_in(puzzle)):
        raise InvalidInput(f"{path} holds the level of another picture; give -o another name")
    if digest is None and is_elsewhere:  # a correction, or a namesake's level: nothing tells which
        outcome.warnings.append(f"{path} holds a different board; give -o another place for this")
    return outcome


def _show(many: bool, to: Format | None, task: Task, outcome: Outcome) -> None:
    if isinstance(outcome.text, str) and outcome.text:
        name = printable(outcome.name(task))
        heading = f"{name}: " if to in LINKS else f"==> {name} <==\n"
        console.show(heading * many + outcome.text)
    elif outcome.ending == "done":
        console.show("".join(f"{printable(str(path))}\n" for path in outcome.written))
