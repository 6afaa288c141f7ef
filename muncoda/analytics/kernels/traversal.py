"""Turning a list of edges into neighbour lists, and walking them once."""

import numpy as np
from numba import njit

from muncoda.data.layers import Floats, Integers


@njit(nogil=True, cache=True)
def fill_arcs(first: Integers, second: Integers, free: Integers, neighbors: Integers, edges: Integers) -> None:
    """Enter each edge at both its ends. `free` starts as the offsets of the neighbour lists."""
    for edge in range(len(first)):
        a, b = first[edge], second[edge]
        neighbors[free[a]], edges[free[a]] = b, edge
        free[a] += 1
        neighbors[free[b]], edges[free[b]] = a, edge
        free[b] += 1


@njit(nogil=True, cache=True)
def explore(
    offsets: Integers,
    neighbors: Integers,
    edges: Integers,
    lengths: Floats,
    roots: Integers,
    queue: Integers,
    part: Integers,
    distance: Floats,
) -> None:
    """Number the connected parts (-1 at first), and find the length of a short path from each part's first root."""
    head = tail = parts = np.int64(0)
    for root in roots:
        if part[root] >= 0:
            continue
        part[root], distance[root], queue[tail] = parts, 0.0, root
        tail += 1
        while head < tail:
            word = queue[head]
            head += 1
            for arc in range(offsets[word], offsets[word + 1]):
                other, through = neighbors[arc], distance[word] + lengths[edges[arc]]
                if part[other] < 0:
                    part[other], distance[other], queue[tail] = parts, through, other
                    tail += 1
                elif through < distance[other]:
                    distance[other] = through
        parts += 1
