"""A worker's part: opens an input, and sees that each board's failure costs only that board."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from flowvision.cli import console
from flowvision.cli.outcome import Outcome, Task
from flowvision.errors import Unreadable
from flowvision.inputs import Found, Opened, Progress, Sheet, open_sheets
from flowvision.inputs.text import text_boards
from solver.errors import FlowError, InvalidInput
from solver.formats import FormatError

# A command's work gives an outcome for each board. Nothing is read until it asks for a sheet.
Work = Callable[[Task, Iterator[Sheet]], Iterable[Outcome]]  # must pickle
Event = Outcome | Progress

LARGE_TEXT_BYTES = 4_000  # some 50 levels; fewer are done before a worker has started


def shared_out(tasks: Iterable[Task]) -> Iterator[Task]:
    """The same, but with a task for each board of a large text file, so that workers share it."""
    for task in tasks:
        source, boards = task.source, []
        with suppress(InvalidInput, OSError):  # its worker will say what is wrong
            if not source.picture and source.length() > LARGE_TEXT_BYTES:
                boards = text_boards(source.read())
        if len(boards) > 1:
            source = replace(source, data=b"")
            yield from (Task(source, task.outputs, task.options, board) for board in boards)
        else:
            yield task


def work_on(work: Work, task: Task, emit: Callable[[Event], object]) -> None:
    def sheets() -> Iterator[Sheet]:
        if task.board:
            yield [task.board.found(task.options)]
        else:
            yield from open_sheets(task.source.content(), task.options, emit)

    last = 0
    try:
        for outcome in work(task, sheets()):
            last, outcome.puzzle = outcome.number, None
            emit(outcome)
    except Exception as error:
        emit(_failure(task, error).after(task, last))


def outcome_of(
    task: Task, found: Found, work: Callable[[Opened], Outcome], force: bool = False
) -> Outcome:
    """`work` on the board, or on its draft once that is corrected. `force` replaces a draft."""
    try:
        try:
            outcome = work(found.opened())
        except Unreadable as error:
            from flowvision.cli import doubt

            corrected = None if force else doubt.corrected_draft(task, found, error)
            outcome = work(corrected) if corrected else doubt.unreadable(task, found, error, force)
    except Exception as error:
        outcome = _failure(task, error)
    return outcome.of(found)


def _failure(task: Task, error: Exception) -> Outcome:
    if not isinstance(error, FlowError):  # a bug of ours costs one board too
        return Outcome("invalid", message=console.describe_bug(error))
    outcome = Outcome().fail(error)
    if isinstance(error, FormatError) and len(error.problems) > 1 and task.source.path:
        command = f"flowvision check {console.shell_word(task.source.path)}"
        outcome.message = f"{error}; `{command}` lists them all"
    return outcome
