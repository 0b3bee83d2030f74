import io
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import flowvision
from tests.cli.running import (
    COMMAND,
    EASY,
    SAMPLES,
    UNSOLVABLE,
    after,
    environment,
    linux_only,
    listing,
    on_terminal,
    pixels,
    posix_only,
    records,
    run,
    shot,
    slow_board,
    write,
)

LINK = "https://flowpuzzlesolver.net/solve/?board=A.A-B.B"
EASY_IN_LETTERS = "A a A\nB b B\n"


def test_version_and_help():
    assert run("--version").out == f"flowvision {flowvision.__version__}\n"
    assert {"solve", "convert", "debug", "check", "serve"} <= set(run("--help").out.split())
    assert "--hint N" in run("solve", "--help").out
    assert run().returncode == 2


def test_a_screenshot_gets_its_overlay_beside_it():
    before = shot().read_bytes()
    done = run("solve", "shot.png")
    assert (done.returncode, done.err) == (0, "wrote shot.solved.png\n")
    assert "." not in done.out and "a" in done.out
    assert Path("shot.png").read_bytes() == before
    original, solved = pixels("shot.png"), pixels("shot.solved.png")
    assert solved.shape == original.shape
    assert np.array_equal(solved[:100], original[:100])
    assert (solved != original).any(axis=2).mean() > 0.05


def test_text_gets_a_drawn_board_whatever_its_name():
    write("level 3.5 é.png")
    done = run("solve", "level 3.5 é.png")
    assert (done.returncode, done.out) == (0, EASY_IN_LETTERS)
    assert pixels("level 3.5 é.solved.png").std() > 0


def test_json_has_a_line_an_input_and_the_exit_is_the_highest_code():
    write("a.flow"), write("b.flow", UNSOLVABLE), write("c.flow", "A..\n")
    done = run("solve", "a.flow", "--json", "b.flow", "c.flow", "--no-image", "--jobs", "1")
    solved, unsolvable, invalid = records(done)
    assert solved.pop("seconds") > 0
    paths = {"A": [[0, 0], [0, 1], [0, 2]], "B": [[1, 0], [1, 1], [1, 2]]}
    assert solved.pop("doubts") == []
    assert solved == {"input": "a.flow", "board": 1, "status": "solved", "paths": paths}
    assert (unsolvable["status"], unsolvable["paths"]) == ("unsolvable", {})
    assert (invalid["input"], invalid["status"]) == ("c.flow", "invalid")
    assert done.returncode == 2


def test_graph_json_gives_ids_and_a_circle_its_core():
    graph = """{"space": {"type": "graph", "nodes": {"p": {"pos": [0, 0]}, "q": {"pos": [1, 0]}},
                "edges": [["p", "q"]]}, "terminals": {"red": ["p", "q"]}}"""
    write("a.json", graph), write("b.flow", "# type: circle\n# core: true\nA#A#\n")
    free, circle = records(run("solve", "a.json", "b.flow", "--json", "--no-image", "--jobs", "1"))
    assert free["paths"] == {"red": ["p", "q"]}
    assert circle["paths"] == {"A": [[0, 0], "core", [0, 2]]}


def test_no_solution_comes_with_its_reason():
    done = run("solve", write("a.flow", UNSOLVABLE))
    assert (done.returncode, done.out) == (1, "")
    assert done.err.startswith("a.flow: no solution: ")
    assert listing() == ["a.flow"]


def test_timeout():
    write("a.flow", slow_board())
    done = run("solve", "a.flow", "--engine", "search", "--timeout", "0.05", "--json")
    assert (done.returncode, records(done)[0]["status"]) == (4, "timeout")
    assert "--timeout" in done.err


def test_unique_shows_the_second_solution():
    write("one.flow"), write("two.flow", "A..\n...\n..A\n")
    words = ["solve", "one.flow", "two.flow", "--unique", "--no-image", "--jobs", "1"]
    one, two = records(run(*words, "--json"))
    assert one["unique"] is True and "second" not in one
    assert two["unique"] is False and two["second"] != two["paths"]
    shown = run(*words).out
    assert "This is the only solution." in shown
    assert "Here is another, which differs at r1c1" in shown


def test_a_format_warning_goes_to_stderr():
    done = run("solve", write("a.flow", "# warps: r1c1-r1c2\nA.A\n"), "--no-image")
    assert done.returncode == 0
    assert done.err.startswith("a.flow: warning: line 1") and "neighbours already" in done.err


def test_text_with_no_image_loads_no_picture_library():
    heavy = "sorted({'cv2', 'PIL', 'numpy', 'sklearn', 'starlette', 'tqdm'} & set(sys.modules))"
    command = after(f"import atexit, sys; atexit.register(lambda: print({heavy}))")
    done = run("solve", write("a.flow"), "--no-image", command=command)
    assert done.out == EASY_IN_LETTERS + "[]\n"


