"""Communities of words, in one graph or across all layers."""

from __future__ import annotations

import random
import threading

import numpy as np
from scipy import sparse

from muncoda.analytics.multilayer import Replicas
from muncoda.data.layers import Integers

_generator = threading.Lock()  # igraph has one random generator for the whole process


def leiden(graph: sparse.sparray, seed: int, resolution: float = 1) -> Integers:
    """Each node's community, by the Leiden algorithm on modularity. Each stored entry is an undirected edge."""
    import igraph

    edges = graph.tocoo()
    built = igraph.Graph(graph.shape[0], zip(edges.row.tolist(), edges.col.tolist(), strict=True))
    with _generator:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            return np.array(built.community_leiden("modularity", edges.data.tolist(), resolution).membership)
        finally:
            igraph.set_random_number_generator(random)


def multiplex_communities(network: Replicas, seed: int) -> Integers:
    """One community for each word in all layers, numbered from 1 with the largest first.

    They raise Q = the sum over layers d and words i, j of one community of A_d(i, j) - k_d(i) k_d(j) / 2 m_d, which is
    Mucha's multiplex modularity with each word's copies held together. Leiden on the summed layers gives the start;
    then words move under the layers' own null models until no move to a neighbouring community raises Q.
    """
    from muncoda.analytics.kernels.modularity import move_words

    n, ends = int(network.word.max()) + 1, (network.word[network.first], network.word[network.second])
    summed = sparse.csr_array((network.weight, ends), shape=(n, n))
    labels = leiden(summed, seed)
    summed = summed + summed.T

    strength = network.sums(network.weight)
    roots = np.sqrt(np.bincount(network.layer, strength))
    pulls = sparse.csr_array((strength / np.where(roots > 0, roots, 1)[network.layer], (network.word, network.layer)))
    totals = (membership(labels).T @ pulls).toarray(order="C")
    while move_words(
        *_lists(summed), *_lists(pulls), labels, totals, np.zeros(len(totals)), np.empty(len(totals), int)
    ):
        pass
    return by_size(labels)


def _lists(matrix: sparse.csr_array) -> tuple[Integers, Integers, np.ndarray]:
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64), matrix.data


def membership(labels: Integers) -> sparse.csr_array:
    """Items by groups: 1 in each item's group."""
    return sparse.csr_array((np.ones(len(labels)), (np.arange(len(labels)), labels)))


def by_size(labels: Integers, weight: Integers | None = None) -> Integers:
    """The same groups, numbered from 1 with the heaviest first."""
    _, groups = np.unique(labels, return_inverse=True)
    return np.argsort(np.argsort(-np.bincount(groups, weight), kind="stable"))[groups] + 1
