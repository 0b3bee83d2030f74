import shutil

import numpy as np
import pytest
from PIL import Image

from samples import freeform
from samples.__main__ import FOLDER, LEVELS, main
from samples.effects import photograph, photograph_reading, recompress
from samples.screenshot import render, stage
from solver import parse, solve
from tests.drawing.boards import KINDS, WRAPPING, chain, gap, pixel, solved

SIZE = (450, 800)


@pytest.mark.parametrize("name", LEVELS)
def test_each_sample_has_one_solution(name):
    assert solve(parse((FOLDER / name).read_bytes()), unique=True).unique is True


def test_the_sample_pictures_are_what_the_renderer_draws(tmp_path):
    for name in LEVELS:
        shutil.copy(FOLDER / name, tmp_path)
    main(tmp_path, tmp_path / "images")
    for name in LEVELS:
        kept, drawn = (Image.open((at / name).with_suffix(".png")) for at in (FOLDER, tmp_path))
        # Not exactly: smoothing differs a little among versions of OpenCV and FreeType.
        assert (gap(kept, drawn) > 100).mean() < 0.001
    assert Image.open(tmp_path / "images" / "solve.gif").n_frames > 20
    assert (tmp_path / "images" / "before-after.png").stat().st_size < 200_000


@pytest.mark.parametrize("kind", KINDS)
def test_dots_lie_where_the_truth_says_on_screen_and_in_a_photo(kind):
    reading = stage(solved(kind)[0], size=SIZE)
    photo = photograph_reading(reading, seed=3)
    assert reading.picture.shape == (800, 450, 3)
    for label, nodes in reading.puzzle.dots.items():
        for node in nodes:
            assert pixel(reading.picture, reading.layout.centres[node]) == reading.colours[label]
            assert gap(pixel(photo.picture, photo.layout.centres[node]), photo.colours[label]) < 75


def test_a_seed_fixes_the_picture():
    puzzle = solved("square")[0]
    first, again, other = (render(puzzle, size=SIZE, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert np.array_equal(photograph(first, seed=1), photograph(first, seed=1))


def test_themes_and_dimming():
    puzzle = solved("square")[0]
    assert np.median(render(puzzle, size=SIZE)) < 20
    assert np.median(render(puzzle, size=SIZE, theme="light")) > 220
    assert render(puzzle, size=SIZE, brightness=0.6).max() == 153


def test_a_row_of_hexagons_is_a_column_on_screen():
    centres = stage(solved("hex")[0], size=SIZE).layout.centres
    assert centres[0, 0] == pytest.approx(centres[1, 0])
    assert centres[0, 1] < centres[1, 1]


def test_a_warp_is_dashed_and_a_border_is_not():
    reading = stage(parse(WRAPPING), seed=1)

    def variation(node):
        (left, top), bottom = reading.layout.outlines[node][0], reading.layout.outlines[node][2, 1]
        side = reading.picture[round(top) + 10 : round(bottom) - 10, round(left)].max(axis=1)
        return side.std() / side.mean()

    assert variation(0) > 0.5
    assert variation(4) < 0.05


def test_played_cells_hold_a_pipe_and_a_tint():
    puzzle, paths = solved("square")
    fresh, played = stage(puzzle, size=SIZE), stage(puzzle, size=SIZE, played={"A": paths["A"]})
    centre, corner = played.layout.centres[paths["A"][1]], played.layout.outlines[paths["A"][1]][0]
    floor = centre + 0.8 * (corner - centre)
    assert played.played == set(paths["A"])
    assert pixel(played.picture, centre) == played.colours["A"]
    assert 15 < gap(pixel(played.picture, floor), pixel(fresh.picture, floor)) < 100


def test_recompression_scales_and_loses_more_at_a_lower_quality():
    picture = render(solved("square")[0], size=SIZE)
    fine, coarse = (gap(recompress(picture, quality), picture).mean() for quality in (95, 30))
    assert 0 < fine < coarse
    assert recompress(picture, scale=0.5).shape == (400, 225, 3)


@pytest.mark.parametrize(("figure", "cells", "edges"), [("cube", 12, 18), ("star", 20, 30)])
def test_free_form_patches_join_along_their_spokes(figure, cells, edges):
    graph = freeform.level(figure, 2, seed=0).graph
    assert (len(graph.names), len(graph.edges)) == (cells, edges)


def test_a_graph_without_cells_is_refused():
    with pytest.raises(ValueError, match="no cells to draw"):
        render(chain([(0, 0), (1, 0.4), (2, 0)])[0])
