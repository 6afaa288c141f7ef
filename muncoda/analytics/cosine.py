"""Cosines between documents' vectors. The sums do not depend on the number of threads."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats


def cosines(vectors: sparse.sparray) -> Floats:
    """Between all rows; NaN for a row of zeros."""
    from muncoda.analytics.kernels.gram import add_products

    by_column = vectors.tocsc()
    by_column.sort_indices()
    products = np.zeros((vectors.shape[0], vectors.shape[0]))
    offsets, rows = (array.astype(np.uint32) for array in (by_column.indptr, by_column.indices))
    add_products(offsets, rows, by_column.data.astype(np.float64, copy=False), products)
    return cosines_of_products(products + np.tril(products, -1).T)


def cosines_of_products(products: Floats) -> Floats:
    """The cosines of vectors that have these dot products."""
    squares = products.diagonal()
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.clip(products / np.sqrt(np.outer(squares, squares)), -1, 1)
