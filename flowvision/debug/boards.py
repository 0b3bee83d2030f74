"""Where each board of a picture lies, and what the reader made of it."""

from dataclasses import dataclass

import numpy as np

from flowvision.errors import Unreadable
from flowvision.layout import Floats
from flowvision.reading.pixels.view import Box
from flowvision.reading.result import Reading

CROP_MARGIN = 0.5  # cell widths: shows where the lines end, and no whole cell of a board beside it


@dataclass(frozen=True, eq=False)
class FoundBoard:
    corners: Floats  # (2, 2): its least and greatest (x, y) in the picture
    crop: Box  # that holds it alone
    failure: str | None

    def is_at(self, corners: Floats) -> bool:
        return bool(np.allclose(corners, self.corners, atol=1))


def found_boards(outcomes: list[Reading | Unreadable], within: Box) -> list[FoundBoard]:
    """Those with a reading or a draft, with no crop reaching outside `within`."""
    boards = []
    for outcome in outcomes:
        if not isinstance(outcome, Unreadable):
            boards.append(_placed(outcome, within, None))
        elif outcome.draft:
            boards.append(_placed(outcome.draft, within, str(outcome)))
    return boards


def _placed(reading: Reading, within: Box, failure: str | None) -> FoundBoard:
    outlines = reading.layout.outlines
    points = np.concatenate(outlines)
    corners = np.array([points.min(0), points.max(0)])
    margin = CROP_MARGIN * np.median([np.ptp(outline, axis=0).min() for outline in outlines])
    wider = (corners + np.array([[-margin], [margin]])).round().astype(int)
    (left, top), (right, bottom) = wider.clip(within[:2], np.add(within[:2], within[2:])).tolist()
    return FoundBoard(corners, (left, top, right - left, bottom - top), failure)
