"""The centralities that are eigenvectors, for each node of an Adjacency."""

from __future__ import annotations

import numpy as np

from muncoda.analytics.adjacency import Adjacency
from muncoda.analytics.kernels.iteration import TOLERANCE, leading_vectors, settle_ranks
from muncoda.data.layers import Floats

DAMPING = 0.85
_POWER_STEPS = 3_000
_INVERSE_STEPS = 100
_TIE = 1e-11  # eigenvalues this close, relatively, differ only by rounding


def eigenvector(graph: Adjacency) -> Floats:
    """The limit of power iteration on A + I from all ones, of length 1.

    That is the sum of (v . 1) v over the leading vectors v of the parts that share the largest eigenvalue.
    """
    vector, values = np.ones(len(graph)), np.zeros(len(graph.parts) - 1)
    leading_vectors(graph.offsets, graph.neighbors, graph.parts, _POWER_STEPS, vector, np.empty(len(graph)), values)
    for part in np.flatnonzero(np.isnan(values)):
        nodes = slice(graph.parts[part], graph.parts[part + 1])
        values[part], vector[nodes] = _inverse_iteration(graph, nodes, vector[nodes])
    leads = values >= values.max() * (1 - _TIE)
    vector *= np.repeat(np.add.reduceat(vector, graph.parts[:-1]) * leads, np.diff(graph.parts))
    return _unit(vector)


def pagerank(graph: Adjacency) -> Floats:
    """Weighted PageRank, summing to 1. A word whose edges all weigh 0 passes its rank to all words alike."""
    passed_on = DAMPING / np.where(graph.strength > 0, graph.strength, np.inf)
    ranks, given = np.zeros((2, len(graph)))
    settle_ranks(graph.offsets, graph.neighbors, graph.weights, passed_on, ranks, given)
    return ranks / ranks.sum()


def _inverse_iteration(graph: Adjacency, nodes: slice, vector: Floats) -> tuple[float, Floats]:
    """Noda's iteration, for a part whose two largest eigenvalues are close: a long chain, or two like clusters."""
    from scipy.sparse import csr_array, eye_array
    from scipy.sparse.linalg import splu

    arcs = np.ones(len(graph.neighbors)), graph.neighbors.astype(np.int32), graph.offsets.astype(np.int32)
    matrix = csr_array(arcs, shape=(len(graph), len(graph)))[nodes, nodes]
    for _ in range(_INVERSE_STEPS):
        # max(Av / v) bounds the eigenvalue from above, which keeps v positive. The margin keeps rounding from
        # tipping the balance between two equal clusters.
        held = vector > 1e-100
        shift = ((matrix @ vector)[held] / vector[held]).max() * (1 + 1e-8)
        shifted = (shift * eye_array(len(vector)) - matrix).tocsc()
        vector = _unit(np.abs(splu(shifted, "MMD_AT_PLUS_A", diag_pivot_thresh=0).solve(vector)))
        image = matrix @ vector
        value = float((vector * image).sum())
        if np.abs(image - value * vector).max() < TOLERANCE * value * vector.max():
            break
    return value, vector


def _unit(vector: Floats) -> Floats:
    # Not np.linalg.norm: BLAS rounds differently on another number of threads.
    return vector / np.sqrt((vector * vector).sum())
