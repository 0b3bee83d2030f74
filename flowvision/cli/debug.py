"""`flowvision debug`."""

from argparse import Namespace
from pathlib import Path

from flowvision.archive import folders, naming
from flowvision.archive.gather import gather
from flowvision.archive.input import Input
from flowvision.cli import console, desktop
from flowvision.cli.arguments import read_options
from flowvision.debug.page import debug_files
from flowvision.errors import Unreadable
from flowvision.pictures import load_picture
from flowvision.sources import content_of, head_of, media_format, picture_format
from solver.errors import InvalidInput
from solver.wording import printable


def run(args: Namespace) -> int:
    if args.output in ("", "-"):
        raise InvalidInput("debug writes several files, so -o needs a folder's name")
    gathered = gather([args.image])
    if gathered.many:
        raise InvalidInput(f"debug takes one picture, and {args.image} is a folder or several")
    (item,) = gathered.inputs
    try:
        output = debug_files(load_picture(_one_picture(item)), read_options(args), item.name)
    except InvalidInput as error:
        console.tell(f"{item.name}: {error}")
        return error.exit_code
    folder = Path(args.output or naming.with_ending(naming.bases([item], None)[0], ".debug"))
    folders.write_debug_outputs(folder, output.files, gathered.protected)
    console.show(f"{printable(str(folder / folders.DEBUG_PAGE))}\n")
    if output.failure:
        console.tell(f"{item.name}: {output.failure}")
    if args.open:
        desktop.open_in_viewer(folder / folders.DEBUG_PAGE)
    return Unreadable.exit_code if output.failure else 0


def _one_picture(item: Input) -> bytes:
    content = item.content()
    start = head_of(content)
    if (kind := media_format(start)) and not picture_format(start):
        part = "page" if kind == "PDF" else "frame"
        raise InvalidInput(f"debug takes one picture; save the {part} as a PNG and give that")
    return content_of(content)
