"""The clipboard tool and the viewer are small scripts, and nothing else is on PATH."""

import sys
from pathlib import Path

from tests.cli.running import SAMPLES, linux_only, listing, pixels, records, run, wait_for, write

pytestmark = linux_only


def desktop(**programs):
    folder = Path("bin").absolute()
    folder.mkdir(exist_ok=True)
    for name, code in programs.items():
        script = f"#!{sys.executable} -S\nimport sys\n{code}\n"
        write(folder / name.replace("_", "-"), script).chmod(0o755)
    return {"PATH": str(folder), "DISPLAY": "", "WAYLAND_DISPLAY": ""}


def holding_text(text):
    no_picture = "sys.exit('Error: target image/png not available')"
    return desktop(xclip=f"{no_picture} if 'image/png' in sys.argv else print({text!r})")


def test_a_copied_screenshot():
    sample = SAMPLES / "classic.png"
    env = desktop(xclip=f"sys.stdout.buffer.write(open({str(sample)!r}, 'rb').read())")
    (record,) = records(run("solve", "--clipboard", "--json", env=env))
    assert (record["input"], record["status"]) == ("clipboard", "solved")
    assert pixels("clipboard.solved.png").shape == pixels(sample).shape


def test_a_copied_link_or_file():
    words = ["solve", "--clipboard", "--no-image"]
    assert run(*words, env=holding_text("A.A-B.B")).out == "A a A\nB b B\n"
    address = write("my level.flow", "A..A\n").absolute().as_uri()
    assert run(*words, env=holding_text(address)).out == "A a a A\n"


def test_no_clipboard_tool_and_an_empty_clipboard():
    done = run("solve", "--clipboard", env=desktop())
    assert done.returncode == 2 and "xclip" in done.err
    done = run("solve", "--clipboard", env=holding_text(""))
    assert done.returncode == 2 and "holds no picture" in done.err


def test_open_shows_the_result():
    env = desktop(xdg_open="open('opened', 'a').write(sys.argv[1])")
    assert run("solve", write("a.flow"), "--open", env=env).returncode == 0
    opened = wait_for(lambda: Path("opened").exists() and Path("opened").read_text())
    assert opened == str(Path("a.solved.png").absolute())


def test_no_viewer_is_only_a_warning():
    done = run("solve", write("a.flow"), "--open", env=desktop())
    assert done.returncode == 0 and "found no viewer" in done.err
    assert "a.solved.png" in listing()


def test_a_spreadsheets_cells_are_taken_as_text_and_not_as_their_picture():
    picture = f"sys.stdout.buffer.write(open({str(SAMPLES / 'classic.png')!r}, 'rb').read())"
    env = desktop(xclip=f"{picture} if 'image/png' in sys.argv else print('1\\t\\t1\\n2\\t\\t2')")
    (record,) = records(run("solve", "--clipboard", "--no-image", "--json", env=env))
    assert list(map(len, record["paths"].values())) == [3, 3]
