"""Cosines between documents' vectors. The sums do not depend on the number of threads."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import blocks, offsets_of, spans, tally


def cosines(vectors: sparse.sparray) -> Floats:
    """Between all rows; NaN for a row of zeros."""
    return weighted_cosines(vectors, lambda values, _: values.astype(np.float64, copy=False))


def weighted_cosines(counts: sparse.sparray, weigh: Callable[[np.ndarray, Integers], Floats]) -> Floats:
    """The same, where `weigh` turns the entries of some columns into weights, given how many each column has."""
    from muncoda.analytics.kernels.gram import add_products

    products = np.zeros((counts.shape[0], counts.shape[0]))
    for block in _column_blocks(counts):
        values = weigh(block.data, np.diff(block.indptr))
        add_products(block.indptr.astype(np.uint32), block.indices.astype(np.uint32), values, products)
    return cosines_of_products(products + np.tril(products, -1).T)


def _column_blocks(matrix: sparse.sparray) -> Iterator[sparse.csc_array]:
    """A few columns at a time, each with its rows in order. The whole is never copied."""
    if matrix.format == "csc":
        matrix.sort_indices()
        yield from (matrix[:, first:last] for first, last in blocks(matrix.indptr))
        return
    matrix = matrix.tocsr()
    if not matrix.has_sorted_indices:
        matrix = matrix.sorted_indices()
    ranges = blocks(offsets_of(tally(matrix.indices, matrix.shape[1])))
    borders = np.array([0, *(last for _, last in ranges)], matrix.indices.dtype)
    cuts = np.array(
        [start + matrix.indices[start:stop].searchsorted(borders) for start, stop in pairwise(matrix.indptr)]
    )
    for (first, last), starts, sizes in zip(ranges, cuts.T[:-1], np.diff(cuts).T, strict=True):
        entries = spans(starts, sizes)
        rows = matrix.data[entries], matrix.indices[entries] - first, offsets_of(sizes)
        yield sparse.csr_array(rows, shape=(len(sizes), last - first)).tocsc()


def cosines_of_products(products: Floats) -> Floats:
    """The cosines of vectors that have these dot products."""
    squares = products.diagonal()
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.clip(products / np.sqrt(np.outer(squares, squares)), -1, 1)
