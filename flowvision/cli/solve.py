"""`flowvision solve`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from flowvision import pipeline
from flowvision.cli import console, files, naming
from flowvision.cli.arguments import read_options
from flowvision.cli.batch import run_batch
from flowvision.cli.boards import outcome_of
from flowvision.cli.inputs import Gathered, gather
from flowvision.cli.outcome import Outcome, Task
from flowvision.opening import Found, Sheet
from flowvision.pipeline import AnimationFormat, Opened
from solver.errors import InvalidInput
from solver.puzzle import Paths
from solver.result import Result
from solver.solving import Engine
from solver.wording import counted, printable

STDOUT = Path("-")
OVERLAY_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
ANIMATION_FORMATS: dict[str, AnimationFormat] = {".gif": "gif", ".webp": "webp"}
UNIQUENESS = {
    True: "This is the only solution.",
    False: "This is not the only solution.",
    None: "Time ran out before it was known whether this is the only solution.",
}


@dataclass(frozen=True)
class SolveSettings:
    engine: Engine
    timeout: float
    unique: bool
    hint: int | None
    json: bool
    colour: bool
    draws: bool
    picture: Path | None  # named by -o
    animation: Path | None


def run(args: Namespace) -> int:
    _check_options(args)
    found = _inputs(args)
    picture, folder = _destination(args, found)
    settings = SolveSettings(
        args.engine,
        args.timeout or pipeline.DEFAULT_TIMEOUT,
        args.unique,
        args.hint,
        args.json,
        console.shows_colour(),
        not args.no_image,
        picture,
        _animation(args, found, picture),
    )
    if args.no_image and not any(item.picture for item in found.inputs):
        bases = [Path(item.stem) for item in found.inputs]  # there is nothing to write
    else:
        bases = naming.bases(found.inputs, folder)
    names, options = naming.output_names(found.inputs, bases), read_options(args)
    tasks = [Task(item, name, options) for item, name in zip(found.inputs, names, strict=True)]
    drawn: list[Path] = []

    def show(task: Task, outcome: Outcome) -> None:
        _show(settings, found.many or not outcome.alone, task, outcome)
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


def solve_input(settings: SolveSettings, task: Task, sheets: Iterator[Sheet]) -> Iterator[Outcome]:
    for count, sheet in enumerate(sheets):
        solved: list[tuple[Opened, Paths]] = []
        outcomes = [
            outcome_of(task, found, partial(_solve, settings, found, solved)) for found in sheet
        ]
        if solved and settings.draws:
            drawn = next(outcome for outcome in outcomes if outcome.ending == "done")
            is_whole_input = not count and not sheet[0].where
            name = replace(sheet[0], alone=sheet[0].alone or is_whole_input)
            _add_overlay(settings, task, name, solved, drawn)
        yield from outcomes


def _solve(
    settings: SolveSettings, found: Found, solved: list[tuple[Opened, Paths]], board: Opened
) -> Outcome:
    result = pipeline.solve_board(
        board, settings.engine, settings.timeout, settings.unique, settings.hint
    )
    outcome = Outcome(warnings=[*board.warnings, *filter(None, [result.note])])
    if settings.json:
        outcome.record = pipeline.record(board.puzzle, result, settings.unique)
    if result.status != "solved":
        outcome.ending, outcome.message = result.status, pipeline.verdict(result, settings.timeout)
        if result.status == "timeout":
            other = ", or use --engine sat" if settings.engine != "sat" else ""
            outcome.message = f"{outcome.message}; allow more with --timeout{other}"
        return outcome
    if not settings.json:
        outcome.text = _boards(settings, board, result)
    if path := settings.animation:
        kind = ANIMATION_FORMATS[path.suffix.lower()]
        outcome.files[naming.numbered(path, found)] = pipeline.animation(
            board, result.paths, kind, settings.engine, settings.timeout
        )
    solved.append((board, result.paths))
    return outcome


def _add_overlay(
    settings: SolveSettings,
    task: Task,
    found: Found,
    solved: list[tuple[Opened, Paths]],
    outcome: Outcome,
) -> None:
    """One picture for all the boards of a sheet."""
    from flowvision.pictures import encode_picture

    on_the_picture = [(board, paths) for board, paths in solved if board.reading] or solved[:1]
    (board, paths), *others = on_the_picture
    pixels = pipeline.overlay(board, paths)
    for board, paths in others:
        reading = replace(pipeline.canvas(board), picture=pixels)
        pixels = pipeline.overlay(replace(board, reading=reading), paths)
    if settings.picture != STDOUT:
        named = settings.picture and naming.numbered(settings.picture, found)
        path = named or naming.with_ending(task.outputs.base(found), ".solved.png")
        encoded = encode_picture(pixels, path.suffix or ".png", board.profile)
        outcome.files = {path: encoded, **outcome.files}
    elif found.number == 1:
        outcome.text = encode_picture(pixels, ".png", board.profile)
    else:
        outcome.fail(InvalidInput("-o - takes one picture; give -o a folder for the others"))


def _boards(settings: SolveSettings, board: Opened, result: Result) -> str:
    from flowvision.drawing.terminal import render

    def drawn(paths: Paths) -> str:
        colours = board.reading.colours if board.reading else None
        return render(board.puzzle, paths, colours, settings.colour).rstrip("\n")

    parts = [drawn(result.paths)]
    if len(result.paths) < len(board.puzzle.dots):
        pipes = counted(len(board.puzzle.dots), "pipe")
        parts.append(
            f"Hint: {len(result.paths)} of {pipes}. --hint {len(result.paths) + 1} adds one."
        )
    if settings.unique:
        parts.append(UNIQUENESS[result.unique])
    if result.second:
        changed = _steps(result.paths) ^ _steps(result.second)
        cells = pipeline.name_cells(board.puzzle, sorted(set().union(*changed)))
        parts[-1] += f" Here is another, which differs at {cells}:"
        parts.append(drawn(result.second))
    return "\n\n".join(parts) + "\n"


def _steps(paths: Paths) -> set[frozenset[int]]:
    return {frozenset(step) for path in paths.values() for step in pairwise(path)}


def _show(settings: SolveSettings, many: bool, task: Task, outcome: Outcome) -> None:
    if settings.json:
        console.show(_json_line(settings, task, outcome))
    elif settings.picture == STDOUT and isinstance(outcome.text, str):
        pass  # a board of the picture that was printed
    elif many and isinstance(outcome.text, str) and outcome.text:
        console.show(f"{printable(outcome.name(task))}\n{outcome.text}\n")
    else:
        console.show(outcome.text)
    if outcome.ending == "done" and not many:
        for path in outcome.written:
            console.tell(f"wrote {path}")


def _json_line(settings: SolveSettings, task: Task, outcome: Outcome) -> str:
    import json

    record = {
        **outcome.place(task),
        "status": None,
        "paths": {},
        "seconds": 0,
        **outcome.record,
    }
    statuses = {"done": "solved", "doubtful": "unreadable"}
    record["status"] = statuses.get(outcome.ending, outcome.ending)
    if settings.unique:
        record.setdefault("unique", None)
    if outcome.message:
        record["message"] = outcome.message
    return json.dumps(record) + "\n"
