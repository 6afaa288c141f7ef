"""Dot products between the rows of a sparse matrix."""

from numba import njit

from muncoda.data.layers import Floats, Integers


@njit(nogil=True, cache=True)
def add_products(offsets: Integers, rows: Integers, values: Floats, products: Floats) -> None:
    """Add to the lower triangle of `products`, from a matrix stored by column with its rows sorted."""
    for column in range(len(offsets) - 1):
        start = offsets[column]
        for at in range(start, offsets[column + 1]):
            own, value = products[rows[at]], float(values[at])
            for other in range(start, at + 1):
                own[rows[other]] += value * values[other]
