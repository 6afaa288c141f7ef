"""Places for the words of a picture."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from muncoda.data.layers import Floats, Integers

_APART = 1.5  # parts that no link joins lie this many of the longest links apart


def layout(count: int, first: Integers, second: Integers, lengths: Floats | None = None) -> Floats:
    """Kamada and Kawai's x and y for each of the nodes 0 to count - 1. It starts from a circle, not at random."""
    import igraph

    edges = np.column_stack([first, second]).tolist()
    weights = np.ones(len(edges)) if lengths is None else lengths
    graph = igraph.Graph(count, edges)
    # Loose parts would drift to the rim and squeeze the rest, so each is tied to the one before it.
    leaders = [part[-1] for part in graph.connected_components()]
    graph.add_edges(pairwise(leaders))
    weights = np.append(weights, np.full(graph.ecount() - len(edges), _APART * weights.max(initial=1)))
    places = graph.layout_kamada_kawai(maxiter=30 * count, weights=weights.tolist() or None).coords if count else []
    return np.reshape(places, (-1, 2))
