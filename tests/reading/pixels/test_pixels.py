"""Each measure of the first stage, on a few drawn lines and discs."""

import cv2
import numpy as np
import pytest

from flowvision.reading.pixels.discs import find_coloured_discs, find_discs
from flowvision.reading.pixels.raster import longer_than, part_boxes, sample
from flowvision.reading.pixels.ridges import crests, find_ridges
from flowvision.reading.pixels.strokes import measure_strokes
from flowvision.reading.pixels.view import make_view
from tests.reading.figures import view_of


def blank(level=0, side=600):
    return np.full((side, side, 3), level, np.uint8)


@pytest.mark.parametrize(("side", "scale"), [(200, 1 / 4), (900, 1), (2400, 2)])
def test_a_view_is_scaled_by_a_whole_factor_and_knows_the_way_back(side, scale):
    picture = blank(side=side)
    picture[100:104, 60:64] = 255
    view = make_view(picture, (20, 40, side - 20, side - 40))
    assert view.scale == scale
    middle = np.argwhere(view.grey > 128).mean(0)[::-1]
    assert view.to_picture(middle) == pytest.approx((61.5, 101.5), abs=0.1)


def test_a_light_themes_lines_are_bright_in_the_grey():
    picture = blank(240)
    picture[:, 300] = 40
    view = view_of(picture)
    assert view.light
    assert view.grey[0, 300] - view.grey[0, 0] == 200


def test_a_line_is_a_ridge_and_a_dot_or_a_step_between_tints_is_not():
    picture = blank()
    picture[:, 400:] = 90
    picture[:, 100:103] = 60
    cv2.circle(picture, (250, 300), 40, (255, 255, 255), cv2.FILLED)
    ridges = find_ridges(view_of(picture))
    assert np.flatnonzero(ridges.mask[290]).tolist() == [99, 100, 101, 102, 103]
    assert np.flatnonzero(crests(ridges, upright=True)[:, 100]).tolist() == [101]
    assert not crests(ridges, upright=False)[20:-20, :150].any()
    assert (crests(ridges, upright=True, stride=3) == crests(ridges, True)[:, ::3]).all()


def test_the_threshold_rises_with_the_grain():
    grainy = np.random.default_rng(0).normal(60, 20, (600, 600, 1)).clip(0).repeat(3, 2)
    ridges = find_ridges(view_of(grainy.astype(np.uint8)))
    assert ridges.threshold > 2 * find_ridges(view_of(blank())).threshold
    assert (ridges.mask > 0).mean() < 0.03


def test_discs_are_the_round_spots_of_the_commonest_size():
    picture = blank()
    for across, colour in (100, (255, 0, 0)), (250, (0, 0, 255)), (400, (255, 255, 255)):
        cv2.circle(picture, (across, 100), 30, colour, cv2.FILLED)
    cv2.circle(picture, (100, 300), 8, (0, 255, 0), cv2.FILLED)
    picture[400:460, 50:550] = 255, 255, 0
    discs = find_discs(view_of(picture)).commonest()
    assert discs.centres == pytest.approx(np.array([(100, 100), (250, 100), (400, 100)]), abs=1)
    assert discs.radii == pytest.approx(30, abs=1)
    assert len(find_coloured_discs(view_of(picture)).commonest().radii) == 2


@pytest.mark.parametrize(("width", "ground"), [(1, 0), (5, 0), (3, 70)])
def test_a_strokes_strength_is_its_width_times_its_contrast(width, ground):
    grey = np.full((100, 100), ground, np.uint8)
    grey[:, 52 - width // 2 : 53 + width // 2] += 100
    course = np.c_[np.full(6, 50.0), np.arange(20, 80, 10)][None]
    strokes = measure_strokes(grey, course, np.broadcast_to((80.0, 0.0), course.shape))
    assert strokes.strength == pytest.approx(np.full((1, 2), 100 * width))
    assert strokes.contrast == pytest.approx(np.full((1, 2), 100))
    assert strokes.shift == pytest.approx(np.full((1, 2), 2))


def test_sampling_interpolates_and_is_black_outside():
    image = np.array([[0, 100], [0, 100]], np.uint8)
    assert sample(image, np.array([(0.5, 0), (1, 1), (5, 0)])).tolist() == [50, 100, 0]


def test_short_parts_of_a_mask_are_dropped():
    mask = np.zeros((20, 20), bool)
    mask[2, :15] = mask[10:14, 10:14] = True
    assert np.argwhere(longer_than(mask, 5))[:, 0].tolist() == [2] * 15


def test_a_part_has_one_box_whatever_its_holes_and_whatever_lies_in_them():
    mask = np.zeros((20, 20), np.uint8)
    mask[2:12, 3:15], mask[4:10, 5:13], mask[6, 8], mask[15, 2:9] = 1, 0, 1, 1
    boxes = sorted(part_boxes(mask).reshape(-1, 4).tolist())
    assert boxes == [[2, 15, 7, 1], [3, 2, 12, 10], [8, 6, 1, 1]]
