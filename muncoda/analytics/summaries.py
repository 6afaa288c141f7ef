"""Extractive summaries: the few sentences that cover the most weight of word pairs."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers

ECHO = 0.4  # what is left of a pair's weight each time that one of its words has been said
REPEAT = 0.5  # the share of the shorter sentence's words from which two sentences say the same
SAME_SOURCE = 0.5


def covering_sentences(
    holds: sparse.csr_array, pairs: Integers, weights: Floats, merit: Floats, sources: Integers, count: int
) -> list[tuple[int, float]]:
    """Up to `count` rows of `holds` (sentences by words), each with the share of all weight that it newly covers.

    Greedy weighted coverage: each step takes the sentence with the largest merit x the weight left in its pairs.
    `pairs` is 2 by P. A sentence that repeats a chosen one is never taken, and its source's others count half.
    """
    by_word = holds.tocsc()
    covers = by_word[:, pairs[0]].multiply(by_word[:, pairs[1]]).tocsr()
    sizes = np.diff(holds.indptr)
    left, merit, covered = weights.astype(float), merit.astype(float), np.zeros(len(weights), bool)
    chosen: list[tuple[int, float]] = []
    while len(chosen) < count and (gains := merit * (covers @ left)).max(initial=0) > 0:
        best = int(gains.argmax())
        own = covers.indices[covers.indptr[best] : covers.indptr[best + 1]]
        chosen.append((best, float(weights[own[~covered[own]]].sum() / weights.sum())))
        covered[own] = True
        said = np.zeros(holds.shape[1], holds.dtype)
        said[holds.indices[holds.indptr[best] : holds.indptr[best + 1]]] = 1
        left *= ~covered * ECHO ** said[pairs].sum(axis=0)
        merit[holds @ said > REPEAT * np.minimum(sizes, sizes[best])] = 0
        merit[sources == sources[best]] *= SAME_SOURCE
    return chosen
