"""What is wrong with a file, and where."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from solver.errors import InvalidInput
from solver.formats.limits import MAX_PROBLEMS
from solver.puzzle import Puzzle


@dataclass(frozen=True)
class Problem:
    """Lines and columns count characters from 1. What concerns the whole file is at 1, 1."""

    message: str
    line: int = 1
    column: int = 1
    warning: bool = False  # the board can be solved all the same
    of_dots: bool = False  # a wrong count of dots, which may only follow from another problem

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


@dataclass(frozen=True)
class Parsed:
    """One board of a text. Wrong dot counts or a bad `fill` still give a puzzle, to be mended."""

    puzzle: Puzzle | None  # None where the text has no one meaning
    problems: tuple[Problem, ...] = ()
    line: int = field(default=1, compare=False)  # where its text starts

    @property
    def is_valid(self) -> bool:
        return self.puzzle is not None and all(problem.warning for problem in self.problems)

    def valid_puzzle(self) -> Puzzle:
        """Raises a `FormatError` with every problem, unless all are warnings."""
        if self.puzzle is None or not self.is_valid:
            raise FormatError(self.problems)
        return self.puzzle


class FormatError(InvalidInput):
    """Its text is the first error; `problems` has them all, with the warnings."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(self.problems)  # so that it pickles, for worker processes

    @property
    def errors(self) -> list[Problem]:
        """The most telling first: what keeps a board from being made, then counts of dots."""
        errors = (problem for problem in self.problems if not problem.warning)
        return sorted(errors, key=lambda problem: problem.of_dots)

    def __str__(self) -> str:
        first, *others = self.errors
        return f"{first} (and {len(others):,} more)" if others else str(first)


def refusal(message: str, line: int = 1, column: int = 1) -> FormatError:
    """For a problem that leaves nothing else worth reading."""
    return FormatError([Problem(message, line, column)])


class Report:
    """Gathers a file's problems, so that one reading finds them all."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.broken = False  # no puzzle can be made

    def error(self, message: str, line: int = 1, column: int = 1) -> None:
        self.broken = True
        self.add(Problem(message, line, column))

    def warn(self, message: str, line: int = 1, column: int = 1) -> None:
        if len(self.problems) < MAX_PROBLEMS // 2:  # warnings alone never stop a reading
            self.problems.append(Problem(message, line, column, warning=True))

    def add(self, problem: Problem) -> None:
        if len(self.problems) >= MAX_PROBLEMS:
            enough = f"stopped after {MAX_PROBLEMS:,} problems; is this a puzzle file?"
            raise FormatError([*self.in_order(), Problem(enough, problem.line, problem.column)])
        self.problems.append(problem)

    def in_order(self) -> tuple[Problem, ...]:
        return tuple(sorted(self.problems, key=lambda problem: (problem.line, problem.column)))
