"""KeyGraph (Ohsawa, Benson and Yachida, 1998): keywords are the words that hold a text's basic concepts together."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics.communities import by_size, membership
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import slices

FREQUENT = 30
ROOFS = 12


class KeyGraph(NamedTuple):
    """Arrays by word."""

    uses: Integers
    foundation: Integers  # from 1; 0 for a word that is not among the most frequent
    key: Floats
    score: Floats  # the sum of the columns that touch it; NaN for a word outside the graph


def keygraph(counts: sparse.csr_array) -> KeyGraph:
    """From sentences by words, with how often each sentence has each word.

    The most frequent words are linked by their strongest associations, and what stays connected without the bridges
    is a foundation g. key(w) = 1 - the product over g of (1 - based(w, g) / neighbors(g)). The words with the highest
    key are roofs, and a column joins each roof to each frequent word with the strength of their association.
    """
    uses = _column_sums(counts, counts.data)
    frequent = np.argsort(-uses, kind="stable")[: min(FREQUENT, np.count_nonzero(uses))]
    foundation = np.zeros(len(uses), np.int64)
    foundation[frequent] = _foundations(_association(counts, frequent))

    # based(w, g) sums, over the sentences, the uses of w times those of g's other words.
    members = membership(foundation)[:, 1:]
    with_itself = members.toarray() * _column_sums(counts, counts.data**2)[:, None]
    based = (counts.T @ (counts @ members)).toarray() - with_itself
    key = 1 - np.prod(1 - based / np.maximum(based.sum(axis=0), 1), axis=1)

    roofs = np.argsort(-key, kind="stable")[: min(ROOFS, np.count_nonzero(key))]
    nodes = np.union1d(frequent, roofs)
    joined = np.outer(np.isin(nodes, roofs), np.isin(nodes, frequent))
    score = np.full(len(uses), np.nan)
    score[nodes] = (_association(counts, nodes) * (joined | joined.T)).sum(axis=1)
    return KeyGraph(uses, foundation, key, score)


def _column_sums(counts: sparse.csr_array, values: Integers) -> Integers:
    """Of these values in the place of the counts. SciPy's sum would first copy them all in 64 bits."""
    sums = np.zeros(counts.shape[1], np.int64)
    for block in slices(len(values)):
        np.add.at(sums, counts.indices[block], values[block].astype(np.int64))
    return sums


def _association(counts: sparse.csr_array, words: Integers) -> Integers:
    """Between two different words: the sum over sentences of the smaller of their counts."""
    own, association = counts[:, words], np.zeros((len(words), len(words)), np.int64)
    # The smaller of two counts is the number of levels that both reach. Few sentences go past the first.
    while (own := own[np.diff(own.indptr) > 1]).nnz:
        reached, levels = own.sign(), int(own.data.min())
        association += levels * (reached.T @ reached).toarray().astype(np.int64)
        own -= levels * reached
    np.fill_diagonal(association, 0)
    return association


def _foundations(association: Integers) -> Integers:
    import networkx
    from scipy.sparse.csgraph import connected_components

    n = len(association)
    first, second = np.nonzero(np.triu(association))
    strongest = np.argsort(-association[first, second], kind="stable")[: n - 1]
    graph = networkx.empty_graph(n)
    graph.add_edges_from(zip(first[strongest].tolist(), second[strongest].tolist(), strict=True))
    graph.remove_edges_from(list(networkx.bridges(graph)))
    return by_size(connected_components(networkx.to_numpy_array(graph))[1])
