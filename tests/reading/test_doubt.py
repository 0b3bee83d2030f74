"""A wrong board is worse than none."""

import io
import subprocess
import sys

import cv2
import numpy as np
import pytest
from sklearn.cluster import KMeans

import flowvision
import solver
from flowvision.core.record import record
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.view import make_view
from flowvision.reading.reader import attempts, conclude
from samples.screenshot import stage
from tests.reading.levels import ROOM_TO_CROP, SAMPLES, essence, level, paint_dot, sample, small

BLACK = (0, 0, 0)


def refusal(picture, **options):
    with pytest.raises(flowvision.Unreadable) as caught:
        flowvision.read(picture, **options)
    return caught.value


def doubted(draft):
    return {draft.puzzle.place(node) for doubt in draft.doubts for node in doubt.nodes}


def test_a_missing_dot_names_its_partner_and_its_place():
    truth = small(sample("classic"))
    lost, partner = truth.puzzle.dots["B"]
    paint_dot(truth, lost, BLACK)
    error = refusal(truth.picture)
    assert str(error).startswith("not every dot has a partner (r")
    assert doubted(error.draft) == {truth.puzzle.place(partner), truth.puzzle.place(lost)}
    assert "likely here" in error.draft.doubts[1].message


@pytest.mark.parametrize("name", ["classic", "hex", "rings"])
def test_a_pair_nearly_the_colour_of_the_background_is_read(name):
    truth = small(sample(name))
    for node in truth.puzzle.dots["B"]:
        paint_dot(truth, node, (24, 24, 24))
    assert essence(flowvision.read(truth.picture).puzzle) == essence(truth.puzzle)


def test_a_board_with_no_solution_is_a_doubt_unless_the_solver_is_not_asked():
    puzzle = solver.parse("A...B\n.....\n.....\n.....\nB...A")
    picture = small(puzzle).picture
    assert essence(refusal(picture).draft.puzzle) == essence(puzzle)
    assert essence(flowvision.read(picture, verify=False).puzzle) == essence(puzzle)


@pytest.mark.parametrize("cells", [0.6, 1, 1.5])
@pytest.mark.parametrize("name", ["classic", "hex", "freeform"])
def test_a_cut_off_board_is_refused(name, cells):
    truth = small(sample(name), ROOM_TO_CROP)
    bottom = np.concatenate(truth.layout.outlines)[:, 1].max()
    cut = int(bottom - cells * truth.layout.dot_radii[0] / 0.35)
    assert refusal(truth.picture[:cut]).draft.doubts


def test_a_strip_that_is_a_level_by_itself_is_not_taken_for_the_board():
    truth = small(solver.parse("A...A\nB...B\nC...C\nD...D\nE...E"), ROOM_TO_CROP)
    cut = int(truth.layout.outlines[5][:, 1].max()) + 2
    assert "cut off" in refusal(truth.picture[:cut]).draft.doubts[0].message


def test_lines_across_cells_are_refused_as_a_feature_that_we_do_not_model():
    truth = small(sample("classic"))
    dots = {node for ends in truth.puzzle.dots.values() for node in ends}
    blank = [node for node in range(len(truth.puzzle.cells)) if node not in dots][:3]
    for node in blank:
        corners = truth.layout.outlines[node].astype(int).tolist()
        cv2.line(truth.picture, corners[0], corners[2], (230, 230, 200), 6)
    draft = refusal(truth.picture).draft
    assert "marks that are no dot" in draft.doubts[0].message
    assert doubted(draft) == {truth.puzzle.place(node) for node in blank}


