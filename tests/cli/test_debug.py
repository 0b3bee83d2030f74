import json
import re
from pathlib import Path

from PIL import Image

from tests.cli.running import listing, records, run, shot, write


def stages(folder):
    return [name for name in listing(folder) if re.match(r"\d+-.*\.png", name)]


def test_each_stage_gets_a_numbered_picture_and_the_page_stands_alone():
    done = run("debug", shot())
    assert (done.returncode, Path(done.out.strip())) == (0, Path("shot.debug/index.html"))
    for stage in ["grey", "threshold", "hough", "lattice", "cluster", "board"]:
        assert stage in " ".join(stages("shot.debug"))
    assert json.loads(Path("shot.debug/report.json").read_bytes())
    sources = re.findall(r'src="(.{5})', Path("shot.debug/index.html").read_text("utf-8"))
    assert set(sources) == {"data:"} and len(sources) >= len(stages("shot.debug"))
    assert [record["input"] for record in records(run("solve", ".", "--json"))] == ["shot.png"]


def test_a_failure_writes_the_stages_reached_and_drops_those_of_the_last_run():
    assert run("debug", shot(), "-o", "out").returncode == 0
    complete = stages("out")
    write("out/99-mine.png", b"mine")
    done = run("debug", "shot.png", "-o", "out", "--crop", "0,0,720,60")
    assert done.returncode == 3 and done.err.startswith("shot.png: ") and "no board" in done.err
    *reached, mine = stages("out")
    assert 2 <= len(reached) < len(complete) and mine == "99-mine.png"


def test_somebody_elses_page_is_not_replaced():
    Image.new("RGB", (200, 300)).save("shot.png")
    write("index.html", "<p>mine</p>")
    done = run("debug", "shot.png", "-o", ".")
    assert (done.returncode, listing()) == (2, ["index.html", "shot.png"])
    assert Path("index.html").read_text() == "<p>mine</p>"


def test_only_a_picture_can_be_debugged():
    done = run("debug", write("a.flow"))
    assert (done.returncode, listing()) == (2, ["a.flow"])
    assert done.err.startswith("a.flow: it is not a picture")


def test_a_pdf_is_told_to_give_one_page():
    done = run("debug", write("a.pdf", "%PDF-1.4"))
    assert done.returncode == 2 and "save the page as a PNG" in done.err


def test_debugging_into_a_folder_hides_none_of_the_users_pictures():
    shot("in/2024-05-01.png"), shot("in/7-by-7.png")
    assert run("debug", "in/7-by-7.png", "-o", "in").returncode == 0
    assert run("debug", "in/2024-05-01.png", "-o", "in").returncode == 0
    solved = records(run("solve", "in", "--json", "--no-image"))
    assert [Path(record["input"]).name for record in solved] == ["7-by-7.png", "2024-05-01.png"]
