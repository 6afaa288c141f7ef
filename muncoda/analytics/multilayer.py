"""Measures that take all layers at once. Results by word are over the words of any layer, ascending."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers, Layer
from muncoda.data.text import offsets_of

_TOLERANCE = 1e-13
_MOST_STEPS = 300  # each takes the error down by the damping at least


class Replicas(NamedTuple):
    """A replica is a word in a layer where it has an edge. Edge e joins the replicas first[e] and second[e]."""

    word: Integers  # of each replica, as a position among the words of any layer
    layer: Integers
    first: Integers
    second: Integers
    weight: Floats

    def sums(self, values: Floats | None = None) -> np.ndarray:
        """By replica, the sum of a value over its edges; its degree by default."""
        return np.bincount(self.first, values, len(self.word)) + np.bincount(self.second, values, len(self.word))


def replicas(layers: Sequence[Layer]) -> Replicas:
    """The layers side by side, as one graph."""
    from muncoda.analytics.adjacency import checked_weights, edge_ends

    sizes = [len(layer.words) for layer in layers]
    starts = np.repeat(offsets_of(sizes)[:-1], [len(layer) for layer in layers])
    first, second = (np.concatenate(end) + starts for end in zip(*map(edge_ends, layers), strict=True))
    word = np.unique(np.concatenate([layer.words for layer in layers]), return_inverse=True)[1]
    weight = np.concatenate([checked_weights(layer) for layer in layers])
    return Replicas(word, np.repeat(np.arange(len(layers)), sizes), first, second, weight)


def participation(network: Replicas, layers: int) -> Floats:
    """M / (M - 1) (1 - the sum over layers of (degree there / degree in all)^2) (Battiston et al., 2014).

    It is 0 for a word in one layer, and 1 for a word with the same degree in all M.
    """
    degree = network.sums()
    concentration = np.bincount(network.word, degree**2) / np.bincount(network.word, degree) ** 2
    return np.minimum(layers / (layers - 1) * (1 - concentration), 1)


def multiplex_pagerank(network: Replicas, layers: int, coupling: float = 1) -> Floats:
    """PageRank on the supra-adjacency matrix, summed over each word's copies (De Domenico et al., 2015).

    Every word has a copy in each of the M layers, and every two of its copies are joined with the coupling's weight.
    """
    from muncoda.analytics.spectral import DAMPING

    word, size = network.word, len(network.word)
    edges = sparse.csr_array((DAMPING * network.weight, (network.first, network.second)), shape=(size, size))
    strength, bare_strength = network.sums(network.weight) + coupling * (layers - 1), coupling * (layers - 1)
    # The unknown is each copy's rank over its strength. A word's copies without edges are all alike, and the coupling
    # within a word is solved exactly, so a step costs only the edges.
    bare, jump = layers - np.bincount(word), DAMPING * coupling
    keep, bare_keep = 1 / (strength + jump), 1 / (bare_strength + jump)
    echo = 1 / (1 - jump * (np.bincount(word, keep) + bare * bare_keep))
    given = np.zeros(size)
    for _ in range(_MOST_STEPS):
        received = (1 + edges @ given + edges.T @ given) * keep
        across = jump * echo * (np.bincount(word, received) + bare * bare_keep)
        given, before = received + across[word] * keep, given
        if (given - before <= _TOLERANCE * given).all():
            break
    ranks = np.bincount(word, given * strength) + bare * bare_strength * bare_keep * (1 + across)
    return ranks / ranks.sum()
