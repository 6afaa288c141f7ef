"""Moving words between communities to raise multiplex modularity."""

from __future__ import annotations

import numba
import numpy as np

from muncoda.data.layers import Floats, Integers

_LEAST_GAIN = 1e-10  # a smaller one may be rounding, and could go in circles


@numba.njit(nogil=True, cache=True)
def move_words(
    offsets: Integers,
    neighbors: Integers,
    weights: Floats,
    layer_offsets: Integers,
    layers: Integers,
    pulls: Floats,
    labels: Integers,
    totals: Floats,
    links: Floats,
    touched: Integers,
) -> int:
    """Move each word in turn to the neighbouring community where it adds most; gives the number that moved.

    A word's pull in a layer is its strength over the root of the layer's total, so that the chance weight between
    two words is the dot product of their pulls. `totals` sums the pulls by community and layer; `links` is all 0.
    """
    moved = 0
    for word in range(len(labels)):
        own = labels[word]
        touched[0], found = own, 1
        for arc in range(offsets[word], offsets[word + 1]):
            community = labels[neighbors[arc]]
            if community != own and links[community] == 0 and weights[arc] > 0:
                touched[found] = community
                found += 1
            links[community] += weights[arc]
        for at in range(layer_offsets[word], layer_offsets[word + 1]):
            totals[own, layers[at]] -= pulls[at]
        best, most = own, -np.inf
        for place in range(found):
            community = touched[place]
            gain, links[community] = links[community], 0
            for at in range(layer_offsets[word], layer_offsets[word + 1]):
                gain -= pulls[at] * totals[community, layers[at]]
            if gain > most + _LEAST_GAIN:
                best, most = community, gain
        for at in range(layer_offsets[word], layer_offsets[word + 1]):
            totals[best, layers[at]] += pulls[at]
        labels[word] = best
        moved += best != own
    return moved
