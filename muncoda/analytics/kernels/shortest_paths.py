"""Brandes's counts of shortest paths, from a tile of source words at once.

A visit is a node with the mask of the lanes whose sources reach it at one distance. Level k has the visits
levels[k]:levels[k + 1], and their nodes have level_arcs[k] arcs.
"""

import numpy as np
from numba import njit

from muncoda.analytics.kernels.lanes import (
    add,
    count,
    divide,
    filled,
    first_lanes,
    keep,
    load,
    multiply,
    store,
    total,
)
from muncoda.data.layers import Floats, Integers


@njit(nogil=True, cache=True)
def search(
    offsets: Integers,
    neighbors: Integers,
    start: int,
    stop: int,
    unseen: Integers,
    arriving: Integers,
    nodes: Integers,
    masks: Integers,
    levels: Integers,
    level_arcs: Integers,
    reached: Floats,
    distance: Floats,
) -> int:
    """List the visits of a breadth-first search from the nodes start:stop, and return the number of levels.

    Each node gains the number of sources that reach it, and their distances. `arriving` is all 0, before and after.
    """
    n = len(offsets) - 1
    none = np.uint64(0)
    for node in range(n):
        unseen[node] = first_lanes(stop - start)
    for lane in range(stop - start):
        nodes[lane], arriving[start + lane] = start + lane, np.uint64(1) << np.uint64(lane)
    begin, end, depth, open_arcs = 0, stop - start, 0, int(offsets[n])
    levels[0] = 0
    while begin < end:
        arcs = 0
        for visit in range(begin, end):
            node = nodes[visit]
            mask = masks[visit] = arriving[node]
            arriving[node] = none
            unseen[node] ^= mask
            reached[node] += count(mask)
            distance[node] += count(mask) * depth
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
    return depth


@njit(nogil=True, cache=True)
def accumulate(
    offsets: Integers,
    neighbors: Integers,
    nodes: Integers,
    masks: Integers,
    levels: Integers,
    level_arcs: Integers,
    depth: int,
    paths: Floats,
    shares: Floats,
    sums: Floats,
    through_nodes: Floats,
    through_arcs: Floats,
) -> None:
    """Add the shares of a search's shortest paths that pass each node, and each arc unless `through_arcs` is empty.

    Outwards, a node's `paths` are the sum of its parents'. Inwards, its `shares` are (1 + dependency) / paths, which is
    1 / paths plus the sum of its children's. Summing over all neighbours does both, since the rest are still 0.
    """
    zero, one = filled(paths, 0), filled(paths, 1)
    for node in range(len(offsets) - 1):
        store(paths, node, zero)
        store(shares, node, zero)
        store(sums, node, zero)
    for visit in range(levels[1]):
        store(paths, nodes[visit], keep(one, masks[visit]))

    for step in range(1, 2 * depth):
        outwards = step < depth
        level = step if outwards else 2 * depth - 1 - step
        giver = level - 1 if outwards else level + 1
        values = paths if outwards else shares
        begin, end = levels[level], levels[level + 1]

        if giver == depth or level == 0 or 2 * level_arcs[giver] < level_arcs[level]:
            for visit in range(begin, end):
                store(sums, nodes[visit], zero)
            if giver < depth and level > 0:
                for visit in range(levels[giver], levels[giver + 1]):
                    node = nodes[visit]
                    given = keep(load(values, node), masks[visit])
                    for arc in range(offsets[node], offsets[node + 1]):
                        store(sums, neighbors[arc], add(load(sums, neighbors[arc]), given))
        else:
            for visit in range(begin, end):
                node, taken = nodes[visit], zero
                for arc in range(offsets[node], offsets[node + 1]):
                    taken = add(taken, load(values, neighbors[arc]))
                store(sums, node, taken)

        if len(through_arcs) and not outwards:
            for visit in range(begin, end):
                node = nodes[visit]
                own = keep(load(paths, node), masks[visit])
                for arc in range(offsets[node], offsets[node + 1]):
                    through_arcs[arc] += total(multiply(own, load(shares, neighbors[arc])))

        for visit in range(begin, end):
            node, mask = nodes[visit], masks[visit]
            gain = keep(load(sums, node), mask)
            if not outwards:
                own = load(paths, node)
                through_nodes[node] += total(multiply(own, gain))
                gain = add(gain, keep(divide(one, own), mask))
            store(values, node, add(load(values, node), gain))
