"""An earlier file is kept only if it holds the board that was read, or its correction."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from hashlib import sha256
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


@pytest.mark.parametrize(
    "words",
    [["--to", "json"], ["-o", "out"], ["-o", "named.flow"], ["--to", "json", "-o", "out"]],
)
def test_a_correction_goes_into_every_other_output(words):
    convert(save("a.png", screen(0)))
    correct("a.flow")
    for status in "done", "kept":
        (row,) = convert("a.png", *words)
        assert (row["status"], level_in(row["output"])) == (status, level_in("a.flow"))


def test_solve_takes_a_correction_but_no_file_that_was_only_typed():
    convert(save("a.png", screen(0)))
    correct("a.flow")
    assert "your board file a.flow is used" in run("solve", "a.png").err
    write("a.flow", Path("a.flow").read_text().replace("# source_sha256", "# x"))
    assert "a.flow" not in run("solve", "a.png").err


@pytest.mark.parametrize("renamed", ["a.png", "a.flow"])
def test_a_correction_outlasts_a_rename(renamed):
    convert(save("a.png", screen(0)))
    correct("a.flow")
    corrected = level_in("a.flow")
    Path(renamed).rename(renamed.replace("a", "b"))
    for _ in range(2):
        assert {level_in(row["output"]) for row in convert(".")} == {corrected}
        assert len(listing()) == 3


def test_a_variant_under_another_name_is_no_correction():
    convert(save("a.png", screen(0)))
    correct(write("harder.flow", Path("a.flow").read_text()))
    assert level_in(convert("a.png", "--to", "json")[0]["output"]) == level_id(level(0))


def test_a_copy_of_a_correction_does_not_outlive_its_undoing():
    convert(save("a.png", screen(0)))
    correct("a.flow")
    convert("a.png", "--to", "json"), convert("a.png", "--force")
    for to in "flow", "json":
        assert level_in(convert("a.png", "--to", to)[0]["output"]) == level_id(level(0))


def mend_draft():
    heading = [line for line in Path("a.draft.flow").read_text().splitlines(True) if ": " in line]
    write("a.draft.flow", "".join(heading) + rows_of(1))


def test_the_later_of_two_corrections_counts():
    convert(save("a.png", with_a_lost_dot(1)))
    mend_draft()
    assert convert("a.png")[0]["output"] == "a.flow"
    correct("a.draft.flow")
    for status in "done", "kept":
        (row,) = convert("a.png")
        assert (row["status"], level_in(row["output"])) == (status, level_in("a.draft.flow"))


@pytest.mark.parametrize("slip", ["# wall: r1c1-r1c2\n", "# fill: ture\n"])
def test_a_slip_in_a_correction_is_named_and_makes_no_second_file(slip):
    convert(save("a.png", with_a_lost_dot(1)), save("b.png", screen(0)))
    mend_draft(), correct("b.flow")
    for name, status in ("a.draft.flow", "doubtful"), ("b.flow", "invalid"):
        write(name, slip + Path(name).read_text().replace("# fill: true\n", ""))
        (row,) = convert(f"{name[0]}.png")
        assert row["status"] == status and f"{name} cannot be used: line 1" in row["warnings"][0]
    assert len(listing()) == 4


def test_an_old_file_with_no_solution_is_no_correction():
    convert(save("a.png", screen(0)))
    walls = " ".join("-".join(map(level(0).describe, edge)) for edge in level(0).graph.edges)
    write("a.flow", Path("a.flow").read_text().replace("# read_as:", f"# walls: {walls}\n# x:"))
    (row,) = convert("a.png")
    assert level_in(row["output"]) == level_id(level(0)) and "no solution" in row["warnings"][0]


def test_verifying_a_reading_takes_its_doubt_away():
    convert(save("a.png", screen(0)), "--no-verify")
    write("a.flow", Path("a.flow").read_text().replace("# source:", "# title: Mine\n# source:"))
    assert convert("a.png")[0]["doubts"] == [] and listing() == ["a.flow", "a.png"]
    assert "Mine" in Path("a.flow").read_text() and "verif" not in Path("a.flow").read_text()


def test_a_crop_with_no_board_is_not_given_the_board_of_another():
    save("a.png", np.hstack([screen(0), np.zeros_like(screen(0))]))
    for left, status in (0, "done"), (SIZE[0], "unreadable"):
        assert convert("a.png", "--crop", f"{left},0,{SIZE[0]},{SIZE[1]}")[0]["status"] == status


@pytest.mark.parametrize("given", ["pack.txt", "."])
def test_force_loses_no_board_of_a_pack_that_has_grown(given):
    convert(write("pack.txt", "\n5 5\n".join(["", rows_of(1), rows_of(2)])))
    write("pack.txt", "\n5 5\n".join(["", *map(rows_of, range(3))]))
    rows = convert(given, "--force")
    assert [level_in(row["output"]) for row in rows] == [level_id(level(n)) for n in range(3)]


def test_a_typed_variant_beside_its_picture_is_not_passed_over():
    save("a.png", screen(0)), correct(write("a.flow", rows_of(0)))
    assert level_in(convert(".", "-o", "out")[1]["output"]) == level_in("a.flow")


def test_force_spares_a_namesake_that_is_an_input():
    save("a.png", screen(0)), write("a.flow", rows_of(1))
    convert(".", "--force")
    assert Path("a.flow").read_text() == rows_of(1) and len(listing()) == 3


def test_a_draft_among_the_inputs_is_not_copied():
    convert(write("a.draft.flow", rows_of(0)))
    assert listing() == ["a.draft.flow"]


def test_a_text_whose_rule_of_filling_has_changed_is_a_new_board():
    convert(write("a.txt", rows_of(0)))
    assert convert(write("a.txt", f"5 5\n{rows_of(0)}"))[0]["status"] == "done"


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


@pytest.fixture(autouse=True)
def _quick_reading(monkeypatch):
    """In this process, and each picture once."""
    real = reader.read_boards
    read = cache(lambda data, shape, how: real(np.frombuffer(data, np.uint8).reshape(shape), how))
    monkeypatch.setattr(reader, "read_boards", lambda at, how: read(at.tobytes(), at.shape, how))
    monkeypatch.setattr(
        "flowvision.archive.workers.map_in_workers",
        lambda work, tasks, _: (work(at) for at in tasks),
    )


def is_corrected(name, corrections):
    """Whether every file from that picture is a correction, or a copy of one."""
    digest = sha256(Path(name).read_bytes()).hexdigest()[:16]
    folders = {path.parent for path in corrections}
    texts = {path: path.read_text() for folder in folders for path in folder.glob("*.flow")}
    files = [path for path, text in texts.items() if digest in text and "copied_as" not in text]
    return files and all(path in corrections for path in files)


@pytest.mark.parametrize("output", [".", "out"])
def test_random_edits_renames_and_reruns_lose_nothing(output):
    chance, inputs, corrections = random.Random(output), {}, {}
    originals = {}  # by each corrected level, which a renamed picture takes along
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
        elif boards and level_in(path := chance.choice(boards)) not in originals:
            if action == "delete":
                path.unlink()
            else:
                before = level_in(path)
                correct(path)
                corrections[path], originals[level_in(path)] = path.read_text(), before
        if not inputs:
            continue
        rows = convert(".", *["-o", output] * (output != "."))
        for name, numbers in inputs.items():
            outputs = [Path(row["output"]) for row in rows if row["input"] == name]
            held = [originals.get(each, each) for each in map(level_in, outputs)]
            assert held == [level_id(level(number)) for number in numbers]
            if is_corrected(name, corrections):
                assert level_in(outputs[0]) in originals
        assert all(path.read_text() == text for path, text in corrections.items())
        assert "done" not in {
            row["status"] for row in convert(".", *["-o", output] * (output != "."))
        }
