from tests.cli.running import run, shot, write


def test_every_problem_is_reported_with_its_place():
    write("good.flow"), write("bad.flow", "A.B\n.C.\nA.A\n")
    done = run("check", "bad.flow", "good.flow")
    lines = done.out.splitlines()
    assert done.returncode == 2 and lines[-1] == "good.flow: ok"
    assert len(lines) == 4 and any("A has 3 dots" in line for line in lines)
    assert any(line.startswith("bad.flow:1:3: B has 1 dot") for line in lines)
    assert any(line.startswith("bad.flow:2:2: C has 1 dot") for line in lines)


def test_a_warning_alone_passes():
    done = run("check", write("a.flow", "# warps: r1c1-r1c2\nA.A\n"))
    assert done.returncode == 0 and done.out.startswith("a.flow:1:10: warning: ")


def test_browser_names_the_first_rule_broken():
    write("hex.flow", "# type: hex\nA . A\n"), write("plain.flow")
    done = run("check", "--browser", "hex.flow", "plain.flow", "A.A-B.B")
    broken, plain, link = done.out.splitlines()
    assert done.returncode == 2 and broken.startswith("hex.flow:1:9: rule 2: ")
    assert plain.startswith("plain.flow: ok") and link.startswith("A.A-B.B: ok")


def test_a_folder_gives_its_drafts_and_board_files_but_no_pictures():
    shot("in/a.png"), write("in/a.flow"), write("in/b.draft.flow", "A..\n")
    done = run("check", "in")
    assert [line.split(":")[0][3:] for line in done.out.splitlines()] == ["a.flow", "b.draft.flow"]
    assert done.err == "passed over 1 file with no board text\n"


def test_a_faulty_board_in_a_txt_file_is_not_taken_for_a_note():
    write("in/a.txt", "Level 12\nA..B\n....\nA...\n"), write("in/b.txt", "TODO\nWAIT...\nask Sam\n")
    done = run("check", "in")
    assert done.returncode == 2 and "a.txt:2:" in done.out and "b.txt" not in done.out


def test_solve_points_here_when_there_is_more_than_one_problem():
    done = run("solve", write("a.flow", "A.B\n"))
    assert done.returncode == 2 and "`flowvision check` lists them all" in done.err


def test_pictures_and_missing_files_are_errors():
    done = run("check", shot(), "gone.flow")
    assert (done.returncode, done.out) == (2, "")
    assert "shot.png: it is a picture" in done.err and "gone.flow: no such file" in done.err


def test_each_board_of_a_file_is_checked():
    write("good.txt", "3 1\n1.1\n3 1\n2.2\n"), write("bad.txt", "3 1\n1.1\n3 1\n2..\n")
    bad, good = run("check", "bad.txt", "good.txt").out.splitlines()
    assert bad.startswith("bad.txt:4:1: 2 has 1 dot") and good == "good.txt: ok, 2 boards"


def test_a_puzzlink_address_is_a_board_but_not_one_for_the_browser_solver():
    address = "https://puzz.link/p?numlin/3/2/1g12g2"
    assert run("check", address).returncode == 0
    assert "rule 5" in run("check", "--browser", address).out
