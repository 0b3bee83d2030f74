"""The rules on a square lattice, written out for each side because they are the inner loop.

A cell holds one of six pipes (four bends, two straights), and a dot one of four stubs. A piece
stays possible while its edges may be used and the cell's other edges may be skipped; an edge may
be used, or skipped, while both its cells have a piece that does so.

Without U-turns, bends nest: the cell in the crook of a bend holds the same bend, or a dot that
leaves the same way. So every bend lies on a diagonal that ends at a dot, a wall or a hole.
"""

from solver.deadline import Deadline
from solver.deduction.bitboards import Bitboards, bits_of

Pieces = tuple[int, ...]  # a plane for each kind of pipe: the cells that may hold it
Options = tuple[int, int, Pieces]  # first the edges that may be used, and that may be skipped

QUICK_SLOTS = 1000  # up to here all rounds take milliseconds at most, so the clock can wait


class SquareRules:
    def __init__(self, lattice: Bitboards) -> None:
        self.lattice = lattice
        east, south = lattice.axes
        across, down = lattice.planes(lattice.all_edges)
        # Blocks of four cells that are joined all round, by their north-west cell.
        blocks = across & down & down >> east & across >> south
        if not (isinstance(east, int) and isinstance(south, int)):
            blocks &= _closing(lattice)
        cells = lattice.cells
        sides = across, across << east, down, down << south
        self.closed_sides = tuple(cells ^ side for side in sides)
        crooks = blocks, blocks << east, blocks << south, blocks << east << south
        self.no_crook = tuple(cells ^ crook for crook in crooks)

    def start(self, dots: int) -> Options:
        edges = self.lattice.all_edges
        return edges, edges, (self.lattice.cells ^ dots,) * 6

    def not_joining(self, pieces: Pieces, heads: int, but_at: int) -> Pieces:
        """Without the pipes that run from one head to another."""
        cells, (east, south) = self.lattice.cells, self.lattice.axes
        clear_e, clear_w = cells ^ heads >> east | but_at, cells ^ heads << east | but_at
        clear_s, clear_n = cells ^ heads >> south, cells ^ heads << south
        bend_se, bend_sw, bend_ne, bend_nw, across, down = pieces
        return (
            bend_se & (clear_s | clear_e),
            bend_sw & (clear_s | clear_w),
            bend_ne & (clear_n | clear_e),
            bend_nw & (clear_n | clear_w),
            across & (clear_e | clear_w),
            down & (clear_s | clear_n | but_at),
        )

    def narrow(self, options: Options, dots: int, deadline: Deadline) -> Options | None:
        """Applies the rules until no edge changes. None if some cell has no piece left."""
        lattice = self.lattice
        cells, size, (east, south) = lattice.cells, lattice.size, lattice.axes
        closed_e, closed_w, closed_s, closed_n = self.closed_sides
        free_se, free_sw, free_ne, free_nw = self.no_crook
        usable, skippable, (bend_se, bend_sw, bend_ne, bend_nw, across, down) = options
        use_e, use_s = usable & cells, usable >> size
        skip_e, skip_s = skippable & cells | closed_e, skippable >> size | closed_s
        before = None
        while before != (now := (use_e, use_s, skip_e, skip_s)):
            before = now
            if size > QUICK_SLOTS:
                deadline.check()
            use_w, skip_w = use_e << east, skip_e << east | closed_w
            use_n, skip_n = use_s << south, skip_s << south | closed_n
            only_e, only_w, neither_ew = use_e & skip_w, use_w & skip_e, skip_e & skip_w
            only_s, only_n, neither_ns = use_s & skip_n, use_n & skip_s, skip_s & skip_n

            level, upright = dots & neither_ns, dots & neither_ew
            dot_e, dot_w = level & only_e, level & only_w
            dot_s, dot_n = upright & only_s, upright & only_n
            across &= use_e & use_w & neither_ns
            down &= use_s & use_n & neither_ew
            bend_se &= only_s & only_e
            bend_sw &= only_s & only_w
            bend_ne &= only_n & only_e
            bend_nw &= only_n & only_w
            bend_se &= (bend_se | dot_s | dot_e) >> south >> east | free_se
            bend_sw &= (bend_sw | dot_s | dot_w) >> south << east | free_sw
            bend_ne &= (bend_ne | dot_n | dot_e) >> east << south | free_ne
            bend_nw &= (bend_nw | dot_n | dot_w) << east << south | free_nw

            only_e, only_w = bend_se | bend_ne | dot_e, bend_sw | bend_nw | dot_w
            only_s, only_n = bend_se | bend_sw | dot_s, bend_ne | bend_nw | dot_n
            neither_ew, neither_ns = down | dot_s | dot_n, across | dot_e | dot_w
            use_e, skip_e = only_e | across, only_w | neither_ew
            if use_e | skip_e != cells:
                return None
            use_e &= (only_w | across) >> east
            skip_e = skip_e & (only_e | neither_ew) >> east | closed_e
            use_s = (only_s | down) & (only_n | down) >> south
            skip_s = (only_n | neither_ns) & (only_s | neither_ns) >> south | closed_s
        skippable = skip_e ^ closed_e | (skip_s ^ closed_s) << size
        pieces = bend_se, bend_sw, bend_ne, bend_nw, across, down
        return use_e | use_s << size, skippable, pieces


def _closing(lattice: Bitboards) -> int:
    """The cells from which east then south ends where south then east does; not so at a bridge."""
    east: dict[int, int] = {}
    south: dict[int, int] = {}
    for bit in lattice.bits(lattice.all_edges):
        start, end = lattice.edges[bit]
        (east if bit < lattice.size else south)[start] = end
    closes = [False] * lattice.size
    for node in east.keys() & south.keys():
        closes[lattice.slots[node]] = south.get(east[node]) == east.get(south[node])
    return bits_of(closes)
