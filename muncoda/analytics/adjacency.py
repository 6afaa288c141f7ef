"""A layer as neighbour lists, in the order that suits the kernels."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from muncoda.analytics.kernels.traversal import explore, fill_arcs
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.errors import InputError

# Rounding grows with the steps of a path as well as with its weakness, so no step counts as free.
_SHORTEST_STEP = 0.25


@dataclass(frozen=True, eq=False)
class Adjacency:
    """Node v has the arcs offsets[v]:offsets[v + 1]; an edge is an arc at each of its ends.

    Nodes run part by part, and within a part outwards from its strongest word, hubs first. Most strongest paths then
    go down and up the numbers once, and nodes with close numbers see the layer alike.
    """

    offsets: Integers
    neighbors: Integers
    edges: Integers  # of each arc, as numbered in the layer
    weights: Floats  # of each arc
    positions: Integers  # of each node in layer.words
    nodes: Integers  # of each position in layer.words
    strength: Floats  # of each node
    parts: Integers  # connected part p has the nodes parts[p]:parts[p + 1]
    halvings: float  # no word similarity is between 0 and 2 ** -halvings

    def __len__(self) -> int:
        return len(self.positions)


def edge_ends(layer: Layer) -> tuple[Integers, Integers]:
    """The positions in layer.words of each edge's two words."""
    position = np.empty(layer.words[-1] + 1 if len(layer) else 0, np.uint32)
    position[layer.words] = np.arange(len(layer.words))
    return position.take(layer.first), position.take(layer.second)


def checked_weights(layer: Layer) -> Floats:
    """The weights, which must be in [0, 1]: above 1, a path would gain by going in circles."""
    weights = np.asarray(layer.weight, np.float64)
    usable = (weights >= 0) & (weights <= 1)
    if not usable.all():
        raise InputError(
            f"A word pair has the weight {weights[~usable][0]}, but tf must be between 0 and 1. "
            "Correct it in the graph, or rebuild the layers with `muncoda load`."
        )
    return weights


def adjacency(layer: Layer) -> Adjacency:
    """The neighbour lists of a layer."""
    n = len(layer.words)
    first, second = edge_ends(layer)
    weights = checked_weights(layer)
    degree = np.bincount(first, minlength=n) + np.bincount(second, minlength=n)
    strength = np.add(np.bincount(first, weights, n), np.bincount(second, weights, n), dtype=np.float64)
    with np.errstate(divide="ignore"):
        lengths = np.maximum(-np.log2(weights), _SHORTEST_STEP)

    part, distance = np.full(n, -1, np.int64), np.empty(n)
    roots = np.argsort(-strength, kind="stable")
    explore(*_arcs(first, second, degree), lengths, roots, np.empty(n, np.int64), part, distance)
    positions = np.lexsort((distance, -degree, distance.round(), part))
    nodes = np.empty(n, np.uint32)
    nodes[positions] = np.arange(n)

    # Any two words are joined through their root, unless an edge of weight 0 is on the way.
    halvings = 2 * distance.max(initial=0)
    if halvings == np.inf:
        halvings = n * lengths[weights > 0].max(initial=0)
    offsets, neighbors, edges = _arcs(nodes.take(first), nodes.take(second), degree[positions])
    parts = _offsets(np.bincount(part))
    return Adjacency(
        offsets, neighbors, edges, weights.take(edges), positions, nodes, strength[positions], parts, float(halvings)
    )


def _arcs(first: Integers, second: Integers, degree: Integers) -> tuple[Integers, Integers, Integers]:
    offsets = _offsets(degree)
    neighbors, edges = np.empty((2, 2 * len(first)), np.uint32)
    fill_arcs(first, second, offsets.copy(), neighbors, edges)
    return offsets, neighbors, edges


def _offsets(sizes: Integers) -> Integers:
    # Unsigned indices spare Numba its test for negative ones. limits.PAIR_OCCURRENCES keeps the arcs within 32 bits.
    offsets = np.zeros(len(sizes) + 1, np.uint32)
    offsets[1:] = sizes.cumsum()
    return offsets
