"""Puzzles without pixels: the model, its formats and the engines that solve it.

>>> import solver
>>> solver.solve(solver.parse("A.A")).paths
{'A': (0, 1, 2)}
"""

from importlib import import_module
from typing import TYPE_CHECKING

from solver.errors import FlowError, InvalidInput, OutOfTime
from solver.puzzle import Puzzle
from solver.result import Result

if TYPE_CHECKING:
    from solver.coaching import Step, explain
    from solver.formats import parse, parse_all, write
    from solver.solving import solutions, solve

__all__ = [
    "FlowError",
    "InvalidInput",
    "OutOfTime",
    "Puzzle",
    "Result",
    "Step",
    "explain",
    "parse",
    "parse_all",
    "solutions",
    "solve",
    "write",
]

# Loaded on first use, so that importing the model alone does not load formats and engines.
_HOMES = {
    "Step": "coaching",
    "explain": "coaching",
    "parse": "formats",
    "parse_all": "formats",
    "write": "formats",
    "solutions": "solving",
    "solve": "solving",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"solver.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
