"""Files as people save them give the same puzzle as the clean file."""

import codecs
import textwrap

import pytest

from solver.formats import Parsed, load, parse, write
from solver.puzzle import Grid

DIRECTIVES = "# type: square\n# fill: false\n# title: café \u2013 été\n# walls: r1c2-r2c2\n"
ROWS = "#...A\n.B.C.\n..+..\n.B.A#\n.C...\n"
CLEAN = DIRECTIVES + ROWS
LINK = "https://flowpuzzlesolver.net/solve/?board=A...B-.%23...-A...B\n"


def spaced(gap):
    return DIRECTIVES + "".join(gap.join(row) + "\n" for row in ROWS.split())


WAYS_TO_SAVE = {
    "utf-8": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "byte-order mark in a str": lambda text: "\ufeff" + text,
    "utf-16 le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "no final newline": str.rstrip,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\t\n"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "fence": lambda text: f"```\n{text}```\n",
    "named fence": lambda text: f"\n  ```text\r\n{text}  ```",
    "tilde fence": lambda text: f"~~~~\n{text}~~~~",
    "end-of-file mark": lambda text: text + "\x1a",
}

WAYS_TO_TYPE = {
    "spaces": spaced(" "),
    "tabs": spaced("\t"),
    "no-break spaces": spaced("\xa0"),
    "several spaces": spaced(" \t "),
    "capitalised directive": CLEAN.replace("type: square", "Type: Square"),
    "capital directives": CLEAN.replace("fill: false", "FILL: FALSE").replace("walls", "WALLS"),
    "tight directive": CLEAN.replace("# type: square", "#type:square"),
    "no type": CLEAN.replace("# type: square\n", ""),
    "directives last": ROWS + DIRECTIVES,
    "lower case": CLEAN.lower(),
    "ellipsis": CLEAN.replace("...", "\u2026"),
    "ellipsis in windows-1252": CLEAN.replace("...", "\u2026").encode("cp1252"),
    "spaced ellipsis": spaced(" ").replace(". . .", "\u2026"),
    "hyphens": CLEAN.replace(".", "-"),
    "underscores": CLEAN.replace(".", "_"),
    "spaced hyphens in lower case": spaced(" ").replace(".", "-").lower(),
    "copied from a chat": CLEAN.replace("\n", "\u200b\n\u200e"),
}


def test_the_clean_file():
    puzzle = parse(CLEAN)
    assert puzzle.grid == Grid("square", tuple(ROWS.split()), frozenset({((0, 1), (1, 1))}))
    assert (puzzle.fill, puzzle.meta) == (False, (("title", "café \u2013 été"),))


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("form", ["flow", "json", "link"])
def test_every_format_however_it_is_saved(form, way):
    as_json = write(parse(CLEAN), "json").replace("\\u00e9", "é")
    text = {"flow": CLEAN, "json": as_json, "link": LINK}[form]
    assert load(WAYS_TO_SAVE[way](text)) == Parsed(parse(LINK if form == "link" else CLEAN))


@pytest.mark.parametrize("way", WAYS_TO_TYPE)
def test_flow_however_it_is_typed(way):
    assert load(WAYS_TO_TYPE[way]) == Parsed(parse(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_a_rare_encoding_is_refused_with_the_remedy(encoding):
    (problem,) = load(CLEAN.encode(encoding)).problems
    assert problem.message.endswith("save a board file as UTF-8")


def test_a_hex_board_indented_to_look_like_hexagons():
    indented = "# type: hex\n# . A\n . B .\nA . B\n # . .\n"
    assert load(indented) == Parsed(parse("# type: hex\n#.A\n.B.\nA.B\n#..\n"))


def test_hyphens_in_a_single_row_are_empty_cells():
    assert parse("A--A").grid.rows == ("A..A",)
    assert parse("# type: circle\nAB-BA").grid.rows == ("AB.BA",)
