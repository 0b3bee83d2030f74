from dataclasses import replace

import numpy as np
import pytest

import solver
from flowvision.drawing.overlay import draw_overlay
from flowvision.drawing.shot import Shot
from flowvision.layout import Layout
from flowvision.reading.result import Reading
from samples.look import DOT_COLOURS
from tests.reading import figures


def solved(figure):
    level = figure.level()
    gates = {
        step: tuple(np.mean(ends, 0))
        for ends, nodes in figure.sides
        for step in (tuple(nodes), tuple(nodes[::-1]))
        if len(step) == 2
    }
    radii = np.full(len(figure.centres), 24.0)
    lanes = (len(figure.cells),)
    layout = Layout(figure.centres, tuple(figure.outlines), radii, gates, lanes)
    colours = dict(zip(level.dots, DOT_COLOURS, strict=False))
    paths = solver.solve(level).paths
    return Reading(level, figure.draw(), layout, colours), paths


def colour_at(picture, point):
    return picture[round(point[1]), round(point[0])].astype(int)


@pytest.mark.parametrize("figure", [figures.windmill(2, 12), figures.overpass(1, 1)])
def test_a_lower_lanes_pipe_is_plain_at_its_mouth_and_dim_under_the_upper(figure):
    reading, paths = solved(figure)
    (lane,) = reading.layout.lower_lanes
    (label,) = (label for label, path in paths.items() if lane in path)
    overlay = draw_overlay(reading, {label: paths[label][paths[label].index(lane) - 1 :][:3]})
    near, far = (np.array(gate) for (node, _), gate in reading.layout.gates.items() if node == lane)
    colour = np.array(reading.colours[label])
    assert colour_at(overlay, 0.9 * near + 0.1 * far) == pytest.approx(colour, abs=3)
    under = (near + far) / 2 + 33 * (far - near) / np.linalg.norm(far - near)
    assert colour_at(overlay, under) == pytest.approx(colour / 4, abs=8)


def test_the_upper_pipe_is_on_top_in_whichever_order_they_come():
    figure = figures.windmill(2, 12)
    reading, paths = solved(figure)
    (upper,) = (label for label, path in paths.items() if len(figure.cells) + 1 in path)
    assert len(figure.cells) not in paths[upper]
    for ordered in paths, dict(reversed(paths.items())):
        middle = colour_at(draw_overlay(reading, ordered), figure.centres[-1])
        assert tuple(middle) == reading.colours[upper]


def test_a_lane_stays_beneath_on_a_corrected_board():
    reading, _ = solved(figures.overpass(1, 1))
    graph = reading.puzzle.graph
    walled = replace(reading.puzzle, graph=replace(graph, edges=graph.edges[1:]))
    assert Shot.of(reading).layout_of(walled).lower_lanes == reading.layout.lower_lanes
