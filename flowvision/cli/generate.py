"""`flowvision generate`."""

from argparse import Namespace
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from random import randrange

from flowvision.archive import files
from flowvision.cli import console
from solver import formats
from solver.errors import InvalidInput
from solver.generator import levels
from solver.wording import printable

SEEDS = 1_000_000  # to choose from: few enough digits to type again


def run(args: Namespace) -> int:
    cols, rows = args.size or _usual_size(args.shape, args.difficulty)
    seed = randrange(SEEDS) if args.seed is None else args.seed
    made = islice(levels((cols, rows), args.shape, args.difficulty, seed), args.count)
    folder = _folder(args.output)
    stem = "-".join(filter(None, (args.shape, f"{cols}x{rows}", args.difficulty, f"seed{seed}")))
    with closing(console.ProgressBar()) as bar:
        for number, level in enumerate(bar.count(made, args.count, "level"), 1):
            text = formats.write(level)
            if folder:
                path = _save(folder, f"{stem}-{number:03}", text.encode())
                text = f"{printable(str(path))}\n"
            elif number > 1:
                text = f"\n{text}"  # so that the whole output is one file of many boards
            with bar.aside():
                console.show(text)
    if args.seed is None:
        console.tell(f"to make the same again, add --seed {seed}")
    return 0


def _usual_size(shape: str, difficulty: str | None) -> tuple[int, int]:
    """One that reaches the difficulty. With many rings, a circle's outer cells are long slivers."""
    usual, expert = ((14, 4), (18, 5)) if shape == "circle" else ((7, 7), (9, 9))
    return expert if difficulty == "expert" else usual


def _folder(output: str | None) -> Path | None:
    if output in (None, "-"):
        return None
    if not output or Path(output).suffix.lower() in (".flow", ".json", ".pdf", ".txt"):
        raise InvalidInput("-o names a folder; for one file, leave it out and redirect with >")
    files.prepare_folder(Path(output))
    return Path(output)


def _save(folder: Path, name: str, data: bytes) -> Path:
    """The file that now holds the level. One that holds anything else is left as it is."""
    paths = (folder / f"{name}{f'.{copy}' * (copy > 1)}.flow" for copy in count(1))
    return next(
        path
        for path in paths
        if files.create_file(path, data) or files.head(path, len(data) + 1) == data
    )
