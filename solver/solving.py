"""From a puzzle to verified answers, with either engine."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import Literal

from solver import schedule
from solver.deadline import Deadline
from solver.errors import InvalidInput, OutOfTime
from solver.puzzle import Paths, Puzzle
from solver.reasons import cheap_reason
from solver.result import Result
from solver.search import engine as search
from solver.validation import problems
from solver.verifier import why_wrong
from solver.wording import counted

Engine = Literal["sat", "search"]
Run = Callable[[Puzzle, Deadline], schedule.Slices]

FILLING_SHARE = 0.75  # of the time, where filling is optional; the rest is to join the pairs at all
UNFILLED_SLICES = 20  # of SAT work, to tell whether cells left empty would help: about a second


def solve(
    puzzle: Puzzle, engine: Engine = "sat", timeout: float | None = 30.0, unique: bool = False
) -> Result:
    """Solves a puzzle within `timeout` seconds (None: no limit), and checks the answer.

    With `unique`, goes on to look for a second solution. If time runs out on that, the first
    still stands. Raises InvalidInput if the puzzle is not valid.
    """
    run = _engine(engine)
    deadline = begin(puzzle, timeout)
    if not puzzle.fill_optional:
        return _solve(puzzle, run, deadline, unique)
    filled = _solve(puzzle, run, Deadline(timeout and timeout * FILLING_SHARE), unique)
    if filled.paths:
        return filled
    result = _solve(replace(puzzle, fill=False), run, deadline, unique)
    empty = len(puzzle.graph.names) - sum(map(len, result.paths.values()))
    if not (result.paths and empty):
        return result
    cause = "none was found in time that" if filled.status == "timeout" else "no solution"
    note = f"solved with {counted(empty, 'cell')} left empty, as {cause} fills the board"
    return replace(result, note=note)


def as_solved(puzzle: Puzzle, result: Result) -> Puzzle:
    """The puzzle under the rules that `result` keeps: with `fill` off, if that was given up."""
    return replace(puzzle, fill=False) if result.note else puzzle


def _solve(puzzle: Puzzle, run: Run, deadline: Deadline, unique: bool) -> Result:
    paths = None
    with closing(verified(puzzle, run(puzzle, deadline))) as answers, suppress(OutOfTime):
        paths = next(answers, None)
        if paths is None:
            reason = None if puzzle.fill_optional else _why_unsolvable(puzzle, deadline)
            return Result("unsolvable", {}, deadline.spent(), reason)
        if unique:
            second = next(answers, None)
            return Result("solved", paths, deadline.spent(), unique=second is None, second=second)
    return Result("solved" if paths else "timeout", paths or {}, deadline.spent())


def solutions(
    puzzle: Puzzle, engine: Engine = "sat", timeout: float | None = 30.0
) -> Iterator[Paths]:
    """Every solution once, each checked. Raises OutOfTime if the next one takes too long."""
    run = _engine(engine)
    deadline = begin(puzzle, timeout)

    def one_by_one() -> Iterator[Paths]:
        deadline.restart()
        paths = None
        for paths in verified(puzzle, run(puzzle, deadline)):
            yield paths
            deadline.restart()
        if paths is None and puzzle.fill_optional:
            yield from solutions(replace(puzzle, fill=False), engine, timeout)

    return one_by_one()


def can_be_filled(puzzle: Puzzle, deadline: Deadline) -> bool:
    """Whether it is valid and some solution fills it. Raises OutOfTime if that is not found out."""
    if problems(puzzle):
        return False
    with closing(schedule.solutions(replace(puzzle, fill=True), deadline)) as answers:
        return any(answers)


def begin(puzzle: Puzzle, timeout: float | None) -> Deadline:
    """Starts the clock, once the puzzle and the timeout are known to be valid."""
    if not isinstance(puzzle, Puzzle):
        raise InvalidInput("this takes a Puzzle; make one from text with solver.parse")
    if timeout is not None and not timeout >= 0:
        raise InvalidInput(f"the timeout is {timeout}; give 0 or more seconds")
    deadline = Deadline(timeout)
    if found := problems(puzzle):
        raise InvalidInput(found[0])
    return deadline


def verified(puzzle: Puzzle, answers: schedule.Slices) -> Generator[Paths, None, None]:
    """An engine's answers without repeats. A wrong one is a bug, and is never passed on."""
    seen = set()
    with closing(answers):
        for paths in answers:
            if paths is None or (key := tuple(paths.values())) in seen:
                continue
            if problem := why_wrong(puzzle, paths):
                raise RuntimeError(f"the solver went wrong ({problem}); please report this board")
            yield paths
            seen.add(key)


def _engine(name: str) -> Run:
    if name == "sat":
        return schedule.solutions
    if name == "search":
        return search.solutions
    raise InvalidInput(f"there is no engine called {name!r}; choose 'sat' or 'search'")


def _why_unsolvable(puzzle: Puzzle, deadline: Deadline) -> str | None:
    """What can be said, in the time left, about a puzzle that is proved unsolvable."""
    reason = None
    with suppress(OutOfTime):
        reason = cheap_reason(puzzle, deadline)
        joinable = _can_be_joined(puzzle, deadline) if puzzle.fill else False
        if joinable:
            cause = reason or "no way of joining the pairs fills the board"
            return f"{cause}; it can be solved with cells left empty"
        if joinable is False:
            return reason or "the pairs cannot all be joined, even with cells left empty"
    return reason


def _can_be_joined(puzzle: Puzzle, deadline: Deadline) -> bool | None:
    """Whether it has a solution with cells left empty; None if that is not found out quickly."""
    with closing(schedule.solutions(replace(puzzle, fill=False), deadline)) as unfilled:
        for slices, paths in enumerate(unfilled):
            if paths or slices == UNFILLED_SLICES:
                return True if paths else None
    return False
