"""What a drawing of the board leaves over in the picture."""

import cv2
import numpy as np
import pytest

from flowvision.reading.decision.alternatives import cheapest_board
from flowvision.reading.decision.leftovers import leftover_doubts
from tests.reading.evidence.test_evidence import PITCH, board, evidence_of, side_between

WALL = (230, 230, 150)


def doubted_sides(stroke):
    """On a board with a wall of two sides, and this stroke in the wall's own colour."""
    picture = board()
    for points in ([(0, 1), (2, 1)], stroke):
        cv2.polylines(picture, [np.int32(np.multiply(points, PITCH))], False, WALL, 6)
    evidence = evidence_of(picture)
    read = cheapest_board(evidence, np.ones(25, bool))
    assert evidence.open[side_between(evidence.mesh, 1, 6)] > 4
    doubted = [side for doubt in leftover_doubts(evidence, read, None) for side in doubt.sides]
    return evidence.mesh.sides[doubted].tolist()


@pytest.mark.parametrize("stroke", [[(2.3, 1.3), (2.7, 1.7)], [(3, 1), (3, 4)]])
def test_a_mark_apart_from_the_walls_or_wholly_on_sides_leaves_no_doubt(stroke):
    assert doubted_sides(stroke) == []


def test_a_wall_whose_ink_runs_on_into_a_cell_is_doubted_all_along():
    doubted = doubted_sides([(3, 1), (3, 4), (3.6, 4.5)])
    assert [7, 8] in doubted and [12, 13] in doubted and [1, 6] not in doubted
