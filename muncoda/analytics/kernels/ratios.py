"""Sums of min / max between layers, taken only where both have a value."""

from numba import njit

from muncoda.analytics.kernels.lanes import (
    count,
    divide,
    filled,
    first_lanes,
    greater,
    keep,
    load,
    minimum,
    multiply,
    store,
    total,
)
from muncoda.analytics.kernels.products import strongest_products
from muncoda.layers import Floats, Integers


@njit(nogil=True, cache=True)
def similarity_rows(
    starts: Integers,
    offsets: Integers,
    neighbors: Integers,
    weights: Floats,
    slots: Integers,
    sources: Integers,
    first_slot: int,
    tile: Floats,
    stale: Integers,
    rows: Floats,
    present: Integers,
) -> None:
    """Put S from sources[layer] to each node into rows[its slot - first_slot], and mark that row as present.

    Layer d has the nodes starts[d]:starts[d + 1]. Layers with no source and nodes before the first slot are skipped.
    """
    for layer in range(len(sources)):
        wanted = False
        for lane in range(sources.shape[1]):
            wanted |= sources[layer, lane] >= 0
        if not wanted:
            continue
        start, stop = starts[layer], starts[layer + 1]
        strongest_products(offsets[start : stop + 1], neighbors, weights, sources[layer], tile, stale)
        for node in range(stop - start):
            row = slots[start + node] - first_slot
            if row >= 0:
                store(rows, row, load(tile, node))
                present[row] = 1


@njit(nogil=True, cache=True)
def add_row_ratios(
    word_rows: Integers,
    layers: Integers,
    rows: Floats,
    present: Integers,
    roots: int,
    first_layer: int,
    held: Floats,
    masks: Integers,
    owners: Integers,
    connected: Integers,
    sums: Floats,
) -> None:
    """Compare the rows word_rows[w]:word_rows[w + 1] of each word w with one another, over the lanes before w.

    For layers b < a, from first_layer on, sums[a (a - 1) / 2 + b, counted from first_layer's] gains the sum of
    min / max and the number of lanes where both are above 0. connected[a] gains the lanes where a is.
    """
    zero, one = filled(rows, 0), filled(rows, 1)
    skipped = first_layer * (first_layer - 1) // 2
    for word in range(1, len(word_rows) - 1):
        earlier = first_lanes(min(word, rows.shape[1]))
        size = 0
        for row in range(word_rows[word], word_rows[word + 1]):
            if not present[row]:
                continue
            values = load(rows, row)
            mask = greater(values, zero) & earlier
            if not mask:
                continue
            # min / max is the smaller of a * (1 / b) and b * (1 / a), and a stored 0 for 1 / 0 drops the lane.
            inverses = keep(divide(one, values), mask)
            layer = layers[row]
            connected[layer] += count(mask)
            if layer >= first_layer:
                against = sums[layer * (layer - 1) // 2 - skipped :]
                for other in range(size):
                    ratios = minimum(
                        multiply(values, load(held, 2 * other + 1)), multiply(inverses, load(held, 2 * other))
                    )
                    for _ in range(roots):
                        ratios = multiply(ratios, ratios)
                    against[owners[other], 0] += total(ratios)
                    against[owners[other], 1] += count(mask & masks[other])
            store(held, 2 * size, values)
            store(held, 2 * size + 1, inverses)
            masks[size], owners[size] = mask, layer
            size += 1


@njit(nogil=True, cache=True)
def add_edge_ratios(pairs: Integers, layers: Integers, weights: Floats, sums: Floats) -> None:
    """As `add_row_ratios`, for single weights sorted by pair and then by layer."""
    start = 0
    for edge in range(len(pairs)):
        if pairs[edge] != pairs[start]:
            start = edge
        against = sums[layers[edge] * (layers[edge] - 1) // 2 :]
        for other in range(start, edge):
            against[layers[other], 0] += min(weights[edge], weights[other]) / max(weights[edge], weights[other])
            against[layers[other], 1] += 1
