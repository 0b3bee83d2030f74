"""What was read in one frame of a recording, and whether two frames show the same board."""

from dataclasses import dataclass

from flowvision.board import Board, Failure
from flowvision.inputs.landmarks import STEADY, Landmarks
from flowvision.inputs.stills import Look
from solver.sameness import level_id

SAME_BOARD = 0.4  # of its dots: a dialog hides about half, and the next level shares one or two
APPEARING_SECONDS = 0.5  # a level's dots may take this long to come in


@dataclass(eq=False)
class Sighting:
    boards: list[Board | Failure]
    look: Look
    landmarks: Landmarks
    seconds: float  # on screen so far
    in_play: bool = False  # it has been seen with pipes, or under a finger

    @property
    def levels(self) -> set[str]:
        """The ids of the boards that were accepted."""
        return {level_id(board.puzzle) for board in self.boards if isinstance(board, Board)}

    @property
    def is_read(self) -> bool:
        return any(isinstance(board, Board) for board in self.boards)

    @property
    def is_obscured(self) -> bool:
        """By pipes, or so much that it cannot be read."""
        readings = (board.reading for board in self.boards if isinstance(board, Board))
        return not self.is_read or any(reading and reading.played for reading in readings)

    def is_better_view_of(self, earlier: "Sighting") -> bool:
        """The same board, now readable, or now complete where its dots were still appearing."""
        if not earlier.is_read:
            return self.is_read and self._overlap(earlier) >= SAME_BOARD
        has_grown = len(self.landmarks) > len(earlier.landmarks) and not self.is_obscured
        is_new = earlier.seconds < APPEARING_SECONDS
        return has_grown and is_new and self._overlap(earlier) >= STEADY

    def is_another_view_of(self, earlier: "Sighting") -> bool:
        """Under pipes or a dialog, a reading that differs from the first is the less likely one."""
        if self.is_read and self.levels <= earlier.levels:
            return True
        enough = STEADY if self.is_read else SAME_BOARD
        return self.is_obscured and self._overlap(earlier) >= enough

    def _overlap(self, other: "Sighting") -> float:
        """How many of one's dots the other's frame shows, whichever way round gives more."""
        return max(
            first.landmarks.share_in(second.look.frame.pixels, dimmed=True)
            for first, second in ((self, other), (other, self))
        )
