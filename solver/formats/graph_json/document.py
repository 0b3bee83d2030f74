"""JSON within our limits, whose values can report a problem at their own line and column."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import accumulate

from solver.formats.directives import TYPO_SIMILARITY
from solver.formats.limits import MAX_JSON_DEPTH, MAX_PROBLEMS
from solver.formats.problems import Problem, Report, refusal
from solver.formats.text import line_and_column
from solver.wording import LONGEST_QUOTE, quoted

Path = tuple[str | int, ...]  # the keys and indexes that lead to a value

STRING = r'"(?:[^"\\]++|\\.)*+"?'  # an open one runs to the end, which keeps the scan linear
TOKEN = rf'{STRING}|[\[\]{{}},]|[^\s"\[\]{{}},:]++'
DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}
# To ignore one of these, misspelt or in the wrong place, would be to solve another puzzle.
BOARD_KEYS = (
    *("fill", "terminals", "tiles", "edges", "walls", "warps"),
    *("edge_overrides", "add", "remove", "rules", "state", "fill_required"),
)


class Document:
    """Problems are kept with a path. Finding a path in the text is slow, so it is done last."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._problems: dict[tuple[Path, Problem], None] = {}  # an ordered set
        self._conflicting_keys: set[str] = set()
        self.errors = 0
        self.root = Value(self._parse(), (), self)
        self._check_repeated_keys()

    def add(self, path: Path, problem: Problem) -> None:
        if not problem.warning or len(self._problems) < MAX_PROBLEMS // 2:
            self._problems[path, problem] = None
        if len(self._problems) > MAX_PROBLEMS:
            self.report_to(Report())  # which refuses a file with so many

    def report_to(self, report: Report) -> None:
        """A problem with a missing value is placed at the value that should hold it."""
        if not self._problems:
            return
        wanted = {path[:length] for path, _ in self._problems for length in range(len(path) + 1)}
        places = {path: (line, col) for path, line, col in self._places() if path in wanted}
        for path, problem in self._problems:
            while path not in places:
                path = path[:-1]
            report.add(replace(problem, line=places[path][0], column=places[path][1]))

    def _parse(self) -> object:
        brackets = re.sub(r"[^\[\]{}]++", "", re.sub(STRING, "", self._text))
        if max(accumulate(map(DEPTH_CHANGE.__getitem__, brackets)), default=0) > MAX_JSON_DEPTH:
            raise refusal(f"the JSON is nested deeper than the limit of {MAX_JSON_DEPTH}")
        try:
            return json.loads(self._text, object_pairs_hook=self._object)
        except json.JSONDecodeError as error:
            raise refusal(_syntax_message(error), *line_and_column(self._text, error.pos)) from None
        except ValueError:  # Python's own limit on the digits of a number
            raise refusal("a number in this JSON has thousands of digits; shorten it") from None

    def _object(self, pairs: list[tuple[str, object]]) -> dict[str, object]:
        members = dict(pairs)
        if len(members) < len(pairs):
            self._conflicting_keys.update(key for key, value in pairs if value != members[key])
        return members

    def _check_repeated_keys(self) -> None:
        seen = set()
        for path, line, column in self._places() if self._conflicting_keys else ():
            if path in seen:
                message = f"{quoted(str(path[-1]))} is given twice, with different values; keep one"
                raise refusal(message, line, column)
            if path and path[-1] in self._conflicting_keys:
                seen.add(path)

    def _places(self) -> Iterator[tuple[Path, int, int]]:
        """The path, line and column of each value, or of its key if it has one."""
        path: list[str | int] = []
        is_key = False
        for number, line in enumerate(self._text.split("\n"), 1):
            for token in re.finditer(TOKEN, line):
                text, in_list = token[0], not path or isinstance(path[-1], int)
                if text in "]}":
                    path.pop()
                elif text == "," and isinstance(path[-1], int):
                    path[-1] += 1
                elif text != ",":
                    if is_key:
                        path[-1] = json.loads(text) if "\\" in text else text[1:-1]
                    if is_key or in_list:
                        yield tuple(path), number, token.start() + 1
                    if text in "[{":
                        path.append("" if text == "{" else 0)
                is_key = text == "{" or (text == "," and not in_list)


@dataclass(slots=True)
class Value:
    """A value and where it stands. One that is left out is null, which passes for `{}` or `[]`."""

    data: object
    path: Path
    document: Document

    def __getitem__(self, key: str) -> "Value":
        return Value(self.as_dict().get(key), (*self.path, key), self.document)

    def as_dict(self) -> dict[str, object]:
        if isinstance(self.data, dict):
            return self.data
        if self.data is not None:
            self.error(f"{self.name} must be an object, not {self.kind}")
        return {}

    def members(self) -> dict[str, "Value"]:
        return {key: self[key] for key in self.as_dict()}

    def items(self) -> list["Value"]:
        if not isinstance(self.data, list | None):
            self.error(f"{self.name} must be a list, not {self.kind}")
        items = self.data if isinstance(self.data, list) else []
        return [Value(item, (*self.path, at), self.document) for at, item in enumerate(items)]

    @property
    def name(self) -> str:
        key = self.path[-1] if self.path else "the JSON"
        return quoted(key) if isinstance(key, str) else "each item"

    @property
    def kind(self) -> str:
        """What a message calls it."""
        if isinstance(self.data, str):
            return f"the string {quoted(self.data)}"
        kinds = {dict: "an object", list: "a list", int: "a number", float: "a number"}
        return kinds.get(type(self.data)) or json.dumps(self.data)

    def error(self, message: str) -> None:
        self.document.errors += 1
        self.document.add(self.path, Problem(message))

    def warn(self, message: str) -> None:
        self.document.add(self.path, Problem(message, warning=True))

    def check_keys(self, known: Collection[str]) -> None:
        """An unknown key is a warning, or an error if it seems meant to change the board."""
        for key in [key for key in self.as_dict() if key not in known]:
            value, keys_here = self[key], f"the keys here are {', '.join(known)}"
            meant = get_close_matches(key[:LONGEST_QUOTE].lower(), BOARD_KEYS, 1, TYPO_SIMILARITY)
            # A title or a file's name is a string, which only a state can be.
            is_note = isinstance(value.data, str) and meant != ["state"] and key.lower() != "fill"
            if not meant or is_note or value.data in (None, [], {}):
                value.warn(f"{value.name} is ignored; {keys_here}")
            elif meant[0] in known:
                value.error(f'{value.name} would be ignored; write "{meant[0]}"')
            else:
                value.error(f"{value.name} is in the wrong place; {keys_here}")


def _syntax_message(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or (error.msg.startswith("Unterminated") and rest.count('"') == 1):
        return "the JSON stops before its end; the file may be cut short"
    if rest.startswith(("//", "/*", "#")):
        return 'this is not valid JSON, which has no comments; put a note in "meta"'
    if rest[0] in "'\u201c\u201d\u2018\u2019":
        return 'this is not valid JSON: strings need straight double quotes (")'
    if "trailing comma" in error.msg or (rest[0] in "]}" and before.endswith(",")):
        return "this is not valid JSON: remove the comma after the last item"
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
    return f"this is not valid JSON: {cause} at {quoted(rest.splitlines()[0])}"
