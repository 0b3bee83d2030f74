import json
import re

import numpy as np
import pytest

from flowvision.debug.page import debug_files
from flowvision.debug.report import report_on
from flowvision.debug.sheets import sheets
from flowvision.reading.options import ReadOptions
from flowvision.reading.reader import read_boards
from samples.screenshot import stage
from tests.reading.levels import ROOM_TO_CROP, essence, level, paint_dot, sample, small


def debug(picture, title="shot.png"):
    output = debug_files(picture, ReadOptions(), title)
    return output, json.loads(output.files["report.json"]), output.files["index.html"].decode()


def test_a_square_board_has_a_picture_for_every_stage_and_its_measurements():
    truth = small(sample("shaped"))
    output, report, page = debug(truth.picture)
    stages = ["grey", "threshold", "hough", "lattice", "sides", "colours", "clusters", "board"]
    stages.append("unexplained")
    assert report["pictures"] == [f"{rank:02}-{name}.png" for rank, name in enumerate(stages, 1)]
    assert output.failure is None
    assert page.count("data:image/png;base64,") == len(stages)
    measured = report["measurements"]
    assert len(measured["cells"]) == len(truth.puzzle.cells)
    assert sum(side["wall"] for side in measured["sides"]) == len(truth.puzzle.graph.walls)


def test_a_ring_board_shows_its_regions():
    assert "03-regions.png" in debug(small(sample("rings")).picture)[0].files


def test_a_missing_dot_is_blamed_and_its_partner_named():
    truth = small(sample("classic"))
    lost, partner = truth.puzzle.dots["A"]
    paint_dot(truth, lost, (0, 0, 0))
    _, report, page = debug(truth.picture)
    assert report["failed_stage"] == "clusters"
    assert f"({truth.puzzle.describe(partner)})" in page


def test_a_blank_picture_fails_at_the_threshold_and_its_name_stays_text():
    output, report, page = debug(np.zeros((300, 300, 3), np.uint8), "<script>.png")
    assert report["failed_stage"] == "threshold"
    assert "--crop" in report["remedy"]
    assert "no board" in output.failure
    assert "02-threshold.png" in output.files
    assert "<script>" not in page
    assert "&lt;script&gt;.png" in page


def test_a_cut_off_board_leads_with_that_cause_and_its_remedy():
    truth = small(sample("classic"), ROOM_TO_CROP)
    cut = int(truth.layout.centres[:, 1].max() - truth.layout.dot_radii[0] / 3)
    _, report, page = debug(truth.picture[:cut])
    heading, remedy, shown = re.search(r'<h2>(.*?)</h2><p><b>(.*?)</b>.*?"#(\w+)"', page).groups()
    assert "cut off" in heading
    assert "whole board in view" in remedy
    assert shown == report["failed_stage"] == "unexplained"
    assert f'id="{shown}"' in page


def test_only_what_is_unexplained_is_lit():
    truth = small(sample("classic"))

    def brightest():
        *_, sheet = sheets(report_on(truth.picture, ReadOptions()).best)
        return sheet.pixels.max(2)

    assert brightest().max() < 64
    (left, top), reach = truth.layout.centres[0].astype(int), int(2 * truth.layout.dot_radii[0])
    truth.picture[top - 10 : top + reach, left - 10 : left + reach] = 235
    lit = brightest()
    assert lit[top, left] == 235
    assert lit[tuple(truth.layout.centres[-1, ::-1].astype(int))] < 64


def test_of_several_boards_each_gets_a_crop_that_holds_it_alone():
    truths = [small(sample(name)) for name in ("classic", "bridges")]
    picture = np.hstack([truth.picture for truth in truths])
    _, report, page = debug(picture)
    assert "one of 2 boards" in page
    for truth, board in zip(truths, report["boards"], strict=True):
        assert "--crop {},{},{},{}".format(*board["crop"]) in page
        (reading,) = read_boards(picture, ReadOptions(crop=tuple(board["crop"])))
        assert essence(reading.puzzle) == essence(truth.puzzle)


@pytest.mark.parametrize("spoilt", [0, 1])
def test_of_several_boards_the_refused_one_is_shown(spoilt):
    truths = [small(sample(name)) for name in ("classic", "bridges")]
    paint_dot(truths[spoilt], truths[spoilt].puzzle.dots["A"][0], (0, 0, 0))
    output, report, _ = debug(np.hstack([truth.picture for truth in truths]))
    assert [bool(board["failure"]) for board in report["boards"]] == [spoilt == 0, spoilt == 1]
    assert output.failure == report["boards"][spoilt]["failure"]


def test_an_adverts_board_is_not_shown_in_place_of_a_refused_one():
    truth = small(sample("classic"))
    paint_dot(truth, truth.puzzle.dots["A"][0], (0, 0, 0))
    advert = stage(level("square", 5, 5), size=(180, 320)).picture
    beside = np.pad(advert, ((0, len(truth.picture) - len(advert)), (75, 0), (0, 0)))
    output, report, _ = debug(np.hstack([truth.picture, beside]))
    assert "not every dot has a partner" in output.failure
    assert len(report["measurements"]["cells"]) == len(truth.puzzle.cells)
