"""Why a picture was refused: the one likeliest cause, what to do, and which stage shows it."""

from dataclasses import dataclass

from flowvision.debug.sheets import UNEXPLAINED
from flowvision.doubts import Cause
from flowvision.reading.attempt import Attempt, what_was_seen
from flowvision.reading.options import ReadOptions

SHOWN_IN = {
    **dict.fromkeys(UNEXPLAINED, "unexplained"),
    **dict.fromkeys((Cause.STRAY, Cause.TOO_ALIKE, Cause.SEVERAL), "clusters"),
    **dict.fromkeys((Cause.DOT, Cause.BRIDGE), "colours"),
    **dict.fromkeys((Cause.WALL, Cause.WARP), "sides"),
}
NO_DOTS = "take the picture again with a whole level in view and nothing over it"
NO_CELLS = (
    "if the board is small or among clutter, give --crop X,Y,W,H by the rulers below; if its "
    "lines are too faint, crop to its border and add --size COLSxROWS"
)


@dataclass(frozen=True)
class Diagnosis:
    cause: str
    remedy: str
    stage: str


def diagnose(attempt: Attempt, options: ReadOptions) -> Diagnosis:
    """The attempt has a doubt, or found no board."""
    if attempt.decision:
        doubt = attempt.decision.doubts[0]
        return Diagnosis(
            doubt.cause.message, doubt.cause.remedy, SHOWN_IN.get(doubt.cause, "board")
        )
    cause, _, remedy = what_was_seen(attempt, options).partition("; ")
    if attempt.grid_cells:
        return Diagnosis(cause, remedy or NO_DOTS, "colours")
    return Diagnosis(cause, remedy or NO_CELLS, "threshold")
