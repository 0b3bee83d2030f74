"""The `# key: value` lines of .flow text."""

import re
from typing import NamedTuple

from solver.formats.problems import Report
from solver.geometry import GEOMETRIES, SQUARES, Geometry
from solver.puzzle import BRIDGE, HOLE, CellPair, Meta, cell_name
from solver.wording import counted, one_of, quoted, shortened

KEY = r"[\w-]++"
DIRECTIVE = re.compile(rf"#\s*+({KEY}):\s*+(.*)")
BOARD_KEYS = frozenset({"type", "fill", "core", "walls", "warps", "edge_overrides"})
TRUE_WORDS = frozenset({"1", "true", "yes", "y", "on"})
FALSE_WORDS = frozenset({"0", "false", "no", "n", "off"})
# A pair of cells, or else whatever stands up to the next space. A phone lengthens the hyphen.
CELL = r"[rR]([0-9]{1,9})[cC]([0-9]{1,9})"
PAIR_OR_WORD = rf"{CELL}\s*+[-\u2013\u2014]\s*+{CELL}(?![^\s,;])|[^\s,;]\S*+"
NO_PAIRS: frozenset[CellPair] = frozenset()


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
            advice = "use '# walls:' and '# warps:', or graph JSON"
            self._report.error(f"edge_overrides has no .flow form; {advice}", line, new.key_column)
        elif first is not new and not _agree(key, first.value, value):
            values = f"{quoted(value)} here and {quoted(first.value)} on line {first.line}"
            advice = "keep one" if key in ("type", "fill", "core") else "put all on one line"
            self._report.error(
                f"{shortened(key)} is given twice, as {values}; {advice}", line, new.column
            )
        elif key in ("wall", "warp"):
            message = f"'{key}' is read as metadata; to change the board, write '{key}s'"
            self._report.warn(message, line, new.key_column)

    def meta(self) -> Meta:
        return tuple(
            (given.key, given.value) for key, given in self._by_key.items() if key not in BOARD_KEYS
        )

    def geometry(self) -> Geometry | None:
        given = self._by_key.get("type")
        if given is None:
            return SQUARES
        if given.value.lower() not in GEOMETRIES:
            message = f"unknown type {quoted(given.value)}; use {one_of(GEOMETRIES)}, or graph JSON"
            self._report.error(message, given.line, given.column)
        return GEOMETRIES.get(given.value.lower())

    def switch(self, key: str, default: bool) -> bool:
        given = self._by_key.get(key)
        if given is None:
            return default
        word = given.value.lower()
        if word not in TRUE_WORDS and word not in FALSE_WORDS:
            message = f"{key} is {quoted(given.value)}, which is read as false; write true or false"
            self._report.warn(message, given.line, given.column)
        return word in TRUE_WORDS

    def core(self, geometry: Geometry | None) -> bool:
        core = self.switch("core", False)
        if core and geometry and not geometry.takes_core:
            given = self._by_key["core"]
            message = "only a circle has a core; add '# type: circle' or remove this line"
            self._report.error(message, given.line, given.key_column)
        return core

    def walls_and_warps(
        self, geometry: Geometry, rows: tuple[str, ...]
    ) -> tuple[frozenset[CellPair], frozenset[CellPair]]:
        walls = self._pairs("wall", geometry, rows, NO_PAIRS)
        return walls, self._pairs("warp", geometry, rows, walls)

    def _pairs(
        self, noun: str, geometry: Geometry, rows: tuple[str, ...], walls: frozenset[CellPair]
    ) -> frozenset[CellPair]:
        given = self._by_key.get(f"{noun}s")
        if given is None:
            return NO_PAIRS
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
                state = "parted by a wall" if pair in walls else "neighbours already"
                self._report.warn(
                    f"the warp {pair_name(pair)} joins cells that are {state}", *place
                )
            pairs.add(pair)
        return frozenset(pairs)


def has_board_directive(text: str) -> bool:
    """Whether a line says something of the board that only .flow can say."""
    keys = "|".join(BOARD_KEYS)
    return "#" in text and re.search(rf"(?im)^[^\S\n]*+#[^\S\n]*+(?:{keys}):", text) is not None


def pair_name(pair: CellPair) -> str:
    return f"{cell_name(pair[0])}-{cell_name(pair[1])}"


def pair_problem(
    noun: str, pair: CellPair, geometry: Geometry, rows: tuple[str, ...]
) -> str | None:
    """Why this wall or warp cannot stand on the board, if it cannot."""
    problem = _ends_problem(pair, rows)
    if not problem and noun == "wall" and not geometry.are_neighbours(*pair, len(rows[0])):
        problem = "is between cells that are not neighbours; name two that touch"
    (top, left), (bottom, right) = pair
    is_slanted = top != bottom and left != right
    if (
        not problem
        and noun == "warp"
        and is_slanted
        and BRIDGE in (rows[top][left], rows[bottom][right])
    ):
        problem = "could enter either lane of a bridge; keep it in one row or column"
    return problem and f"the {noun} {pair_name(pair)} {problem}"


def _ends_problem(pair: CellPair, rows: tuple[str, ...]) -> str | None:
    for row, col in pair:
        if not (0 <= row < len(rows) and 0 <= col < len(rows[row])):
            size = f"{counted(len(rows), 'row')} and {counted(len(rows[0]), 'column')}"
            return f"names {cell_name((row, col))}, off a board of {size}; count both from 1"
        if rows[row][col] == HOLE:
            return f"names {cell_name((row, col))}, which is a hole; both ends must be cells"
    return "names one cell twice; it needs two" if pair[0] == pair[1] else None


def _agree(key: str, first: str, second: str) -> bool:
    if key not in BOARD_KEYS:
        return first == second
    if len(first) > len(second) + len("false"):  # spares a long value a pass for each repeat
        return False
    words = {first.lower(), second.lower()}
    is_switch = key in ("fill", "core")
    return len(words) == 1 or (is_switch and (words <= TRUE_WORDS or words <= FALSE_WORDS))
