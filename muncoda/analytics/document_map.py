"""The map of documents: non-metric MDS by SMACOF (de Leeuw), from the classical solution.

scikit-learn's sorts all pairs of documents again at every step, which is too slow for thousands of them.
"""

from __future__ import annotations

import numpy as np
from scipy.linalg import eigh
from scipy.optimize import isotonic_regression
from scipy.spatial.distance import pdist, squareform

from muncoda.analytics.document_tree import scored_distances
from muncoda.analytics.duplicates import distinct
from muncoda.data.layers import Floats
from muncoda.runtime import parallel

_STEPS = 300
_PAIR_STEPS = 100_000_000  # large maps take fewer steps, but never under _LEAST_STEPS
_LEAST_STEPS = 30
_SETTLED = 1e-5
_LEVELS = 20_000  # more ranks than this are fitted in runs, which no eye can tell
_FAITHFUL = 0.005  # a stress that is not worth lowering
_SUSPECT, _CROWDED = 0.05, 0.1  # a map has collapsed when its stress and its share of the true spacing are under these
_METRIC_SHARE = 0.5


def document_map(similarity: Floats) -> tuple[Floats, float]:
    """Points whose distances follow the order of 1 - similarity, and Kruskal's stress-1.

    Duplicates share a point, and a document with no score has NaN. The first axis is the widest.
    """
    documents, distances = scored_distances(similarity)
    points = np.full((len(similarity), 2), np.nan)
    points[documents] = 0
    firsts, places = distinct(distances)
    if len(firsts) < 2:
        return points, 0.0
    with parallel.one_blas_thread():
        points[documents] = _upright(_placed(distances[np.ix_(firsts, firsts)]))[places]
    return points, stress(points[documents], squareform(distances, checks=False))


def classical_positions(distances: Floats) -> Floats:
    """Torgerson's scaling of a square matrix, in two dimensions."""
    squares = distances**2
    means = squares.mean(axis=0)
    products = (np.add.outer(means, means) - means.mean() - squares) / 2
    values, vectors = eigh(products, subset_by_index=[len(distances) - 2, len(distances) - 1])
    if len(values) < 2:  # LAPACK can come back short when it has to choose among equal eigenvalues
        values, vectors = eigh(products, driver="evd")
    return (vectors * np.sqrt(np.maximum(values, 0)))[:, :-3:-1]


def stress(points: Floats, distances: Floats) -> float:
    """sqrt(sum (d - fit)^2 / sum d^2), over the points' distances d and their rising fit to the condensed ones given.

    Equal distances get one fitted value.
    """
    _, levels, sizes = np.unique(distances, return_inverse=True, return_counts=True)
    shown = pdist(points)
    fitted = isotonic_regression(np.bincount(levels, shown) / sizes, weights=sizes).x
    return float(np.sqrt(np.square(shown - fitted[levels]).sum() / np.square(shown).sum()))


def _placed(distances: Floats) -> Floats:
    start, condensed = classical_positions(distances), squareform(distances, checks=False)
    points, reached = _smacof(start, condensed, 0)
    # Where groups are well parted, the order is best kept by shrinking each to a point: a map that shows nothing.
    if reached < _SUSPECT and _spacing(squareform(pdist(points))) < _CROWDED * _spacing(distances):
        return _smacof(start, condensed, _METRIC_SHARE)[0]
    return points


def _spacing(distances: Floats) -> float:
    """The median distance to the nearest other point."""
    return float(np.median(np.partition(distances, 1, axis=1)[:, 1]))


def _smacof(points: Floats, distances: Floats, metric_share: float) -> tuple[Floats, float]:
    """Guttman transforms with Nesterov's momentum, which starts afresh whenever the stress stops falling.

    The targets are the rising fit, mixed with this share of the distances themselves. Gives the stress against them.
    """
    values, levels = np.unique(distances, return_inverse=True)
    levels //= len(values) // _LEVELS + 1
    sizes = np.bincount(levels)

    def unit(by_level: Floats) -> Floats:
        return by_level / np.sqrt(sizes @ by_level**2)

    given = unit(np.bincount(levels, distances) / sizes)
    best, least, previous, run = points, np.inf, points, 0
    for _ in range(int(np.clip(_PAIR_STEPS // len(distances), _LEAST_STEPS, _STEPS))):
        shown = pdist(points)
        sums = np.bincount(levels, shown)
        fitted = unit(isotonic_regression(sums / sizes, weights=sizes).x)
        targets = unit(metric_share * given + (1 - metric_share) * fitted)
        reached = np.sqrt(max(0, 1 - (targets @ sums) ** 2 / (shown @ shown)))
        gain = least - reached
        if gain > 0:
            best, least = points, reached
        if least < _FAITHFUL or (gain < _SETTLED and run <= 1):
            break
        run = run + 1 if gain >= _SETTLED else 1
        pulls = squareform((targets * np.linalg.norm(distances))[levels] / np.maximum(shown, 1e-12, out=shown))
        moved = (pulls.sum(axis=1, keepdims=True) * points - pulls @ points) / len(points)
        points, previous = moved + (run - 1) / (run + 2) * (moved - previous), moved
    return best * np.linalg.norm(distances) / np.linalg.norm(pdist(best)), float(least)


def _upright(points: Floats) -> Floats:
    """On their principal axes, each with its farthest point on the positive side."""
    points = points - points.mean(axis=0)
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    farthest = points[np.abs(points).round(9).argmax(axis=0), [0, 1]]
    return points * np.where(farthest < 0, -1, 1)
