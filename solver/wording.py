"""Users' own text inside our messages."""

import re
from collections.abc import Iterable
from unicodedata import category

LONGEST_QUOTE = 40  # characters: enough to recognise a value, and a message stays one line
# They print nothing, but spell words in some scripts and hold emoji together.
JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """The text with control characters spelled out (`\\x1b`), so that a terminal only shows it."""
    if text.isprintable():
        return text
    return text.translate({ord(char): ascii(char)[1:-1] for char in set(text) if _acts(char)})


def _acts(char: str) -> bool:
    return char not in JOINERS and category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp")


def shortened(text: str) -> str:
    return printable(text[:LONGEST_QUOTE]) + "..." * (len(text) > LONGEST_QUOTE)


def quoted(text: str) -> str:
    return f"'{shortened(text)}'"


def one_of(words: Iterable[str]) -> str:
    """As in `square, hex or circle`."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def natural_order(name: str) -> tuple[list[str | int], str]:
    """`level2` before `level10`, and the same on every system."""
    parts = re.split(r"([0-9]{1,255})", name.casefold())  # `int` refuses thousands of digits
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], name
