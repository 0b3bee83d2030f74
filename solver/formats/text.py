"""From bytes as people save them to text whose lines end in `\\n`."""

import re

from solver.formats.limits import MAX_TEXT_BYTES, TOO_MUCH_TEXT
from solver.formats.problems import refusal

FENCE = r"(?m)^[^\S\n]*+(?:`{3,}+|~{3,}+)[^\S\n]*+[\w.-]*+[^\S\n]*+$"
END_OF_FILE = "\x1a"  # left by `copy` on Windows
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as East Asian keyboards type
HEAD = 4096  # bytes or characters, with room for the warnings that adb prints before a picture
# PNG's signature with another first byte, or with a line end rewritten.
MANGLED_PNG = r"\A[?\x8a-\uffff][?\x80-\uffff]*PNG\r|(?<!\x89)PNG[\r\n]++\x1a|PNG[\r\n]++\x1a\r"
MANGLED_ADVICE = (
    "this PNG was damaged by PowerShell's `|` or `>`, which treat it as text; "
    "give the picture's file name, save it again with `adb pull`, or use cmd.exe"
)
# `#` alone, before a space but for a row of spaced cells, before words, or before a key.
COMMENT = re.compile(
    r"\s*+#(?:\s*+$|\s(?!(?:\s*+(?:\d++|\S)(?!\S)){2,}+\s*+$)|\w\w++ \w\w|[\w-]++:)"
)

Line = tuple[int, str]  # its number, from 1, and its text


def size_in_bytes(source: str | bytes) -> int:
    if isinstance(source, str) and not source.isascii() and len(source) <= MAX_TEXT_BYTES:
        return len(source.encode("utf-8", "replace"))
    return len(source)


def is_mangled_png(source: str | bytes) -> bool:
    head = source[:HEAD] if isinstance(source, str) else bytes(source[:HEAD]).decode("latin-1")
    head = head.replace("\0", "")  # the other half of UTF-16
    return "PNG" in head and re.search(MANGLED_PNG, head) is not None


def decode(source: str | bytes) -> str:
    if is_mangled_png(source):
        raise refusal(MANGLED_ADVICE)
    if size_in_bytes(source) > MAX_TEXT_BYTES:
        raise refusal(TOO_MUCH_TEXT)
    text = source if isinstance(source, str) else _text_of(bytes(source))
    if "\0" in text:
        raise refusal("this is not text, or is in a rare encoding; save a board file as UTF-8")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _text_of(data: bytes) -> str:
    from ftfy import guess_bytes  # it takes as long to import as the whole solver

    try:
        return guess_bytes(data)[0]
    except UnicodeDecodeError:
        raise refusal("the UTF-16 text is cut short or damaged; save it as UTF-8") from None


def unwrap(text: str) -> str:
    """Blanks a Markdown code fence. Every other character keeps its line and column."""
    if "```" in text or "~~~" in text:
        text = re.sub(FENCE, "", text)
    return text.removesuffix(END_OF_FILE)


def content_lines(text: str) -> list[Line]:
    """Without blank lines and comments. A row may start with a hole, as `#A.` and `# A .` do."""
    # Where a row is made of tabs and empty fields, a line of tabs alone is a row too.
    blank = " " if "\t\t" in text and re.search(r"\S\t\t|\t\t\S", text) else None
    if not text.isascii():
        text = text.translate(FULL_WIDTH)
    lines = [line for line in enumerate(text.split("\n"), 1) if line[1].strip(blank)]
    if re.match("sep=.\n", text):  # a spreadsheet's note of its separator
        del lines[0]
    return [line for line in lines if not COMMENT.match(line[1])] if "#" in text else lines


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
