"""The pictures of docs/reading.md: the debug sheets of a sample, side by side."""

import cv2
import numpy as np

from flowvision.debug.sheets import sheets
from flowvision.layout import Pixels
from flowvision.reading.options import ReadOptions
from flowvision.reading.reader import attempts, view_of

PANEL_HEIGHT = 380  # px; three panels fit a page's width
GUTTER = 8  # px
AROUND_BOARD = 1.2  # cell widths, to show a warp's ghost cells


def stage_strip(picture: Pixels, stages: tuple[str, ...]) -> Pixels:
    *_, attempt = attempts(picture, view_of(picture, ReadOptions()), ReadOptions())
    assert attempt.decision is not None
    board, mesh = attempt.decision.board, attempt.decision.evidence.mesh
    centres, margin = mesh.centres[board.cells], AROUND_BOARD * mesh.widths.mean()
    corners = np.array([centres.min(0) - margin, centres.max(0) + margin])
    (left, top), (right, bottom) = corners.clip(0).astype(int)
    panels = []
    for sheet in sheets(attempt):
        if sheet.stage in stages:
            part = sheet.pixels[top:bottom, left:right] if sheet.is_view else sheet.pixels
            size = part.shape[1] * PANEL_HEIGHT // part.shape[0], PANEL_HEIGHT
            panels.append(cv2.resize(part, size, interpolation=cv2.INTER_AREA))
            panels.append(np.full((PANEL_HEIGHT, GUTTER, 3), 136, np.uint8))
    return np.hstack(panels[:-1]).astype(np.uint8)
