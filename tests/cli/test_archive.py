"""Many boards in one input, and an archive that can be trusted."""

import csv
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import solver
from flowvision.archive import job
from flowvision.archive.gather import gather
from samples.recording import paging, write_video
from tests.cli.running import (
    linux_only,
    listing,
    on_terminal,
    pixels,
    posix_only,
    records,
    run,
    write,
)
from tests.inputs.screens import level, number_of, screen, with_a_lost_dot

PACK = "3 2\nA.A\nB.B\n\n3 1\nA.A\n\n3 2\nx.x\ny.y\n"


def save(name, *pictures):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    first, *others = map(Image.fromarray, pictures)
    first.save(name, **({"save_all": True, "append_images": others} if others else {}))
    return name


def levels_in(folder):
    names = (name for name in listing(folder) if name.endswith(".flow") and "draft" not in name)
    return {name: number_of(solver.parse(Path(folder, name).read_bytes())) for name in names}


def test_each_page_gets_its_own_file_line_and_overlay():
    save("book.tiff", screen(1), screen(0))
    assert run("convert", "book.tiff").out == "book-1.flow\nbook-2.flow\n"
    assert levels_in(".") == {"book-1.flow": 1, "book-2.flow": 0}
    assert "# source: book.tiff, page 2\n" in Path("book-2.flow").read_text()
    lines = records(run("solve", ".", "--json"))
    assert [(line["board"], line["where"]) for line in lines] == [(1, "page 1"), (2, "page 2")]
    assert listing()[:4] == ["book-1.flow", "book-1.solved.png", "book-2.flow", "book-2.solved.png"]
    assert run("solve", "book.tiff", "-o", "named.jpg").returncode == 0
    assert listing()[-2:] == ["named-1.jpg", "named-2.jpg"]


def test_numbered_boards_keep_clear_of_a_numbered_input():
    write("a.txt", PACK), write("a-1.txt", "A...A\n")
    assert run("convert", ".", "-o", "out", "--jobs", "1").returncode == 0
    assert listing("out") == ["a-1.flow", "a.txt-1.flow", "a.txt-2.flow", "a.txt-3.flow"]


def test_a_rerun_does_not_take_the_boards_of_a_text_file_for_inputs():
    write("pack.txt", PACK)
    assert "3 done" in run("convert", ".").err
    assert "3 kept" in run("convert", ".").err
    assert len(records(run("solve", ".", "--json", "--no-image"))) == 3


def test_the_boards_of_a_large_file_are_shared_out_and_told_in_order(monkeypatch):
    write("pack.txt", (PACK + "\n2 2\nAB\nBA\n\n") * 30)
    alone = run("solve", "pack.txt", "--json", "--no-image")
    monkeypatch.setattr(job, "LARGE_TEXT_BYTES", 0)
    shared = run("solve", "pack.txt", "--json", "--no-image", "--jobs", "2")
    assert (shared.returncode, shared.err) == (1, alone.err)
    one, other = ([line | {"seconds": 0} for line in records(done)] for done in (alone, shared))
    assert one == other and [line["board"] for line in one] == list(range(1, 121))
    assert "pack.txt, board 4 (line 1" in shared.err and "90 done" in shared.err


def test_a_namesake_with_another_level_is_written_too_and_once():
    (
        save("d1/IMG_1.png", screen(0)),
        save("d2/IMG_1.png", screen(1)),
        save("d3/IMG_1.bmp", screen(0)),
    )
    for folder, summary in [
        ("d1", "1 done"),
        ("d2", "1 done"),
        ("d2", "1 kept"),
        ("d1", "1 kept"),
        ("d3", "1 kept"),
    ]:
        done = run("convert", folder, "-o", "lv")
        assert done.returncode == 0 and summary in done.err
    (longer, second), first = levels_in("lv").items()
    assert (first, second) == (("IMG_1.flow", 0), 1)
    assert run("convert", "d2", "-o", "lv", "--force").out == f"{Path('lv', longer)}\n"
    named = run("convert", "d2/IMG_1.png", "-o", "lv/IMG_1.flow")
    assert named.returncode == 2 and "holds something else" in named.err


def test_a_rerun_reads_no_picture_that_has_its_board(monkeypatch):
    run("convert", save("a.png", screen(0)))
    monkeypatch.setattr(job, "open_boards", pytest.fail)
    (row,) = records(run("convert", "a.png", "--json"))
    assert (row["status"], row["size"], row["output"]) == ("kept", "5x5", "a.flow")


def test_a_draft_counts_once_it_is_corrected_and_not_before():
    assert run("convert", save("a.png", with_a_lost_dot(1))).returncode == 3
    heading = [line for line in Path("a.draft.flow").read_text().splitlines(True) if ": " in line]
    write("a.draft.flow", "".join(heading) + "AB\nBA\n")
    assert run("convert", "a.png").returncode == 3
    write("a.draft.flow", "".join(heading) + "\n".join(level(1).grid.rows))
    assert run("convert", "a.png").returncode == 0
    assert levels_in(".") == {"a.flow": 1} and "doubts" not in Path("a.flow").read_text()