def test_an_empty_grid_and_a_blank_picture_say_what_was_seen():
    picture = np.zeros((600, 600, 3), np.uint8)
    assert "no whole grid" in str(refusal(picture))
    picture[50:551:100, 50:551] = picture[50:551, 50:551:100] = 150
    error = refusal(picture)
    assert "a grid of 25 cells" in str(error)
    assert error.draft is None


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (40, 40), (500, 700), (20, 40000)])
def test_noise_of_any_size_is_refused(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert refusal(noise).draft is None


def test_close_colours_are_paired_by_the_solver_and_reported():
    truth = small(sample("classic"))
    (first, second), (third, fourth) = truth.puzzle.dots["A"], truth.puzzle.dots["B"]
    for node, red in {first: 120, third: 121, second: 125, fourth: 126}.items():
        paint_dot(truth, node, (red, 90, 200))
    reading = flowvision.read(truth.picture)
    assert essence(reading.puzzle) == essence(truth.puzzle)
    (repair,) = reading.repairs
    assert "close colours" in repair
    assert truth.puzzle.describe(first) in repair


def test_an_unclear_line_that_changes_nothing_in_the_solution_stays_a_doubt():
    truth = stage(sample("classic"))
    paths = solver.solve(truth.puzzle).paths
    owner = {node: label for label, path in paths.items() for node in path[1:-1]}
    edge = next(e for e in truth.puzzle.graph.edges if len({owner.get(n) for n in e} - {None}) == 2)
    gate = np.array(truth.layout.gates[edge])
    along = (truth.layout.centres[edge[0]] - gate)[::-1]
    ends = [(gate + along * way).round().astype(int).tolist() for way in (-1, 1)]
    # The line again on either hand, and brighter: halfway from a line's weight to a wall's.
    line = np.zeros(truth.picture.shape[:2], np.uint8)
    cv2.line(line, *ends, 255, 9)
    own = cv2.convertScaleAbs(truth.picture * (line > 0)[..., None], alpha=1.3)
    for shift in (-3, 0, 3):
        moved = np.roll(own, shift, axis=int(abs(along[1]) > abs(along[0])))
        np.maximum(truth.picture, moved, out=truth.picture)
    draft = refusal(truth.picture).draft
    assert "may or may not be a wall" in draft.doubts[0].message
    assert doubted(draft) == {truth.puzzle.place(node) for node in edge}


def dots_alone(truth):
    picture = np.zeros_like(truth.picture)
    for label, ends in truth.puzzle.dots.items():
        for centre, radius in zip(
            truth.layout.centres[list(ends)], truth.layout.dot_radii, strict=False
        ):
            cv2.circle(
                picture, centre.round().astype(int).tolist(), int(radius), truth.colours[label], -1
            )
    corners = np.concatenate(truth.layout.outlines)
    return picture, (
        *corners.min(0).astype(int).tolist(),
        *np.ptp(corners, axis=0).astype(int).tolist(),
    )


@pytest.mark.parametrize("size", [None, (6, 8)])
def test_a_board_with_no_lines_reads_once_it_is_cropped(size):
    truth = small(level("square", 6, 8))
    picture, crop = dots_alone(truth)
    assert essence(flowvision.read(picture, crop=crop, size=size).puzzle) == essence(truth.puzzle)


def test_the_users_type_and_size_are_held_to():
    assert flowvision.read(SAMPLES / "rings.png", kind="graph").puzzle.grid is None
    assert "rings" in refusal(SAMPLES / "freeform.png", kind="circle").draft.doubts[0].message
    assert "size given" in refusal(SAMPLES / "hex.png", size=(20, 3)).draft.doubts[0].message
    assert "no hex board" in str(refusal(SAMPLES / "classic.png", kind="hex"))
    assert "size and type given" in str(refusal(SAMPLES / "classic.png", size=(900, 90)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"crop": (9000, 0, 5, 5)}, "holds none"),
        ({"size": (0, 5)}, "size"),
        ({"kind": "x"}, "type"),
    ],
)
def test_options_that_cannot_be_are_invalid(options, message):
    with pytest.raises(solver.InvalidInput, match=message):
        flowvision.read(SAMPLES / "classic.png", **options)


def test_an_open_file_is_judged_by_its_content():
    with pytest.raises(solver.InvalidInput, match="not a picture"):
        flowvision.read(io.BytesIO(b"a picture"))


def test_a_clear_picture_does_not_load_scikit_learn():
    code = "import sys, flowvision; flowvision.read(sys.argv[1]); print('sklearn' in sys.modules)"
    run = subprocess.run([sys.executable, "-c", code, SAMPLES / "classic.png"], capture_output=True)
    assert run.stdout.strip() == b"False"


def test_doubtful_colours_pair_the_same_with_scikit_learn_and_without(monkeypatch):
    fit, fitted = KMeans.fit, []
    monkeypatch.setattr(KMeans, "fit", lambda own, *a, **k: fitted.append(own) or fit(own, *a, **k))
    truth = small(sample("classic"))
    ends = truth.puzzle.dots["A"] + truth.puzzle.dots["B"]
    for node, red in zip(ends, (120, 125, 121, 126), strict=True):
        paint_dot(truth, node, (red, 90, 200))
    reading = flowvision.read(truth.picture)
    assert essence(reading.puzzle) == essence(truth.puzzle)
    assert {run.n_clusters for run in fitted} == {len(truth.puzzle.dots)}

    monkeypatch.setitem(sys.modules, "sklearn.cluster", None)
    without = flowvision.read(truth.picture)
    assert (without.puzzle, without.repairs) == (reading.puzzle, reading.repairs)


def test_only_the_pictures_own_edge_is_said_to_cut_a_board_off():
    truth, options = small(sample("classic"), ROOM_TO_CROP), ReadOptions()
    box = 0, 0, truth.picture.shape[1], int(truth.layout.centres[:, 1].max())
    closer = next(attempts(truth.picture, make_view(truth.picture, box), options)).decision
    assert "cut off" in str(conclude(truth.picture[: box[3]], closer, options))
    assert "unclear where the board ends" in str(conclude(truth.picture, closer, options))


@pytest.mark.parametrize(
    ("board", "note"),
    [
        ("A.B.C\n..D.E\n.....\n.B.C.\n.ADE.", None),
        ("A...A\n.....\n.....\n.....\nB..B.", "solved in one of several ways"),
        (
            "A...\n.A..\n..B.\n...B",
            "solved with cells left empty, as no solution fills the board",
        ),
    ],
)
def test_a_board_that_is_no_real_level_says_why(board, note):
    answer = flowvision.solve(small(solver.parse(board)).picture)
    assert answer.note == record(answer).get("note") == note
