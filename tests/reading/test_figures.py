"""Crossings and triangles, from a drawn picture to the puzzle."""

import cv2
import numpy as np
import pytest

import flowvision
import solver
from samples.effects import recompress
from tests.reading import figures
from tests.reading.levels import essence

FIGURES = {
    "two lanes": figures.windmill(2, 12),
    "four lanes": figures.windmill(4, 16),
    "an overpass among squares": figures.overpass(2, 2),
    "a slanted overpass": figures.overpass(3, 3).turned(30),
    "triangles": figures.triangles(3),
}


@pytest.mark.parametrize("name", FIGURES)
def test_each_figure_reads_as_its_level(name):
    figure = FIGURES[name]
    level = figure.level()
    reading = flowvision.read(recompress(figure.draw(level.dots), 85))
    assert essence(reading.puzzle) == essence(level)
    on_top = "lanes" in name  # a windmill's last lane
    assert len(reading.layout.lower_lanes) == len(figure.lanes) - on_top


def test_triangles_read_under_their_pipes():
    figure = FIGURES["triangles"]
    level = figure.level()
    reading = flowvision.read(figure.draw(level.dots, solver.solve(level).paths))
    assert essence(reading.puzzle) == essence(level)


def test_a_windmill_whose_middle_is_hidden_is_refused():
    figure = FIGURES["four lanes"]
    picture = figure.draw(figure.level().dots)
    cv2.circle(picture, (360, 360), 150, (0, 0, 0), cv2.FILLED)
    with pytest.raises(flowvision.Unreadable):
        flowvision.read(picture)


@pytest.mark.parametrize("side", [3, 17, 40])
def test_two_cells_with_most_of_their_line_lost_are_never_read_as_one(side):
    figure = FIGURES["triangles"]
    level = figure.level()
    picture = figure.draw(level.dots)
    start, end = np.array([ends for ends, nodes in figure.sides if len(nodes) == 2][side])
    lost = np.array([0.9 * start + 0.1 * end, 0.2 * start + 0.8 * end], np.int32)
    cv2.polylines(picture, [lost], False, (0, 0, 0), 5)
    try:
        assert essence(flowvision.read(picture).puzzle) == essence(level)
    except flowvision.Unreadable as error:
        assert error.draft.doubts
