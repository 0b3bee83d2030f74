"""Which edits end which doubts: a doubt stands until each of its cells has changed."""

from dataclasses import replace

from flowvision.doubts import KEY, doubts_of, with_doubts
from solver.puzzle import Puzzle


def confirmed(puzzle: Puzzle, sentence: str) -> Puzzle:
    left = (doubt for doubt in doubts_of(puzzle) if doubt.sentence(puzzle) != sentence)
    return with_doubts(puzzle, left)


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

    left, nodes_now = [], {after.describe(node): node for node in range(len(after.graph.names))}
    # Read against the old board too, which still has the cells that have just gone.
    source = before if before.metadata(KEY) == after.metadata(KEY) else after
    for doubt in doubts_of(source):
        open_cells = [cell for cell in map(source.describe, doubt.nodes) if cell not in done]
        if open_cells or not doubt.nodes:
            still = tuple(nodes_now[cell] for cell in open_cells if cell in nodes_now)
            left.append(replace(doubt, nodes=still))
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
