"""What a drawing of the board leaves over in the picture."""

import cv2
import numpy as np
import pytest

from flowvision.reading.cells.lattice import lattice_over, tile
from flowvision.reading.decision.alternatives import cheapest_board
from flowvision.reading.decision.leftovers import leftover_doubts
from flowvision.reading.evidence.gather import gather
from flowvision.reading.pixels.ridges import find_ridges
from flowvision.reading.pixels.view import make_view
from tests.reading.evidence.test_evidence import PITCH, board, side_between

WALL = (230, 230, 150)


def doubted_sides(stroke, colour=WALL):
    """On a board with a wall of two sides, and this stroke."""
    picture = np.pad(board(), ((0, PITCH), (0, 0), (0, 0)))
    for points, ink in ([(0, 1), (2, 1)], WALL), (stroke, colour):
        cv2.polylines(picture, [np.int32(np.multiply(points, PITCH))], False, ink, 6)
    view = make_view(picture, (0, 0, *picture.shape[1::-1]))
    evidence = gather(view, find_ridges(view), tile(view, lattice_over(view, 5, 6), beyond=0))
    read = cheapest_board(evidence, np.arange(30) < 25)
    assert evidence.open[side_between(evidence.mesh, 1, 6)] > 4
    doubted = [side for doubt in leftover_doubts(evidence, read, None) for side in doubt.sides]
    return evidence.mesh.sides[doubted].tolist()


@pytest.mark.parametrize("stroke", [[(2.3, 1.3), (2.7, 1.7)], [(3, 1), (3, 4)]])
def test_a_mark_apart_from_the_walls_or_wholly_on_sides_leaves_no_doubt(stroke):
    assert doubted_sides(stroke) == []


@pytest.mark.parametrize(
    "tail",
    [[(3, 4), (3.6, 4.5)], [(3, 5), (3.3, 5.4)], [(3, 4.4)], [(3, 3.7)]],
    ids=["into a cell", "off the board", "into an open side", "short of a corner"],
)
def test_a_wall_whose_ink_ends_anywhere_but_at_a_corner_is_doubted(tail):
    doubted = doubted_sides([(3, 1), *tail])
    assert doubted and all(second == first + 1 for first, second in doubted)  # the upright ones


def test_a_wall_of_another_shade_than_the_rest_is_doubted():
    assert doubted_sides([(3, 2), (3, 3)], colour=(175, 175, 115)) == [[12, 13]]
