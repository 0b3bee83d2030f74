"""Writing and then reading is the identity, and no input raises anything but our own error."""

import json
from itertools import combinations
from random import Random

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from solver import validation
from solver.errors import InvalidInput
from solver.formats import grids, load, parse, parse_all, split, write
from solver.formats.browser import first_broken_rule
from solver.formats.grids import regular
from solver.geometry import GEOMETRIES, from_grid
from solver.puzzle import Graph, Grid, Puzzle
from tests.solver.formats.helpers import graph_json, grid_json, topology_json

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)

one_line = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), max_size=12).map(str.strip)
flow_meta = st.dictionaries(st.sampled_from(["title", "Source", "note", "x-1_é"]), one_line)
any_text = st.text(st.characters(), max_size=6)


def some(items):
    return st.frozensets(st.sampled_from(items), max_size=4) if items else st.just(frozenset())


@st.composite
def grid_puzzles(draw):
    kind, width = draw(st.sampled_from(tuple(GEOMETRIES))), draw(st.integers(1, 6))
    marks = "....#ABZ" + "+" * (kind == "square")
    rows = draw(st.lists(st.text(marks, min_size=width, max_size=width), min_size=1, max_size=5))
    cells = {(row, col): mark for row, text in enumerate(rows) for col, mark in enumerate(text)}
    pairs = list(combinations([cell for cell, mark in cells.items() if mark != "#"], 2))
    walls = draw(some([pair for pair in pairs if GEOMETRIES[kind].are_neighbours(*pair, width)]))
    clear = [
        (start, end)
        for start, end in pairs
        if start[0] == end[0] or start[1] == end[1] or "+" not in (cells[start], cells[end])
    ]
    warps, core = draw(some(clear)) - walls, kind == "circle" and draw(st.booleans())
    grid = Grid(kind, tuple(rows), walls, warps, core)
    return from_grid(grid, draw(st.booleans()), tuple(draw(flow_meta).items()))


@st.composite
def free_puzzles(draw):
    names = ("free", *draw(st.lists(any_text.map("n{}".format), max_size=7, unique=True)))
    number, node = st.floats(-1e6, 1e6), st.integers(0, len(names) - 1)
    positions = tuple(draw(st.tuples(number, number)) for _ in names)
    pairs = list(combinations(range(len(names)), 2))
    warps = draw(some(pairs))
    edges = draw(some(pairs)) | warps
    tiles = ((draw(st.sampled_from(names)), (0, 1)),) if pairs and draw(st.booleans()) else ()
    graph = Graph(names, positions, tuple(sorted(edges)), warps, draw(some(pairs)) - edges, tiles)
    dots = draw(st.dictionaries(any_text, st.lists(node, max_size=3).map(tuple), max_size=3))
    meta = draw(st.dictionaries(any_text, any_text, max_size=2))
    return Puzzle(graph, dots, draw(st.booleans()), tuple(meta.items()))


@seeded
@given(grid_puzzles())
def test_a_grid_comes_back_through_flow_and_json(puzzle):
    assert load(write(puzzle, "flow").encode()).puzzle == puzzle
    assert load(write(puzzle, "json").encode()).puzzle == puzzle


@seeded
@given(
    st.integers(2, 9).flatmap(
        lambda width: st.lists(
            st.text("..#ABZ", min_size=width, max_size=width), min_size=2, max_size=9
        )
    )
)
def test_a_plain_board_comes_back_through_a_link(rows):
    puzzle = from_grid(Grid("square", tuple(rows)))
    link = write(puzzle, "link")
    assert load(link).puzzle == puzzle
    assert load(link.partition("board=")[2]).puzzle == puzzle


@seeded
@given(free_puzzles())
def test_a_free_graph_comes_back_through_json(puzzle):
    assert load(write(puzzle).encode()).puzzle == puzzle


