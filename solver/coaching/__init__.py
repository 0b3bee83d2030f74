"""Help for a player who is stuck: what is wrong with their pipes, and what to draw next and why.

pipe       the nodes that a player has drawn, from a dot on
head       where a pipe has got to; a dot, if nothing is drawn from it
way        a node that a head could step to
objection  why one of the ways is wrong, in terms that can be checked on the board
tidy       of a board: no pipe of any solution runs beside itself. The game's levels are tidy
"""

from solver.coaching.judging import Judgement, judge
from solver.coaching.rules import WEIGHTS
from solver.coaching.walk import Step, corrections, explain, steps_after

__all__ = ["WEIGHTS", "Judgement", "Step", "corrections", "explain", "judge", "steps_after"]
