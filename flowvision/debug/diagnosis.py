"""Why a picture was refused: the one likeliest cause, what to do, and which stage shows it."""

from dataclasses import dataclass

from flowvision.debug.sheets import UNEXPLAINED
from flowvision.doubts import Cause
from flowvision.errors import Unreadable
from flowvision.reading.attempt import Attempt

SHOWN_IN = {
    **dict.fromkeys(UNEXPLAINED, "unexplained"),
    **dict.fromkeys((Cause.STRAY, Cause.TOO_ALIKE, Cause.SEVERAL), "clusters"),
    **dict.fromkeys((Cause.DOT, Cause.BRIDGE, Cause.PAIR_COUNT), "colours"),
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


def diagnose(attempt: Attempt, failure: Unreadable) -> Diagnosis:
    if failure.draft:
        first = failure.draft.doubts[0].cause
        return Diagnosis(first.message, first.remedy, SHOWN_IN.get(first, "board"))
    cause, _, remedy = str(failure).partition("; ")
    if attempt.grid_cells:
        return Diagnosis(cause, remedy or NO_DOTS, "colours")
    return Diagnosis(cause, remedy or NO_CELLS, "threshold")
