"""A board in one frame of a recording, and whether another frame shows the same board."""

from dataclasses import dataclass

from flowvision.board import Board, Failure
from flowvision.inputs.landmarks import STEADY, Landmarks
from flowvision.inputs.stills import LOOK_SECONDS, Look
from solver.sameness import level_id

SAME_BOARD = 0.4  # of its dots: a dialog hides about half, and the next level shares one or two
APPEARING_SECONDS = 0.5  # a level's dots may take this long to come in
STAY_SECONDS = 2 * LOOK_SECONDS  # as any board does that rests for a third of a second

Boards = list[Board | Failure]  # of one frame


@dataclass(eq=False)
class Sighting:
    board: Board | Failure
    look: Look
    landmarks: Landmarks
    seconds: float  # on screen so far
    in_play: bool = False  # it has been seen with pipes, or under a finger

    @property
    def level(self) -> str | None:
        """Its id, if it was accepted."""
        return level_id(self.board.puzzle) if isinstance(self.board, Board) else None

    @property
    def is_read(self) -> bool:
        return isinstance(self.board, Board)

    @property
    def is_obscured(self) -> bool:
        """By pipes, or so much that it cannot be read."""
        board = self.board
        return isinstance(board, Failure) or bool(board.reading and board.reading.played)

    def is_better_view_of(self, earlier: "Sighting") -> bool:
        """The same board, now readable, or now complete where its dots were still appearing."""
        if not earlier.is_read:
            return self.is_read and self._overlap(earlier) >= SAME_BOARD
        has_grown = len(self.landmarks) > len(earlier.landmarks) and not self.is_obscured
        is_new = earlier.seconds < APPEARING_SECONDS
        return has_grown and is_new and self._overlap(earlier) >= STEADY

    def is_another_view_of(self, earlier: "Sighting") -> bool:
        """Under pipes or a dialog, a reading that differs from the first is the less likely one."""
        if self.is_read and self.level == earlier.level:
            return True
        enough = STEADY if self.is_read else SAME_BOARD
        return self.is_obscured and self._overlap(earlier) >= enough

    def share_of(self, other: Landmarks) -> float:
        """How many of those dots this frame shows; none, if they are of a board beside this one."""
        is_here = self.landmarks.meets(other)
        return other.share_in(self.look.frame.pixels, dimmed=True) if is_here else 0.0

    def _overlap(self, other: "Sighting") -> float:
        return max(self.share_of(other.landmarks), other.share_of(self.landmarks))
