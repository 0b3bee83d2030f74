"""Digits and letters on the dots, and the game's header, in fonts that training never saw."""

from collections import Counter
from random import Random
from string import ascii_letters, digits

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import flowvision
from flowvision.doubts import Cause
from flowvision.reading.evidence.header import Header, read_header
from flowvision.reading.evidence.signs import spelled
from flowvision.reading.evidence.text import CERTAIN, FOLDED, Word, read_words
from samples.effects import photograph
from solver.look import signs_of
from training.lettering import worn

PITCH, TOP = 100, 160
LEVEL = ["A.B.C", "..D.E", ".....", ".B.C.", ".ADE."]
COLOURS = dict(
    zip(
        "ABCDE",
        [(255, 0, 0), (0, 140, 0), (40, 60, 255), (235, 225, 0), (0, 255, 255)],
        strict=True,
    )
)


def ink_of(text, bold=0):
    image = Image.new("L", (60 * len(text), 64))
    ImageDraw.Draw(image).text(
        (8, 46), text, 255, ImageFont.load_default(44), "ls", stroke_width=bold
    )
    return np.array(image)


def grid(paper, line):
    picture = np.full((TOP + 5 * PITCH + 20, 5 * PITCH + 21, 3), paper, np.uint8)
    picture[TOP::PITCH, 10:-10] = picture[TOP : TOP + 5 * PITCH, 10::PITCH] = line
    image = Image.fromarray(picture)
    dots = [
        (mark, (10 + (col + 0.5) * PITCH, TOP + (row + 0.5) * PITCH))
        for row, marks in enumerate(LEVEL)
        for col, mark in enumerate(marks)
        if mark != "."
    ]
    return image, ImageDraw.Draw(image), dots


def numberlink(signs, bold=0):
    """`signs` are the ten dots', in reading order."""
    image, pen, dots = grid(255, 0)
    for sign, (_, at) in zip(signs.split(), dots, strict=True):
        pen.text(at, sign, "black", ImageFont.load_default(44), "mm", stroke_width=bold)
    return np.array(image)


def game(counter, filled="pipe: 0%", title="level 27", size=""):
    image, pen, dots = grid(0, (120, 120, 60))
    for label, at in dots:
        pen.circle(at, 35, COLOURS[label])
    pen.text((70, 60), title, "red", ImageFont.load_default(40), "ls")
    pen.text((225, 60), size, "silver", ImageFont.load_default(32), "ls")
    pen.text((10, TOP - 10), counter, "white", ImageFont.load_default(24), "ls")
    pen.text((10 + 5 * PITCH, TOP - 10), filled, "white", ImageFont.load_default(24), "rs")
    return np.array(image)


