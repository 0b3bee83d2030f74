"""A picture in, a `Reading` of each board out: tries each way of seeing it until one holds up.

    picture -> pixels/ -> cells/ -> evidence/ -> decision/ -> Reading

docs/reading.md explains the stages and their terms.
"""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from flowvision.doubts import Cause
from flowvision.errors import NoBoard, Unreadable
from flowvision.layout import Pixels
from flowvision.reading.adverts import Advert, adverts_among
from flowvision.reading.attempt import Attempt, what_was_seen
from flowvision.reading.cells.candidates import Candidate, candidates
from flowvision.reading.decision.extent import held_to
from flowvision.reading.decision.judge import Decision, decide
from flowvision.reading.decision.partner import with_lone_dots
from flowvision.reading.decision.placing import to_reading
from flowvision.reading.decision.prior import SolverPrior
from flowvision.reading.evidence.gather import gather
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.view import Box, View, make_view
from flowvision.reading.places import DottedGrid, Found, Hidden, dotted_grid, paired_dots
from flowvision.reading.result import Reading
from flowvision.reading.several import Sight, final_decision, find_boards


def read_boards(picture: Pixels, options: ReadOptions) -> list[Reading | Unreadable]:
    """Each board in reading order, or why we cannot accept it; then an `Advert` for each of those.

    There is always one entry, which is `NoBoard` if nothing looks like a board.
    """
    whole = view_of(picture, options)
    best, first = _sight(attempts(picture, whole, options), options)

    def look(rest: Pixels, view: View) -> Sight:
        return _sight(attempts(rest, view, options), options)[1]

    try:
        places = find_boards(picture, whole, first, look)
    except Unreadable as over_limit:
        return [over_limit]
    if not places:
        return [NoBoard(what_was_seen(best, options))]
    adverts = adverts_among(places, whole)
    return [_outcome(picture, place, options) for place in places if place not in adverts] + [
        Advert(f"left out a small board at {place}, as an advert; crop to it if it is a level")
        for place in adverts
    ]


def _sight(tried: Iterable[Attempt], options: ReadOptions) -> tuple[Attempt, Sight]:
    """Keeps only the best attempt, as each may hold several pictures as large as the view."""
    best: list[Attempt] = []
    grids, with_discs = [], []
    for each in tried:
        best = [max([*best, each], key=lambda attempt: attempt.promise)]
        if each.evidence and (not each.decision or each.decision.doubts):
            grids.append(dotted_grid(each.evidence))
        if each.candidate.discs:
            with_discs.append((each.candidate.view, each.candidate.discs))
    chosen = best_of(best, options)
    if not (chosen.decision or any(grids) or options.size or options.kind):
        grids = [paired_dots(*each) for each in with_discs]
    return chosen, (chosen.decision, [grid for grid in grids if grid])


def _outcome(
    picture: Pixels, place: Found | DottedGrid, options: ReadOptions
) -> Reading | Unreadable:
    if isinstance(place, Found):
        return conclude(picture, final_decision(place), options)
    if options.size or options.kind:
        return Hidden(f"the board at {place} is covered, or not of the size and type given", place)
    return Hidden(
        f"the board at {place} is covered, cut off or blurred; {Cause.CUT_OFF.remedy}", place
    )


def view_of(picture: Pixels, options: ReadOptions) -> View:
    return make_view(picture, _bounds(picture, options))


def _bounds(picture: Pixels, options: ReadOptions) -> Box:
    height, width = picture.shape[:2]
    return options.fitted_to(width, height).crop or (0, 0, width, height)


def attempts(picture: Pixels, view: View, options: ReadOptions) -> Iterator[Attempt]:
    """Each candidate through the stages, up to the first that leaves no doubt."""
    prior = SolverPrior() if options.verify else None
    start = time.perf_counter()
    for candidate in candidates(picture, view, options):
        attempt = _attempt(candidate, options, prior, start)
        yield attempt
        if attempt.decision and not attempt.decision.doubts:
            return
        start = time.perf_counter()


def _attempt(
    candidate: Candidate, options: ReadOptions, prior: SolverPrior | None, start: float
) -> Attempt:
    evidence = decision = None
    if (mesh := candidate.mesh) and len(mesh.sides) and mesh.likely.any():
        evidence = gather(candidate.view, candidate.ridges, mesh)
        if candidate.size:
            evidence = held_to(evidence, candidate.size)
        decision = decide(evidence, options, prior, candidate.lattices)
    return Attempt(candidate, evidence, decision, time.perf_counter() - start)


def best_of(tried: Iterable[Attempt], options: ReadOptions) -> Attempt:
    best = max(tried, key=lambda attempt: attempt.promise)
    return replace(best, decision=best.decision and with_lone_dots(best.decision, options))


def conclude(picture: Pixels, decision: Decision, options: ReadOptions) -> Reading | Unreadable:
    """The reading, or `Unreadable` with that reading as its draft unless it is no level."""
    reading = to_reading(picture, _blaming_the_right_edge(decision, _bounds(picture, options)))
    has_lone_dots = any(len(pair) < 2 for pair in decision.board.pairs)
    if not (reading.doubts and (options.verify or has_lone_dots)):
        return reading
    doubt = reading.doubts[0]
    if doubt.cause is Cause.OTHER_GAME:
        return Unreadable(f"{doubt.message}; {doubt.cause.remedy}")
    return Unreadable(f"{doubt.sentence(reading.puzzle)}; {doubt.cause.remedy}", reading)


def _blaming_the_right_edge(decision: Decision, bounds: Box) -> Decision:
    """A closer look has edges of its own, and the picture cuts off no board at those."""
    view, mesh, doubts = decision.evidence.view, decision.evidence.mesh, list(decision.doubts)
    start, size = np.reshape(bounds, (2, 2))
    for rank, doubt in enumerate(doubts):
        if doubt.cause is Cause.CUT_OFF:
            gates = view.to_picture(mesh.gates[list(doubt.sides)]) - start
            if np.minimum(gates, size - gates).min() > view.scale * np.median(mesh.widths) / 2:
                doubts[rank] = replace(doubt, cause=Cause.UNCLEAR_EDGE)
    return replace(decision, doubts=tuple(doubts))
