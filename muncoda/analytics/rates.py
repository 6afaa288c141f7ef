"""Whether two texts of different lengths use a term at different rates."""

from __future__ import annotations

import numpy as np

from muncoda.layers import Floats, Integers


def log_likelihood(first: Integers, second: Integers, first_size: int, second_size: int) -> Floats:
    """G² = 2 Σ observed x ln(observed / expected), where the expected counts follow the two lengths."""
    total = np.zeros(len(first))
    for observed, size in ((first, first_size), (second, second_size)):
        expected = (first + second) * (size / (first_size + second_size))
        total += observed * np.log(np.maximum(observed, 1) / expected)
    return np.maximum(2 * total, 0)
