import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from flowvision.archive import solve
from flowvision.archive.workers import map_in_workers
from tests.cli.running import (
    COMMAND,
    EASY,
    PATIENCE,
    UNSOLVABLE,
    after,
    key_file,
    linux_only,
    listing,
    on_terminal,
    posix_only,
    records,
    run,
    shot,
    slow_board,
    start,
    wait_for,
    write,
)

SLOWLY = ["--engine", "search", "--timeout", "50", "--no-image", "--json"]


def workers(process):
    """The living workers in the command's process group."""
    table = subprocess.check_output(["ps", "-Aww", "-o", "pid=,pgid=,args="], text=True)
    rows = (line.split(None, 2) for line in table.splitlines() if "spawn_main" in line)
    return sorted(int(pid) for pid, group, _ in rows if int(group) == process.pid)


def test_output_order_does_not_depend_on_jobs():
    for number in range(1, 13):
        board = key_file("hex").read_text() if number % 4 == 1 else EASY
        write(f"in/level{number}.flow", UNSOLVABLE if number == 7 else board)
    one, three = (run("solve", "in", "--no-image", "--jobs", jobs) for jobs in "13")
    assert (one.out, one.err, one.returncode) == (three.out, three.err, 1)
    names = [Path(line).stem for line in one.out.splitlines() if line.endswith(".flow")]
    assert names == [f"level{number}" for number in range(1, 13) if number != 7]


def test_one_bad_file_costs_only_itself_and_the_summary_says_why():
    write("in/a.png", shot("in/sub/b.png").read_bytes()[:3000]), write("in/c.flow", UNSOLVABLE)
    done = run("solve", "in", "-o", "out")
    assert (done.returncode, listing("out")) == (2, ["sub/b.solved.png"])
    damaged, unsolvable, summary, names = done.err.splitlines()
    assert names == f"not done: {Path('in/a.png')}; {Path('in/c.flow')}"
    assert summary == "1 done, 0 doubtful, 2 failed (1 with no solution, 1 invalid)"
    assert "a.png: this PNG file is damaged" in damaged and "c.flow: no solution" in unsolvable


def test_a_second_run_passes_over_what_the_first_wrote():
    shot("in/a.png"), write("in/a.flow", key_file("classic").read_bytes()), write("in/b.flow")
    assert run("solve", "in/b.flow", "--animate", "in/b.gif").returncode == 0
    found = records(run("solve", "in", "--json"))
    assert [Path(record["input"]).name for record in found] == ["a.png", "b.flow"]
    assert [name for name in listing("in") if "solved" in name] == ["a.solved.png", "b.solved.png"]


def test_a_folder_with_nothing_to_do_says_so():
    write("in/notes.txt", "nothing here")
    done = run("convert", "in")
    assert done.returncode == 2 and "no pictures or board files" in done.err


def test_a_bug_costs_one_file_and_shows_no_traceback(monkeypatch):
    write("a.flow", UNSOLVABLE), write("b.flow")
    monkeypatch.setattr(solve, "record", lambda answer, _: {"x": 1 / len(answer.result.paths)})
    done = run("solve", "a.flow", "b.flow", "--json", "--no-image", "--jobs", "1")
    assert [record["status"] for record in records(done)] == ["invalid", "solved"]
    assert "internal error (ZeroDivisionError" in done.err


@posix_only
def test_a_progress_bar_only_on_a_terminal():
    write("in/a.flow"), write("in/b.flow")
    assert "0/2 [" in on_terminal("convert", "in", "--to", "json", "--jobs", "1")
    assert "/2" not in run("convert", "in", "--to", "json", "--jobs", "1", "--force").err


@linux_only
def test_all_cores_are_used_by_default():
    cores = len(os.sched_getaffinity(0))
    if cores == 1:
        pytest.skip("one core needs no workers")
    for number in range(min(cores, 4)):
        write(f"in/{number}.flow", slow_board())
    with start("solve", "in", *SLOWLY) as process:
        try:
            assert wait_for(lambda: len(workers(process)) == min(cores, 4))
        finally:
            process.terminate()
        assert process.wait(PATIENCE) == 128 + signal.SIGTERM
    assert workers(process) == []