def test_one_of_several_boards_stays_converted_once_its_corrected_draft_is_deleted():
    done = run("convert", save("a.tiff", screen(0), with_a_lost_dot(1)), "--json")
    assert records(done)[1]["message"].count("has a partner") == 1
    heading = [line for line in Path("a-2.draft.flow").read_text().splitlines(True) if ": " in line]
    write("a-2.draft.flow", "".join(heading) + "\n".join(level(1).grid.rows))
    assert run("convert", "a.tiff").returncode == 0
    Path("a-2.draft.flow").unlink()
    assert run("convert", "a.tiff").returncode == 0
    assert listing() == ["a-1.flow", "a-2.flow", "a.tiff"]


def test_a_draft_of_the_first_release_counts_once_its_doubts_are_deleted():
    save("a.png", with_a_lost_dot(1))
    for heading, number, code in [("# doubts: a dot\n", 1, 3), ("", 2, 3), ("", 1, 0)]:
        write("a.draft.flow", heading + "\n".join(level(number).grid.rows))
        assert run("convert", "a.png").returncode == code


def test_a_picture_of_two_boards_gets_a_file_for_each_and_one_overlay():
    both = np.hstack([screen(1), screen(0)])
    assert run("convert", save("both.png", both)).returncode == 0
    assert levels_in(".") == {"both-1.flow": 1, "both-2.flow": 0}
    assert [line["board"] for line in records(run("solve", ".", "--json"))] == [1, 2]
    assert listing() == ["both-1.flow", "both-2.flow", "both.png", "both.solved.png"]
    drawn = (pixels("both.solved.png") != both).any(axis=2)
    assert all(half.mean() > 0.05 for half in np.hsplit(drawn, 2))


def test_a_refusal_takes_two_lines_and_the_summary_does_not_repeat_them():
    done = run("convert", save("a.tiff", with_a_lost_dot(1), with_a_lost_dot(2)))
    assert (done.returncode, done.err.count("\n"), done.err.count("partner")) == (3, 5, 2)
    assert listing() == ["a-1.draft.flow", "a-2.draft.flow", "a.tiff"]


def test_the_table_has_a_row_a_board_marks_duplicates_and_runs_no_formula():
    write("=1+1.txt", PACK), write("é.flow", "A..\n")
    done = run("convert", ".", "--json", "--table", "all.csv", "--jobs", "1")
    rows = list(csv.DictReader(Path("all.csv").read_text("utf-8-sig").splitlines()))
    assert [row["input"] for row in rows] == ["'=1+1.txt"] * 3 + ["é.flow"]
    assert [list(row.values())[1:8] for row in rows] == [
        ["'=1+1-1.flow", "done", "square", "3x2", "2", "", ""],
        ["'=1+1-2.flow", "done", "square", "3x1", "1", "", ""],
        ["'=1+1-3.flow", "done", "square", "3x2", "2", "", "'=1+1-1.flow"],
        ["", "invalid", "", "", "", "", ""],
    ]
    assert [line["duplicate_of"] for line in records(done)] == [None, None, "=1+1-1.flow", None]
    assert len(records(run("convert", ".", "--json", "--jobs", "1"))) == 4
    done = run("convert", write("grid.csv", "1,0,1\n"), "--table", "grid.csv")
    assert done.returncode == 2 and "never overwritten" in done.err


def test_a_printed_board_is_inside_its_json():
    assert json.loads(run("convert", "A.A-B.B", "--json").out)["text"].endswith("A.A\nB.B\n")


def test_a_folders_videos_and_pdfs_with_no_board_are_passed_over():
    write_video(Path("holiday.mp4"), paging([np.zeros((64, 64, 3), np.uint8)], 0.2))
    write("bill.pdf", "%PDF-1.4\n"), write("a.txt")
    done = run("convert", ".", "--jobs", "1")
    assert done.returncode == 0 and "1 done, 0 doubtful, 0 failed; passed over 2" in done.err
    assert "bill.pdf: warning" in done.err
    assert run("convert", "holiday.mp4").returncode == 3


@posix_only
def test_a_recording_shows_a_progress_bar():
    write_video(Path("a.mp4"), paging([screen(0)], 2.0))
    assert "0/2 [" in on_terminal("convert", "a.mp4")


@posix_only
def test_a_closed_pipe_ends_a_recording_quietly():
    write_video(Path("a.mp4"), paging([screen(0), screen(1), screen(2), screen(0)], 2.0))
    reader, writer = os.pipe()
    os.close(reader)
    done = run("convert", "a.mp4", "-o", "-", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.err) == (0, "")


def test_a_pattern_in_a_folder_with_brackets():
    paths = [str(write("shots [old]/a.flow")), str(write("b1.flow"))]
    assert [item.name for item in gather(["shots [old]/*.flow", "b[0-9]*"]).inputs] == paths


@linux_only
def test_folders_a_thousand_deep():
    deep = os.path.join(*"d" * 1100)  # noqa: PTH118
    try:
        subprocess.run(["mkdir", "-p", deep], check=True)
        Path(deep, "a.txt").write_text("A.A\n")
        assert run("convert", "d", "-o", "out/d").returncode == 0
        assert Path("out", deep, "a.flow").exists()
    finally:
        subprocess.run(["rm", "-rf", "d", "out"], check=True)  # pytest's own way is recursive