def test_a_coloured_line_across_digits_is_no_part_of_them():
    signs = "11 14 8 3 6 14 8 11 3 6"
    picture, line = numberlink(signs), np.full_like(numberlink(signs), 255)
    for _, (across, down) in grid(255, 0)[2]:
        start = int(across) - 3, int(down) + 4
        cv2.line(line, start, (start[0] + PITCH // 2, start[1]), (90, 255, 90), 8)
    crossed = cv2.blur((picture * (line / 255)).astype(np.uint8), (5, 5))
    assert set(signs_of(flowvision.read(crossed).puzzle).values()) == set(signs.split())


def test_each_character_is_mostly_read_and_none_is_misread():
    random, tries, read = Random(0), 10, Counter()
    for character in digits + ascii_letters:
        for bold in (0, 1) * (tries // 2):
            words = read_words(worn(ink_of(character, bold), random, smallest=14))
            certain = [text for text, chance in words if chance > CERTAIN]
            assert certain in ([], [character.translate(FOLDED)]), character
            read[character] += len(certain)
    assert min(read[digit] for digit in digits) >= 0.9 * tries, read
    assert min(read.values()) >= 0.6 * tries, read


@pytest.mark.parametrize("number", ["11", "47", "100", "111", "388", "905"])
def test_numbers_of_up_to_three_digits(number):
    ((text, chance),) = read_words(ink_of(number).astype(float))
    assert text == number and chance > CERTAIN


@pytest.mark.parametrize(
    ("folded", "printed"),
    [
        ("0 1", ["0", "1"]),
        ("1 2 10 S", ["1", "2", "10", ""]),
        ("A C 0 1", ["A", "C", "O", "I"]),
        ("a C 0 1", ["a", "c", "o", "l"]),
        ("a b 9", ["a", "b", ""]),
        ("A b C", ["A", "b", ""]),
        ("1 2 A", ["", "2", "A"]),
    ],
)
def test_look_alikes_are_spelled_by_the_other_signs(folded, printed):
    assert spelled([Word(text, 1) for text in folded.split()]) == printed


def test_a_sign_that_is_not_certain_is_left_unread():
    assert spelled([Word("7", 0.9), Word("3", 1)]) == ["", "3"]


@pytest.mark.parametrize(
    ("signs", "bold"), [("7 12 3 108 5", 0), ("D A K E B", 0), ("10 11 12 13 14", 2)]
)
def test_a_reading_records_its_signs_and_need_not_be_filled(signs, bold):
    by_label = dict(zip("ABCDE", signs.split(), strict=True))
    printed = " ".join(by_label[mark] for row in LEVEL for mark in row if mark != ".")
    puzzle = flowvision.read(numberlink(printed, bold)).puzzle
    assert signs_of(puzzle) == by_label and puzzle.fill_optional


def test_unlike_signs_are_no_pair_however_alike_they_look():
    with pytest.raises(flowvision.Unreadable) as caught:
        flowvision.read(numberlink("1 2 18 4 5 2 13 1 4 5"))
    draft = caught.value.draft
    assert draft.doubts[0].cause is Cause.STRAY
    lone = [label for label, ends in draft.puzzle.dots.items() if len(ends) == 1]
    assert sorted(signs_of(draft.puzzle)[label] for label in lone) == ["13", "18"]


@pytest.mark.parametrize("signs", ["1 2 3 4 5 6 7 8 9 10", "2 2 3 2 3 2 2 3 1 2"])
def test_another_games_numbers_give_no_draft(signs):
    with pytest.raises(flowvision.Unreadable, match="not look like a Flow or Number") as caught:
        flowvision.read(numberlink(signs))
    assert caught.value.draft is None


def test_four_of_one_sign_are_no_level():
    with pytest.raises(flowvision.Unreadable, match="too alike"):
        flowvision.read(numberlink("1 2 3 4 2 2 3 1 4 2"))


def test_the_games_count_of_flows_must_agree():
    puzzle = flowvision.read(game("flows: 0/5")).puzzle
    assert puzzle.metadata("level") == "27" and not puzzle.fill_optional
    with pytest.raises(flowvision.Unreadable) as caught:
        flowvision.read(game("flows: 0/6"))
    assert [doubt.cause for doubt in caught.value.draft.doubts] == [Cause.PAIR_COUNT]


@pytest.mark.parametrize("counter", ["flows: 0/5", ""])
def test_a_board_that_is_smaller_than_its_title_says_has_lost_a_row(counter):
    assert not flowvision.read(game(counter, size="5x5")).doubts
    with pytest.raises(flowvision.Unreadable, match="title gives a larger size"):
        flowvision.read(game(counter, size="5x6"))


def test_the_count_of_flows_is_read_in_a_tilted_photo():
    with pytest.raises(flowvision.Unreadable, match="counts more or fewer flows"):
        flowvision.read(photograph(game("flows: 0/6"), tilt=0.08))


@pytest.mark.parametrize(
    ("texts", "header"),
    [
        (("flujos: 3/12", "tubo: 40%", "nivel 150"), Header(12, 150)),
        (("flows: 0/9", "pipe: 0%", "March 3"), Header(9, None)),
        (("hints: 2/3", "time: 40", "level 4"), Header()),
    ],
)
def test_only_the_games_own_header_counts(texts, header):
    board = np.array([(10, TOP), (10 + 5 * PITCH, TOP + 5 * PITCH)])
    assert read_header(game(*texts), board, False, np.eye(3)) == header
    assert read_header(cv2.bitwise_not(game(*texts[:2], "")), board, True, np.eye(3)) == Header(
        header.pairs
    )
