"""The largest products of weights along paths, from a tile of source words at once."""

from numba import njit

from muncoda.analytics.kernels.lanes import filled, greater, load, maximum, multiply, store
from muncoda.data.layers import Floats, Integers


@njit(nogil=True, cache=True)
def strongest_products(
    offsets: Integers, neighbors: Integers, weights: Floats, sources: Integers, tile: Floats, stale: Integers
) -> None:
    """Set tile[v, lane] to S(sources[lane], v), and spare lanes to 0. `stale` is scratch space.

    Sweeps go down and up the nodes in turn, over those with a changed neighbour, until none is left (Bellman-Ford).
    """
    n = len(offsets) - 1
    for node in range(n):
        store(tile, node, filled(tile, 0))
        stale[node] = 1
    for lane in range(len(sources)):
        source = sources[lane]
        tile[source, lane] = 1
        for arc in range(offsets[source], offsets[source + 1]):
            tile[neighbors[arc], lane] = weights[arc]

    changed, upwards = True, True
    while changed:
        changed = False
        for step in range(n):
            node = step if upwards else n - 1 - step
            if not stale[node]:
                continue
            stale[node] = 0
            before = best = load(tile, node)
            for arc in range(offsets[node], offsets[node + 1]):
                best = maximum(best, multiply(load(tile, neighbors[arc]), filled(tile, weights[arc])))
            if greater(best, before):
                store(tile, node, best)
                changed = True
                for arc in range(offsets[node], offsets[node + 1]):
                    stale[neighbors[arc]] = 1
        upwards = not upwards


@njit(nogil=True, cache=True)
def largest_in_lanes(tile: Floats, order: Integers, nodes: Integers, values: Floats) -> None:
    """Rank each lane's largest entries in the tile `values` (0 at first) and `nodes`. Ties follow `order`."""
    last = len(values) - 1
    for node in order:
        if not greater(load(tile, node), load(values, last)):
            continue
        for lane in range(tile.shape[1]):
            value, rank = tile[node, lane], last
            if value > values[last, lane]:
                while rank > 0 and value > values[rank - 1, lane]:
                    values[rank, lane], nodes[rank, lane] = values[rank - 1, lane], nodes[rank - 1, lane]
                    rank -= 1
                values[rank, lane], nodes[rank, lane] = value, node
