import pytest

from solver.formats.browser import first_broken_rule

BOARD = "A.A\nB#B\n"


def padded(size):
    return f"# note: {'x' * (size - len(BOARD) - 9)}\n{BOARD}"


@pytest.mark.parametrize(
    "text",
    [
        BOARD,
        "\ufeff# Type: Square\r\n#fill:false\r\n# title: a b\r\n\r\n  #A.#  \r\n#A.#".encode(),
        "AA" + "." * 18 + ("\n" + "." * 20) * 19,
        padded(10_239).encode(),
        padded(20_000),
    ],
    ids=["plain", "loose", "largest", "just under 10 KB", "typed text has no size limit"],
)
def test_files_that_pass(text):
    assert first_broken_rule(text) is None


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (padded(10_240).encode(), "1 at 1:1: the file has 10,240 bytes; it must be under 10 KB"),
        ("# type: hex\n" + BOARD, "2 at 1:9: type is 'hex'; it must be square"),
        (BOARD + " # fill: yes", "3 at 3:10: fill is 'yes'; it must be true or false"),
        ("# walls: r1c1-r1c2\n" + BOARD, "4 at 1:3: the walls directive"),
        ("# warps:\n" + BOARD, "4 at 1:3: the warps directive"),
        ("# edge_overrides: x\n" + BOARD, "4 at 1:3: the edge_overrides directive"),
        ("# Core: false\n" + BOARD, "4 at 1:3: the core directive"),
        ("A.A\n B . B", "5 at 2:3: line 2 has a space, as in a comment or a spaced row"),
        ("A.A\nB+B", "5 at 2:2: line 2 has a bridge, '+'"),
        ("# a comment\n" + BOARD, "5 at 1:2: line 1 has a space, as in a comment"),
        ('{"space": {}}', "5 at 1:1: line 1 has JSON's '{'"),
        (BOARD.lower(), "5 at 1:1: line 1 has 'a'"),
        (f"```\n{BOARD}```", "5 at 1:1: line 1 has '`'"),
        (b"\x89PNG\0", "5 at 1:1: this is not text"),
        ("A.A", "6 at 1:1: the board has 1 row and 3 columns; it must have 2 to 20"),
        ("A\nA", "6 at 1:1: the board has 2 rows and 1 column;"),
        ("AA\n" + "..\n" * 20, "6 at 1:1: the board has 21 rows and 2 columns"),
        (("A" + "." * 20 + "\n") * 2, "6 at 1:1: the board has 2 rows and 21 columns"),
        ("", "6 at 1:1: the board has 0 rows"),
        ("# fill: true\nA.A\nB..B", "7 at 3:4: row 2 has 4 cells, but row 1 has 3"),
        ("..\n.#", "8 at 1:1: the board has no dots"),
        ("A.A\nB.A", "9 at 2:3: A has 3 dots"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_each_rule(text, start):
    rule = first_broken_rule(text)
    assert f"{rule.number} at {rule.line}:{rule.column}: {rule.message}".startswith(start)


def test_the_rules_are_checked_in_their_order_not_the_files():
    lines = ["..", "...", *[".."] * 19, ".+", "# core: true", "# fill: 1", "# type: hex"]
    lines.append("# note: " + "x" * 11_000)
    numbers = []
    while len(lines) > 1:
        numbers.append(first_broken_rule("\n".join(lines).encode()).number)
        lines.pop()
    assert list(dict.fromkeys(numbers)) == [1, 2, 3, 4, 5, 6, 7]
    assert first_broken_rule("A.\n...").number == 7
