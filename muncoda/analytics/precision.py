"""How products of weights are held, so that the weakest path neither underflows nor loses its digits."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from muncoda.data.layers import Floats

# Normal numbers reach down to 2 ** -126 and 2 ** -1022. The margin keeps most trial products normal too.
_SINGLE_HALVINGS = 110
_DOUBLE_HALVINGS = 900


@dataclass(frozen=True)
class Precision:
    """Weights are held as `dtype`, after `roots` square roots, which keep the order of products and their ratios."""

    dtype: type[np.floating]
    roots: int

    @classmethod
    def reaching(cls, halvings: float) -> Precision:
        """The fastest form that holds 2 ** -halvings."""
        if halvings <= _SINGLE_HALVINGS:
            return cls(np.float32, 0)
        return cls(np.float64, max(0, math.ceil(math.log2(halvings / _DOUBLE_HALVINGS))))

    def encode(self, weights: Floats) -> Floats:
        return (weights ** (0.5**self.roots) if self.roots else weights).astype(self.dtype)

    def decode(self, products: Floats) -> Floats:
        return products ** (2.0**self.roots) if self.roots else products
