"""`flowvision check`."""

from argparse import Namespace
from pathlib import Path

from flowvision.archive.gather import gather
from flowvision.archive.input import Input
from flowvision.cli import console
from flowvision.inputs.text import check_text
from flowvision.sources import media_format
from solver import formats
from solver.errors import InvalidInput
from solver.formats import link, puzzlink
from solver.formats.browser import first_broken_rule
from solver.wording import counted


def run(args: Namespace) -> int:
    exit_code = 0
    found = gather(args.inputs, boards_only=True)
    try:
        for source in found.inputs:
            try:
                passed, lines = _check(source, args.browser)
            except InvalidInput as error:
                console.tell(f"{source.name}: {error}")
                passed, lines = False, []
            if not passed:
                exit_code = InvalidInput.exit_code
            name = formats.printable(source.name)
            console.show("".join(f"{name}:{formats.printable(line)}\n" for line in lines))
    except console.StdoutClosed:
        return exit_code
    if found.passed_over:
        console.tell(f"passed over {counted(found.passed_over, 'file')} with no board text")
    return exit_code


def _check(source: Input, browser: bool) -> tuple[bool, list[str]]:
    """Whether it passes, and the lines of its report, each to follow its name and a colon."""
    data = source.content()
    if isinstance(data, Path) or media_format(data):
        raise InvalidInput(
            "it is a picture or a recording; `flowvision convert` makes a board file of it"
        )
    ok = " ok, it opens in the browser solver" if browser else " ok"
    text = data.decode(errors="replace") if source.path is None else ""
    is_link = link.is_link(text) and not puzzlink.is_address(text)
    if browser and not is_link:  # a link's own rules are the browser's
        if rule := first_broken_rule(data):
            return False, [f"{rule.line}:{rule.column}: rule {rule.number}: {rule.message}"]
        return True, [ok]
    if data:
        check_text(data)
    boards = formats.split(data)
    problems = [problem for board in boards for problem in board.problems]
    if len(boards) > 1:
        ok += f", {counted(len(boards), 'board')}"
    lines = [
        f"{problem.line}:{problem.column}: {'warning: ' * problem.warning}{problem.message}"
        for problem in problems
    ]
    return all(problem.warning for problem in problems), lines or [ok]
