"""More than one board in a picture."""

import io
import re
from dataclasses import replace

import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageOps

import flowvision
import solver
from flowvision.board import Failure
from flowvision.drawing.booklet import Entry, booklet
from flowvision.errors import NoBoard
from flowvision.inputs import open_boards
from flowvision.outlines import with_outlines
from flowvision.palette import LETTER_COLOURS
from flowvision.reading import searching, several
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels import uniform
from flowvision.reading.places import Hidden
from flowvision.reading.reader import attempts, best_of, read_boards, view_of
from flowvision.reading.touching import parts_of
from samples import freeform
from samples.apps.screenshot import random_screenshot
from samples.screenshot import render, stage
from solver.look import with_colours
from tests.inputs.screens import SIZE, screen, under_a_dialog, with_only
from tests.reading.levels import essence, level, paint_dot
from tests.shared import shared_folder

PHONE, OPTIONS = (450, 800), ReadOptions()
EDGE = (25, 25), (25, 25), (0, 0)


def shot(puzzle, **look):
    return render(puzzle, size=PHONE, **look)


def cropped(puzzle):
    truth = stage(puzzle, size=PHONE)
    corners = np.concatenate(truth.layout.outlines).round().astype(int)
    (left, top), (right, bottom) = corners.min(0), corners.max(0)
    return truth.picture[top:bottom, left:right]


def resized(puzzle, side):
    return cv2.resize(cropped(puzzle), (side, side), interpolation=cv2.INTER_AREA)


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


def booklet_page(puzzles, solved=False):
    paths = (solver.solve(puzzle).paths for puzzle in puzzles)
    entries = [Entry(*each, "", "easy") for each in zip(puzzles, paths, strict=True)]
    with pypdfium2.PdfDocument(booklet(entries, "", "a4", 4, solved)) as document:
        return np.array(document[int(solved)].render(2).to_pil().convert("RGB"))


def test_boards_that_lie_apart_are_no_islands_though_red_is_another_letter_on_each():
    puzzles, colours = [], list(LETTER_COLOURS.values())[:8]
    for seed, figure in enumerate(("cube", "star")):
        puzzle = freeform.level(figure, 3, seed)
        puzzle = with_outlines(puzzle, freeform.layout_of(puzzle))
        turned = colours[seed:] + colours[:seed]
        puzzles.append(with_colours(puzzle, dict(zip(puzzle.dots, turned, strict=False))))
    assert essences(booklet_page(puzzles)) == list(map(essence, puzzles))


def test_a_printed_circle_with_long_thin_cells_reads_back():
    puzzle = solver.generate((7, 7), "circle", seed=1)
    printed = booklet([Entry(puzzle, {}, "", "easy")], "", "a4", per_page=1, solutions=False)
    assert essences(printed) == [essence(puzzle)]


def test_a_page_of_solutions_with_no_bare_cell_loses_no_board():
    puzzles = [level("hex", 5, 5, seed) for seed in range(4)]
    assert essences(booklet_page(puzzles, solved=True)) == list(map(essence, puzzles))


def test_a_figure_as_large_as_a_board_beside_it_is_a_board_however_badly_it_reads():
    page = booklet_page([level("hex", 6, 6, seed) for seed in range(2)], solved=True)[130:600]
    right = page[:, page.shape[1] // 2 :]
    painted = (np.ptp(right, axis=2) > 60).view(np.uint8)
    right[cv2.morphologyEx(painted, cv2.MORPH_GRADIENT, np.ones((3, 3))) > 0] = 0  # like walls
    first, second = open_boards(page)
    assert not isinstance(first, Failure) and isinstance(second, Failure)


def test_a_board_whose_lines_are_blurred_away_is_a_failure_with_its_place():
    sharp, other = (np.pad(resized(level("square", 6, 6, seed), 400), EDGE) for seed in (0, 1))
    _, hidden = read_boards(np.hstack([sharp, cv2.GaussianBlur(other, (0, 0), 4)]), OPTIONS)
    assert re.match(r"the board at [45]\d\d,.* blurred", str(hidden))


def test_a_level_as_large_as_several_stays_whole():
    puzzle = level("square", 5, 10)
    assert essences(shot(puzzle)) == [essence(puzzle)]


def test_a_doubtful_board_among_others_is_not_left_out():
    spoilt = stage(level("square", 7, 7), size=PHONE)
    paint_dot(spoilt, spoilt.puzzle.dots["A"][0], (0, 0, 0))
    collage = np.hstack([shot(level("square", 5, 5)), spoilt.picture])
    with pytest.raises(flowvision.Unreadable, match=r"board 2.*partner"):
        flowvision.read_all(collage)


def with_an_advert(picture):
    picture = picture.copy()
    picture[-130:-10, 160:280] = resized(level("square", 5, 5), 120)
    return picture


def test_an_adverts_board_is_left_out_with_a_warning():
    puzzle = level("square", 7, 7)
    (board,) = open_boards(with_an_advert(render(puzzle, size=(450, 1000))))
    assert essence(board.puzzle) == essence(puzzle)
    assert re.match(r"left out a small board at 1[56]\d,8[67]\d,.* advert", *board.warnings)


def test_the_same_two_boards_with_no_game_around_them_are_both_levels():
    puzzle = level("square", 7, 7)
    picture = np.pad(resized(puzzle, 440), ((280, 280), (5, 5), (0, 0)))
    assert essences(with_an_advert(picture)) == [essence(puzzle), essence(level("square", 5, 5))]


@pytest.mark.parametrize("join", [np.hstack, np.vstack])
def test_a_board_under_a_dialog_beside_another_is_a_failure_of_its_own(join):
    puzzle = level("square", 7, 7)
    first, second = open_boards(join([render(puzzle, size=SIZE), under_a_dialog(1, 0.5)]))
    assert essence(first.puzzle) == essence(puzzle)
    assert isinstance(second, Failure) and second.origin.number == 2


def test_a_board_with_two_dots_in_view_is_a_failure_and_an_empty_grid_is_no_board():
    (hidden,), (empty,) = (read_boards(with_only(1, labels), OPTIONS) for labels in ("A", ""))
    assert re.match(r"the board at \d,1\d\d,3\d\d,3\d\d is covered", str(hidden))
    assert (type(hidden), type(empty)) == (Hidden, NoBoard)


def sheet(puzzles, across):
    boards = [np.pad(resized(puzzle, 150), EDGE) for puzzle in puzzles]
    return np.vstack([np.hstack(boards[at : at + across]) for at in range(0, len(boards), across)])


def test_a_sheet_with_too_many_cells_for_one_view_gives_every_board(monkeypatch):
    for module in (searching, uniform):
        monkeypatch.setattr(module, "MOST_SHAPES", 250)
    puzzles = [level("square", 5, 5, seed % 3) for seed in range(16)]
    assert essences(sheet(puzzles, 4)) == list(map(essence, puzzles))


@pytest.mark.parametrize(("limit", "named"), [("MOST_BOARDS", "0 boards"), ("MOST_SECONDS", "0 s")])
def test_a_collage_past_a_limit_is_refused_whole(limit, named, monkeypatch):
    monkeypatch.setattr(several, limit, 0)
    (refusal,) = open_boards(np.hstack([screen(0), screen(1)]))
    assert f"limit of {named}" in str(refusal.error)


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
