"""Dots to pairs, by their colours."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

import cv2
import numpy as np

from flowvision.layout import Floats

Pairs = tuple[tuple[int, ...], ...]  # dots by number; with an odd count, one stands alone

# Distances are in CIELAB, where about 2 is just visible.
FARTHEST_MATE = 32  # glare on a photo parts a pair this far; most colours differ by more
RIVAL_FACTOR = 1.5  # a swap that costs less than this times the present pairs, and
RIVAL_MARGIN = 6  # this much more, is one that the pixels also support
KMEANS_ATTEMPTS = 4
KMEANS_STOP = (cv2.TERM_CRITERIA_MAX_ITER + cv2.TERM_CRITERIA_EPS, 20, 0.1)
MOST_RIVALS = 12  # pairings put to the solver
MOST_RANKED = 120  # pairings scored to choose those


@dataclass(frozen=True, eq=False)
class Pairing:
    lab: Floats  # (dots, 3)
    pairs: Pairs
    strays: tuple[int, ...]  # dots with no mate of their colour
    close: tuple[int, ...]  # dots that could as well be paired otherwise


def pair_dots(colours: Floats) -> Pairing:
    """`colours` is (dots, 3) RGB."""
    lab = _to_lab(colours / 255)
    gaps = np.linalg.norm(lab[:, None] - lab, axis=-1)
    pairs = _kmeans_pairs(lab) or _nearest_pairs(gaps)
    pairs = tuple(sorted(pairs))
    strays = [dot for pair in pairs for dot in pair if len(pair) < 2 or gaps[pair] > FARTHEST_MATE]
    return Pairing(lab, pairs, tuple(strays), _close_dots(gaps, pairs))


def _to_lab(rgb: Floats) -> Floats:
    """By the sRGB formulas, as OpenCV builds tables for a tenth of a second on its first call."""
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    to_xyz = np.array(
        [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
    )
    xyz = linear @ to_xyz.T / to_xyz.sum(1)
    red, luminance, blue = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return np.stack([116 * luminance - 16, 500 * (red - luminance), 200 * (luminance - blue)], 1)


def _kmeans_pairs(lab: Floats) -> Pairs | None:
    """The clusters, if k-means finds exactly two dots in each."""
    count = len(lab) // 2
    if len(lab) % 2 or count < 2:
        return None
    cv2.setRNGSeed(0)
    blank = np.zeros((len(lab), 1), np.int32)
    _, clusters, _ = cv2.kmeans(
        lab.astype(np.float32), count, blank, KMEANS_STOP, KMEANS_ATTEMPTS, cv2.KMEANS_PP_CENTERS
    )
    pairs = tuple(tuple(np.flatnonzero(clusters == cluster).tolist()) for cluster in range(count))
    return pairs if all(len(pair) == 2 for pair in pairs) else None


def _nearest_pairs(gaps: Floats) -> Pairs:
    firsts, seconds = np.triu_indices(len(gaps), 1)
    left = set(range(len(gaps)))
    pairs: list[tuple[int, ...]] = []
    for rank in np.argsort(gaps[firsts, seconds], kind="stable"):
        pair = int(firsts[rank]), int(seconds[rank])
        if left.issuperset(pair):
            pairs.append(pair)
            left.difference_update(pair)
    return (*pairs, *((dot,) for dot in left))


def _close_dots(gaps: Floats, pairs: Pairs) -> tuple[int, ...]:
    whole = np.array([pair for pair in pairs if len(pair) == 2], int).reshape(-1, 2)
    firsts, seconds = whole.T
    present = gaps[firsts, seconds][:, None] + gaps[firsts, seconds]
    swapped = np.minimum(
        gaps[np.ix_(firsts, firsts)] + gaps[np.ix_(seconds, seconds)],
        gaps[np.ix_(firsts, seconds)] + gaps[np.ix_(seconds, firsts)],
    )
    np.fill_diagonal(swapped, np.inf)
    rivalled = (swapped < RIVAL_FACTOR * present + RIVAL_MARGIN).any(1)
    return tuple(sorted(whole[rivalled].ravel().tolist()))


def rival_pairings(pairing: Pairing) -> tuple[list[Pairs], bool]:
    """Other ways to pair the close dots, the best first, and whether that is all of them."""
    # Over a second to import, so only pictures with close colours pay for it.
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.metrics import silhouette_score

    close = [pair for pair in pairing.pairs if pair[0] in pairing.close]
    settled = [pair for pair in pairing.pairs if pair not in close]
    spread = max(math.dist(*pairing.lab[list(pair)]) for pair in close)
    hues = AgglomerativeClustering(
        None, linkage="single", distance_threshold=RIVAL_FACTOR * spread + RIVAL_MARGIN
    ).fit_predict([pairing.lab[list(pair)].mean(0) for pair in close])
    groups = [
        sorted(dot for pair, own in zip(close, hues, strict=True) if own == hue for dot in pair)
        for hue in set(hues)
    ]
    choices = [list(islice(_matchings(group), MOST_RANKED)) for group in groups]
    rivals = {
        tuple(sorted([*settled, *(pair for matching in choice for pair in matching)]))
        for choice in islice(product(*choices), MOST_RANKED)
    } - {pairing.pairs}

    def silhouette(pairs: Pairs) -> float:
        clusters = np.zeros(len(pairing.lab), int)
        for cluster, pair in enumerate(pairs):
            clusters[list(pair)] = cluster
        return float(silhouette_score(pairing.lab, clusters))

    ranked = sorted(sorted(rivals), key=silhouette, reverse=True)
    return ranked[:MOST_RIVALS], len(ranked) <= MOST_RIVALS


def _matchings(dots: list[int]) -> Iterator[Pairs]:
    if not dots:
        yield ()
    for mate in dots[1:]:
        for rest in _matchings([dot for dot in dots[1:] if dot != mate]):
            yield ((dots[0], mate), *rest)
