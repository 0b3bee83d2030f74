"""Help for a player who is stuck: what is wrong with their pipes, and what to draw next and why.

pipe       the nodes that a player has drawn, from a dot on
end        one side of a pair, by number: `end ^ 1` is the other side, and `end // 2` the pair
head       where an end has got to; its dot, if nothing is drawn from it
way        a node that a head could step to
objection  why one of the ways is wrong, in terms that can be checked on the board
pencil     to play a move for the sake of an argument, and take it back afterwards
plain      of a move: forced at a glance. Any other is argued, by an objection to each other way
stub       plain moves that lead nowhere yet. Those that a step rests on are its context
ghost      a wrong way, or what it would force, as a picture shows it
tidy       of a board: no pipe of any solution runs beside itself. The game's levels are tidy
"""

from solver.coaching.judging import Judgement, judge
from solver.coaching.rules import WEIGHTS
from solver.coaching.walk import Step, corrections, explain, steps_after

__all__ = ["WEIGHTS", "Judgement", "Step", "corrections", "explain", "judge", "steps_after"]
