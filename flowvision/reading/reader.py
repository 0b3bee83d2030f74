"""A picture in, a `Reading` of each board out: tries each way of seeing it until one holds up.

    picture -> pixels/ -> cells/ -> evidence/ -> decision/ -> Reading

docs/reading.md explains the stages and their terms.
"""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from flowvision.errors import NoBoard, Unreadable
from flowvision.layout import Pixels
from flowvision.reading.attempt import ONLY_THUMBNAILS, Attempt, what_was_seen
from flowvision.reading.cells.candidates import Candidate, candidates
from flowvision.reading.decision.extent import held_to
from flowvision.reading.decision.judge import Decision, decide
from flowvision.reading.decision.partner import with_partner
from flowvision.reading.decision.placing import to_reading
from flowvision.reading.decision.prior import SolverPrior
from flowvision.reading.evidence.gather import gather
from flowvision.reading.options import ReadOptions
from flowvision.reading.pixels.uniform import find_uniform_regions
from flowvision.reading.pixels.view import Box, View, make_view
from flowvision.reading.result import Reading
from flowvision.reading.several import (
    are_thumbnails,
    in_reading_order,
    is_another_board,
    other_boxes,
    without,
)

MOST_BOARDS = 64  # in one picture; a screen's worth of thumbnails is 30


def read_boards(picture: Pixels, options: ReadOptions) -> list[Reading | Unreadable]:
    """Each board in reading order, or why we cannot accept it. There is always one entry."""
    whole = view_of(picture, options)
    best, widest = _look(picture, whole, options)
    uniform = find_uniform_regions(whole)  # to show where other boards may be
    if best.decision is None:
        return [NoBoard(what_was_seen(best, options))]
    found, tried = [best.decision], set[Box]()
    while len(tried) < MOST_BOARDS and (
        box := next((box for box in other_boxes(whole, uniform, found) if box not in tried), None)
    ):
        tried.add(box)
        rest = without(picture, found)
        best, area = _look(rest, make_view(rest, box), options)
        widest = max(widest, area)
        if best.decision and is_another_board(best.decision, found):
            found.append(best.decision)
    if are_thumbnails(found, widest):
        return [NoBoard(ONLY_THUMBNAILS)]
    return [conclude(picture, decision, options) for decision in in_reading_order(found)]


def _look(picture: Pixels, view: View, options: ReadOptions) -> tuple[Attempt, float]:
    """The best attempt, and the area of the largest grid with dots that one failed on."""
    tried = list(attempts(picture, view, options))
    failed = (each.dotted_area for each in tried if not each.decision or each.decision.doubts)
    return best_of(tried, options), max(failed, default=0)


def view_of(picture: Pixels, options: ReadOptions) -> View:
    height, width = picture.shape[:2]
    return make_view(picture, options.fitted_to(width, height).crop or (0, 0, width, height))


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
    if candidate.mesh is not None and len(candidate.mesh.sides):
        evidence = gather(candidate.view, candidate.ridges, candidate.mesh)
        if candidate.size:
            evidence = held_to(evidence, candidate.size)
        decision = decide(evidence, options, prior, candidate.lattices)
    return Attempt(candidate, evidence, decision, time.perf_counter() - start)


def best_of(tried: Iterable[Attempt], options: ReadOptions) -> Attempt:
    best = max(tried, key=lambda attempt: attempt.promise)
    return replace(best, decision=best.decision and with_partner(best.decision, options))


def conclude(picture: Pixels, decision: Decision, options: ReadOptions) -> Reading | Unreadable:
    """The reading, or `Unreadable` with that reading as its draft."""
    reading = to_reading(picture, decision)
    if reading.doubts and (options.verify or decision.board.dots.sum() % 2):
        doubt = reading.doubts[0]
        return Unreadable(f"{doubt.sentence(reading.puzzle)}; {doubt.cause.remedy}", reading)
    return reading