@st.composite
def numberlinks(draw):
    """Columns, and each cell's number or 0. Three cells at least are empty."""
    cols, rows = draw(st.integers(3, 9)), draw(st.integers(3, 9))
    pairs = draw(st.integers(1, (cols * rows - 3) // 2))
    cells = [*range(1, pairs + 1)] * 2 + [0] * (cols * rows - 2 * pairs)
    Random(draw(st.integers(0, 999))).shuffle(cells)
    return cols, cells


def pairs_of(puzzle):
    return sorted(puzzle.dots.values()), puzzle.graph.names


@settings(seeded, max_examples=50)
@given(
    st.lists(numberlinks(), min_size=1, max_size=3),
    st.sampled_from([" ", "\t", ",", ";", ", "]),
    st.sampled_from(["0", ".", "-1"]),
    st.sampled_from(["", "{0} {1}\n", "{1},{0}\n", "{0}x{1}\n"]),
)
def test_grids_come_as_written_and_come_back_through_puzzlink(boards, separator, empty, size):
    texts, expected = [], []
    for cols, cells in boards:
        rows = [cells[start : start + cols] for start in range(0, len(cells), cols)]
        lines = (separator.join(str(cell or empty) for cell in row) + "\n" for row in rows)
        texts.append(size.format(cols, len(rows)) + "".join(lines))
        dots = [tuple(at for at, c in enumerate(cells) if c == n) for n in set(cells) - {0}]
        expected.append(
            (sorted(dots), from_grid(Grid("square", ("." * cols,) * len(rows))).graph.names)
        )
    puzzles = parse_all("\n".join(texts))
    assert list(map(pairs_of, puzzles)) == expected
    arrays = [
        [cells[at : at + cols] for at in range(0, len(cells), cols)] for cols, cells in boards
    ]
    assert list(map(pairs_of, parse_all(json.dumps(arrays)))) == expected
    headed = "".join(f"Level {number}\n{text}" for number, text in enumerate(texts))
    assert list(map(pairs_of, parse_all(headed))) == expected
    again = parse_all("".join(write(puzzle, "puzzlink") for puzzle in puzzles))
    assert [(each.graph, each.dots) for each in again] == [(p.graph, p.dots) for p in puzzles]


@seeded
@given(
    st.lists(st.lists(st.text("..Aa0", min_size=2, max_size=3), min_size=2, max_size=3), max_size=3)
)
def test_the_short_cut_for_ahles_files_changes_nothing(boards):
    texts = (f"# by: me\n{len(rows[0])} {len(rows)}\n" + "\n".join(rows) + "\n" for rows in boards)
    text = "\n".join([*texts, "0 0"])
    parsed = [[piece.parse() for piece in way.split(text) or ()] for way in (regular, grids)]
    assert parsed[0] == parsed[1]
    assert len(parsed[0]) == len(boards)


@settings(seeded, max_examples=50)
@given(numberlinks())
def test_the_contest_format_comes_as_written(board):
    cols, cells = board
    dots = [tuple(at for at, cell in enumerate(cells) if cell == n) for n in set(cells) - {0}]
    ends = ("-".join(f"({at % cols},{at // cols})" for at in pair) for pair in dots)
    lines = [f"LINE#{number} {each}" for number, each in enumerate(ends, 1)]
    text = "\n".join([f"SIZE {cols}X{len(cells) // cols}", f"LINE_NUM {len(dots)}", *lines])
    assert sorted(parse(text).dots.values()) == sorted(dots)


def check_any_input(text):
    for board in split(text)[1:]:
        assert board.is_valid or board.problems
    parsed = load(text)
    errors = [problem for problem in parsed.problems if not problem.warning]
    for problem in (*parsed.problems, *filter(None, [first_broken_rule(text)])):
        assert problem.line >= 1
        assert problem.column >= 1
        assert not set(problem.message) & {*map(chr, range(32)), *map(chr, range(127, 160))}
    try:
        assert validation.problems(parse(text)) == []
        assert not errors
    except InvalidInput:
        assert errors
    if parsed.puzzle:
        again = load(write(parsed.puzzle).encode()).puzzle
        assert (again.graph, again.dots) == (parsed.puzzle.graph, parsed.puzzle.dots)


PIECES = [
    *'AABab..##++-_1 \t\n\n\r:%&{}[]"\\\x1b\0\xa0\u2026\u200b\ufeff\u2028\u0130',
    *["# ", "# type: ", "hex", "circle", "# core: on", "# fill: ", "# walls: ", "# warps: "],
    *["r1c1-r1c2", "r2c1-r1c1", "r1c3", "```", "board=", "https://x/?", "%23", "%E2%80", "A.A\n"],
]

OTHERS_PIECES = [
    *'0011223Aa..,,;| \t\n\n\n\n#x"+',
    *[
        "-1",
        "2 2\n",
        "3 1\n",
        "1 0 1\n",
        "0 0\n",
        "2\n",
        "\u00b2",
        "\u0663",
        "SIZE 3X2\n",
        "LINE_NUM 1\n",
    ],
    *["LINE#1 ", "(0,0)", "-(2,1)", "puzz.link/p?", "numlin/", "arukone/e/", "3/2/", "1g1", "-1f"],
    *["[", "]", "[1,0,1]", "[[1, null, 1],", "[2,0,2]]", '"A.A"', "Level 1\n", "\uff11"],
    *["pzprv3\n", "numlin\n", "type=editor&pzprv3/", "v:/", "My title\n", ",,\n", "1,,1\n"],
]

json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["a", "0,0", "1,1:h", "core", "#", "+", "square", "hex", ""]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["a", "pos", "add", "type"]), inner, max_size=3)
    ),
    max_leaves=6,
)
JSON_BOARDS = [
    graph_json({"edge_overrides": {"add": [["a", "c"]], "remove": [["a", "b"]]}}, meta={}),
    grid_json([["A", "+"], ["#", "A"]], {"walls": [["0,0", "1,0:h"]]}, fill=True),
    write(parse("# warps: r1c1-r1c3\n# walls: r1c1-r2c1\nA.A\n.+#"), "json"),
    topology_json(parse("# walls: r1c1-r2c1\nA+\nA#"), meta={"terminal_colors": {"A": "#f00"}}),
    write(parse("# type: circle\n# core: true\nA.A"), "json"),
]


def slots(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


@seeded
@given(st.binary(max_size=60), st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"{", b"A\0"]))
def test_any_bytes_give_a_puzzle_or_our_error(data, start):
    check_any_input(start + data)


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_jumble_of_the_formats_gives_a_puzzle_or_our_error(text):
    check_any_input(text)


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(OTHERS_PIECES), max_size=20).map("".join))
def test_any_jumble_of_other_tools_formats_gives_a_puzzle_or_our_error(text):
    check_any_input(text)


@settings(seeded, max_examples=400)
@given(st.sampled_from(JSON_BOARDS), st.data())
def test_json_with_any_value_changed_gives_a_puzzle_or_our_error(text, data):
    board = json.loads(text)
    places = list(slots(board))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    if data.draw(st.booleans()):
        holder[key] = data.draw(json_values)
    else:
        del holder[key]
    check_any_input(json.dumps(board))
