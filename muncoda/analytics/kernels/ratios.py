"""Sums of min / max between layers, taken only where both have a value. `shared_pairs.Stack` explains the arrays."""

import numpy as np
from numba import njit

from muncoda.analytics.kernels.lanes import (
    count,
    divide,
    filled,
    greater,
    keep,
    load,
    maximum,
    minimum,
    multiply,
    store,
    total,
)
from muncoda.analytics.kernels.products import strongest_products
from muncoda.data.layers import Floats, Integers


@njit(nogil=True, cache=True)
def fill_rows(
    starts: Integers,
    offsets: Integers,
    neighbors: Integers,
    weights: Floats,
    nodes: Integers,
    cuts: Integers,
    row_starts: Integers,
    tile: Floats,
    stale: Integers,
    rows: Floats,
) -> None:
    """Write each member's row: its S to the earlier members of its layer d among cuts[0, d]:cuts[-1, d]."""
    for layer in range(len(starts) - 1):
        lists = offsets[starts[layer] : starts[layer + 1] + 1]
        first, last = cuts[0, layer], cuts[-1, layer]
        for start in range(first, last, tile.shape[1]):
            stop = min(start + tile.shape[1], last)
            strongest_products(lists, neighbors, weights, nodes[start:stop], tile, stale)
            for member in range(start + 1, starts[layer + 1]):
                row, node = rows[row_starts[member] + start - first :], nodes[member]
                for lane in range(min(stop, member) - start):
                    row[lane] = tile[node, lane]


@njit(nogil=True, cache=True)
def add_row_ratios(
    word_starts: Integers,
    word_members: Integers,
    word_layers: Integers,
    lanes: Integers,
    cuts: Integers,
    row_starts: Integers,
    rows: Floats,
    roots: int,
    first_layer: int,
    held: Floats,
    masks: Integers,
    owners: Integers,
    connected: Integers,
    sums: Floats,
) -> None:
    """Compare the rows of each word among the layers that have it, a block of source words at a time.

    For layers b < a, from first_layer on, sums[a (a - 1) / 2 + b, counted from first_layer's] gains the sum of
    min / max and the number of pairs where both are above 0. connected[a] gains the number where a is.
    """
    zero, one = filled(held, 0), filled(held, 1)
    skipped = first_layer * (first_layer - 1) // 2
    for word in range(len(word_starts) - 1):
        for block in range(len(cuts) - 1):
            size = 0
            for entry in range(word_starts[word], word_starts[word + 1]):
                member, layer = word_members[entry], word_layers[entry]
                start, stop = cuts[block, layer], min(cuts[block + 1, layer], member)
                if start >= stop:
                    continue
                store(held, size, zero)
                shift = row_starts[member] - cuts[0, layer]
                for source in range(start, stop):
                    held[size, lanes[np.uint64(source)]] = rows[np.uint64(source + shift)]
                ours = load(held, size)
                mask = greater(ours, zero)
                if not mask:
                    continue
                connected[layer] += count(mask)
                if layer >= first_layer:
                    positive = maximum(ours, keep(one, ~mask))  # so that no lane divides 0 by 0
                    against = sums[layer * (layer - 1) // 2 - skipped :]
                    for other in range(size):
                        theirs = load(held, other)
                        ratios = divide(minimum(ours, theirs), maximum(positive, theirs))
                        for _ in range(roots):
                            ratios = multiply(ratios, ratios)
                        against[owners[other], 0] += total(ratios)
                        against[owners[other], 1] += count(mask & masks[other])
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
