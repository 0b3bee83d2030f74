"""Runs a command's work on each input, writes its files and reports in the inputs' order."""

import os
import sys
import threading
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence, Set
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from typing import TypeVar

from flowvision.cli import console
from flowvision.cli.files import Identity, identity, write_file
from flowvision.cli.inputs import Gathered
from flowvision.cli.outcome import EXIT_CODES, Ending, Outcome, Task
from solver.errors import FlowError, InvalidInput
from solver.formats import FormatError
from solver.wording import counted

Work = Callable[[Task], Outcome]  # must pickle
Show = Callable[[Task, Outcome], None]
Value = TypeVar("Value")

CTRL_C_SECONDS = 0.1  # between looks for Ctrl-C, which does not end a wait on Windows
LISTED_FAILURES = 20  # in the summary: a screenful; each was also reported in its turn
FAILURES: dict[Ending, str] = {
    "unsolvable": "with no solution",
    "invalid": "invalid",
    "unreadable": "unreadable",
    "timeout": "out of time",
}


def run_batch(
    found: Gathered, tasks: Sequence[Task], work: Work, show: Show, jobs: int | None
) -> int:
    """Returns the highest exit code. `show` prints an outcome's results."""
    tally = Tally()
    early: dict[int, Outcome] = {}  # finished before their turn; their files are written at once
    try:
        with (
            closing(_outcomes(work, tasks, jobs or _cores())) as outcomes,
            _progress(len(tasks) if found.many else 0) as (advance, aside),
        ):
            for number, outcome in outcomes:
                _write(outcome, found.protected)
                early[number] = outcome
                advance()
                while (turn := tally.endings.total()) in early:
                    task, outcome = tasks[turn], early.pop(turn)
                    tally.add(task, outcome)
                    with aside():
                        _report(task, outcome, show)
    except console.ReaderGone:
        return tally.exit_code()
    except KeyboardInterrupt:
        if found.many:
            console.tell(f"stopped after {tally.endings.total():,} of {len(tasks):,} inputs")
        raise
    if found.many:
        for line in tally.summary(found.passed_over):
            console.tell(line)
    return tally.exit_code()


class Tally:
    def __init__(self) -> None:
        self.endings: Counter[Ending] = Counter()
        self.failures: list[str] = []

    def add(self, task: Task, outcome: Outcome) -> None:
        self.endings[outcome.ending] += 1
        if EXIT_CODES[outcome.ending] and len(self.failures) < LISTED_FAILURES:
            verdict = "doubtful" if outcome.ending == "doubtful" else "failed"
            self.failures.append(f"  {verdict}: {task.source.name}: {outcome.message}")

    def exit_code(self) -> int:
        return max((EXIT_CODES[ending] for ending in self.endings), default=0)

    def summary(self, passed_over: int) -> Iterator[str]:
        endings = self.endings
        failed = sum(endings[ending] for ending in FAILURES)
        line = f"{endings['done']:,} done, "
        if endings["kept"]:
            line += f"{endings['kept']:,} kept as they were (see --force), "
        line += f"{endings['doubtful']:,} doubtful, {failed:,} failed"
        if failed:
            kinds = (f"{endings[kind]:,} {why}" for kind, why in FAILURES.items() if endings[kind])
            line += f" ({', '.join(kinds)})"
        if passed_over:
            line += f"; passed over {counted(passed_over, 'other file')}"
        yield line
        if not endings["done"]:  # the reasons stand right above, with no results between them
            return
        yield from self.failures
        if unlisted := failed + endings["doubtful"] - len(self.failures):
            yield f"  and {unlisted:,} more, reported above"


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # a container may be given fewer than the machine has
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, 61)  # Windows cannot wait on many more pipes than this


def _outcomes(
    work: Work, tasks: Sequence[Task], jobs: int
) -> Generator[tuple[int, Outcome], None, None]:
    attempt = partial(_attempt, work)
    pictures = any(task.source.picture for task in tasks)
    if len(tasks) == 1:
        yield 0, interruptibly(partial(attempt, tasks[0]))
    elif jobs == 1 and not pictures:  # only a decoder is likely to take the process down with it
        yield from enumerate(map(attempt, tasks))
    else:
        from flowvision.cli.pool import spread

        yield from spread(attempt, tasks, min(jobs, len(tasks)), _lost, pictures)


def interruptibly(work: Callable[[], Value]) -> Value:
    """Runs on another thread, as Python cannot act on Ctrl-C during a long call into OpenCV."""
    values: list[Value] = []
    errors: list[Exception] = []

    def run() -> None:
        try:
            values.append(work())
        except Exception as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(CTRL_C_SECONDS)
    if errors:
        raise errors[0]
    return values[0]


def _attempt(work: Work, task: Task) -> Outcome:
    try:
        return work(task)
    except FlowError as error:
        outcome = Outcome().fail(error)
        if isinstance(error, FormatError) and len(error.problems) > 1 and task.source.path:
            command = f"flowvision check {console.shell_word(task.source.path)}"
            outcome.message = f"{error}; `{command}` lists them all"
        return outcome
    except Exception as error:  # a bug of ours costs one file too
        return Outcome("invalid", message=console.describe_bug(error))


def _lost(task: Task, cause: str) -> Outcome:
    message = f"its worker died ({cause}); try it alone, or with fewer --jobs if memory is short"
    return Outcome("invalid", message=message)


def _write(outcome: Outcome, protected: Set[Identity]) -> None:
    files, outcome.files = outcome.files, {}
    for path, data in files.items():
        if identity(path) in protected:
            outcome.warnings.append(f"left {path} as it is, since it is one of the inputs")
            if outcome.ending == "done" and not outcome.text and not outcome.record:
                outcome.ending = "kept"  # the file was its only result
            continue
        try:
            write_file(path, data)
            outcome.written.append(path)
        except InvalidInput as error:
            if outcome.ending == "doubtful":  # still a doubtful reading, but with no draft
                outcome.ending = "unreadable"
                outcome.advice = [line for line in outcome.advice if str(path) not in line]
                outcome.advice.append(str(error))
            else:
                outcome.fail(error)


def _report(task: Task, outcome: Outcome, show: Show) -> None:
    name = task.source.name
    for warning in outcome.warnings:
        console.tell(f"{name}: warning: {warning}")
    show(task, outcome)
    if outcome.message:
        console.tell(f"{name}: {outcome.message}")
    for line in outcome.advice:
        console.tell(f"  {line}")


@contextmanager
def _progress(
    total: int,
) -> Iterator[tuple[Callable[[], object], Callable[[], AbstractContextManager[object]]]]:
    """Gives a call that advances the bar, and a context in which to print past it."""
    if not total or not sys.stderr.isatty():
        yield (lambda: None), nullcontext
        return
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # its own is shared between processes, and would leak
    with tqdm(total=total, unit="file", leave=False, dynamic_ncols=True, miniters=1) as bar:
        yield bar.update, partial(tqdm.external_write_mode, file=sys.stderr)
