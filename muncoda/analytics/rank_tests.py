"""Whether values are higher in a group, or grow with time, by their ranks."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np

from muncoda.data.layers import Floats


def rank_association(values: Floats, against: Floats) -> tuple[Floats, Floats]:
    """For each column of values: z, and its two-sided p, against one number for each row.

    z is the correlation of the ranks with that number, times the root of n - 1. Against a group's indicator this is the
    Mann-Whitney test, and against ranks of time Spearman's, both with ties allowed for. A constant column has z = 0.
    """
    return rank_associations(values, [against])[0]


def rank_associations(values: Floats, each: Iterable[Floats]) -> list[tuple[Floats, Floats]]:
    """`rank_association` against each of several, with one ranking."""
    ordered = np.sort(values, axis=0)
    ranks = np.zeros(values.shape)
    for column, (own, ascending) in enumerate(zip(values.T, ordered.T, strict=True)):
        ranks[:, column] = np.searchsorted(ascending, own, "left") + np.searchsorted(ascending, own, "right")
    ranks -= ranks.mean(axis=0)
    squares, tests = (ranks**2).sum(axis=0), []
    for against in each:
        centred = against - against.mean()
        spread = np.sqrt(squares * (centred**2).sum())
        z = np.sqrt(len(values) - 1) * (ranks * centred[:, None]).sum(axis=0) / np.where(spread > 0, spread, 1)
        tests.append((z, np.array([math.erfc(abs(own) / math.sqrt(2)) for own in z.tolist()])))
    return tests
