"""How well similarities and clusters agree with known labels."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

import numpy as np

from muncoda.layers import Floats, Integers

Labels = Sequence[Hashable | None] | np.ndarray


def numbered(labels: Labels) -> Integers:
    """Equal labels get equal numbers, from 0 in order of appearance; a missing one gets -1."""
    numbers: dict[Hashable, int] = {}
    return np.array(
        [-1 if label is None or label != label else numbers.setdefault(label, len(numbers)) for label in labels], int
    )


def mean_average_precision(similarity: Floats, labels: Labels) -> float:
    """The mean, over documents, of the average precision with which their neighbours share their label.

    A document whose label is None is neither asked about nor a neighbour. NaN similarities rank last, and neighbours
    that tie all take the rank of the last of them. The result is NaN when no two documents share a label.
    """
    numbers = numbered(labels)
    known = np.flatnonzero(numbers >= 0)
    precisions = []
    for document in known:
        others = known[known != document]
        distance = -np.asarray(similarity[document], np.float64)[others]
        distance[np.isnan(distance)] = np.inf
        relevant = np.sort(distance[numbers[others] == numbers[document]])
        if len(relevant):
            found = np.searchsorted(relevant, relevant, "right")
            precisions.append((found / np.searchsorted(np.sort(distance), relevant, "right")).mean())
    return float(np.mean(precisions)) if precisions else np.nan
