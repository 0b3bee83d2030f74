"""Patches, chances and dots, on small drawn boards."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from flowvision.reading.cells.lattice import lattice_over, tile
from flowvision.reading.evidence.choices import Content, Line
from flowvision.reading.evidence.dots import measure_dots
from flowvision.reading.evidence.gather import gather
from flowvision.reading.evidence.patches import PATCH, cut_patches
from flowvision.reading.evidence.signs import measure_signs
from flowvision.reading.pixels.ridges import find_ridges
from flowvision.reading.pixels.view import make_view

PITCH, CELLS = 120, 5
RED, BLUE = (255, 0, 0), (20, 40, 255)
DOTS = {0: RED, 3: RED, 16: BLUE, 24: BLUE}


def middle(cell):
    return [int((index + 0.5) * PITCH) for index in divmod(cell, CELLS)[::-1]]


def board(hollow=False):
    picture = np.zeros((CELLS * PITCH, CELLS * PITCH, 3), np.uint8)
    for offset in (0, PITCH - 1):
        picture[offset::PITCH] = picture[:, offset::PITCH] = (110, 110, 60)
    for cell, colour in DOTS.items():
        cv2.circle(picture, middle(cell), 36 if hollow else 42, colour, 12 if hollow else -1)
    return picture


def evidence_of(picture):
    view = make_view(picture, (0, 0, *picture.shape[1::-1]))
    return gather(view, find_ridges(view), tile(view, lattice_over(view, CELLS, CELLS), beyond=0))


def sign_gaps(*arguments):
    return measure_signs(*arguments)[1]


def side_between(mesh, first, second):
    return mesh.sides.tolist().index([first, second])


def test_patches_are_alike_in_either_theme():
    evidence = evidence_of(board())
    dark, light = (cut_patches(each, evidence.mesh) for each in (board(), 255 - board()))
    assert dark.cell.shape == (25, PATCH, PATCH, 4) and dark.side.shape == (60, PATCH, PATCH, 4)
    for first, second in zip(dark, light, strict=True):
        assert np.abs(first.astype(int) - second).max() <= 2


def test_dots_pipes_and_walls_are_told_apart():
    picture = board()
    cv2.line(picture, middle(0), middle(3), RED, 40)
    cv2.line(picture, (3 * PITCH, 2 * PITCH), (3 * PITCH, 3 * PITCH), (230, 230, 150), 6)
    evidence = evidence_of(picture)
    held = dict.fromkeys(DOTS, Content.DOT) | {1: Content.PIPE, 2: Content.PIPE}
    assert evidence.contents.argmax(1).tolist() == [held.get(c, Content.EMPTY) for c in range(25)]
    walls = np.flatnonzero(evidence.lines.argmax(1) == Line.WALL)
    assert walls.tolist() == [side_between(evidence.mesh, 12, 13)]
    assert evidence.wall[walls] < 0.5 < evidence.open[walls]
    assert evidence.contents.sum(1) == pytest.approx(1)


def test_a_panel_covers_the_cells_beneath_it():
    picture = board()
    picture[PITCH - 20 : 2 * PITCH + 30, PITCH - 30 : 4 * PITCH + 25] = 235
    assert np.flatnonzero(evidence_of(picture).covered_cells).tolist() == [6, 7, 8]


@pytest.mark.parametrize("hollow", [False, True])
def test_a_dots_colour_is_found_whatever_its_shape(hollow):
    dots = measure_dots(evidence_of(board(hollow)), np.array(list(DOTS)))
    assert dots.colours.tolist() == [list(colour) for colour in DOTS.values()]
    assert dots.gaps[0, 1] == dots.gaps[2, 3] == 0 and dots.gaps[0, 2] > 100


def test_signs_are_alike_wherever_they_stand_and_whatever_leads_to_them():
    picture = np.full((PITCH, 6 * PITCH, 3), 255, np.uint8)
    for cell, text in enumerate(["6", "8", "16", "6", "8", "16"]):
        corner = cell * PITCH + 30 + 2 * cell, 70 + 3 * cell
        cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 1.2, (0, 0, 0), 2, cv2.LINE_AA)
    cv2.line(picture, (3 * PITCH + 60, 0), (3 * PITCH + 60, 40), BLUE, 8)
    spots = np.c_[(np.arange(6) + 0.5) * PITCH, np.full(6, PITCH / 2)]
    gaps = sign_gaps(picture, spots, np.tile(np.eye(2) * PITCH, (6, 1, 1)), np.full((6, 3), 255.0))
    same = np.eye(6, dtype=bool) | np.roll(np.eye(6, dtype=bool), 3, 0)
    assert 2 * gaps[same].max() < gaps[~same].min()


def test_blank_cells_change_nothing_in_how_signs_compare():
    picture = np.full((CELLS * PITCH, CELLS * PITCH, 3), 255, np.uint8)
    picture[::PITCH] = picture[:, ::PITCH] = 0
    for cell, text in zip(DOTS, "6688", strict=True):
        corner = np.add(middle(cell), (-20, 20)).tolist()
        cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 2, (0, 0, 0), 4, cv2.LINE_AA)
    evidence, signed = evidence_of(picture), list(DOTS)
    alone, among = (measure_dots(evidence, np.array(cells)) for cells in (signed, range(25)))
    assert alone.signed and among.gaps[np.ix_(signed, signed)] == pytest.approx(alone.gaps)


def test_a_circle_around_every_sign_does_not_make_them_alike():
    picture = np.full((PITCH, 4 * PITCH, 3), 255, np.uint8)
    for cell, sign in enumerate("1771"):
        across, down = middle(cell)
        cv2.circle(picture, (across, down), 44, (0, 0, 0), 4)
        cv2.putText(picture, sign, (across - 10, down + 10), 0, 1, (0, 0, 0), 2)
    spots, frames = np.array([middle(cell) for cell in range(4)]), np.tile(np.eye(2), (4, 1, 1))
    gaps = sign_gaps(picture, spots, frames * PITCH, np.full((4, 3), 255.0))
    assert max(gaps[0, 3], gaps[1, 2]) < 5 and gaps[0, 1] > 30


@pytest.mark.parametrize(("marks", "warps"), [(range(0, PITCH, 15), 2), ([PITCH - 24], 0)])
def test_a_cropped_warp_needs_dashes_and_not_just_a_mark_at_each_end(marks, warps):
    picture = board()
    cv2.rectangle(picture, (0, 0), (CELLS * PITCH - 1,) * 2, (230, 230, 150), 6)
    picture[2 * PITCH + 2 : 3 * PITCH - 2, np.r_[-8:8]] = 0
    for top in marks:
        picture[2 * PITCH + top : 2 * PITCH + top + 8, [0, 1, -2, -1]] = 200
    assert (evidence_of(picture).lines.argmax(1) == Line.WARP).sum() == warps


def test_a_lone_stroke_of_another_colour_than_the_lines_may_be_no_wall():
    picture = board()
    cv2.line(picture, (3 * PITCH, 3 * PITCH), (3 * PITCH, 4 * PITCH), (255, 40, 40), 6)
    evidence = evidence_of(picture)
    assert evidence.open[side_between(evidence.mesh, 17, 18)] < 1


def test_a_bold_signs_edge_is_no_rim_and_its_ink_no_paper():
    picture = np.full((CELLS * PITCH, CELLS * PITCH, 3), 255, np.uint8)
    picture[::PITCH] = picture[:, ::PITCH] = 0
    font, image = ImageFont.load_default(100), Image.fromarray(picture)
    for cell, text in zip(DOTS, "6688", strict=True):
        ImageDraw.Draw(image).text(middle(cell), text, "black", font, "mm", stroke_width=3)
    evidence = evidence_of(cv2.GaussianBlur(np.array(image), (0, 0), 1.5))
    dots = measure_dots(evidence, np.array(list(DOTS)))
    assert dots.signed and dots.radius == 0 and dots.colours.min() > 250


def test_two_highlighted_signs_among_plain_ones_are_no_pair():
    picture = np.full((CELLS * PITCH, CELLS * PITCH, 3), 255, np.uint8)
    picture[:PITCH, : 2 * PITCH] = 255, 240, 120
    picture[::PITCH] = picture[:, ::PITCH] = 0
    cells = np.array([0, 1, 8, 12, 16, 24])
    for cell, text in zip(cells, "174174", strict=True):
        corner = np.add(middle(cell), (-20, 20)).tolist()
        cv2.putText(picture, text, corner, cv2.FONT_HERSHEY_SIMPLEX, 2, (0, 0, 0), 4, cv2.LINE_AA)
    gaps = measure_dots(evidence_of(picture), cells).gaps
    assert (gaps + 100 * np.eye(6)).argmin(1).tolist() == [3, 4, 5, 0, 1, 2]


def test_a_speck_beside_a_sign_is_no_part_of_it():
    picture = np.full((PITCH, 2 * PITCH, 3), 255, np.uint8)
    for across in (50, PITCH + 50):
        cv2.putText(picture, "1", (across, 75), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (0, 0, 0), 2)
    cv2.circle(picture, (20, 60), 4, (0, 0, 0), -1)
    spots, frames = np.array([middle(0), middle(1)]), np.tile(np.eye(2) * PITCH, (2, 1, 1))
    assert sign_gaps(picture, spots, frames, np.full((2, 3), 255.0))[0, 1] < 3
