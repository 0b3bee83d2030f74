"""A board's doubts, kept in its own text as the command line's drafts keep them.

    # doubts: these cells may or may not hold a dot (r2c3 r4c4); 3 more dots lie outside the board

So they go wherever the board goes: through Undo, a restart, an export and a file. A doubt ends
when the user confirms it, or has changed each of its cells.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from flowvision.reading.result import Reading
from flowvision.wording import NAMED_CELLS
from solver.look import with_metadata
from solver.puzzle import Puzzle

KEY, BETWEEN = "doubts", "; "
LISTED = re.compile(r"(.*) \(([^()]*)\)")
PARTLY_LISTED = re.compile(r" and \d+ more\)$")  # no edit can settle the cells left unnamed
WORD = re.compile(r"[\w-]+")


@dataclass(frozen=True)
class KeptDoubt:
    words: str
    cells: tuple[str, ...]  # as messages name them; none for a doubt about the whole board

    def line(self, names: set[str], most: int | None = None) -> str:
        """The cells are listed after the words, unless those name exactly these."""
        if set(self.cells) == set(named_in(self.words, names)):
            return self.words
        listed = self.cells[:most]
        more = f" and {len(self.cells) - len(listed)} more" * (listed != self.cells)
        return f"{self.words} ({' '.join(listed)}{more})"


def cell_names(puzzle: Puzzle) -> set[str]:
    return set(map(puzzle.describe, range(len(puzzle.graph.names))))


def named_in(words: str, names: set[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word for word in WORD.findall(words) if word in names))


def doubts_in(puzzle: Puzzle) -> list[KeptDoubt]:
    lines = [line for line in (puzzle.metadata(KEY) or "").split(BETWEEN) if line]
    names = cell_names(puzzle) if lines else set()
    doubts = []
    for line in lines:
        listed = LISTED.fullmatch(line)
        if listed and listed[2] and names.issuperset(cells := listed[2].split()):
            doubts.append(KeptDoubt(listed[1], tuple(cells)))
        else:
            doubts.append(KeptDoubt(line, named_in(line, names)))
    return doubts


def messages(puzzle: Puzzle) -> dict[str, KeptDoubt]:
    """Each doubt under the line that the user reads."""
    names = cell_names(puzzle)
    return {doubt.line(names, NAMED_CELLS): doubt for doubt in doubts_in(puzzle)}


def with_doubts(puzzle: Puzzle, doubts: Iterable[KeptDoubt]) -> Puzzle:
    names = cell_names(puzzle)
    return with_metadata(puzzle, KEY, BETWEEN.join(doubt.line(names) for doubt in doubts) or None)


def doubted(puzzle: Puzzle, draft: Reading, reason: str) -> Puzzle:
    """`puzzle` is the draft's. `reason` stands in where the reader has named no doubt."""
    found = [(doubt.message, doubt.nodes) for doubt in draft.doubts] or [(reason, ())]
    doubts = (
        KeptDoubt(words.replace(BETWEEN, ": "), tuple(dict.fromkeys(map(puzzle.describe, nodes))))
        for words, nodes in found
    )
    return with_doubts(puzzle, doubts)


def confirmed(puzzle: Puzzle, message: str) -> Puzzle:
    return with_doubts(puzzle, (each for line, each in messages(puzzle).items() if line != message))


def settled(before: Puzzle, after: Puzzle) -> Puzzle:
    """`after`, without the doubts about what the user has just changed."""
    if not after.metadata(KEY):
        return after
    was, now = contents(before), contents(after)
    done = {cell for cell in was if was[cell] != now.get(cell)}
    # A dot without its partner is settled by the partner alone. Erased, it takes a pair with it.
    for label, nodes in before.dots.items():
        cells, paired = set(map(before.describe, nodes)), len(after.dots.get(label, ())) == 2
        if len(nodes) != 2 and paired:
            done |= cells
        elif len(nodes) == 1:
            done -= cells

    left = []
    # Read against the old board too, which still has the cells that have just gone.
    for doubt in doubts_in(before if before.metadata(KEY) == after.metadata(KEY) else after):
        cells_left = tuple(cell for cell in doubt.cells if cell not in done)
        if not doubt.cells or PARTLY_LISTED.search(doubt.words):
            left.append(doubt)
        elif cells_left:
            left.append(replace(doubt, cells=cells_left))
    return with_doubts(after, left)


def contents(puzzle: Puzzle) -> dict[str, list[str]]:
    """All that a tool can change of each cell: its lanes, its dot, its walls and its warps."""
    held: dict[str, list[str]] = {}
    for node in range(len(puzzle.graph.names)):
        held.setdefault(puzzle.describe(node), []).append("lane")
    for label, nodes in puzzle.dots.items():
        for node in nodes:
            held[puzzle.describe(node)].append(f"dot {label}")
    for kind, edges in ("wall", puzzle.graph.walls), ("warp", puzzle.graph.warps):
        for one, other in (step for edge in sorted(edges) for step in (edge, edge[::-1])):
            held[puzzle.describe(one)].append(f"{kind} {puzzle.describe(other)}")
    return held
