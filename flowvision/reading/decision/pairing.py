"""Dots to pairs: k-means on their colours, and then the other pairings in order of cost.

The first guess is improved by 2-opt, which trades dots between two pairs while that saves
anything. A best-first search over the same trades gives the alternatives.
"""

import heapq
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from flowvision.layout import Floats
from flowvision.reading.decision.board import CLEARLY_WORSE, Pairs
from flowvision.reading.evidence.dots import Dots
from flowvision.reading.pixels.limits import MOST_GUESSES
from flowvision.reading.pixels.raster import Flags, Ints

# A pair costs by the logarithm of its gap, since a halo or a glare may part one pair widely.
COST_OF_RATIO = 5.0  # for each factor of e in the gap
NOISE_GAP = 3.0  # CIELAB; gaps below this say nothing
ALIKE_GAP = 22.0  # CIELAB; past this a pair is unlikely, though glare on a photo reaches 32


class Matcher:
    """Pairs some of the measured dots. Any may go with a `hidden` one, whose colour is unknown."""

    def __init__(self, dots: Dots, hidden: Flags) -> None:
        self.dots, unknown = dots, hidden[dots.cells]
        gaps = np.where(unknown[:, None] | unknown, ALIKE_GAP, dots.gaps)
        self.costs = COST_OF_RATIO * np.log((gaps + NOISE_GAP) / (ALIKE_GAP + NOISE_GAP))

    def mismatch_costs(self, pairs: Pairs) -> list[float]:
        """By pair: how far it is from looking alike. An unpaired dot has infinite cost."""
        ranks = (np.searchsorted(self.dots.cells, pair) for pair in pairs)
        return [max(0, self.costs[*rank]) if len(rank) == 2 else np.inf for rank in ranks]

    def cheapest(self, cells: Flags) -> Pairs:
        chosen = np.flatnonzero(cells[self.dots.cells])
        ranks = self._improved(self._first_guess(chosen))
        alone = set(chosen.tolist()) - set(ranks.ravel().tolist())
        return self._by_cell(ranks) + tuple((int(self.dots.cells[dot]),) for dot in alone)

    def alternatives(self, pairs: Pairs, limit: float) -> Iterator[tuple[float, Pairs]]:
        """These pairs, then others that cost under `limit` more, each with that extra cost."""
        first = np.searchsorted(self.dots.cells, np.array(pairs))
        heap, seen = [(0.0, pairs)], {pairs}
        while heap:
            extra, pairs = heapq.heappop(heap)
            yield extra, pairs
            ranks = np.searchsorted(self.dots.cells, np.array(pairs))
            swaps = self._swap_costs(ranks)
            others = [_swapped(ranks, *swap) for swap in np.argwhere(extra + swaps < limit)]
            if len(seen) == 1 and swaps.min() < CLEARLY_WORSE and not self.dots.signed:
                others += _clusterings(self.dots.lab, ranks.ravel())
            for other in others:
                extra = self.costs[*other.T].sum() - self.costs[*first.T].sum()
                if extra < limit and (by_cell := self._by_cell(other)) not in seen:
                    seen.add(by_cell)
                    heapq.heappush(heap, (extra, by_cell))

    def _by_cell(self, ranks: Ints) -> Pairs:
        return tuple(sorted(map(tuple, np.sort(self.dots.cells[ranks]).tolist())))

    def _first_guess(self, chosen: Ints) -> Ints:
        """(pairs, 2): the clusters of k-means if each holds two dots, or else the nearest first."""
        if len(chosen) % 2 == 0 and len(chosen) > 2 and not self.dots.signed:
            clusters = _kmeans(self.dots.lab[chosen], seed=0, starts=MOST_GUESSES)
            if found := _in_twos([clusters], chosen):
                return found[0]
        firsts, seconds = chosen[np.array(np.triu_indices(len(chosen), 1))]
        left, pairs = set(chosen.tolist()), []
        for rank in np.argsort(self.costs[firsts, seconds], kind="stable"):
            if left >= (pair := {int(firsts[rank]), int(seconds[rank])}):
                pairs.append(sorted(pair))
                left -= pair
        return np.array(pairs, np.int64).reshape(-1, 2)

    def _improved(self, ranks: Ints) -> Ints:
        while (swaps := self._swap_costs(ranks)).min(initial=0) < -1e-9:
            ranks = _swapped(ranks, *np.argwhere(swaps == swaps.min())[0])
        return ranks

    def _swap_costs(self, ranks: Ints) -> Floats:
        """(2, pairs, pairs): of trading one pair's second dot for either dot of a later pair."""
        own = self.costs[*ranks.T]
        ways = [
            self.costs[np.ix_(ranks[:, 0], ranks[:, end])]
            + self.costs[np.ix_(ranks[:, 1], ranks[:, 1 - end])]
            for end in (0, 1)
        ]
        later = np.triu(np.ones((len(ranks),) * 2, bool), 1)
        return np.where(later, np.array(ways) - own[:, None] - own, np.inf)


def _swapped(ranks: Ints, end: int, first: int, second: int) -> Ints:
    ranks = ranks.copy()
    ranks[first, 1], ranks[second, end] = ranks[second, end], ranks[first, 1]
    return ranks


def _clusterings(lab: Floats, chosen: Ints) -> list[Ints]:
    """For doubtful colours: k-means from fresh starts finds pairings that no one swap leads to."""
    count = len(chosen) // 2
    if len(np.unique(lab[chosen], axis=0)) < count:
        return []
    seeds = range(count)  # more pairs have more ways to go wrong
    try:
        from sklearn.cluster import KMeans  # over a second, so only such pictures pay for it
    except ImportError:  # as in a browser
        return _in_twos((_kmeans(lab[chosen], seed, starts=1) for seed in seeds), chosen)
    runs = (KMeans(count, n_init=1, random_state=seed) for seed in seeds)
    return _in_twos((run.fit_predict(lab[chosen]) for run in runs), chosen)


def _kmeans(lab: Floats, seed: int, starts: int) -> Ints:
    """Each dot's cluster, of half as many clusters as dots, by OpenCV's k-means++."""
    cv2.setRNGSeed(seed)
    points, blank = lab.astype(np.float32), np.zeros((len(lab), 1), np.int32)
    stop = cv2.TERM_CRITERIA_MAX_ITER, 20, 0
    _, clusters, _ = cv2.kmeans(points, len(lab) // 2, blank, stop, starts, cv2.KMEANS_PP_CENTERS)
    return np.ravel(clusters).astype(np.int64)


def _in_twos(clusterings: Iterable[Ints], chosen: Ints) -> list[Ints]:
    return [
        chosen[np.argsort(clusters, kind="stable")].reshape(-1, 2)
        for clusters in clusterings
        if (np.bincount(clusters) == 2).all()
    ]
