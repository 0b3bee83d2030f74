"""An earlier file is kept only if it holds the board that was read, or its correction."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import solver
from flowvision.archive import job
from flowvision.archive.files import create_file
from flowvision.reading import reader
from solver.sameness import level_id
from tests.cli.running import listing, records, run, write
from tests.inputs.screens import SIZE, level, screen, with_a_lost_dot


def save(name, picture):
    Image.fromarray(picture).save(name, compress_level=1)
    return name


def rows_of(number):
    return "\n".join(level(number).grid.rows) + "\n"


def level_in(path):
    return level_id(solver.parse(Path(path).read_bytes()))


def convert(*words):
    return records(run("convert", *words, "--json", "--jobs", "1"))


def correct(path):
    """Adds a wall that the level's solution does not cross, as a user would who saw one."""
    puzzle = solver.parse(Path(path).read_bytes())
    owner = {node: label for label, path in solver.solve(puzzle).paths.items() for node in path}
    edge = next(edge for edge in puzzle.graph.edges if owner[edge[0]] != owner[edge[1]])
    write(path, f"# walls: {'-'.join(map(puzzle.describe, edge))}\n{Path(path).read_text()}")


def test_a_level_added_at_the_top_of_a_pack_is_written_and_no_other_twice():
    convert(write("pack.txt", "\n5 5\n".join(["", rows_of(1), rows_of(2)])))
    rows = convert(write("pack.txt", "\n5 5\n".join(["", rows_of(0), rows_of(1), rows_of(2)])))
    assert [row["status"] for row in rows] == ["done", "kept", "kept"]
    assert [level_in(row["output"]) for row in rows] == [level_id(level(n)) for n in range(3)]
    assert len(listing()) == 4


def test_each_crop_of_a_picture_gets_its_board_once():
    save("a.png", np.hstack([screen(0), screen(1)]))
    for number, status in [(0, "done"), (1, "done"), (0, "kept"), (1, "kept")]:
        (row,) = convert("a.png", "--crop", f"{number * SIZE[0]},0,{SIZE[0]},{SIZE[1]}")
        assert (row["status"], level_in(row["output"])) == (status, level_id(level(number)))


def test_an_unverified_reading_records_its_doubt_and_gives_way(monkeypatch):
    save("a.png", screen(0))
    with monkeypatch.context() as patch:
        real = reader.to_reading
        walled = solver.parse(f"# walls: r1c1-r1c2\n{rows_of(0)}")
        patch.setattr(reader, "to_reading", lambda *seen: replace(real(*seen), puzzle=walled))
        assert convert("a.png", "--no-verify")[0]["doubts"]
    assert "# doubts: unverified" in Path("a.flow").read_text()
    (row,) = convert("a.png")
    assert (row["status"], level_in(row["output"])) == ("done", level_id(level(0)))


def test_an_unrelated_namesake_is_neither_passed_off_nor_passed_over():
    save("level1.png", screen(0)), write("level1.flow", rows_of(1))
    for words in [], ["-o", "out"]:
        picture, text = convert(".", *words)
        assert level_in(picture["output"]) == level_id(level(0))
        assert level_in(text["output"]) == level_id(level(1))


def test_an_unrelated_namesake_does_not_settle_a_doubtful_picture():
    save("a.png", with_a_lost_dot(0)), write("a.flow", rows_of(1))
    assert convert("a.png")[0]["status"] == "doubtful"


def test_a_correction_of_the_last_releases_file_is_kept():
    convert(save("a.png", screen(0)))
    lines = Path("a.flow").read_text().splitlines(True)
    write("a.flow", "".join(line for line in lines if "read_as" not in line))
    correct("a.flow")
    assert (convert("a.png")[0]["status"], listing()) == ("kept", ["a.flow", "a.png"])


def test_a_repair_is_in_the_file_and_the_table_of_every_run(monkeypatch):
    real = reader.to_reading
    monkeypatch.setattr(reader, "to_reading", lambda *seen: replace(real(*seen), repairs=("x",)))
    for _ in range(2):
        assert convert(save("a.png", screen(0)), "--table", "t.csv")[0]["warnings"] == [
            "repaired: x"
        ]
        assert (
            "repaired: x" in Path("a.flow").read_text()
            and "repaired: x" in Path("t.csv").read_text()
        )


def test_only_one_of_many_writers_gets_a_name():
    with ThreadPoolExecutor(8) as pool:
        claims = list(pool.map(lambda n: create_file(Path("a.flow"), b"%d" % n), range(40)))
    assert (claims.count(True), listing()) == (1, ["a.flow"])
    assert Path("a.flow").read_text() == str(claims.index(True))


def test_a_name_that_another_run_takes_meanwhile_is_given_up(monkeypatch):
    monkeypatch.setattr(job, "_outputs_by_start", lambda _: {"a": [], "a.txt": []})
    write("a.flow", rows_of(1))
    (row,) = convert(write("a.txt", rows_of(0)))
    assert [level_in("a.flow"), level_in(row["output"])] == [level_id(level(n)) for n in (1, 0)]


def test_a_picture_name_is_no_folder_and_printing_leaves_no_draft():
    assert run("convert", write("a.flow"), "-o", "x.png").returncode == 2
    assert run("convert", save("b.png", with_a_lost_dot(0)), "-o", "-").returncode == 3
    assert sorted(path.name for path in Path().iterdir()) == ["a.flow", "b.png"]


@pytest.fixture
def quick_reading(monkeypatch):
    """In this process, and each picture once."""
    real = reader.read_boards
    read = cache(lambda data, shape, how: real(np.frombuffer(data, np.uint8).reshape(shape), how))
    monkeypatch.setattr(reader, "read_boards", lambda at, how: read(at.tobytes(), at.shape, how))
    monkeypatch.setattr(
        "flowvision.archive.batch.map_in_workers", lambda work, tasks, _: (work(at) for at in tasks)
    )


@pytest.mark.parametrize("output", [".", "out"])
def test_random_edits_renames_and_reruns_lose_nothing(quick_reading, output):
    chance, inputs, corrections = random.Random(output), {}, {}
    names = ["a.png", "a.bmp", "a-1.png", "b.png", "a.txt", "b.txt"]
    for _ in range(40):
        action, name = (
            chance.choice(["new", "new", "rename", "correct", "delete"]),
            chance.choice(names),
        )
        boards = sorted(Path(output).glob("*.flow"))
        if action == "new" and name.endswith(".txt"):
            inputs[name] = chance.sample(range(6), chance.randint(1, 3))
            write(name, "\n5 5\n".join(["", *map(rows_of, inputs[name])]))
        elif action == "new":
            inputs[name] = [chance.randrange(6)]
            save(name, screen(*inputs[name]))
        elif action == "rename" and name in inputs:
            other = chance.choice([each for each in names if each[-3:] == name[-3:]])
            Path(name).replace(other)
            inputs[other] = inputs.pop(name)
        elif boards and (path := chance.choice(boards)) not in corrections:
            if action == "delete":
                path.unlink()
            else:
                before = level_in(path)
                correct(path)
                corrections[path] = before, path.read_text()
        if not inputs:
            continue
        rows = convert(".", *["-o", output] * (output != "."))
        for name, numbers in inputs.items():
            outputs = [Path(row["output"]) for row in rows if row["input"] == name]
            held = [corrections[at][0] if at in corrections else level_in(at) for at in outputs]
            assert held == [level_id(level(number)) for number in numbers]
        assert all(path.read_text() == text for path, (_, text) in corrections.items())
        assert "done" not in {
            row["status"] for row in convert(".", *["-o", output] * (output != "."))
        }
