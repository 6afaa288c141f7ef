"""Cosines between documents' vectors. The sums do not depend on the number of threads."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import blocks

_COPIED_ENTRIES = 2**22


def cosines(vectors: sparse.sparray) -> Floats:
    """Between all rows; NaN for a row of zeros."""
    return weighted_cosines(vectors, lambda values, _: values.astype(np.float64, copy=False))


def weighted_cosines(counts: sparse.sparray, weigh: Callable[[np.ndarray, Integers], Floats]) -> Floats:
    """The same, where `weigh` turns the entries of some columns into weights, given how many each column has."""
    from muncoda.analytics.kernels.gram import add_products

    products = np.zeros((counts.shape[0], counts.shape[0]))
    for by_column in _by_column(counts):
        by_column.sort_indices()
        for first, last in blocks(by_column.indptr):
            offsets = by_column.indptr[first : last + 1]
            entries = slice(offsets[0], offsets[-1])
            values = weigh(by_column.data[entries], np.diff(offsets))
            rows = by_column.indices[entries].astype(np.uint32)
            add_products((offsets - offsets[0]).astype(np.uint32), rows, values, products)
    return cosines_of_products(products + np.tril(products, -1).T)


def _by_column(matrix: sparse.sparray) -> Iterator[sparse.csc_array]:
    """A large matrix that is stored by row comes in ranges of columns, to spare a copy of the whole."""
    if matrix.format != "csr" or matrix.nnz <= 2 * _COPIED_ENTRIES:
        yield matrix.tocsc()
        return
    for first, last in pairwise(np.linspace(0, matrix.shape[1], matrix.nnz // _COPIED_ENTRIES + 1, dtype=int)):
        yield matrix[:, first:last].tocsc()


def cosines_of_products(products: Floats) -> Floats:
    """The cosines of vectors that have these dot products."""
    squares = products.diagonal()
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.clip(products / np.sqrt(np.outer(squares, squares)), -1, 1)
