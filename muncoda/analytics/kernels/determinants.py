"""log det(I + L / t) of a sparse Laplacian L, for a shift t in each lane."""

from __future__ import annotations

import numba
import numpy as np

from muncoda.analytics.kernels.lanes import add, count, divide, filled, load, multiply, store
from muncoda.data.layers import Floats, Integers

_PIVOTS_A_LOGARITHM = 16  # pivot / t is at most 1e16, so their product fits a float


@numba.njit(nogil=True, cache=True)
def mixture_determinants(
    offsets: Integers,
    ends: Integers,
    weight: Floats,
    layer: int,
    others: Integers,
    shifts: Floats,
    tile: Floats,
    logarithms: Floats,
) -> tuple[int, int]:
    """Fill a row of `logarithms` for the mean of the layer's Laplacian and each other's.

    Gives the number of rows filled, and if that is not all, the size of tile that the next one needs.
    """
    node = np.full(ends.max() + 1, -1, np.int64)
    own = np.arange(offsets[layer], offsets[layer + 1])
    for done, other in enumerate(others):
        edges = np.concatenate((own, np.arange(offsets[other], offsets[other + 1])))
        pairs = np.empty((len(edges), 2), np.int64)
        n = 0
        for at, edge in enumerate(edges):
            for end in range(2):
                if node[ends[edge, end]] < 0:
                    node[ends[edge, end]] = n
                    n += 1
                pairs[at, end] = node[ends[edge, end]]
        for edge in edges:
            node[ends[edge, 0]] = node[ends[edge, 1]] = -1

        rank, starts, links = _minimum_degree(pairs, n)
        if starts[n] + 3 * n > len(tile):
            return done, starts[n] + 3 * n
        later = _later_neighbours(rank, starts, links)
        tile[: starts[n]] = 0
        for at, edge in enumerate(edges):
            a, b = rank[pairs[at, 0]], rank[pairs[at, 1]]
            start = starts[min(a, b)]
            entry = start + np.searchsorted(later[start : starts[min(a, b) + 1]], max(a, b))
            store(tile, entry, add(load(tile, entry), filled(tile, weight[edge] / 2)))
        _eliminate(starts, later, shifts, tile, logarithms[done])
    return len(others), 0


@numba.njit(nogil=True, cache=True)
def _minimum_degree(pairs: Integers, n: int) -> tuple[Integers, Integers, Integers]:
    """An order of elimination that adds few edges.

    Gives each node's rank; by rank, the offsets of its later neighbours; and by node, those neighbours as bits.
    """
    one = np.uint64(1)
    links = np.zeros((n, (n + 63) >> 6), np.uint64)
    for at in range(len(pairs)):
        a, b = pairs[at, 0], pairs[at, 1]
        links[a, b >> 6] |= one << np.uint64(b & 63)
        links[b, a >> 6] |= one << np.uint64(a & 63)
    keys = np.arange(n)  # degree * n + node, so that the smallest names the next node
    for a in range(n):
        for bits in links[a]:
            keys[a] += n * count(bits)
    rank, starts = np.empty(n, np.int64), np.zeros(n + 1, np.int64)
    for step in range(n):
        least = n * n
        for a in range(n):
            least = min(least, keys[a])
        degree, a = divmod(least, n)
        rank[a], keys[a], starts[step + 1] = step, n * n, starts[step] + degree
        for block in range(links.shape[1]):
            bits = links[a, block]
            while bits:
                b = (block << 6) + count(~bits & (bits - one))
                bits &= bits - one
                degree = -2
                for column in range(links.shape[1]):
                    links[b, column] |= links[a, column]
                    degree += count(links[b, column])
                links[b, b >> 6] ^= one << np.uint64(b & 63)
                links[b, a >> 6] ^= one << np.uint64(a & 63)
                keys[b] = degree * n + b
    return rank, starts, links


@numba.njit(nogil=True, cache=True)
def _later_neighbours(rank: Integers, starts: Integers, links: Integers) -> Integers:
    """The bits as ascending lists of ranks: entries are sorted by neighbour, then dealt back to their owners."""
    n, one = len(rank), np.uint64(1)
    owners, latest, earlier = np.empty(starts[n], np.int64), np.full(n, -1), np.empty(starts[n], np.int64)
    entry = 0
    for a in range(n):
        for block in range(links.shape[1]):
            bits = links[a, block]
            while bits:
                b = rank[(block << 6) + count(~bits & (bits - one))]
                bits &= bits - one
                owners[entry], earlier[entry], latest[b] = rank[a], latest[b], entry
                entry += 1
    later, free = np.empty(starts[n], np.int64), starts.copy()
    for b in range(n):
        entry = latest[b]
        while entry >= 0:
            later[free[owners[entry]]] = b
            free[owners[entry]] += 1
            entry = earlier[entry]
    return later


@numba.njit(nogil=True, cache=True)
def _eliminate(starts: Integers, later: Integers, shifts: Floats, tile: Floats, logarithms: Floats) -> None:
    """Gaussian elimination on edge weights, with the shift as each node's leak to the ground.

    Nothing is subtracted, so the smallest shifts lose no digits. The tile starts with the edges' weights.
    """
    n = len(starts) - 1
    sums, leaks, inverses = starts[n], starts[n] + n, starts[n] + 2 * n
    # Each eliminated node waits in the list of the next neighbour that it has to update.
    waiting, behind, cursor = np.full(n, -1), np.empty(n, np.int64), starts.copy()
    one, shift = filled(tile, 1.0), load(shifts, 0)
    product = one
    logarithms[:] = 0
    for node in range(n):
        for entry in range(starts[node], starts[node + 1]):
            store(tile, sums + later[entry], load(tile, entry))
        leak = shift
        source = waiting[node]
        while source >= 0:
            first, stop, following = cursor[source], starts[source + 1], behind[source]
            share = multiply(load(tile, first), load(tile, inverses + source))
            leak = add(leak, multiply(share, load(tile, leaks + source)))
            for entry in range(first + 1, stop):
                target = sums + later[np.uint64(entry)]
                store(tile, target, add(load(tile, target), multiply(share, load(tile, entry))))
            if first + 1 < stop:
                cursor[source] = first + 1
                behind[source], waiting[later[first + 1]] = waiting[later[first + 1]], source
            source = following
        pivot = leak
        for entry in range(starts[node], starts[node + 1]):
            store(tile, entry, load(tile, sums + later[entry]))
            pivot = add(pivot, load(tile, entry))
        if starts[node] < starts[node + 1]:
            behind[node], waiting[later[starts[node]]] = waiting[later[starts[node]]], node
        store(tile, leaks + node, leak)
        store(tile, inverses + node, divide(one, pivot))
        product = multiply(product, divide(pivot, shift))
        if (n - 1 - node) % _PIVOTS_A_LOGARITHM == 0:
            store(tile, sums + node, product)
            logarithms += np.log(tile[sums + node])
            product = one
