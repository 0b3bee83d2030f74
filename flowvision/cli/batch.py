"""Runs a command's work on each input, writes its files and reports in the inputs' order."""

import os
from collections import defaultdict
from collections.abc import Callable, Generator, Sequence, Set
from contextlib import closing
from functools import partial

from flowvision.cli import console
from flowvision.cli.boards import Event, Work, shared_out, work_on
from flowvision.cli.files import Identity, identity, write_file
from flowvision.cli.inputs import Gathered
from flowvision.cli.outcome import Outcome, Task
from flowvision.cli.progress import ProgressBar
from flowvision.cli.tally import Tally
from flowvision.cli.threads import on_a_thread
from flowvision.inputs import Progress
from solver.errors import InvalidInput

Show = Callable[[Task, Outcome], None]

NO_BOARD = ("unreadable", "invalid")


def run_batch(
    gathered: Gathered, tasks: Sequence[Task], work: Work, show: Show, jobs: int | None
) -> int:
    """Returns the highest exit code. `show` prints an outcome's results."""
    tasks = list(shared_out(tasks))
    unit = "file" if len(tasks) == len(gathered.inputs) else "board"
    many = gathered.many or len(tasks) > 1
    teller = Teller(tasks, show, gathered.passed_over)
    bar = ProgressBar(len(tasks) if many else 0, unit)
    try:
        with closing(bar), closing(_events(work, tasks, jobs or _cores())) as arrivals:
            for events in arrivals:
                for number, event in events:
                    if isinstance(event, Progress):
                        bar.show(event)
                        continue
                    if event is None:
                        bar.task_done()
                    elif event.files:
                        _write(event, gathered.protected)
                    teller.waiting[number].append(event)
                if teller.turn in teller.waiting:
                    with bar.aside(), console.in_one_write():
                        teller.catch_up()
    except console.ReaderGone:
        return teller.tally.exit_code()
    except KeyboardInterrupt:
        if many:
            noun = "inputs" if unit == "file" else "boards"
            console.tell(f"stopped after {teller.turn:,} of {len(tasks):,} {noun}")
        raise
    if many or teller.tally.endings.total() > 1:
        for line in teller.tally.summary(teller.passed_over):
            console.tell(line)
    return teller.tally.exit_code()


class Teller:
    """Outcomes come in any order, and their files are written at once. They are told in turn."""

    def __init__(self, tasks: Sequence[Task], show: Show, passed_over: int) -> None:
        self.tasks, self.show, self.passed_over = tasks, show, passed_over
        self.waiting: dict[int, list[Outcome | None]] = defaultdict(list)  # None ends a task
        self.turn = self.last_board = 0
        self.tally = Tally()
        self.has_told_ways_out = False

    def catch_up(self) -> None:
        while self.turn in self.waiting:
            for outcome in self.waiting.pop(self.turn):
                if outcome is None:
                    self.turn, self.last_board = self.turn + 1, 0
                else:
                    if outcome.number <= self.last_board:  # its worker died part of the way through
                        outcome.after(self.tasks[self.turn], self.last_board)
                    self.last_board = outcome.number
                    self._tell(self.tasks[self.turn], outcome)

    def _tell(self, task: Task, outcome: Outcome) -> None:
        if (
            task.source.may_be_other
            and not outcome.where
            and outcome.alone
            and outcome.ending in NO_BOARD
        ):
            self.passed_over += 1
            if outcome.ending == "invalid":
                console.tell(f"{task.source.name}: warning: passed over: {outcome.message}")
            return
        self.tally.add(task, outcome)
        for warning in outcome.warnings:
            console.tell(f"{outcome.name(task)}: warning: {warning}")
        self.show(task, outcome)
        if outcome.message:
            console.tell(f"{outcome.name(task)}: {outcome.message}")
        for line in outcome.advice:
            console.tell(f"  {line}")
        if outcome.ending in ("doubtful", "unreadable") and not self.has_told_ways_out:
            from flowvision.cli.doubt import ways_out

            console.tell(f"  {ways_out(task, outcome)}")
            self.has_told_ways_out = True


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # a container may be given fewer than the machine has
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows cannot wait on many more pipes than this


def _events(
    work: Work, tasks: Sequence[Task], jobs: int
) -> Generator[list[tuple[int, Event | None]], None, None]:
    """Each task's number with its events and then None, several at a time as they come."""
    attempt = partial(work_on, work)
    pictures = any(task.source.picture for task in tasks)
    if len(tasks) == 1:
        for event in on_a_thread(partial(attempt, tasks[0])):
            yield [(0, event)]
        yield [(0, None)]
    elif jobs == 1 and not pictures:  # only a decoder is likely to take the process down with it
        for number, task in enumerate(tasks):
            events: list[Event] = []
            attempt(task, events.append)
            yield [(number, event) for event in (*events, None)]
    else:
        from flowvision.cli.pool import spread

        yield from spread(attempt, tasks, min(jobs, len(tasks)), _lost, pictures)


def _lost(task: Task, cause: str) -> Outcome:
    message = f"its worker died ({cause}); try it alone, or with fewer --jobs if memory is short"
    return Outcome("invalid", message=message).after(task, 0)


def _write(outcome: Outcome, protected: Set[Identity]) -> None:
    files, outcome.files = outcome.files, {}
    for path, data in files.items():
        if identity(path) in protected:
            outcome.warnings.append(f"left {path} as it is, since it is one of the inputs")
            if outcome.ending == "done" and not outcome.text:
                outcome.ending = "kept"  # the file was its only result
            continue
        try:
            write_file(path, data)
            outcome.written.append(path)
        except InvalidInput as error:
            outcome.output = None
            if outcome.ending == "doubtful":  # still a doubtful reading, but with no draft
                outcome.ending = "unreadable"
                outcome.advice = [line for line in outcome.advice if str(path) not in line]
                outcome.advice.append(str(error))
            else:
                outcome.fail(error)
