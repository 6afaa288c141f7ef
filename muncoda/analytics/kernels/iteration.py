"""Power iteration, for eigenvector centrality and PageRank."""

import math

from numba import njit

from muncoda.data.layers import Floats, Integers

TOLERANCE = 1e-13


@njit(nogil=True, cache=True)
def leading_vectors(
    offsets: Integers, neighbors: Integers, parts: Integers, steps: int, vector: Floats, image: Floats, values: Floats
) -> None:
    """Iterate A + I on each part of `vector`, scaled to length 1, and set the part's largest eigenvalue of A.

    The value is NaN if the part has not settled after these steps, and is left alone if it cannot be the largest.
    """
    largest = 0.0
    for part in range(len(parts) - 1):
        start, stop = parts[part], parts[part + 1]
        bound = 0.0
        for node in range(start, stop):
            bound = max(bound, float(offsets[node + 1] - offsets[node]))
        if bound < largest - 0.5:
            continue
        values[part] = math.nan
        for _ in range(steps):
            squares = change = 0.0
            for node in range(start, stop):
                gathered = vector[node]
                for arc in range(offsets[node], offsets[node + 1]):
                    gathered += vector[neighbors[arc]]
                image[node] = gathered
                squares += gathered * gathered
            scale = 1 / math.sqrt(squares)
            for node in range(start, stop):
                change = max(change, abs(image[node] * scale - vector[node]))
                vector[node] = image[node] * scale
            if change < TOLERANCE:
                values[part] = math.sqrt(squares) - 1
                largest = max(largest, values[part])
                break


@njit(nogil=True, cache=True)
def settle_ranks(
    offsets: Integers, neighbors: Integers, weights: Floats, passed_on: Floats, ranks: Floats, given: Floats
) -> None:
    """Solve ranks = 1 + W (passed_on * ranks) by Gauss-Seidel steps, from zeros in `ranks` and `given`."""
    change = 1.0
    while change > TOLERANCE:
        change = 0.0
        for node in range(len(ranks)):
            rank = 1.0
            for arc in range(offsets[node], offsets[node + 1]):
                rank += weights[arc] * given[neighbors[arc]]
            change = max(change, (rank - ranks[node]) / rank)
            ranks[node], given[node] = rank, rank * passed_on[node]
