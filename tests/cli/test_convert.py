import shutil
from pathlib import Path

from PIL import Image

import solver
from tests.cli.running import EASY, key_file, listing, rows, run, shape, shot, write

LINK = "https://flowpuzzlesolver.net/solve/?board=A.A-B.B\n"
CORRECTED = "A.A\n"


def test_a_folder_is_mirrored_and_other_files_are_passed_over():
    shot("in/a.png"), shot("in/deep/er/b", "bridges"), shot("in/c.png", "freeform")
    shot("in/a.solved.png"), shot("in/.hidden/d.png")
    write("in/.DS_Store", b"\0\0\0\1Bud1"), write("in/Thumbs.db", b"\xd0\xcf\x11\xe0" + bytes(20))
    write("in/notes.txt", "Stuck on this one.\n"), write("in/TODO", "TODO\n")
    write("in/a.json", '{"title": "a.png"}'), write("in/x.draft.flow", "A..\n")
    done = run("convert", "in", "-o", "out")
    assert done.returncode == 0
    assert listing("out") == ["a.flow", "c.json", "deep/er/b.flow"]
    assert [Path(line).name for line in done.out.splitlines()] == ["a.flow", "c.json", "b.flow"]
    assert shape("out/a.flow") == shape(key_file("classic"))
    assert shape("out/deep/er/b.flow") == shape(key_file("bridges"))
    assert "3 done, 0 doubtful, 0 failed; passed over 6 other files" in done.err


def test_a_rerun_resumes_and_keeps_corrections_unless_forced():
    corrected = key_file("classic").read_text().replace("fill: true", "fill: false")
    shot("in/a.png"), write("in/a.flow", corrected), shot("in/b.png")
    done = run("convert", "in")
    assert done.returncode == 0 and "1 done, 1 kept" in done.err
    assert listing("in") == ["a.flow", "a.png", "b.flow", "b.png"]
    alone = run("convert", "in/a.png")
    assert alone.returncode == 0 and "--force replaces it" in alone.err
    # Named as an input, as by `convert *`, it is safe even from --force.
    assert run("convert", "in/a.png", "in/a.flow", "--force").returncode == 0
    assert Path("in/a.flow").read_text() == corrected
    assert run("convert", "in", "--force").returncode == 0
    assert shape("in/a.flow") == shape(key_file("classic"))


def test_inputs_with_one_stem_get_different_outputs():
    shot("in/a.png")
    Image.open(shot("other.png", "bridges")).convert("RGB").save("in/a.jpg", quality=90)
    assert run("convert", "in", "-o", "out").returncode == 0
    assert listing("out") == ["a.jpg.flow", "a.png.flow"]
    assert shape("out/a.jpg.flow") == shape(key_file("bridges"))


def test_one_name_in_two_folders():
    write("x/a.flow"), write("y/a.flow", CORRECTED)
    assert run("convert", "x/a.flow", "y", "-o", "out", "--jobs", "1").returncode == 0
    assert (rows("out/x/a.flow"), rows("out/y/a.flow")) == (("A.A", "B.B"), ("A.A",))


def test_an_output_folder_inside_the_input_is_not_searched():
    write("in/a.txt")
    for _ in range(2):
        assert run("convert", "in", "-o", "in/boards").returncode == 0
    assert listing("in") == ["a.txt", "boards/a.flow"]


def test_among_the_formats():
    assert run("convert", write("a.flow"), "--to", "json").out == "a.json\n"
    assert run("convert", "a.json", "--to", "link").out == LINK
    assert run("convert", LINK.strip()).out == "# type: square\n# fill: true\n" + EASY
    assert run("convert", "-", "-o", "b.json", stdin=LINK.encode()).returncode == 0
    assert solver.parse(Path("b.json").read_bytes()).dots == solver.parse(EASY).dots
    assert listing() == ["a.flow", "a.json", "b.json"]


def test_a_target_that_cannot_hold_the_board_is_refused():
    shutil.copyfile(key_file("bridges"), "a.flow")
    done = run("convert", "a.flow", "--to", "link", "-o", "out")
    assert done.returncode == 2 and "bridges" in done.err
    assert listing() == ["a.flow"]


def test_a_board_is_never_rewritten_in_place():
    write("a.flow", "# my comment\n" + EASY)
    done = run("convert", "a.flow", "--force")
    assert done.returncode == 0 and "kept" in done.err
    assert Path("a.flow").read_text().startswith("# my comment")


def test_another_file_in_the_way_is_not_taken_for_a_board():
    write("a.flow"), write("a.json", '{"mine": 1}')
    done = run("convert", "a.flow", "--to", "json")
    assert done.returncode == 0 and rows(done.out.strip()) == rows("a.flow")
    assert Path("a.json").read_text() == '{"mine": 1}'


def test_printed_boards_are_utf8_and_named_when_there_are_many():
    write("a.flow", "# title: 関\n" + EASY), write("b.flow")
    words = ["convert", "a.flow", "b.flow", "-o", "-", "--jobs", "1"]
    shown = run(*words, env={"PYTHONIOENCODING": "cp1252"}).out
    assert shown.startswith("==> a.flow <==\n") and "関" in shown and "==> b.flow <==\n" in shown


def test_reruns_on_board_files_do_not_convert_their_own_copies():
    write("in/a.flow"), write("in/b.txt"), write("in/c.txt"), write("in/c.flow", CORRECTED)
    for words in [["--to", "json"], [], ["--to", "json", "--force"], []]:
        done = run("convert", "in", "--jobs", "1", *words)
        assert done.returncode == 0 and "warning" not in done.err
    copies = ["a.json", "b.flow", "b.json", "c.09ebec59.flow", "c.json", "c.flow.json"]
    assert listing("in") == sorted(["a.flow", "b.txt", "c.flow", "c.txt", *copies])


def test_pictures_with_one_stem_keep_apart_in_separate_runs():
    shot("a.png"), shot("a.jpg", "bridges")
    assert run("convert", "a.png").out == "a.flow\n"
    write("a.flow", CORRECTED)
    assert run("convert", "a.jpg").out == run("convert", "a.jpg", "--force").out == "a.jpg.flow\n"
    assert shape("a.jpg.flow") == shape(key_file("bridges"))
    assert Path("a.flow").read_text() == CORRECTED


def test_links_of_both_kinds_drop_a_title_with_a_warning():
    write("a.flow", "# title: Mine\nA.A\nB.B\n")
    for to, end in ("link", "board=A.A-B.B\n"), ("puzzlink", "p?arukone/3/2/1g12g2\n"):
        done = run("convert", "a.flow", "--to", to)
        assert done.returncode == 0 and done.out.endswith(end) and "(title)" in done.err
    assert run("convert", "a.flow", "--to", "puzzlink", "-o", "b.link").returncode == 0
    assert run("convert", "b.link", "-o", "-").out.endswith("A.A\nB.B\n")
