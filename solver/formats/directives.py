"""The `# key: value` lines of .flow text."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from solver.formats.problems import Problem, Report
from solver.formats.text import Line
from solver.geometry import GEOMETRIES, SQUARES, Geometry
from solver.puzzle import (
    BRIDGE,
    FALSE_WORDS,
    FILL_OPTIONAL,
    HOLE,
    TRUE_WORDS,
    CellPair,
    Meta,
    cell_name,
)
from solver.wording import counted, one_of, quoted, shortened

KEY = r"[\w-]++"
DIRECTIVE = re.compile(rf"#\s*+({KEY}):\s*+(.*)")
BOARD_KEYS = frozenset({"type", "fill", "core", "walls", "warps", "edge_overrides"})
# A pair of cells, or else whatever stands up to the next space. A phone lengthens the hyphen.
CELL = r"[rR]([0-9]{1,9})[cC]([0-9]{1,9})"
PAIR = rf"{CELL}\s*+[-\u2013\u2014]\s*+{CELL}"
PAIR_OR_WORD = rf"{PAIR}(?![^\s,;])|[^\s,;]\S*+"

# A directive as it may be mistyped: `# type = hex`, `# wall: r1c1-r1c2`, `fill false`.
NEAR_DIRECTIVE = re.compile(r"(?i)[#/\s]*+([\w-]{1,20}+(?: required)?+)\s*+([:=\uff1a-]?)\s*+(.*)")
TYPO_SIMILARITY = 0.7  # difflib's ratio: one wrong letter in four passes, and two do not
SWITCH, CELLS = "true|yes|on|false|no|n|off|0", r"\W*+r?\d++[c,]\s*+\d.*"
# A key that is only like one of ours counts as a typo if its value fits too: `file: a.txt` is none.
VALUES = {
    "type": r"square|hex\w*|circle|rings?",
    "fill": SWITCH,
    FILL_OPTIONAL[0]: SWITCH,
    "core": "true|yes|on",
    "walls": CELLS,
    "warps": CELLS,
}
ANY_VALUE = re.compile("|".join(VALUES.values()), re.I)
SYNONYMS = {"wall": "walls", "warp": "warps"}
LIKE_KEYS = {  # these count only with a value that fits
    **dict.fromkeys(["shape", "kind", "geometry", "grid"], "type"),
    **dict.fromkeys(["centre", "center"], "core"),
    **dict.fromkeys(["barrier", "barriers"], "walls"),
    **dict.fromkeys(["portal", "portals"], "warps"),
}
# A comment that says no more than a directive would, such as `# a 5x5 hex board`.
FILLER = r"(?:[\W\d]|x\b|x\d|(?:this|is|an?|with|board|grid|level|puzzle|pack)\b)*+"
IN_WORDS = {
    ("type", "hex"): "hex(?:es|agons?|agonal)?",
    ("type", "circle"): "circles?|circular|rings?",
    ("fill", "false"): "(?:no|not|don'?t)[ -]?fill(?:ed|ing)?|unfilled",
    ("core", "true"): "core",
}
ONLY_PAIRS = re.compile(rf"#[\s*-]*+(?:{PAIR}[\s,;]*+)++")  # as where a list of walls runs on
LISTED_MARKS = re.compile(rf"(?i)#\s*+(bridge|hole)s?\s*+[:=]\s*+{CELL}")


class Directive(NamedTuple):
    key: str  # as typed
    value: str
    line: int
    key_column: int
    column: int  # of the value


class Directives:
    """One file's directives. Asking for a value reports what is wrong with it."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._by_key: dict[str, Directive] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._by_key

    def add(self, match: re.Match[str], line: int, indent: int) -> None:
        key, value = match[1].lower(), match[2]
        new = Directive(
            match[1], value, line, indent + match.start(1) + 1, indent + match.start(2) + 1
        )
        first = self._by_key.setdefault(key, new)
        if key == "edge_overrides":
            advice = "use '# walls:' and '# warps:', or JSON"
            self._report.error(f"edge_overrides has no .flow form; {advice}", line, new.key_column)
        elif first is not new and not _agree(key, first.value, value):
            values = f"{quoted(value)} here and {quoted(first.value)} on line {first.line}"
            advice = "keep one" if key in ("type", "fill", "core") else "put all on one line"
            self._report.error(
                f"{shortened(key)} is given twice, as {values}; {advice}", line, new.column
            )

    def check_spelling(self, comments: list[Line]) -> None:
        """Reports each line that was meant as a directive, and would be read as something else."""
        lists = [self._by_key[key].line for key in ("walls", "warps") if key in self]
        for number, line in comments:
            given, key = DIRECTIVE.match(line.strip()), intended_key(line)
            if number - 1 in lists and ONLY_PAIRS.fullmatch(line.strip()):
                advice = "put them on the line above, or add a word if this is a comment"
                self._report.error(f"these cells would be ignored; {advice}", number)
            if listed := LISTED_MARKS.match(line.strip()):
                mark = BRIDGE if listed[1].lower() == "bridge" else HOLE
                self._report.error(f"write each {listed[1].lower()} in the rows, as {mark}", number)
            if (said := _said_in_words(line)) and said[0] not in self:
                advice = f"write '# {said[0]}: {said[1]}', or '# note: ' first"
                self._report.error(f"{quoted(line.strip())} is only a comment; {advice}", number)
            if key is None or (given and given[1].lower() == key):
                continue
            if given and key in self and key not in ("walls", "warps"):
                continue  # beside the directive itself, a like key is metadata
            value = shortened(NEAR_DIRECTIVE.sub(r"\3", line.strip()))
            message = f"{quoted(line.strip())} is not a directive; write '# {key}: {value}'"
            self._report.error(message, number, line.index(HOLE) + 1)

    def meta(self) -> Meta:
        return tuple(
            (given.key, given.value) for key, given in self._by_key.items() if key not in BOARD_KEYS
        )

    def geometry(self) -> Geometry | None:
        given = self._by_key.get("type")
        if given is None:
            return SQUARES
        if given.value.lower() not in GEOMETRIES:
            message = f"unknown type {quoted(given.value)}; use {one_of(GEOMETRIES)}, or JSON"
            self._report.error(message, given.line, given.column)
        return GEOMETRIES.get(given.value.lower())

    def switch(self, key: str, default: bool) -> bool:
        given = self._by_key.get(key)
        if given is None:
            return default
        word = given.value.lower()
        if word in TRUE_WORDS | FALSE_WORDS:
            return word in TRUE_WORDS
        # An error that still leaves a puzzle, so that the editor can open it.
        message = f"{key} is {quoted(given.value)}; write '# {key}: true' or '# {key}: false'"
        self._report.add(Problem(message, given.line, given.column))
        return default

    def core(self, geometry: Geometry | None) -> bool:
        core = self.switch("core", False)
        if core and geometry and not geometry.takes_core:
            given = self._by_key["core"]
            message = "only a circle has a core; add '# type: circle' or remove this line"
            self._report.error(message, given.line, given.key_column)
        return core

    def pairs(self, noun: str, geometry: Geometry, rows: tuple[str, ...]) -> frozenset[CellPair]:
        """The cells of each "wall", or of each "warp"."""
        given = self._by_key.get(f"{noun}s")
        if given is None:
            return frozenset()
        pairs = set()
        for found in re.finditer(PAIR_OR_WORD, given.value):
            place = given.line, given.column + found.start()
            if found[1] is None:
                message = f"{quoted(found[0])} is not a {noun}; write two cells, as in r1c1-r1c2"
                self._report.error(message, *place)
                continue
            first = int(found[1]) - 1, int(found[2]) - 1
            second = int(found[3]) - 1, int(found[4]) - 1
            pair = (first, second) if first < second else (second, first)
            if problem := pair_problem(noun, pair, geometry, rows):
                self._report.error(problem, *place)
                continue
            if noun == "warp" and geometry.are_neighbours(*pair, len(rows[0])):
                message = f"the warp {pair_name(pair)} joins cells that are neighbours already"
                self._report.warn(message, *place)
            pairs.add(pair)
        return frozenset(pairs)


