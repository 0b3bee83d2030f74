"""How a board looked in its input, kept in its metadata: colours, signs, which way it stood."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace

from solver.puzzle import SHOWN, Puzzle

RGB = tuple[int, int, int]  # each 0 to 255

COLOURS_KEY = "terminal_colors"  # the toolkit's own key
SIGNS_KEY = "labels"  # as in `A=7 B=12`
MOST_BRACKETS = 16  # colours need one; many more could nest too deep for the JSON decoder
HEX_COLOUR = r"#?(?:[0-9A-Fa-f]{3}){1,2}"


def colours_of(puzzle: Puzzle) -> dict[str, RGB]:
    """The recorded colour of each label that has dots and one."""
    recorded = read_colours(puzzle.metadata(COLOURS_KEY) or "") or {}
    return {label: recorded[label] for label in puzzle.dots if label in recorded}


def with_colours(puzzle: Puzzle, colours: Mapping[str, RGB]) -> Puzzle:
    """With these colours in place of any that it had. The puzzle need not be valid."""
    codes = {label: "#" + bytes(map(int, colours[label])).hex() for label in sorted(colours)}
    value = json.dumps(codes, separators=(",", ":")) if codes else None
    return with_metadata(puzzle, COLOURS_KEY, value)


def signs_of(puzzle: Puzzle) -> dict[str, str]:
    """The digits or letters that the input shows on each pair, where those are known."""
    recorded = dict(re.findall(r"(?<!\S)(\S+?)=(\S+)", puzzle.metadata(SIGNS_KEY) or ""))
    return {label: recorded[label] for label in puzzle.dots if label in recorded}


def with_signs(puzzle: Puzzle, signs: Mapping[str, str]) -> Puzzle:
    """With these signs in place of any that it had. Neither a label nor a sign holds a space."""
    key, value = signs_item({label: signs[label] for label in puzzle.dots if label in signs})
    return with_metadata(puzzle, key, value or None)


def signs_item(signs: Mapping[str, str]) -> tuple[str, str]:
    """The key and value that record them."""
    return SIGNS_KEY, " ".join([f"{label}={sign}" for label, sign in signs.items()])


def with_transposed(puzzle: Puzzle, transposed: bool = True) -> Puzzle:
    """Records that the player sees each row as a column, as on the game's hex boards."""
    key, value = SHOWN
    return with_metadata(puzzle, key, value if transposed else None)


def read_colours(value: str) -> dict[str, RGB] | None:
    """None unless the value is a JSON object. A colour that is not `#rrggbb` is left out."""
    if not value.startswith("{") or value.count("{") + value.count("[") > MOST_BRACKETS:
        return None
    try:
        codes = json.loads(value)
    except ValueError:
        return None
    return {
        label: _rgb(code.lstrip("#"))
        for label, code in codes.items()
        if isinstance(code, str) and re.fullmatch(HEX_COLOUR, code)
    }


def _rgb(digits: str) -> RGB:
    red, green, blue = bytes.fromhex(digits if digits[3:] else re.sub("(.)", r"\1\1", digits))
    return red, green, blue


def with_metadata(puzzle: Puzzle, key: str, value: str | None) -> Puzzle:
    """With this value in place of any that the key had. None takes the key away."""
    others = tuple(item for item in puzzle.meta if item[0].lower() != key)
    return replace(puzzle, meta=others if value is None else (*others, (key, value)))
