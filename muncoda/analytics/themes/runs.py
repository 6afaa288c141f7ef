"""Counting runs of words."""

from __future__ import annotations

import numpy as np
import pandas as pd
from scipy import sparse

from muncoda.data.layers import Integers

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_AT_ONCE = 2**14  # rows, whose steps stay in the processor's cache


def numbered(*columns: np.ndarray) -> Integers:
    """A number for each row of these columns, the same for equal rows, in the order of first appearance."""
    key = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        for start in range(0, len(key), _AT_ONCE):
            own = key[start : start + _AT_ONCE]
            own[:] = (own ^ (own >> np.uint64(29))) * _MIXER + column[start : start + _AT_ONCE].astype(np.uint64)
    return pd.factorize(key)[0]


def documents_with(run: Integers, document: Integers, runs: int = 0) -> Integers:
    """By run: the number of documents that have it, given each use's run and document."""
    shape = max(runs, run.max(initial=-1) + 1), document.max(initial=0) + 1
    return np.diff(marks(run, document, shape).indptr)


def marks(rows: Integers, columns: Integers, shape: tuple[int, int]) -> sparse.csr_array:
    """1 at each of these places, however often it is named."""
    places = rows.astype(np.int32), columns.astype(np.int32)
    matrix = sparse.csr_array((np.ones(len(rows), np.float32), places), shape=shape)
    matrix.data[:] = 1
    return matrix
