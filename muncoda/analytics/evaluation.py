"""How well similarities and clusters agree with known labels, and how far the clusters stand apart."""

from __future__ import annotations

import warnings
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from muncoda.analytics.communities import membership
from muncoda.analytics.cosine import cosines_of_products
from muncoda.data.layers import Floats, Integers

Labels = Sequence[Hashable | None] | np.ndarray
_STARTS = 10
_ROUNDING = 1e-8


class Separation(NamedTuple):
    a: float
    b: float
    a_over_b: float


def numbered(labels: Labels) -> Integers:
    """Equal labels get equal numbers, from 0 in order of appearance; a missing one gets -1."""
    numbers: dict[Hashable, int] = {}
    return np.array(
        [-1 if label is None or label != label else numbers.setdefault(label, len(numbers)) for label in labels], int
    )


def mean_average_precision(similarity: Floats, labels: Labels) -> float:
    """The mean, over documents, of the average precision with which their neighbours share their label.

    A document whose label is None is neither asked about nor a neighbour. NaN similarities rank last, and neighbours
    that tie all take the rank of the last of them. The result is NaN when no two documents share a label.
    """
    numbers = numbered(labels)
    known = np.flatnonzero(numbers >= 0)
    precisions = []
    for document in known:
        others = known[known != document]
        distance = -np.asarray(similarity[document], np.float64)[others]
        distance[np.isnan(distance)] = np.inf
        relevant = np.sort(distance[numbers[others] == numbers[document]])
        if len(relevant):
            found = np.searchsorted(relevant, relevant, "right")
            precisions.append((found / np.searchsorted(np.sort(distance), relevant, "right")).mean())
    return float(np.mean(precisions)) if precisions else np.nan


def normalized_mutual_information(labels: Labels, clusters: Labels) -> float:
    """Mutual information over the geometric mean of the two entropies, as in Lee's Table 4."""
    from sklearn.metrics import normalized_mutual_info_score

    return float(normalized_mutual_info_score(numbered(labels), numbered(clusters), average_method="geometric"))


def separation(products: Floats, clusters: Labels) -> Separation:
    """Lee's A, B and A / B, from the dot products of the documents' vectors. What cannot be taken is NaN.

    A is the mean over clusters of the mean cosine between two of its documents; clusters of one are left out.
    B is the mean cosine between two clusters' average vectors.
    """
    members = membership(numbered(clusters)).T
    sizes = members.sum(axis=1)
    sums = (members * (members @ cosines_of_products(products))).sum(axis=1)
    within = (sums - sizes)[sizes > 1] / (sizes * (sizes - 1))[sizes > 1]
    averages = members @ (members @ products).T
    # A measure such as Kendall's tau has no vectors behind it, and can give products that none could have.
    squares = averages.diagonal().copy()
    averages[(squares <= 0) | (averages**2 > np.outer(squares, squares) * (1 + _ROUNDING))] = np.nan
    between = cosines_of_products(averages)[np.triu_indices(len(sizes), 1)]
    a, b = (float(values.mean()) if len(values) else np.nan for values in (within, between))
    return Separation(a, b, a / b if b > _ROUNDING else np.nan)


def silhouette(similarity: Floats, clusters: Integers) -> float:
    """The mean silhouette on the distances 1 - similarity; NaN for one cluster, or as many as documents."""
    from sklearn.metrics import silhouette_score

    if not 1 < len(set(clusters)) < len(clusters):
        return np.nan
    distances = np.maximum(1 - np.nan_to_num(similarity), 0)
    np.fill_diagonal(distances, 0)
    return float(silhouette_score(distances, clusters, metric="precomputed"))


def k_means(products: Floats, numbers: Iterable[int], seed: int) -> list[tuple[Integers, float]]:
    """For each number of clusters: the labels, and the score, which is minus the squared distances to the centres.

    Vectors with a million entries lie in a space of only M dimensions, so k-means runs there, on the same distances.
    """
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    # On several threads, scikit-learn adds up the centres in the order in which the threads finish.
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # duplicates may leave fewer than k distinct points
        values, vectors = np.linalg.eigh(products)
        points = vectors * np.sqrt(np.maximum(values, 0))
        models = [KMeans(k, n_init=_STARTS, random_state=seed).fit(points) for k in numbers]
    return [(model.labels_, 0 - model.inertia_) for model in models]
