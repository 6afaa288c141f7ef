"""The map of documents: non-metric MDS by SMACOF (de Leeuw), from the classical solution.

scikit-learn's fits every pair of documents apart, which takes minutes for a few thousand.
"""

from __future__ import annotations

import numpy as np
from scipy.linalg import eigh
from scipy.optimize import isotonic_regression
from scipy.spatial.distance import pdist, squareform
from threadpoolctl import threadpool_limits

from muncoda.analytics.document_tree import scored_distances
from muncoda.analytics.duplicates import distinct
from muncoda.layers import Floats, Integers

_STEPS = 300
_PAIR_STEPS = 100_000_000  # large maps take fewer steps, but never under _LEAST_STEPS
_LEAST_STEPS = 30
_SETTLED = 1e-5
_LEVELS = 20_000  # more ranks than this are fitted in runs, which no eye can tell
# Below this stress, well-parted groups would go on shrinking to points, and the map would show nothing inside them.
_FAITHFUL = 0.01


def document_map(similarity: Floats) -> tuple[Floats, float]:
    """Points whose distances follow the order of 1 - similarity, and Kruskal's stress-1.

    Duplicates share a point, and a document with no score has NaN. The first axis is the widest.
    """
    documents, distances = scored_distances(similarity)
    points = np.full((len(similarity), 2), np.nan)
    points[documents] = 0
    if not distances.any():
        return points, 0.0
    firsts, places = distinct(distances)
    between = distances[np.ix_(firsts, firsts)]
    with threadpool_limits(1, "blas"):  # it rounds differently on another number of threads
        start = classical_positions(between)
        points[documents] = _upright(_smacof(start, squareform(between, checks=False)))[places]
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
    return _fit(pdist(points), levels, sizes)[1]


def _fit(shown: Floats, levels: Integers, sizes: Integers) -> tuple[Floats, float]:
    """Each level's fitted distance, scaled to a mean square of 1; and the stress."""
    fitted = isotonic_regression(np.bincount(levels, shown) / sizes, weights=sizes).x
    explained = (sizes * fitted**2).sum()
    left = max(0.0, 1 - explained / np.einsum("i,i", shown, shown))
    return fitted * np.sqrt(len(shown) / explained), float(np.sqrt(left))


def _smacof(points: Floats, distances: Floats) -> Floats:
    """Guttman transforms with Nesterov's momentum, which starts afresh whenever the stress rises."""
    values, levels = np.unique(distances, return_inverse=True)
    levels //= len(values) // _LEVELS + 1
    sizes = np.bincount(levels)
    best, least, previous, run = points, np.inf, points, 0
    for _ in range(int(np.clip(_PAIR_STEPS // len(distances), _LEAST_STEPS, _STEPS))):
        shown = pdist(points)
        fitted, reached = _fit(shown, levels, sizes)
        gain = least - reached
        if gain > 0:
            best, least = points, reached
        if least < _FAITHFUL or (gain < _SETTLED and run <= 1):
            break
        run = run + 1 if gain >= _SETTLED else 1
        pulls = squareform(fitted[levels] / np.maximum(shown, 1e-12, out=shown))
        moved = (pulls.sum(axis=1, keepdims=True) * points - pulls @ points) / len(points)
        points, previous = moved + (run - 1) / (run + 2) * (moved - previous), moved
    return best * np.sqrt(np.square(distances).sum() / np.square(pdist(best)).sum())


def _upright(points: Floats) -> Floats:
    """On their principal axes, each with its farthest point on the positive side."""
    points = points - points.mean(axis=0)
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    farthest = points[np.abs(points).round(9).argmax(axis=0), [0, 1]]
    return points * np.where(farthest < 0, -1, 1)
