"""Brandes's counts of shortest paths, from a tile of source words at once.

A visit is a node with the mask of the lanes whose sources reach it at one distance. Level k has the visits
levels[k]:levels[k + 1], and their nodes have level_arcs[k] arcs. A node stands for as many words as its weight.
"""

import numpy as np
from numba import njit

from muncoda.analytics.kernels.bare import bare_kernel
from muncoda.analytics.kernels.lanes import (
    add,
    divide,
    filled,
    first_lanes,
    keep,
    load,
    maximum,
    multiply,
    store,
    total,
)
from muncoda.data.layers import Floats, Integers


@njit(nogil=True, cache=True)
def from_sources(
    task: int,
    tasks: int,
    offsets: Integers,
    neighbors: Integers,
    weights: Floats,
    counts_paths: bool,
    tile: Floats,
    distance: Floats,
    through_nodes: Floats,
    through_arcs: Floats,
) -> None:
    """Add the totals of one task's share of the sources. The tile has three rows for each node, and one more."""
    n, lanes = len(weights), tile.shape[1]
    even, odd, sums, row = tile[:n], tile[n : 2 * n], tile[2 * n : 3 * n], tile[3 * n :]
    unseen, arriving = np.zeros(n, np.uint64), np.zeros(n, np.uint64)
    most = n * lanes + 1  # the search writes one visit ahead
    visits = np.empty(most, np.uint32), np.empty(most, np.uint64), np.empty(n + 1, np.int64), np.empty(n, np.int64)
    for start in range(task * lanes, n, tasks * lanes):
        stop = min(start + lanes, n)
        depth = search(offsets, neighbors, weights, start, stop, unseen, arriving, *visits, row)
        for source in range(start, stop):
            distance[source], row[0, source - start] = row[0, source - start], weights[source]
        if counts_paths:
            accumulate(offsets, neighbors, weights, *visits, depth, row, even, odd, sums, through_nodes, through_arcs)


@bare_kernel
def search(
    offsets: Integers,
    neighbors: Integers,
    weights: Floats,
    start: int,
    stop: int,
    unseen: Integers,
    arriving: Integers,
    nodes: Integers,
    masks: Integers,
    levels: Integers,
    level_arcs: Integers,
    distance: Floats,
) -> int:
    """List the visits of a breadth-first search from the nodes start:stop, and return the number of levels.

    `distance` gets a row with each source's distance to all words. `arriving` is all 0, before and after.
    """
    n = len(offsets) - 1
    none = np.uint64(0)
    for node in range(n):
        unseen[node] = first_lanes(stop - start)
    for lane in range(stop - start):
        nodes[lane], arriving[start + lane] = start + lane, np.uint64(1) << np.uint64(lane)
    begin, end, depth, open_arcs = 0, stop - start, 0, int(offsets[n])
    levels[0], far = 0, filled(distance, 0)
    while begin < end:
        arcs = 0
        for visit in range(begin, end):
            node = nodes[visit]
            mask = masks[visit] = arriving[node]
            arriving[node] = none
            unseen[node] ^= mask
            far = add(far, keep(filled(distance, weights[node] * depth), mask))
            degree = len(range(offsets[node], offsets[node + 1]))
            arcs += degree
            open_arcs -= 0 if unseen[node] else degree
        level_arcs[depth] = arcs
        depth += 1
        levels[depth] = found = end
        if 3 * arcs < open_arcs + n:
            for visit in range(begin, end):
                node, mask = nodes[visit], masks[visit]
                for arc in range(offsets[node], offsets[node + 1]):
                    other = neighbors[arc]
                    new, old = mask & unseen[other], arriving[other]
                    arriving[other], nodes[found] = old | new, other
                    found += (new != none) & (old == none)
        else:
            # Late in the search it is quicker to ask the nodes that are still open.
            for node in range(n):
                if unseen[node]:
                    closed = unseen[node]
                    for arc in range(offsets[node], offsets[node + 1]):
                        closed &= unseen[neighbors[arc]]
                    arriving[node], nodes[found] = unseen[node] ^ closed, node
                    found += unseen[node] != closed
        begin, end = end, found
    store(distance, 0, far)
    return depth


@bare_kernel
def accumulate(
    offsets: Integers,
    neighbors: Integers,
    weights: Floats,
    nodes: Integers,
    masks: Integers,
    levels: Integers,
    level_arcs: Integers,
    depth: int,
    source_weights: Floats,
    even: Floats,
    odd: Floats,
    sums: Floats,
    through_nodes: Floats,
    through_arcs: Floats,
) -> None:
    """Add the shares of a search's shortest paths that pass each node, and each arc unless `through_arcs` is empty.

    Outwards, a node's paths are the sum of its parents'. Inwards, its shares are the sum of its children's, plus its
    weight times the source's over its paths. `even` and `odd` hold these values for the levels of their kind, so a sum
    over all neighbours leaves out the node's own level. On the way out the children are still 0. Paths are negative
    until the shares take their place, so on the way in the parents count as 0. The fewer rows, the more stay in cache.
    """
    zero = filled(even, 0)
    for node in range(len(offsets) - 1):
        store(even, node, zero)
        store(odd, node, zero)
    for visit in range(levels[1]):
        store(even, nodes[visit], keep(filled(even, -1), masks[visit]))

    for step in range(1, 2 * depth):
        outwards = step < depth
        level = step if outwards else 2 * depth - 1 - step
        giver = level - 1 if outwards else level + 1
        values, given = (odd, even) if level % 2 else (even, odd)
        begin, end = levels[level], levels[level + 1]

        if len(through_arcs) and not outwards:
            for visit in range(begin, end):
                node = nodes[visit]
                own = keep(load(values, node), masks[visit])
                for arc in range(offsets[node], offsets[node + 1]):
                    through_arcs[arc] -= total(multiply(own, maximum(load(given, neighbors[arc]), zero)))
        if level == 0:
            break

        # A giving level with far fewer arcs hands its values over in `sums`. The last level gets nothing.
        is_handed = giver == depth or 2 * level_arcs[giver] < level_arcs[level]
        if is_handed:
            for visit in range(begin, end):
                store(sums, nodes[visit], zero)
            for visit in range(levels[giver], levels[min(giver + 1, depth)]):
                node = nodes[visit]
                handed = keep(load(given, node), masks[visit])
                for arc in range(offsets[node], offsets[node + 1]):
                    store(sums, neighbors[arc], add(load(sums, neighbors[arc]), handed))

        for visit in range(begin, end):
            node, mask, gain = nodes[visit], masks[visit], zero
            if is_handed:
                gain = load(sums, node)
            elif outwards:
                for arc in range(offsets[node], offsets[node + 1]):
                    gain = add(gain, load(given, neighbors[arc]))
            else:
                for arc in range(offsets[node], offsets[node + 1]):
                    gain = add(gain, maximum(load(given, neighbors[arc]), zero))
            own = load(values, node)
            if not outwards:
                through_nodes[node] -= total(multiply(own, keep(gain, mask)))
                gain = add(gain, divide(multiply(load(source_weights, 0), filled(even, -weights[node])), own))
            store(values, node, add(keep(own, ~mask), keep(gain, mask)))
