import json

from solver.formats import load


def problems(text):
    """Each problem as `line:column: message`, with `warning:` before a warning's message."""
    return [
        f"{problem.line}:{problem.column}: {'warning: ' * problem.warning}{problem.message}"
        for problem in load(text).problems
    ]


def only_problem(text):
    (found,) = problems(text)
    return found


def steps(puzzle, edges=None):
    """The edges as sorted `id-id` words."""
    names = puzzle.graph.names
    edges = puzzle.graph.edges if edges is None else edges
    return sorted("-".join(sorted((names[first], names[second]))) for first, second in edges)


def around(puzzle, name):
    names = puzzle.graph.names
    return {names[node] for node in puzzle.graph.neighbours[names.index(name)]}


def graph_json(space=None, **top):
    """The chain a-b-c-d with a pair at its ends, and any keys changed."""
    nodes = {name: {"pos": [place, place * place]} for place, name in enumerate("abcd")}
    edges = [["a", "b"], ["b", "c"], ["c", "d"]]
    space = {"type": "graph", "nodes": nodes, "edges": edges} | (space or {})
    return json.dumps({"space": space, "terminals": {"A": ["a", "d"]}} | top)


def grid_json(rows, space=None, **top):
    return json.dumps({"space": {"type": "square", "grid": rows} | (space or {})} | top)


def versioned_json(**top):
    """A row of three cells in the toolkit's versioned schema, with a wall and a warp."""
    names = ["0,0", "1,0", "2,0"]
    joins = [(0, 1, {"state": "blocked"}), (1, 2, {}), (0, 2, {"kind": "warp"})]
    board = {
        "schema_version": 2,
        "topology": {
            "channels": {name: {"cell": name} for name in names},
            "adjacencies": [
                {"a": {"channel": names[first]}, "b": {"channel": names[second]}, **rest}
                for first, second, rest in joins
            ],
        },
        "terminals": {"A": {"endpoints": ["0,0", "2,0"], "color": "#ff0000"}},
        "rules": {"paths": {"endpoint_degree": 1, "maximum_nodes": None}},
        "display": {"channels": {name: {"position": [int(name[0]), -5, 0]} for name in names}},
        "meta": {"title": "Row"},
    }
    return json.dumps(board | top)
