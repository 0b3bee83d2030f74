"""Puzzles without pixels: the model, its formats and the engines that solve it.

>>> import solver
>>> solver.solve(solver.parse("A.A")).paths
{'A': (0, 1, 2)}
"""

from solver.coaching import Step, explain
from solver.errors import FlowError, InvalidInput, OutOfTime
from solver.formats import parse, parse_all, write
from solver.generator import generate
from solver.puzzle import Puzzle
from solver.rating import Rating, rate
from solver.result import Result
from solver.solving import solutions, solve

__all__ = [
    "FlowError",
    "InvalidInput",
    "OutOfTime",
    "Puzzle",
    "Rating",
    "Result",
    "Step",
    "explain",
    "generate",
    "parse",
    "parse_all",
    "rate",
    "solutions",
    "solve",
    "write",
]
