"""More than one board in a picture."""

import io
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

import flowvision
import solver
from flowvision.reading.options import ReadOptions
from flowvision.reading.reader import attempts, best_of, view_of
from flowvision.reading.touching import parts_of
from samples.apps.screenshot import random_screenshot
from samples.screenshot import render, stage
from tests.reading.levels import essence, level, paint_dot
from tests.shared import shared_folder

PHONE, OPTIONS = (450, 800), ReadOptions()


def shot(puzzle, **look):
    return render(puzzle, size=PHONE, **look)


def cropped(puzzle):
    truth = stage(puzzle, size=PHONE)
    corners = np.concatenate(truth.layout.outlines).round().astype(int)
    (left, top), (right, bottom) = corners.min(0), corners.max(0)
    return truth.picture[top:bottom, left:right]


def essences(picture):
    return [essence(reading.puzzle) for reading in flowvision.read_all(picture)]


def test_boards_come_by_rows_from_the_top_left_whatever_their_kind_and_theme():
    puzzles = [level("square", 5, 5), level("hex"), level("bridges"), level("square", 9, 9)]
    shots = [*map(shot, puzzles[:3]), shot(puzzles[3], theme="light")]
    collage = np.vstack([np.hstack(shots[:2]), np.hstack(shots[2:])])
    assert essences(collage) == list(map(essence, puzzles))


@pytest.mark.parametrize("seeds", [(1, 1), (1, 2, 3)])
def test_boards_of_one_size_that_touch_are_not_taken_for_one(seeds):
    puzzles = [level("square", 6, 6, seed) for seed in seeds]
    boards = []
    for puzzle in puzzles:
        truth = stage(puzzle, size=PHONE)
        corners = np.concatenate(truth.layout.outlines)
        boards.append(truth.picture[:, round(corners[:, 0].min()) : round(corners[:, 0].max())])
    assert essences(np.hstack(boards)) == list(map(essence, puzzles))
    with pytest.raises(flowvision.Unreadable, match="several boards"):
        flowvision.read(np.hstack(boards))


@pytest.mark.parametrize(("across", "down"), [(1, 2), (2, 2)])
def test_cropped_boards_that_touch_above_and_below_come_apart(across, down):
    puzzles = [level("square", 6, 6, seed) for seed in range(across * down)]
    boards = list(map(cropped, puzzles))
    collage = np.vstack(
        [np.hstack(boards[at : at + across]) for at in range(0, len(boards), across)]
    )
    assert essences(collage) == list(map(essence, puzzles))


def test_no_board_is_lost_among_touching_boards_whose_cells_are_nearly_alike():
    puzzles = [level("square", side, side, seed) for seed, side in enumerate((10, 5, 9, 9))]
    boards = [cv2.resize(cropped(puzzle), (440, 440)) for puzzle in puzzles]
    collage = np.vstack([np.hstack(boards[:2]), np.hstack(boards[2:])])
    assert essences(collage) == list(map(essence, puzzles))


@pytest.mark.parametrize("sides", [(8, 9), (10, 11, 9)])
def test_boards_that_touch_and_are_first_traced_as_one_come_apart(sides):
    puzzles = [level("square", side, side, seed) for seed, side in enumerate(sides)]
    boards = [cv2.resize(cropped(puzzle), (440, 440)) for puzzle in puzzles]
    margins = [(200 + 20 * (at % 2), 200 - 20 * (at % 2)) for at in range(len(boards))]
    shots = [
        np.pad(board, (margin, (0, 0), (0, 0)))
        for board, margin in zip(boards, margins, strict=True)
    ]
    assert essences(np.hstack(shots)) == list(map(essence, puzzles))


@pytest.mark.parametrize(
    "names",
    [
        [
            "freeform/ksavill-2.png",
            "hex/6x6-flowty-2.png",
            "classic/13x13-samgoldman-2.jpg",
            "shaped/12x12-migaol-1.png",
        ],
        ["classic/9x9-samgoldman-1.jpg", "classic/10x10-MatthewUng-2.png"],
        ["classic/9x9-samgoldman-1.jpg", "midgame/9x9-logancantin-1.jpg"],
    ],
    ids=["a star beside hexagons", "a grid beside one with finer cells", "a board full of pipes"],
)
def test_real_screenshots_two_abreast_read_as_each_does_alone(names):
    paths = [shared_folder("screenshots") / name for name in names]
    shots = [
        np.asarray(ImageOps.pad(Image.open(path).convert("RGB"), (540, 1100), Image.LANCZOS))
        for path in paths
    ]
    collage = np.vstack([np.hstack(shots[at : at + 2]) for at in range(0, len(shots), 2)])
    Image.fromarray(collage).save(saved := io.BytesIO(), "JPEG", quality=90)
    assert essences(saved.getvalue()) == [essence(flowvision.read(shot).puzzle) for shot in shots]


def test_a_level_as_large_as_several_stays_whole():
    puzzle = level("square", 5, 10)
    assert essences(shot(puzzle)) == [essence(puzzle)]


def test_a_doubtful_board_among_others_is_not_left_out():
    spoilt = stage(level("square", 7, 7), size=PHONE)
    paint_dot(spoilt, spoilt.puzzle.dots["A"][0], (0, 0, 0))
    collage = np.hstack([shot(level("square", 5, 5)), spoilt.picture])
    with pytest.raises(flowvision.Unreadable, match=r"board 2.*partner"):
        flowvision.read_all(collage)


def test_an_adverts_thumbnail_is_no_second_board():
    puzzle = level("square", 7, 7)
    picture = render(puzzle, size=(900, 1900))
    thumbnail = cv2.resize(shot(level("square", 5, 5))[150:650], None, fx=0.5, fy=0.5)
    picture[-len(thumbnail) :, 300 : 300 + thumbnail.shape[1]] = thumbnail
    assert essences(picture) == [essence(puzzle)]


def test_letters_that_look_a_little_alike_are_no_second_board():
    upper = "A.B.C\n..D.E\n.....\n.B.C.\n.ADE.\n"
    picture = render(solver.parse(upper + upper.translate(str.maketrans("ABCDE", "FGHIJ"))))
    decision = best_of(attempts(picture, view_of(picture, OPTIONS), OPTIONS), OPTIONS).decision
    dots = decision.dots
    pair_of = np.zeros(len(dots.cells), int)
    for number, pair in enumerate(decision.board.pairs, 1):
        pair_of[np.searchsorted(dots.cells, pair)] = number
    # Each pair has its near likeness in the other half, at the gap of a B from an E.
    apart = np.abs(pair_of[:, None] - pair_of)
    gaps = np.select([apart == 0, apart == 5], [0, 18], 60)
    assert len(parts_of(replace(decision, dots=replace(dots, gaps=gaps)))) == 2
    assert not parts_of(replace(decision, dots=replace(dots, gaps=gaps, signed=True)))


@pytest.mark.parametrize("seed", [2021, 2042])
def test_a_keypad_beside_the_board_is_no_piece_of_it(seed):
    _, truth = random_screenshot(seed)
    assert essences(truth.picture) == [essence(truth.puzzle)]
