import numpy as np
import pytest

from flowvision.debug.ruler import INK, with_ruler
from flowvision.reading.pixels.view import make_view


@pytest.mark.parametrize(("side", "step"), [(250, 10), (1000, 20), (2400, 100)])
def test_the_ticks_count_the_whole_pictures_pixels_whatever_the_crop_and_scale(side, step):
    picture = np.zeros((side, side, 3), np.uint8)
    view = make_view(picture, (13, 27, side - 13, side - 27))
    ruled = with_ruler(view.colour, view)
    top, left = np.subtract(ruled.shape[:2], view.grey.shape)
    for start, edge in (13, ruled[top - 2, left:]), (27, ruled[top:, left - 2]):
        inked = np.flatnonzero((edge == INK).all(1))
        ticks = [run.mean() for run in np.split(inked, np.flatnonzero(np.diff(inked) > 1) + 1)]
        expected = [value for value in range(start, side) if value % step == 0]
        assert start + np.array(ticks) * view.scale == pytest.approx(expected, abs=view.scale + 1)
