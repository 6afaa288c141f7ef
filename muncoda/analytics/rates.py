"""How far the uses of a term depart from what the lengths of texts would give."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import rows_of


def log_likelihood(first: Integers, second: Integers, first_size: int, second_size: int) -> Floats:
    """G² = 2 Σ observed x ln(observed / expected), where the expected counts follow the two lengths."""
    total = np.zeros(len(first))
    for observed, size in ((first, first_size), (second, second_size)):
        expected = (first + second) * (size / (first_size + second_size))
        total += observed * np.log(np.maximum(observed, 1) / expected)
    return np.maximum(2 * total, 0)


def dispersion(counts: sparse.csr_array) -> Floats:
    """By column: chi-square over its degrees of freedom, which is near 1 when the rows use the term at one rate."""
    lengths, totals = counts.sum(axis=1), counts.sum(axis=0)
    squares = np.bincount(counts.indices, counts.data.astype(float) ** 2 / lengths[rows_of(counts.indptr)], len(totals))
    return (squares * lengths.sum() / totals - totals) / max(np.count_nonzero(lengths) - 1, 1)


def excess(counts: sparse.csr_array, lengths: Integers) -> Floats:
    """By entry: the Poisson deviance residual against the rate of all rows, or 0 where the count is below that."""
    expected = counts.sum(axis=0)[counts.indices] * (lengths / lengths.sum())[rows_of(counts.indptr)]
    observed = np.maximum(counts.data, expected)
    return np.sqrt(np.maximum(2 * (observed * np.log(observed / expected) - observed + expected), 0))
