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