@posix_only
def test_no_worker_outlives_a_command_that_is_killed():
    write("in/a.flow", slow_board()), write("in/b.flow", slow_board())
    with start("solve", "in", *SLOWLY, "--jobs", "2") as process:
        wait_for(lambda: len(workers(process)) == 2)
        process.kill()
        assert wait_for(lambda: not workers(process))


def test_a_death_is_traced_to_the_task_at_fault_and_the_others_are_tried_again():
    tasks = [str(number) for number in range(20)]
    tasks[4], tasks[5] = "__import__('time').sleep(0.3) or 4", "__import__('os')._exit(9)"
    assert list(map_in_workers(eval, tasks, 2)) == [None if at == 5 else at for at in range(20)]


@posix_only
def test_a_file_that_kills_its_worker_costs_only_itself():
    write("in/1.flow"), write("in/2.flow", slow_board()), write("in/3.flow")
    a_second_of_cpu = after("import resource as r; r.setrlimit(r.RLIMIT_CPU, (1, 1))")
    done = run("solve", "in", *SLOWLY, "--jobs", "2", command=a_second_of_cpu)
    assert [record["status"] for record in records(done)] == ["solved", "invalid", "solved"]
    assert done.returncode == 2 and "2.flow: its worker died" in done.err


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_leaves_no_worker_and_no_half_file(jobs):
    write("in/1.flow"), write("in/2.flow", slow_board()), write("in/3.flow", slow_board())
    words = ["--engine", "search", "--timeout", "500", "--json", "-o", "out", "--jobs", jobs]
    with start("solve", "in", *words) as process:
        assert json.loads(process.stdout.readline())["status"] == "solved"
        os.killpg(process.pid, signal.SIGINT)
        _, err = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130
    assert err.decode().splitlines() == ["stopped after 1 board", "flowvision: interrupted"]
    assert (workers(process), listing("out")) == ([], ["1.solved.png"])


@posix_only
def test_ctrl_c_in_the_middle_of_a_write_keeps_the_old_file():
    write("a.flow"), write("a.json", "earlier")
    command = after("import os, signal; os.fsync = lambda _: signal.raise_signal(signal.SIGINT)")
    assert run("convert", "a.flow", "--to", "json", "--force", command=command).returncode == 130
    assert (listing(), Path("a.json").read_text()) == (["a.flow", "a.json"], "earlier")


@posix_only
def test_a_write_that_fails_half_way_keeps_the_old_file():
    write("a.flow"), write("a.json", "earlier")
    limit = "import resource as r, sys; sys.dont_write_bytecode = True\n"
    limit += "r.setrlimit(r.RLIMIT_FSIZE, (40, 40))"
    done = run("convert", "a.flow", "--to", "json", "--force", command=after(limit))
    assert done.returncode == 2 and "cannot write a.json" in done.err
    assert (listing(), Path("a.json").read_text()) == (["a.flow", "a.json"], "earlier")


@linux_only
def test_a_full_disk():
    write("a.flow")
    with Path("/dev/full").open("wb") as full:
        printed = run("convert", "a.flow", "-o", "-", stdout=full)
    no_room = "import os\ndef fail(_): raise OSError(28, 'No space left')\nos.fsync = fail"
    write("a.json", "earlier")
    written = run("convert", "a.flow", "--to", "json", "--force", command=after(no_room))
    for done in (printed, written):
        assert (done.returncode, done.err.count("\n")) == (2, 1)
        assert "the disk is full" in done.err


@posix_only
def test_a_read_only_folder():
    command = COMMAND
    if os.geteuid() == 0:  # root writes anywhere, unless it gives that up
        drop = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        if not shutil.which("setpriv") or subprocess.run([*drop, "true"]).returncode:
            pytest.skip("no folder is read-only to root")
        command = [*drop, *COMMAND]
    write("locked/a.flow")
    Path("locked").chmod(0o555)
    for output in ([], ["-o", "locked"]):
        done = run("convert", "locked/a.flow", "--to", "json", *output, command=command)
        assert (done.returncode, done.err.count("\n")) == (2, 1)
        assert "the folder is read-only" in done.err and "-o" in done.err


@posix_only
@pytest.mark.parametrize("words", [["solve", "--no-image", "--jobs", "2"], ["check"]])
def test_a_closed_pipe_ends_quietly(words):
    write("in/a.flow"), write("in/b.flow")
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*words, "in", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.err) == (0, "")
