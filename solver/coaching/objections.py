"""Why a way is wrong: the search engine's rules, made to show their cells and what they rest on.

Each test takes a position, an end and one of its ways, and leaves the position as it found it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from solver.coaching.position import Move, Position
from solver.coaching.rules import Objection, Route
from solver.search.game import FREE
from solver.search.pruning import obstacle

Test = Callable[[Position, int, int], Objection | None]

LONGEST_CHAIN = 12  # forced moves, past which a picture of them explains no more than "trial"


def at_once(position: Position, end: int, way: int) -> Objection | None:
    """Harm that shows as soon as the way is taken, and near enough to be seen."""
    objection = _tried(position, end, way, 0, quickly=True)
    return None if objection and objection.harm == "chokepoint" else objection


def further_on(position: Position, end: int, way: int) -> Objection | None:
    """Harm that shows after as few as can be of the moves that the way forces."""
    # Most ways force little and do no harm, which one look at the end of the line shows.
    if not (last := _tried(position, end, way, LONGEST_CHAIN)):
        return None
    for count in range(LONGEST_CHAIN):
        objection = _tried(position, end, way, count)
        if objection and (objection == last or objection.harm != "chokepoint"):
            return objection
    return last


def _tried(
    position: Position, end: int, way: int, most_forced: int, quickly: bool = False
) -> Objection | None:
    """With the forced moves that matter as its ghosts. `quickly` may overlook a chokepoint."""
    start = len(position.pencilled)
    with position.trying():
        position.pencil(end, way)
        for _ in islice(position.plain_moves(), most_forced):
            pass
        tried = position.pencilled[start:]
        objection = _touching(position, tried)
        if not objection and not (quickly and _parts_nothing(position, tried[0])):
            objection = blocked(position)
        if position.tidy and position.fill and (not objection or objection.harm == "chokepoint"):
            objection = next(_jams(position, tried), objection)
    if objection is None:
        return None
    forced = [move for move in tried[1:] if move.bit & objection.needs]
    return objection._replace(
        needs=objection.needs & tried[0].bit - 1,
        ghosts=(*routes_of(forced), *objection.ghosts),
        forced=len(forced),
    )


def _touching(position: Position, moves: Sequence[Move]) -> Objection | None:
    for move in moves:
        if move.touches is not None:
            needs = move.needs | position.left[move.touches]
            return Objection("beside_itself", (), (move.end,), needs)
    return None


def _parts_nothing(position: Position, move: Move) -> bool:
    """Whether the free cells around the move, and around the heads beside it, are still joined.

    That is most often so, and a short flood shows it without a look at the whole board.
    """
    neighbours, owner = position.neighbours, position.owner
    if position.heads[move.end ^ 1] in neighbours[move.origin]:
        return False
    heads = [move.node, *(at for at in position.open_sides(move.node) if owner[at] != FREE)]
    exits = [[near for near in neighbours[head] if owner[near] == FREE] for head in heads]
    passed = [near for near in neighbours[move.origin] if owner[near] == FREE]
    if not all(exits) or any(position.room[near] < 2 for near in passed):
        return False
    wanted = set(passed).union(*exits)
    for cell in _flood(position, exits[0][0], ()):
        wanted.discard(cell)
        if not wanted:
            return True
    return False


def routes_of(moves: Iterable[Move]) -> tuple[Route, ...]:
    """Each end's moves as one run of nodes."""
    routes: dict[int, tuple[int, ...]] = {}
    for move in moves:
        routes[move.end] = (*routes.get(move.end, (move.origin,)), move.node)
    return tuple(routes.items())


def blocked(position: Position) -> Objection | None:
    """A cell, a region or a pair that has no way to be finished."""
    found = obstacle(position, position.ways)
    if found is None:
        return None
    kind, nodes, ends = found
    if kind == "dead_end":
        return Objection("strand", nodes, (), position.closing(nodes))
    if kind == "sealed":
        return Objection("strand", nodes, (), position.closing(nodes) | position.fencing(nodes))
    needs = 0
    for end in ends:
        first, second = position.heads[end], position.heads[end ^ 1]
        fences = (position.fencing(_flood(position, head, nodes)) for head in (first, second))
        needs |= min(fences, key=int.bit_count) | position.entered[first] | position.entered[second]
    return Objection(kind, nodes, ends, needs)


def _flood(position: Position, start: int, barred: Iterable[int]) -> Iterator[int]:
    """A node, and the free cells that can be reached from it, the nearest first."""
    cells, seen = [start], {start, *barred}
    for cell in cells:
        yield cell
        for near in position.neighbours[cell]:
            if position.owner[near] == FREE and near not in seen:
                seen.add(near)
                cells.append(near)


def _jams(position: Position, moves: Sequence[Move]) -> Iterator[Objection]:
    """Bends, made by these moves or forced in any corner, whose crooks cannot be filled."""
    for move in moves:
        trail = position.trails[move.end]
        at = trail.index(move.origin)
        if at and (nest := _nest(position, trail[at - 1], move.origin, move.node)):
            yield nest._replace(needs=nest.needs | move.needs, ghosts=nest.ghosts[1:])
    for cell, room in enumerate(position.room):
        if room == 2 and position.owner[cell] == FREE:
            left, right = position.open_sides(cell)
            if right in position.neighbours[left]:  # among hexagons: too sharp a bend
                ghost = (None, (left, cell, right))
                yield Objection("nested_bends", (cell,), (), position.closing([cell]), (ghost,))
            elif nest := _nest(position, left, cell, right):
                yield nest._replace(needs=nest.needs | position.closing([cell]))


def _nest(position: Position, left: int, bend: int, right: int) -> Objection | None:
    """The bend and those that it forces inside it, if the last one's crook cannot be filled."""
    crooks = position.jammed_crooks(left, bend, right)
    if not crooks:
        return None
    bends = [(left, bend, right)]
    for crook in crooks[:-1]:
        first, second = (side for side in position.open_sides(crook) if side not in bends[-1])
        bends.append((first, crook, second))
    ghosts = tuple((None, nodes) for nodes in bends)
    return Objection("nested_bends", (crooks[-1],), (), position.closing(crooks), ghosts)
