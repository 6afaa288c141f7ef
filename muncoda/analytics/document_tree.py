"""The tree of documents, and the clusters that are cut from it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.duplicates import SAME
from muncoda.data.layers import Floats, Integers
from muncoda.errors import NoAnswerError, SettingsError


class Tree(NamedTuple):
    """Leaf i of SciPy's `linkage` is the document documents[i]."""

    documents: Integers
    linkage: Floats


def scored_distances(similarity: Floats) -> tuple[Integers, Floats]:
    """The documents that have a score, and 1 - similarity between them. A pair with no score is at distance 1."""
    documents = np.flatnonzero(~np.isnan(similarity.diagonal()))
    distances = 1 - np.nan_to_num(similarity[np.ix_(documents, documents)].astype(np.float64))
    distances[distances < SAME] = 0
    return documents, distances


def document_tree(similarity: Floats, method: str) -> Tree:
    """Linkage on the condensed distances 1 - similarity. With one document it has no rows."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    documents, distances = scored_distances(similarity)
    if len(documents) < 2:
        return Tree(documents, np.empty((0, 4)))
    return Tree(documents, linkage(squareform(distances, checks=False), method))


def cut(tree: Tree, k: int, documents: int) -> Integers:
    """Exactly k clusters, by undoing the last merges: numbered from 1, the largest first; 0 outside the tree."""
    leaves = len(tree.documents)
    if k < 1:
        raise SettingsError(f"The number of clusters must be 1 or more, not {k}.")
    if k > leaves:
        raise NoAnswerError(f"{k:,} clusters are more than the {leaves:,} documents with a score. Ask for fewer.")
    _, firsts, cluster, sizes = np.unique(
        cut_nodes(tree, k), return_index=True, return_inverse=True, return_counts=True
    )
    labels = np.zeros(documents, np.int64)
    labels[tree.documents] = np.argsort(np.lexsort((firsts, -sizes)))[cluster] + 1
    return labels


def cut_nodes(tree: Tree, k: int) -> Integers:
    """For each leaf, the node at the top of its cluster. Merge i is the node i + the number of leaves."""
    leaves = len(tree.documents)
    tops = np.arange(2 * leaves - k)
    for merge in reversed(range(leaves - k)):
        tops[tree.linkage[merge, :2].astype(int)] = tops[leaves + merge]
    return tops[:leaves]


def natural_count(tree: Tree, similarity: Floats) -> int:
    """The number of clusters whose cut has the largest modularity, with the similarities as weights.

    It is at least 2 unless all documents are duplicates, and duplicates are never parted.
    """
    leaves = len(tree.documents)
    different = leaves - int(np.count_nonzero(tree.linkage[:, 2] == 0))
    weights = 1 - scored_distances(similarity)[1]
    weights -= weights.min(initial=0)  # correlations can be negative
    np.fill_diagonal(weights, 0)
    strengths = weights.sum(axis=0)
    if different <= 2 or not strengths.any():
        return different
    excess = weights - np.outer(strengths, strengths) / strengths.sum() * leaves / (leaves - 1)
    members = [[leaf] for leaf in range(leaves)]
    gains = [0.0]
    for left, right in tree.linkage[:-1, :2].astype(int):
        gains.append(excess[np.ix_(members[left], members[right])].sum())
        members.append(members[left] + members[right])
    from_two_up = np.cumsum(gains)[::-1][: different - 1]
    return 2 + int(from_two_up.round(9).argmax())
