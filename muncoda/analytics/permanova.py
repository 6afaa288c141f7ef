"""Whether a grouping, or an order in time, explains the distances between documents (Anderson's PERMANOVA)."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.runtime import parallel

_BATCH = 50
_FEW_DOCUMENTS = 300  # up to here, the sums take less time than importing Numba


class Explained(NamedTuple):
    r2: float  # the share of the squared distances that is explained
    chance_r2: float  # its mean under the permutations
    p: float


def grouping_test(distances: Floats, labels: Integers, strata: Integers, permutations: int, seed: int) -> Explained:
    """R² = 1 - Σ over groups (Σ d² within / size) / (Σ d² / n). Labels, from 0, are shuffled within each stratum."""
    squares, sizes = np.ascontiguousarray(distances**2), np.bincount(labels)
    total = squares.sum() / (2 * len(labels))

    def explained(orders: Integers) -> Floats:
        return 1 - _within_sums(squares, labels[orders], sizes) / total

    return _permuted(explained, strata, permutations, seed)


def _within_sums(squares: Floats, groupings: Integers, sizes: Integers) -> Floats:
    """For each row of labels, the sum over its groups of Σ d² within / size."""
    if len(squares) <= _FEW_DOCUMENTS:
        together = groupings[:, :, None] == groupings[:, None, :]
        return (np.einsum("gab,ab->ga", together, squares) / sizes[groupings]).sum(axis=1) / 2
    from muncoda.analytics.kernels.groupings import within_sums

    sums = np.zeros(len(groupings))
    within_sums(squares, np.argsort(groupings, axis=1, kind="stable"), sizes, sums)
    return sums


def gradient_test(distances: Floats, values: Floats, strata: Integers, permutations: int, seed: int) -> Explained:
    """R² of the distances' regression on one variable: -x'D²x / (2 x'x) over Σ d² / n, with x centred."""
    squares, centred = distances**2, values - values.mean()
    scale = squares.sum() / len(values) * (centred @ centred)

    def explained(orders: Integers) -> Floats:
        return -((centred[orders] @ squares) * centred[orders]).sum(axis=1) / scale

    with parallel.one_blas_thread():  # the batches have a core each
        return _permuted(explained, strata, permutations, seed)


def _permuted(explained: Callable[[Integers], Floats], strata: Integers, permutations: int, seed: int) -> Explained:
    def batch(start: int) -> Floats:
        draws = np.random.default_rng([seed, start]).random((min(_BATCH, permutations - start), len(strata)))
        orders = np.empty(draws.shape, int)
        orders[:, np.argsort(strata, kind="stable")] = np.argsort(strata + draws / 2, axis=1)
        return explained(orders)

    observed = explained(np.arange(len(strata))[None])[0]
    shuffled = np.concatenate(list(parallel.threads(batch, range(0, permutations, _BATCH))))
    as_large = np.count_nonzero(shuffled >= observed - 1e-10)
    return Explained(float(observed), float(shuffled.mean()), (as_large + 1) / (permutations + 1))
