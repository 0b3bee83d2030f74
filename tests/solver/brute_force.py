"""A count of solutions by trying every path, and small random boards to count on."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

from solver.geometry import from_grid
from solver.puzzle import Graph, Grid, Puzzle

GEOMETRIES = ["square", "shaped", "bridges", "warps", "hex", "circle", "core", "graph", "hub"]


def every_solution(puzzle):
    """Each as a tuple of paths, in the order of the labels."""
    neighbours = puzzle.graph.neighbours
    pairs = list(puzzle.dots.values())
    taken = {dot for pair in pairs for dot in pair}
    found = set()

    def grow(done, path):
        goal = pairs[len(done)][1]
        for node in neighbours[path[-1]]:
            if node == goal:
                start((*done, (*path, goal)))
            elif node not in taken:
                taken.add(node)
                grow(done, (*path, node))
                taken.remove(node)

    def start(done):
        if len(done) < len(pairs):
            grow(done, pairs[len(done)][:1])
        elif not puzzle.fill or len(taken) == len(neighbours):
            found.add(done)

    start(())
    return found


def random_puzzle(geometry, seed, fill=True):
    """Half have their dots at the ends of a random cover of paths, so that many are solvable."""
    random = Random(f"{geometry} {seed}")
    blank = _blank(geometry, random)
    ends = _ends_of_cover(blank.graph, random) if seed % 2 else []
    if not ends:
        nodes = range(len(blank.graph.names))
        dots = random.sample(nodes, 2 * random.randint(1, min(4, len(nodes) // 2)))
        ends = list(zip(dots[::2], dots[1::2], strict=True))
    return replace(blank, dots=dict(zip("ABCDEFGHIJ", ends, strict=False)), fill=fill)


def _ends_of_cover(graph, random):
    free = set(range(len(graph.names)))
    ends = []
    while free:
        path = [min(free, key=lambda node: len(free.intersection(graph.neighbours[node])))]
        free.remove(path[0])
        for _ in range(random.randint(2, 7)):
            if onward := sorted(free.intersection(graph.neighbours[path[-1]])):
                path.append(random.choice(onward))
                free.remove(path[-1])
        if len(path) > 1:
            ends.append((path[0], path[-1]))
    return ends


def _blank(geometry, random):
    if geometry in ("graph", "hub"):
        return _free_graph(geometry == "hub", random)
    kind = {"hex": "hex", "circle": "circle", "core": "circle"}.get(geometry, "square")
    rows, cols = random.choice([(3, 3), (3, 4), (4, 3), (2, 5)] + [(4, 4)] * 4 * (kind == "square"))
    marks = [["."] * cols for _ in range(rows)]
    cells = list(product(range(rows), range(cols)))
    if geometry not in ("square", "circle", "core"):
        for row, col in random.sample(cells, random.randint(0, 2)):
            marks[row][col] = "+" if geometry == "bridges" else "#"
    if geometry == "bridges":
        marks[1][1] = "+"
    grid = Grid(kind, tuple(map("".join, marks)), core=geometry == "core")
    if geometry == "warps":
        lines = [((row, 0), (row, cols - 1)) for row in range(rows)]
        lines += [((0, col), (rows - 1, col)) for col in range(cols) if rows > 2]
        lines.append(tuple(sorted(random.sample(cells, 2))))
        chosen = random.sample(lines, random.randint(1, len(lines)))
        warps = [pair for pair in chosen if all(marks[row][col] == "." for row, col in pair)]
        grid = replace(grid, warps=frozenset(warps))
    if geometry in ("shaped", "hex", "circle"):
        board = from_grid(grid)
        edges = random.sample(board.graph.edges, random.randint(0, 3))
        grid = replace(grid, walls=frozenset((board.cells[a], board.cells[b]) for a, b in edges))
    return from_grid(grid)


def _free_graph(hub, random):
    """With a hub, one node is joined to ten others."""
    size = 11 if hub else random.randint(4, 9)
    pairs = list(combinations(range(size), 2))
    edges = set(random.sample(pairs, min(len(pairs), size if hub else 2 * size - 2)))
    edges |= {(0, node) for node in range(1, size) if hub}
    # Whole positions look like a lattice, which these edges do not keep to.
    positions = tuple((float(random.randrange(4)), float(random.randrange(3))) for _ in range(size))
    return Puzzle(Graph(tuple(map(str, range(size))), positions, tuple(sorted(edges))), {})


def makes_u_turn(puzzle, paths):
    neighbours = puzzle.graph.neighbours
    return any(
        later in neighbours[node]
        for path in paths
        for index, node in enumerate(path)
        for later in path[index + 2 : index + 4]
    )


def holds(solution, pipes):
    """Whether each pipe is the start of one of the solution's paths, from either dot."""
    routes = {route[0]: route for path in solution for route in (path, path[::-1])}
    return all(routes[pipe[0]][: len(pipe)] == tuple(pipe) for pipe in pipes)


def random_pipes(puzzle, solutions, random):
    """From some of the dots: the start of one solution or another, which may then wander off."""
    pipes = []
    for number, pair in enumerate(puzzle.dots.values()):
        for dot in random.sample(pair, random.randint(0, 2)):
            path = random.choice(sorted(solutions))[number] if solutions else (dot,)
            pipe = list(path if path[0] == dot else path[::-1])[: random.randint(1, len(path))]
            for _ in range(random.choice([0, 0, 1, 3])):
                if onward := sorted(set(puzzle.graph.neighbours[pipe[-1]]) - set(pipe)):
                    pipe.append(random.choice(onward))
            pipes.append(tuple(pipe))
    return pipes