def test_one_screenshot_loads_nothing_that_only_other_inputs_need():
    unused = {"av", "multiprocessing", "pypdfium2", "pysat", "reportlab", "sklearn", "starlette"}
    unused |= {"flowvision.inputs.recording", "solver.formats.directives"}
    command = after(
        f"import atexit, sys; atexit.register(lambda: print({unused} & {{*sys.modules}}))"
    )
    done = run("solve", SAMPLES / "classic.png", "-o", "a.png", command=command)
    assert done.returncode == 0 and done.out.endswith("set()\n")


def test_links_and_stdin_write_into_the_current_folder():
    assert run("solve", LINK).out == EASY_IN_LETTERS
    assert run("solve", "-", stdin=EASY.encode()).out == EASY_IN_LETTERS
    assert listing() == ["link.solved.png", "stdin.solved.png"]


def test_adb_output_with_a_warning_before_the_png():
    capture = b"[Warning] Multiple displays were found\n" + (SAMPLES / "classic.png").read_bytes()
    assert run("solve", "-", "-o", "solved.png", stdin=capture).returncode == 0
    assert pixels("solved.png").shape == pixels(SAMPLES / "classic.png").shape


@pytest.mark.parametrize(
    ("output", "file", "kind"),
    [("new/x.jpg", "new/x.jpg", "JPEG"), ("new/", "new/a.solved.png", "PNG")],
)
def test_output_names_a_file_or_a_folder(output, file, kind):
    assert run("solve", write("a.flow"), "-o", output).returncode == 0
    with Image.open(file) as image:
        assert image.format == kind


def test_the_picture_can_go_to_stdout():
    assert Image.open(io.BytesIO(run("solve", LINK, "-o", "-").stdout)).format == "PNG"
    assert listing() == []


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "give an INPUT"),
        (["a.flow", "-o", "x.bmp"], ".png, .jpg or .webp"),
        (["a.flow", "a.flow", "-o", "x.png"], "names a folder"),
        (["a.flow", "--animate", "x.mp4"], ".gif or a .webp"),
        (["a.flow", "a.flow", "--animate", "x.gif"], "one input"),
        (["a.flow", "--crop", "1,2,3"], "X,Y,W,H"),
        (["a.flow", "--size", "9"], "COLSxROWS"),
        (["a.flow", "--timeout", "nan"], "seconds above 0"),
        (["a.flow", "--jobs", "0"], "1 or more"),
        (["a.flow", "-o", "-", "--json"], "both need stdout"),
    ],
)
def test_bad_usage_gets_one_line(words, said):
    write("a.flow")
    done = run("solve", *words)
    assert (done.returncode, done.out, done.err.count("\n")) == (2, "", 1)
    assert said in done.err


@posix_only
def test_no_input_is_overwritten_even_through_a_link():
    before = shot().read_bytes()
    Path("alias.png").symlink_to("shot.png")
    for output in ("shot.png", "alias.png"):
        done = run("solve", "shot.png", "-o", output)
        assert done.returncode == 2 and "never overwritten" in done.err
    with Path("shot.png").open("rb") as stdin:
        words = [*COMMAND, "solve", "-", "-o", "shot.png"]
        done = subprocess.run(words, stdin=stdin, capture_output=True, env=environment())
    assert done.returncode == 2
    assert Path("shot.png").read_bytes() == before


def test_a_wildcard_that_takes_in_an_earlier_result_leaves_it_alone():
    write("a.flow"), write("a.solved.png", b"earlier")
    done = run("solve", "a.*", "--json")
    assert [record["input"] for record in records(done)] == ["a.flow"]
    assert done.returncode == 0 and "left a.solved.png as it is" in done.err
    assert Path("a.solved.png").read_bytes() == b"earlier"


@posix_only
def test_a_terminal_gets_colour_unless_it_cannot_or_asks_not():
    words = ["solve", write("a.flow"), "--no-image"]
    shown = on_terminal(*words)
    assert "\x1b[" in shown and "───" in shown
    for env in ({"NO_COLOR": "1"}, {"PYTHONIOENCODING": "cp437"}):
        assert on_terminal(*words, env=env).replace("\r", "") == EASY_IN_LETTERS


@linux_only
def test_odd_file_names_stay_text():
    names = ["in/\x1b[31mred\n.flow", os.fsdecode(b"in/\xff\xfe.flow")]
    write(names[0], UNSOLVABLE), write(names[1])
    done = run("solve", "in", "--no-image", "--jobs", "1")
    assert "\x1b" not in done.out + done.err
    assert r"in/\x1b[31mred\n.flow: no solution" in done.err
    assert [record["input"] for record in records(run("solve", "in", "--json"))] == names
    assert os.path.lexists(b"in/\xff\xfe.solved.png")


def test_a_name_outside_the_console_encoding_is_spelled_out():
    done = run("solve", "関.flow", env={"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 2 and r"\u95a2.flow: no such file" in done.err


def test_options_for_pictures_are_not_dropped_silently_on_text():
    done = run("solve", write("a.flow"), "--type", "hex", "--no-image")
    assert done.returncode == 0 and "a.flow: warning: --crop, --size and --type are for" in done.err
