"""A layer's core: what is left when leaves are folded into their neighbours, again and again.

Every path from a folded word runs through the node that took it in. So paths are searched only in the core, where a
node's weight is the number of words that it stands for. The paths through the folded trees follow from their sizes.
"""

import numpy as np
from numba import njit

from muncoda.analytics.kernels.bare import bare_kernel
from muncoda.analytics.kernels.traversal import fill_arcs
from muncoda.data.layers import Floats, Integers


@njit(nogil=True, cache=True)
def fold_trees(
    first: Integers, second: Integers, reached: Floats, distance: Floats, through_words: Floats, through_edges: Floats
) -> tuple[Integers, Integers, Integers, Integers, Floats, Integers]:
    """Fill `reached`, and add the trees' part to the other totals of `geodesics.Geodesics`.

    Returns the core's offsets, neighbours and edges; its words; every word's weight; and a row for each folded word
    with the word that took it in, in the order of folding. Only the core's words get a distance.
    """
    n = len(reached)
    degree = np.zeros(n, np.int32)
    for edge in range(len(first)):
        degree[first[edge]] += 1
        degree[second[edge]] += 1
    offsets, free = np.zeros(n + 1, np.uint32), np.empty(n, np.uint32)
    for word in range(n):
        free[word], offsets[word + 1] = offsets[word], offsets[word] + degree[word]
    neighbors, edges = np.empty(2 * len(first), np.uint32), np.empty(2 * len(first), np.uint32)
    fill_arcs(first, second, free, neighbors, edges)

    # Part by part, outwards from its hub: nodes with close numbers then see the layer alike.
    order, marks, hubs = np.empty(n, np.uint32), np.zeros(n, np.uint8), np.empty(n, np.uint32)
    done = 0
    for word in range(n):
        if not marks[word]:
            end, hub = _walk(offsets, neighbors, word, marks, 1, order, done), np.int64(word)
            for at in range(done, end):
                hub = np.int64(order[at]) if degree[order[at]] > degree[hub] else hub
            _walk(offsets, neighbors, hub, marks, 2, order, done)
            for at in range(done, end):
                reached[order[at]], hubs[order[at]] = end - done, hub
            done = end

    weights, folded, folds = np.ones(n), np.empty((n, 2), np.uint32), 0
    for word in range(n):
        leaf = np.int64(word)
        while degree[leaf] == 1:
            arc = np.int64(offsets[leaf])
            while degree[neighbors[arc]] < 0:
                arc += 1
            parent, outside = np.int64(neighbors[arc]), reached[leaf] - weights[leaf]
            through_edges[edges[arc]] = 2 * weights[leaf] * outside
            through_words[parent] += 2 * weights[leaf] * (outside - weights[parent])
            distance[parent] += distance[leaf] + weights[leaf]
            weights[parent] += weights[leaf]
            folded[folds, 0], folded[folds, 1], degree[leaf] = leaf, parent, -1
            degree[parent] -= 1
            leaf, folds = parent, folds + 1

    # Each word of a core is as far from the trees of its part as their roots are, and then the trees' own depths.
    depths, nodes, size = np.zeros(n), np.empty(n, np.uint32), 0
    for kept in order:
        if degree[kept] > 0:
            depths[hubs[kept]] += distance[kept]
            order[size], nodes[kept] = kept, size
            size += 1
    core_offsets, arcs = np.zeros(size + 1, np.uint32), 0
    core_neighbors, core_edges = np.empty_like(neighbors), np.empty_like(edges)
    for node in range(size):
        kept = order[node]
        distance[kept] = depths[hubs[kept]]
        for own in range(offsets[kept], offsets[kept + 1]):
            if degree[neighbors[own]] > 0:
                core_neighbors[arcs], core_edges[arcs] = nodes[neighbors[own]], edges[own]
                arcs += 1
        core_offsets[node + 1] = arcs
    return core_offsets, core_neighbors[:arcs], core_edges[:arcs], order[:size], weights, folded[:folds]


@njit(nogil=True, cache=True)
def unfold_distances(folded: Integers, weights: Floats, reached: Floats, distance: Floats) -> None:
    """A folded word is a step nearer than its parent to the words that it stands for, and further from the rest."""
    for fold in range(len(folded) - 1, -1, -1):
        word, parent = folded[fold, 0], folded[fold, 1]
        distance[word] = distance[parent] + reached[word] - 2 * weights[word]


@bare_kernel
def _walk(
    offsets: Integers, neighbors: Integers, root: int, marks: Integers, mark: int, queue: Integers, at: int
) -> int:
    """Put the root's part in the queue from `at` on, breadth first, and return where it ends."""
    queue[at], marks[root], end = root, mark, at + 1
    while at < end:
        for arc in range(offsets[queue[at]], offsets[queue[at] + 1]):
            if marks[neighbors[arc]] != mark:
                queue[end], marks[neighbors[arc]] = neighbors[arc], mark
                end += 1
        at += 1
    return end
