"""KeyGraph (Ohsawa, Benson and Yachida, 1998): keywords are the words that hold a text's basic concepts together."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.communities import by_size, membership
from muncoda.data.layers import Floats, Integers

FREQUENT = 30
ROOFS = 12


class KeyGraph(NamedTuple):
    """Arrays by word."""

    foundation: Integers  # from 1; 0 for a word that is not among the most frequent
    key: Floats
    score: Floats  # the sum of the columns that touch it; NaN for a word outside the graph


def keygraph(counts: sparse.csr_array) -> KeyGraph:
    """From sentences by words, with how often each sentence has each word.

    The most frequent words are linked by their strongest associations, and what stays connected without the bridges
    is a foundation g. key(w) = 1 - the product over g of (1 - based(w, g) / neighbors(g)). The words with the highest
    key are roofs, and a column joins each roof to each frequent word with the strength of their association.
    """
    uses = counts.sum(axis=0)
    frequent = np.argsort(-uses, kind="stable")[: min(FREQUENT, np.count_nonzero(uses))]
    foundation = np.zeros(len(uses), np.int64)
    foundation[frequent] = _foundations(_association(counts, frequent))

    # based(w, g) sums, over the sentences, the uses of w times those of g's other words.
    members = membership(foundation)[:, 1:]
    based = (counts.T @ (counts @ members)).toarray() - members.toarray() * counts.power(2).sum(axis=0)[:, None]
    key = 1 - np.prod(1 - based / np.maximum(based.sum(axis=0), 1), axis=1)

    roofs = np.argsort(-key, kind="stable")[: min(ROOFS, np.count_nonzero(key))]
    nodes = np.union1d(frequent, roofs)
    joined = np.outer(np.isin(nodes, roofs), np.isin(nodes, frequent))
    score = np.full(len(uses), np.nan)
    score[nodes] = (_association(counts, nodes) * (joined | joined.T)).sum(axis=1)
    return KeyGraph(foundation, key, score)


def _association(counts: sparse.csr_array, words: Integers) -> Floats:
    """Between two different words: the sum over sentences of the smaller of their counts."""
    own = counts[:, words].toarray()
    association = np.array([np.minimum(own[column > 0], column[column > 0, None]).sum(axis=0) for column in own.T])
    np.fill_diagonal(association, 0)
    return association


def _foundations(association: Floats) -> Integers:
    import networkx
    from scipy.sparse.csgraph import connected_components

    n = len(association)
    first, second = np.nonzero(np.triu(association))
    strongest = np.argsort(-association[first, second], kind="stable")[: n - 1]
    graph = networkx.empty_graph(n)
    graph.add_edges_from(zip(first[strongest].tolist(), second[strongest].tolist(), strict=True))
    graph.remove_edges_from(list(networkx.bridges(graph)))
    return by_size(connected_components(networkx.to_numpy_array(graph))[1])
