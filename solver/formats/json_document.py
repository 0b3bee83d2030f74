"""JSON within our limits, with the line and column of any value that is found at fault."""

import json
import re
from collections.abc import Collection
from itertools import accumulate

from solver.formats.limits import MAX_JSON_DEPTH, MAX_PROBLEMS
from solver.formats.problems import Problem, Report, refusal
from solver.formats.text import line_and_column
from solver.wording import quoted

Path = tuple[str | int, ...]  # the keys and indexes that lead to a value

STRING = r'"(?:[^"\\]++|\\.)*+"?'  # an open one runs to the end, which keeps the scan linear
TOKEN = rf'{STRING}|[\[\]{{}},]|[^\s"\[\]{{}},:]++'
DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}


class Verbatim(str):
    """A metadata value that was not a string, as JSON text, so that JSON gets it back as it was."""


class Document:
    """Problems are filed under a path. Finding a path in the text is slow, so it is done last."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._filed: list[tuple[Path, str, bool]] = []
        self._clashes: dict[int, tuple[object, list[str]]] = {}  # by id() of the object
        self.broken = False
        self.root = self._decode()

    def check_repeated_keys(self) -> None:
        if self._clashes:
            self._file_clashes(self.root, ())

    def error(self, path: Path, message: str) -> None:
        self.broken = True
        self.note(path, message)

    def note(self, path: Path, message: str, warning: bool = False) -> None:
        """A problem that still leaves a puzzle."""
        if not warning or len(self._filed) < MAX_PROBLEMS // 2:
            self._filed.append((path, message, warning))
        if len(self._filed) > MAX_PROBLEMS:
            self.hand_over(Report())  # which refuses a file with so many

    def hand_over(self, report: Report) -> None:
        if not self._filed:
            return
        offsets = self._offsets({path for path, _, _ in self._filed})
        line, done = 1, 0
        for path, message, warning in sorted(self._filed, key=lambda filed: offsets[filed[0]]):
            offset = offsets[path]
            line += self._text.count("\n", done, offset)
            done = offset
            report.add(Problem(message, line, offset - self._text.rfind("\n", 0, offset), warning))

    def _decode(self) -> object:
        self._check_depth()
        try:
            return json.loads(self._text, object_pairs_hook=self._object)
        except json.JSONDecodeError as error:
            raise refusal(self._syntax_message(error), error.lineno, error.colno) from None
        except ValueError:  # Python's own limit on the digits of a number
            raise refusal("a number in this JSON has thousands of digits; shorten it") from None

    def _check_depth(self) -> None:
        brackets = re.sub(r"[^\[\]{}]++", "", re.sub(STRING, "", self._text))
        if max(accumulate(map(DEPTH_CHANGE.__getitem__, brackets)), default=0) <= MAX_JSON_DEPTH:
            return
        depth = 0
        for token in re.finditer(TOKEN, self._text):
            depth += DEPTH_CHANGE.get(token[0], 0)
            if depth > MAX_JSON_DEPTH:
                message = f"the JSON is nested deeper than the limit of {MAX_JSON_DEPTH}"
                raise refusal(message, *line_and_column(self._text, token.start()))

    def _syntax_message(self, error: json.JSONDecodeError) -> str:
        rest = self._text[error.pos :].strip()
        if not rest or (error.msg.startswith("Unterminated") and rest.count('"') == 1):
            return "the JSON stops before its end; the file may be cut short"
        if rest.startswith(("//", "/*", "#")):
            return 'this is not valid JSON, which has no comments; put a note in "meta"'
        if rest[0] in "'\u201c\u201d\u2018\u2019":
            return 'this is not valid JSON: strings need straight double quotes (")'
        if "trailing comma" in error.msg or (
            rest[0] in "]}" and self._text[: error.pos].rstrip().endswith(",")
        ):
            return "this is not valid JSON: remove the comma after the last item"
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
        return f"this is not valid JSON: {cause} at {quoted(rest.partition(chr(10))[0])}"

    def _object(self, pairs: list[tuple[str, object]]) -> dict[str, object]:
        members = dict(pairs)
        if len(members) < len(pairs):
            keys = dict.fromkeys(key for key, value in pairs if value != members[key])
            if keys:
                self._clashes[id(members)] = members, list(keys)  # held, so the id stays its own
        return members

    def _file_clashes(self, value: object, path: Path) -> None:
        if isinstance(value, dict):
            for key in self._clashes.get(id(value), (None, []))[1]:
                self.error(
                    (*path, key), f"{quoted(key)} is given twice, with different values; keep one"
                )
            for key, member in value.items():
                self._file_clashes(member, (*path, key))
        elif isinstance(value, list):
            for index, item in enumerate(value):
                self._file_clashes(item, (*path, index))

    def _offsets(self, paths: Collection[Path]) -> dict[Path, int]:
        """Where each value starts, or its key if it has one; failing that, what holds it."""
        offsets = {path[:length]: -1 for path in paths for length in range(len(path) + 1)}
        path: list[str | int] = []
        wants_key = False
        for token in re.finditer(TOKEN, self._text):
            text = token[0]
            if text in "]}":
                path.pop()
                wants_key = False
            elif text == ",":
                if isinstance(path[-1], int):
                    path[-1] += 1
                else:
                    wants_key = True
            else:
                if wants_key:
                    path[-1] = json.loads(text) if "\\" in text else text[1:-1]
                if (wants_key or not path or isinstance(path[-1], int)) and tuple(path) in offsets:
                    offsets[tuple(path)] = token.start()
                wants_key = text == "{"
                if text in "[{":
                    path.append("" if wants_key else 0)
        for wanted in sorted(offsets, key=len):
            if offsets[wanted] < 0:
                offsets[wanted] = offsets[wanted[:-1]]
        return offsets
