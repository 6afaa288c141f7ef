"""Communities of words."""

from __future__ import annotations

import random
import threading

import numpy as np

from muncoda.layers import Floats, Integers

_generator = threading.Lock()  # igraph has one random generator for the whole process


def leiden(first: Integers, second: Integers, weight: Floats, seed: int, resolution: float = 1) -> Integers:
    """Each node's community, by the Leiden algorithm on modularity. The nodes are 0 to the largest in an edge."""
    import igraph

    graph = igraph.Graph(edges=np.column_stack([first, second]))
    with _generator:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            return np.array(graph.community_leiden("modularity", weight.tolist(), resolution).membership)
        finally:
            igraph.set_random_number_generator(random)


def by_size(labels: Integers, weight: Floats | None = None) -> Integers:
    """The same groups, numbered from 1 with the heaviest first."""
    _, groups = np.unique(labels, return_inverse=True)
    return np.argsort(np.argsort(-np.bincount(groups, weight), kind="stable"))[groups] + 1
