"""`generate`, `print` and `convert --rate`."""

import csv
import unicodedata
from pathlib import Path

import pypdfium2
import pytest

import solver
from solver.sameness import level_id
from tests.cli.running import SAMPLES, UNSOLVABLE, records, run, write

TWO_WAYS = "A..\n...\n..A\n"


def pages(name="book.pdf"):
    with pypdfium2.PdfDocument(Path(name).read_bytes()) as document:
        return [page.get_textpage().get_text_range() for page in document]


def test_printed_levels_are_one_file_of_many_boards():
    done = run("generate", "--size", "5x6", "--shape", "warps", "--count", 3, "--seed", 7)
    levels = solver.parse_all(done.out)
    assert (done.returncode, done.err, len(set(map(level_id, levels)))) == (0, "", 3)
    assert levels[0] == solver.generate((5, 6), "warps", seed=7)


def test_a_run_without_a_seed_says_how_to_repeat_it():
    done = run("generate", "--size", "4x4")
    assert run("generate", "--size", "4x4", *done.err.split()[-2:]).out == done.out


def test_generate_replaces_no_file_and_writes_no_level_twice():
    words = "generate", "--size", "5x5", "--count", 2, "--seed", 1, "-o", "new"
    first, second = map(Path, run(*words).out.split())
    level = first.read_text()
    first.write_text("mine")
    beside, same = map(Path, run(*words).out.split())
    assert (first.read_text(), beside.read_text(), same) == ("mine", level, second)


def test_a_difficulty_out_of_reach_is_refused_before_anything_is_written():
    done = run("generate", "--size", "5x5", "--difficulty", "expert", "-o", "new")
    assert done.returncode == 2 and "such as 9x9" in done.err
    assert not Path("new").exists()


def test_convert_rates_levels_and_finds_turned_ones():
    names = write("a.txt", "A.A\nB.B"), write("b.txt", "AB\n..\nAB"), write("c.txt", TWO_WAYS)
    done = run("convert", *names, "--rate", "--json", "--table", "all.csv", "--jobs", 1)
    score = solver.rate(solver.parse("A.A\nB.B")).score
    assert [(row["difficulty"], row["score"], row["duplicate_of"]) for row in records(done)] == [
        ("easy", score, None),
        ("easy", score, "a.flow"),
        (None, None, None),
    ]
    with Path("all.csv").open(encoding="utf-8-sig") as table:
        assert [row["difficulty"] for row in csv.DictReader(table)] == ["easy", "easy", ""]
    assert f"a.txt: easy, score {score}" in run("convert", "a.txt", "--rate").err
    assert "score" not in records(run("convert", "a.txt", "--json"))[0]


def test_a_booklet_numbers_its_levels_and_has_the_answers_at_the_back():
    write("1.flow", "# title: Café <b>(1)\\\nA.A\nB.B"), write("2.csv", "7,0,7\n12,0,12")
    write("3.flow", f"# title: 水\n{TWO_WAYS}")
    done = run("print", ".", "-o", "book.pdf", "--per-page", 2, "--solutions", "--jobs", 1)
    first, second, third, fourth = pages()
    assert done.returncode == 0 and "3.flow: warning: the font lacks" in done.err
    assert "1. Café <b>(1)\\" in first and "3x2, easy" in first and "12" in first
    assert "3. ?" in second and "3x3, several solutions" in second
    assert "Solution 2" in third and "Solution 3" in fourth


def test_a_folders_own_booklet_is_no_input_unless_it_is_named():
    write("1.flow", "A.A\nB.B")
    for name in "book.pdf", "book.pdf", "other.pdf":
        done = run("print", ".", "-o", name, "--jobs", 1)
        assert done.returncode == 0 and done.err.endswith(f"wrote {name}: 1 level\n")
    assert run("print", "book.pdf", "1.flow", "-o", "book.pdf").returncode == 2


@pytest.mark.parametrize("title", ["Уровень", "Επίπεδο", "Łódź, Győr, Việt", "Cafe\u0301?"])
def test_a_title_in_latin_greek_or_cyrillic_stays_text(title):
    done = run("print", write("a.flow", f"# title: {title}\nA.A"), "-o", "book.pdf")
    assert "warning" not in done.err
    assert f"1. {unicodedata.normalize('NFC', title)}" in pages()[0]


def test_no_board_drops_out_of_a_booklet_in_silence():
    doubted = write("c.flow", "# doubts: a smudge\nA.A")
    names = write("a.flow", UNSOLVABLE), write("b.flow", "A.B"), doubted
    done = run("print", *names, "-o", "book.pdf", "--jobs", 1)
    assert done.returncode == 2 and "1 level, without the 2 named above" in done.err
    assert all(f"{name}: " in done.err for name in names)
    assert "may be misread" in pages()[0]
    assert run("print", "a.flow", "-o", "none.pdf").returncode == 1
    assert not Path("none.pdf").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("-o", "book.png"), "end it in .pdf"),
        (("-o", "a.pdf"), "never overwritten"),
        (("-o", "book.pdf", "--per-page", 21), "at most 20"),
    ],
)
def test_print_refuses_bad_options(words, cause):
    done = run("print", write("a.pdf"), *words)
    assert done.returncode == 2 and cause in done.err


def test_a_booklet_of_every_shape_reads_back_as_its_levels():
    shapes = "square", "shaped", "bridges", "warps", "hex"
    levels = [solver.generate((5, 5), shape, seed=1) for shape in shapes]
    levels.append(solver.generate((8, 3), "circle", seed=1))
    write("grids.flow", "\n".join(map(solver.write, levels)))
    run("convert", SAMPLES / "freeform.png", "-o", "star.json")
    run("print", "grids.flow", "star.json", "-o", "book.pdf", "--jobs", 1)
    words = "grids.flow", "star.json", "book.pdf", "-o", "-", "--json", "--jobs", 1
    rows = records(run("convert", *words))
    assert sorted(row["duplicate_of"] for row in rows[7:]) == sorted(
        [*(f"grids.flow, board {row['board']} ({row['where']})" for row in rows[:6]), "star.json"]
    )
