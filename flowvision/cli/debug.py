"""`flowvision debug`."""

import os
from argparse import Namespace
from collections.abc import Iterable, Set
from contextlib import suppress
from pathlib import Path

from flowvision.cli import console, files, folders, naming
from flowvision.cli.arguments import read_options
from flowvision.cli.doubt import WAYS_OUT
from flowvision.cli.inputs import Input, gather
from flowvision.cli.threads import interruptibly
from flowvision.errors import Unreadable
from flowvision.sources import head_of, media_format, picture_format
from solver.errors import InvalidInput
from solver.formats import printable


def run(args: Namespace) -> int:
    if os.path.isdir(args.image):  # noqa: PTH112
        raise InvalidInput(f"debug takes one picture, and {args.image} is a folder")
    if args.output in ("", "-"):
        raise InvalidInput("debug writes several files, so -o needs a folder's name")
    found = gather([args.image])
    if found.many:
        raise InvalidInput(f"debug takes one picture, and {args.image} matches several")
    source = found.inputs[0]
    from flowvision.debug.page import debug_files
    from flowvision.pictures import load_picture

    try:
        output = interruptibly(
            lambda: debug_files(load_picture(_one_picture(source)), read_options(args), source.name)
        )
    except InvalidInput as error:
        console.tell(f"{source.name}: {error}")
        return error.exit_code
    folder = Path(args.output or naming.with_ending(naming.bases([source], None)[0], ".debug"))
    files.prepare_folder(folder)
    earlier = folders.debug_outputs(folder)
    _check_room(folder, output.files, earlier, found.protected)
    for name, data in output.files.items():
        files.write_file(folder / name, data)
    for name in earlier - output.files.keys():  # stages that this run did not reach
        if files.identity(folder / name) not in found.protected:
            with suppress(OSError):
                (folder / name).unlink()
    console.show(f"{printable(str(folder / folders.DEBUG_PAGE))}\n")
    if output.failure is None:
        return 0
    console.tell(f"{source.name}: {output.failure}")
    console.tell(f"  open {folder / folders.DEBUG_PAGE} to see each stage; {WAYS_OUT} may help")
    return Unreadable.exit_code


def _one_picture(source: Input) -> bytes:
    start = head_of(source.content())
    if (kind := media_format(start)) and not picture_format(start):
        part = "page" if kind == "PDF" else "frame"
        raise InvalidInput(f"debug takes one picture; save the {part} as a PNG and give that")
    return source.read()


def _check_room(
    folder: Path, names: Iterable[str], earlier: Set[str], protected: Set[files.Identity]
) -> None:
    for name in names:
        files.refuse_input(folder / name, protected)
        is_users = name in (folders.DEBUG_PAGE, folders.DEBUG_REPORT) and name not in earlier
        if is_users and os.path.lexists(folder / name):
            raise InvalidInput(f"{folder / name} is not ours to replace; give -o another folder")
