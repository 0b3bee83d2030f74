import json

import numpy as np

from flowvision.debug.page import debug_files
from flowvision.reading.options import ReadOptions
from samples.screenshot import stage
from tests.reading.levels import paint_dot, sample


def debug(picture, title="shot.png"):
    output = debug_files(picture, ReadOptions(), title)
    return output, json.loads(output.files["report.json"]), output.files["index.html"].decode()


def test_a_square_board_has_a_picture_for_every_stage_and_its_measurements():
    truth = stage(sample("shaped"))
    output, report, page = debug(truth.picture)
    stages = ["grey", "threshold", "hough", "lattice", "sides", "colours", "clusters", "board"]
    assert report["pictures"] == [f"{rank:02}-{name}.png" for rank, name in enumerate(stages, 1)]
    assert output.failure is None
    assert page.count("data:image/png;base64,") == len(stages)
    measured = report["measurements"]
    assert len(measured["cells"]) == len(truth.puzzle.cells)
    inner = [side for side in measured["sides"] if None not in side["cells"]]
    assert sum(side["wall"] for side in inner) == len(truth.puzzle.graph.walls)


def test_a_ring_board_shows_its_regions():
    assert "03-regions.png" in debug(stage(sample("rings")).picture)[0].files


def test_a_missing_dot_fails_at_the_clusters_and_names_the_other():
    truth = stage(sample("classic"))
    lost, partner = truth.puzzle.dots["A"]
    paint_dot(truth, lost, (0, 0, 0))
    _, report, page = debug(truth.picture)
    assert report["failed_stage"] == "clusters"
    assert f"({truth.puzzle.describe(partner)})" in page


def test_a_blank_picture_fails_at_the_lattice_and_its_name_stays_text():
    output, report, page = debug(np.zeros((300, 300, 3), np.uint8), "<script>.png")
    assert report["failed_stage"] == "lattice"
    assert "no board" in output.failure
    assert "02-threshold.png" in output.files
    assert "<script>" not in page
    assert "&lt;script&gt;.png" in page
