"""Documents that a measure cannot tell apart."""

from __future__ import annotations

import numpy as np

from muncoda.data.layers import Floats, Integers

SAME = 1e-6  # a smaller distance is rounding


def distinct(distances: Floats) -> tuple[Integers, Integers]:
    """The first document of each set of duplicates; and for every document, its set's place among those."""
    return np.unique(np.array([row.argmax() for row in distances < SAME], int), return_inverse=True)
