"""Sentences of two texts that have nearly the same words."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from muncoda.data.layers import Floats, Integers
from muncoda.data.text import rows_of

_BLOCK = 500
_RIVALS = 20  # the rows of a table can all have the same words


def near_matches(first: sparse.csr_array, second: sparse.csr_array, least: float) -> tuple[Integers, Integers, Floats]:
    """Rows of two 0/1 matrices whose Jaccard index is at least `least`, with that index.

    Of a row's many matches, the best are kept, and of equals those at the most similar place in their matrix.
    """
    frequency = first.sum(axis=0) + second.sum(axis=0)
    rare_first, rare_second = _rarest(first, frequency, least), _rarest(second, frequency, least).T.tocsr()
    found = [(np.empty(0, int), np.empty(0, int), np.empty(0))]
    for start in range(0, first.shape[0], _BLOCK):
        rows, columns = (rare_first[start : start + _BLOCK] @ rare_second).nonzero()
        rows = rows + start
        both = first[rows].multiply(second[columns]).sum(axis=1)
        index = both / (np.diff(first.indptr)[rows] + np.diff(second.indptr)[columns] - both)
        order = np.lexsort((np.abs(rows / first.shape[0] - columns / second.shape[0]), -index, rows))
        order = order[index[order] >= least]
        order = order[np.arange(len(order)) - np.searchsorted(rows[order], rows[order]) < _RIVALS]
        found.append((rows[order], columns[order], index[order]))
    rows, columns, index = (np.concatenate(part) for part in zip(*found, strict=True))
    return rows, columns, index


def _rarest(matrix: sparse.csr_array, frequency: Integers, least: float) -> sparse.csr_array:
    """Each row's n - ceil(least x n) + 1 rarest words. Two rows that match must share one of those."""
    rows, sizes = rows_of(matrix.indptr), np.diff(matrix.indptr)
    order = np.lexsort((matrix.indices, frequency[matrix.indices], rows))
    kept = order[np.arange(len(rows)) - matrix.indptr[rows] <= (sizes - np.ceil(least * sizes - 1e-9))[rows]]
    return sparse.csr_array((matrix.data[kept], (rows[kept], matrix.indices[kept])), shape=matrix.shape)
