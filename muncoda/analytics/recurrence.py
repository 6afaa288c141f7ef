"""Which of a tree's groups, and which nearest neighbours, come back in the results of another sample."""

from __future__ import annotations

import numpy as np

from muncoda.analytics.document_tree import Tree, cut_nodes
from muncoda.data.layers import Floats, Integers

MATCH = 0.75  # the Jaccard index above which Hennig (2007) takes a cluster as found again


def recurring_nodes(tree: Tree, other: Tree, k: int) -> np.ndarray:
    """For each node of the tree, leaves first, whether the other tree has it too.

    A merge recurs when a branch of the other tree has a Jaccard index above 0.75 with it, and so have the documents
    outside the two: without that, any group of nearly all documents would match. A leaf recurs when it is alone among
    the other tree's k clusters.
    """
    leaves = len(tree.documents)
    recurring = np.zeros(2 * leaves - 1, bool)
    if len(other.documents) < 2:
        return recurring
    same = (other.documents[:, None] == tree.documents).astype(np.int32)
    in_branches = _by_merge(other.linkage, same)
    shared = _by_merge(tree.linkage, in_branches.T)
    either = tree.linkage[:, [3]].astype(np.int32) + in_branches.sum(axis=1, dtype=np.int32) - shared
    matches = (shared > MATCH * either) & (leaves - either > MATCH * (leaves - shared))
    recurring[leaves:] = matches.any(axis=1)
    recurring[-1] = True  # the root
    alone = cut_nodes(other, min(k, len(other.documents))) < len(other.documents)
    recurring[:leaves] |= np.isin(tree.documents, other.documents[alone])
    return recurring


def nearest(similarity: Floats) -> Integers:
    """Each document's most similar other one, the first of equals; -1 where it has no score against any."""
    others = np.where(np.isnan(similarity), -np.inf, similarity)
    np.fill_diagonal(others, -np.inf)
    return np.where(others.max(axis=1) > -np.inf, others.argmax(axis=1), -1)


def recurring_neighbors(similarity: Floats, other: Floats) -> np.ndarray:
    """For each document, whether its nearest in the other sample is, or ties with, its nearest here."""
    documents, found = np.arange(len(similarity)), nearest(other)
    same = similarity[documents, found] == similarity[documents, nearest(similarity)]
    return same & (found >= 0) & (other[documents, found] != 0)


def _by_merge(linkage: Floats, by_leaf: Integers) -> Integers:
    """For each merge, the sum of its leaves' rows."""
    sums = np.concatenate([by_leaf, np.empty_like(by_leaf[1:])])
    for node, (left, right) in enumerate(linkage[:, :2].astype(int), len(by_leaf)):
        sums[node] = sums[left] + sums[right]
    return sums[len(by_leaf) :]