def intended_key(line: str) -> str | None:
    """The key of the board's directive that a line is or seems meant as, with or without `#`."""
    found = NEAR_DIRECTIVE.fullmatch(line.strip())
    if found is None:
        return None
    key = SYNONYMS.get(found[1].lower(), found[1].lower())
    if (key in BOARD_KEYS or key in VALUES) and found[2] in (":", "=", "\uff1a"):
        return key
    if not ANY_VALUE.fullmatch(found[3]):  # as in most comments
        return None
    fitting = [each for each, value in VALUES.items() if re.fullmatch(value, found[3], re.I)]
    close = get_close_matches(LIKE_KEYS.get(key, key), fitting, 1, TYPO_SIMILARITY)
    return close[0] if close else None


def _said_in_words(comment: str) -> tuple[str, str] | None:
    """The key and value of the directive that a comment amounts to."""
    if DIRECTIVE.match(comment.strip()):
        return None
    words = re.fullmatch(rf"(?i){FILLER}([a-z][a-z' -]{{2,12}}?)\b{FILLER}", comment)
    fits = (each for each in IN_WORDS if words and re.fullmatch(IN_WORDS[each], words[1], re.I))
    return next(fits, None)


def is_flow(text: str) -> bool:
    """Whether a line says something of the board that only .flow can say, or tries to."""
    comments = re.findall(r"(?m)^[^\S\n]*+#.*", text) if HOLE in text else ()
    return any(intended_key(line) in BOARD_KEYS or _said_in_words(line) for line in comments)


def pair_name(pair: CellPair) -> str:
    return f"{cell_name(pair[0])}-{cell_name(pair[1])}"


def pair_problem(
    noun: str, pair: CellPair, geometry: Geometry, rows: tuple[str, ...]
) -> str | None:
    """Why this wall or warp cannot stand on the board, if it cannot."""
    name = f"the {noun} {pair_name(pair)}"
    for row, col in pair:
        if not (0 <= row < len(rows) and 0 <= col < len(rows[row])):
            size = f"{counted(len(rows), 'row')} and {counted(len(rows[0]), 'column')}"
            return f"{name} names {cell_name((row, col))}, off a board of {size}; count from 1"
        if rows[row][col] == HOLE:
            return f"{name} names {cell_name((row, col))}, which is a hole; both ends must be cells"
    if pair[0] == pair[1]:
        return f"{name} names one cell twice; it needs two"
    if noun == "wall" and not geometry.are_neighbours(*pair, len(rows[0])):
        return f"{name} is between cells that are not neighbours; name two that touch"
    is_slanted = pair[0][0] != pair[1][0] and pair[0][1] != pair[1][1]
    if noun == "warp" and is_slanted and any(rows[row][col] == BRIDGE for row, col in pair):
        return f"{name} could enter either lane of a bridge; keep it in one row or column"
    return None


def _agree(key: str, first: str, second: str) -> bool:
    if key not in BOARD_KEYS:
        return first == second
    if len(first) > len(second) + len("false"):  # spares a long value a pass for each repeat
        return False
    words = {first.lower(), second.lower()}
    is_switch = key in ("fill", "core")
    return len(words) == 1 or (is_switch and (words <= TRUE_WORDS or words <= FALSE_WORDS))
