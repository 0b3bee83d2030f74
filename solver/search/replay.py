"""The search engine's moves, recorded for animations."""

from contextlib import suppress

from solver.errors import OutOfTime
from solver.puzzle import Paths, Puzzle
from solver.search.engine import solutions
from solver.search.game import Game
from solver.solving import begin, verified


def steps(puzzle: Puzzle, timeout: float | None = 30.0, limit: int = 200) -> list[Paths]:
    """At most `limit` evenly spaced moments of the search, wrong turns included.

    The last is the solution, if one is found in time. Paths grow from both dots, so an unfinished
    one is its two halves with a gap between: two nodes in a row that no edge joins.
    """
    deadline = begin(puzzle, timeout)
    recorder = _Recorder(limit)
    solution = None
    with suppress(OutOfTime):
        solution = next(verified(puzzle, solutions(puzzle, deadline, recorder.watch)), None)
    frames = [frame for frame in recorder.frames if frame != solution]
    return [*frames, solution] if solution else frames


class _Recorder:
    """Keeps every `stride`th move, and doubles the stride when full, so memory stays bounded."""

    def __init__(self, limit: int) -> None:
        self.most = max(limit - 1, 0)  # the last place is the solution's
        self.frames: list[Paths] = []
        self.stride = 1
        self.moves = 0

    def watch(self, game: Game) -> None:
        if self.most and self.moves % self.stride == 0:
            self.frames.append(game.begun_paths())
            if len(self.frames) > self.most:
                del self.frames[1::2]
                self.stride *= 2
        self.moves += 1
