"""Why a puzzle cannot be given to an engine. Apart from parsing, so an editor can hold one."""

from dataclasses import dataclass

from solver.puzzle import Puzzle
from solver.wording import counted, quoted, shortened

PLACES_NAMED = 4  # dots listed in a message; the fault's `nodes` has them all
NO_DOTS = "the board has no dots; add a pair, such as two cells marked A"


@dataclass(frozen=True)
class Fault:
    message: str
    nodes: tuple[int, ...] = ()
    label: str | None = None  # whose dots are at fault


def faults(puzzle: Puzzle) -> list[Fault]:
    """Empty for a valid puzzle, whether or not it has a solution."""
    return _slips_in_python(puzzle) or dot_faults(puzzle)


def dot_faults(puzzle: Puzzle) -> list[Fault]:
    """All that can be wrong with a puzzle whose graph came from a file or a grid."""
    if not puzzle.dots:
        return [Fault(NO_DOTS)]
    found = []
    owners: dict[int, str] = {}
    for label, nodes in puzzle.dots.items():
        if len(nodes) != 2:
            places = [puzzle.describe(node) for node in nodes[:PLACES_NAMED]]
            found.append(Fault(wrong_count(label, len(nodes), places), nodes, label))
        elif nodes[0] == nodes[1]:
            place = shortened(puzzle.describe(nodes[0]))
            message = f"both dots of {_name(label)} are on {place}; move one"
            found.append(Fault(message, nodes[:1], label))
        for node in nodes:
            if owners.setdefault(node, label) != label:
                place = shortened(puzzle.describe(node))
                both = f"{_name(owners[node])} and {_name(label)}"
                found.append(Fault(f"{both} both have a dot on {place}; move one", (node,), label))
    return found


def wrong_count(label: str, count: int, places: list[str]) -> str:
    listed = ", ".join(map(shortened, places[:PLACES_NAMED])) + ", ..." * (count > PLACES_NAMED)
    where = f" ({listed})" if places else ""
    return f"{_name(label)} has {counted(count, 'dot')}{where}; it needs exactly 2"


def _name(label: str) -> str:
    return shortened(label) if label.isalnum() else quoted(label)


def _slips_in_python(puzzle: Puzzle) -> list[Fault]:
    """What no file can say, but a puzzle put together in code can."""
    if not puzzle.graph.is_sound:
        return [Fault("each edge must be listed once and join two nodes, the smaller first")]
    size = len(puzzle.graph.names)
    return [
        Fault(f"{_name(label)} has a dot on node {node}, which the board lacks", label=label)
        for label, nodes in puzzle.dots.items()
        for node in nodes
        if not 0 <= node < size
    ]
