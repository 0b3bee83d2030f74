import json
from dataclasses import replace

import numpy as np
import pytest

import solver
from flowvision.drawing.plan import has_disc_cells, moved, plan_layout
from flowvision.drawing.sides import sort_sides
from flowvision.outlines import outlines_of, with_outlines

HEXAGONS = solver.parse("# type: hex\n# walls: r1c1-r2c1\nA.A\nB.B")


def pictured():
    """As the reader gives it: in pixels, with each corner cut off."""
    layout = moved(plan_layout(HEXAGONS), 2, (30, 400))
    cut = (
        np.stack([each + (np.roll(each, way, 0) - each) * 0.08 for way in (1, -1)], 1)
        for each in layout.outlines
    )
    layout = replace(layout, outlines=tuple(each.reshape(-1, 2) for each in cut))
    graph = replace(HEXAGONS.graph, names=tuple("abcdef"))
    return with_outlines(solver.Puzzle(graph, HEXAGONS.dots), layout)


def test_a_free_form_board_is_drawn_from_its_file_as_it_was_pictured():
    puzzle = solver.parse(solver.write(pictured(), "json"))
    assert not has_disc_cells(puzzle)
    layout, wanted = plan_layout(puzzle), plan_layout(HEXAGONS)
    assert np.allclose(layout.centres, wanted.centres, atol=2)
    assert list(map(len, sort_sides(puzzle, layout))) == list(
        map(len, sort_sides(HEXAGONS, wanted))
    )


@pytest.mark.parametrize(
    "damage",
    [
        {"cells": {}},
        {"cells": dict.fromkeys("abcdef", ((0, 0), (1, 0), (0, 1)))},
        {"gates": {"a": {"b": [1e300, 0]}}},
        {"gates": []},
        {"dot_radius": "wide"},
        {"lower_lanes": None},
    ],
)
def test_outlines_that_do_not_fit_are_ignored(damage):
    document = json.loads(solver.write(pictured(), "json"))
    document["meta"]["outlines"] |= damage
    puzzle = solver.parse(json.dumps(document))
    assert outlines_of(puzzle) is None and has_disc_cells(puzzle)
