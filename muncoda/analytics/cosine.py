"""Cosines between documents' vectors. The sums do not depend on the number of threads."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import blocks


def cosines(vectors: sparse.sparray) -> Floats:
    """Between all rows; NaN for a row of zeros."""
    return weighted_cosines(vectors, lambda values, _: values.astype(np.float64, copy=False))


def weighted_cosines(counts: sparse.sparray, weigh: Callable[[np.ndarray, Integers], Floats]) -> Floats:
    """The same, where `weigh` turns the entries of some columns into weights, given how many each column has."""
    from muncoda.analytics.kernels.gram import add_products

    by_column = counts.tocsc()
    by_column.sort_indices()
    products = np.zeros((counts.shape[0], counts.shape[0]))
    for first, last in blocks(by_column.indptr):
        offsets = by_column.indptr[first : last + 1]
        entries = slice(offsets[0], offsets[-1])
        values = weigh(by_column.data[entries], np.diff(offsets))
        add_products(
            (offsets - offsets[0]).astype(np.uint32), by_column.indices[entries].astype(np.uint32), values, products
        )
    return cosines_of_products(products + np.tril(products, -1).T)


def cosines_of_products(products: Floats) -> Floats:
    """The cosines of vectors that have these dot products."""
    squares = products.diagonal()
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.clip(products / np.sqrt(np.outer(squares, squares)), -1, 1)
