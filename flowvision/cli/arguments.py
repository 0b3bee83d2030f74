"""The commands and their options."""

import argparse
import os
import re
from typing import NoReturn

from flowvision import __version__
from flowvision.archive.batch import cores
from flowvision.cli import console
from flowvision.core.answer import DEFAULT_TIMEOUT
from flowvision.reading.options import ReadOptions
from solver.rating import SCORES

DEFAULT_PORT = 8765
HIGHEST_PORT = 65535
ANY_INPUT = "a picture, PDF or recording, a board file or link, a folder, or - for stdin"
EPILOG = """\
examples:
  flowvision solve shot.png            print the solution and write shot.solved.png
  flowvision solve shot.png --mistakes mark where your pipes go wrong
  flowvision solve shot.png --step     show the next move, and why
  flowvision convert shots -o boards   turn a folder of screenshots into .flow files
  flowvision debug shot.png            see why a picture is misread

exit codes:
  0 done, 1 no solution, 2 bad usage or input, 3 no board that we can accept,
  4 out of time, 130 interrupted. A batch exits with its highest code."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        console.tell(f"{self.prog}: {message}; see `{self.prog} --help`")
        self.exit(2)


def parse(words: list[str]) -> argparse.Namespace:
    parser = Parser(
        prog="flowvision",
        description="Read a Flow Free screenshot, solve it and draw the solution over it.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"flowvision {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (summary, add_options) in _COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, allow_abbrev=False
        )
        command.set_defaults(command=name)
        if words[:1] == [name]:
            add_options(command)
            # Intermixed parsing lets inputs follow options, but mishandles `--`.
            read = command.parse_args if "--" in words else command.parse_intermixed_args
            return read(words[1:])
    if not words:
        parser.exit(2, parser.format_help())
    if os.path.lexists(words[0]):
        parser.error("give a command first, as in `flowvision solve shot.png`")
    return parser.parse_args(words)


def read_options(args: argparse.Namespace) -> ReadOptions:
    return ReadOptions(args.crop, args.size, args.type, not getattr(args, "no_verify", False))


def _solve(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help=ANY_INPUT)
    where = "the picture to write (.png, .jpg, .webp, or - for stdout), or a folder for many"
    add("-o", dest="output", metavar="PATH", help=f"{where} (default: beside each input)")
    add("--json", action="store_true", help="print a line of JSON for each board")
    add("--no-image", action="store_true", help="write no picture")
    add("--engine", choices=["sat", "search"], default="sat", help="how to solve (default: sat)")
    add(
        "--timeout",
        type=_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="S",
        help="for each board (default: 30 s)",
    )
    _jobs(parser)
    add("--unique", action="store_true", help="say whether there is a second solution, and show it")
    add("--animate", metavar="PATH", help="write the pipes growing, as a .gif or .webp")
    add("--clipboard", action="store_true", help="read the input from the clipboard")
    add("--open", action="store_true", help="show the result in the usual viewer")
    add("--letters", action="store_true", help="put letters on the dots and along the pipes")
    add("--over", metavar="PICTURE", help="draw a corrected board file over its screenshot")
    ways = parser.add_argument_group("to see less than the solution, one of")
    add = ways.add_mutually_exclusive_group().add_argument
    add("--mistakes", action="store_true", help="mark where your pipes go wrong")
    stretch = "show the next stretch of one pipe, and why; twice for the one after, and so on"
    add("--step", action="count", default=0, help=stretch)
    add(
        "--steps",
        action="store_true",
        help="show every step from here to the end; --animate plays them",
    )
    add("--hint", type=_count, metavar="N", help="add N pipes that you lack")
    add("--pipe", action="append", default=[], metavar="NAME", help="show this pipe, or these")
    _ways_out(parser)


def _convert(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help=ANY_INPUT)
    where = "the folder to write to, or - to print (default: beside each input)"
    add("-o", dest="output", metavar="DIR", help=where)
    formats = "the format (default: flow, or json where .flow cannot hold the board)"
    add("--to", choices=["flow", "json", "link", "puzzlink"], help=formats)
    add("--json", action="store_true", help="print a line of JSON for each board")
    add("--table", metavar="FILE.csv", help="write a row for each board, and mark duplicates")
    add("--rate", action="store_true", help="give each level's difficulty and score")
    _jobs(parser)
    add("--force", action="store_true", help="replace board files and drafts that exist")
    add("--no-verify", action="store_true", help="write the best reading without asking the solver")
    _ways_out(parser)


def _generate(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    size = "on a circle, sectors and rings (default: 7x7, a circle 14x4; more for expert)"
    add("--size", type=_size, metavar="COLSxROWS", help=size)
    shapes = ["square", "shaped", "bridges", "warps", "hex", "circle"]
    add("--shape", choices=shapes, default="square", help="the kind of board (default: square)")
    add("--difficulty", choices=list(SCORES), help="(default: any)")
    add("--count", type=_one_or_more, default=1, metavar="N", help="how many (default: 1)")
    add("--seed", type=_count, metavar="S", help="the same seed gives the same levels")
    add("-o", dest="output", metavar="DIR", help="write a file for each (default: print them)")


def _print(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help=ANY_INPUT)
    add("-o", dest="output", required=True, metavar="BOOK.pdf", help="the file to write")
    add("--per-page", type=_one_or_more, default=4, metavar="N", help="levels (default: 4)")
    add("--solutions", action="store_true", help="add the answers at the back")
    add("--paper", type=str.lower, choices=["a4", "letter"], default="a4", help="(default: a4)")
    _jobs(parser)
    _ways_out(parser)


def _debug(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("image", metavar="IMAGE", help="a picture, or - for stdin")
    add("-o", dest="output", metavar="DIR", help="where to write (default: NAME.debug beside it)")
    add("--open", action="store_true", help="show the page in the browser")
    _ways_out(parser)


def _check(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="FILE", help="a board file, a link, a folder, or - for stdin")
    add("--browser", action="store_true", help="apply the browser solver's nine rules, in order")


def _serve(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    network = "0.0.0.0 opens the page to your network, for a phone (default: %(default)s)"
    add("--host", default="127.0.0.1", metavar="H", help=network)
    any_port = "0 takes any free port (default: %(default)s)"
    add("--port", type=_port, default=DEFAULT_PORT, metavar="P", help=any_port)
    lasting = "16 characters or more, so that the address lasts (default: FLOWVISION_TOKEN)"
    add("--token", metavar="T", help=f"an access token of {lasting}")


_COMMANDS = {
    "solve": ("solve screenshots or boards, and draw the solutions", _solve),
    "convert": ("turn screenshots or boards into .flow text, JSON or links", _convert),
    "generate": ("make new levels", _generate),
    "print": ("lay levels out as a PDF booklet", _print),
    "debug": ("write a page that shows each stage of reading a picture", _debug),
    "check": ("report every problem in board files", _check),
    "serve": ("start a local page to read, correct and solve boards", _serve),
}


def _jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs",
        type=_one_or_more,
        default=cores(),
        metavar="N",
        help="workers (default: all cores)",
    )


def _ways_out(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("if a picture is misread").add_argument
    add("--crop", type=_crop, metavar="X,Y,W,H", help="look only here, in pixels from the top left")
    add("--size", type=_size, metavar="COLSxROWS", help="the board's columns and rows")
    add("--type", choices=["square", "hex", "circle", "graph"], help="the kind of board")


def _numbers(text: str, separator: str, lowest: list[int], wanted: str) -> list[int]:
    """Whole numbers, each at least its `lowest`."""
    parts = re.split(separator, text)
    if len(parts) == len(lowest) and all(re.fullmatch(r"\s*[0-9]{1,9}\s*", part) for part in parts):
        numbers = list(map(int, parts))
        if all(number >= least for number, least in zip(numbers, lowest, strict=True)):
            return numbers
    raise argparse.ArgumentTypeError(f"{text!r} is not {wanted}")


def _crop(text: str) -> tuple[int, ...]:
    return tuple(_numbers(text, ",", [0, 0, 1, 1], "X,Y,W,H in pixels, such as 0,400,1080,1080"))


def _size(text: str) -> tuple[int, ...]:
    return tuple(_numbers(text, "[xX×]", [1, 1], "COLSxROWS, such as 9x12"))


def _count(text: str) -> int:
    return _numbers(text, ",", [0], "a whole number")[0]


def _one_or_more(text: str) -> int:
    return _numbers(text, ",", [1], "a whole number of 1 or more")[0]


def _port(text: str) -> int:
    if (port := _count(text)) > HIGHEST_PORT:
        raise argparse.ArgumentTypeError(f"{port} is above the highest port, {HIGHEST_PORT}")
    return port


def _seconds(text: str) -> float:
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
