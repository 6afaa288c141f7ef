"""All layers merged into one."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Integers, Layer, Layers


class Projection(NamedTuple):
    """Two weightings of the same edges, and the number of layers that hold each."""

    mean: Layer
    maximum: Layer
    documents: Integers


def project(layers: Layers, documents: int) -> Projection:
    """Equations 5 and 6: the mean of tf over M documents, absent counting as 0, and its maximum."""
    keys, edge, holders = np.unique(
        layers.first.astype(np.int64) << 32 | layers.second, return_inverse=True, return_counts=True
    )
    first, second = (keys >> 32).astype(np.int32), (keys & 0xFFFFFFFF).astype(np.int32)
    maximum = np.zeros(len(keys))
    np.maximum.at(maximum, edge, layers.tf)
    mean = np.bincount(edge, layers.tf, len(keys)) / documents
    return Projection(Layer(first, second, mean), Layer(first, second, maximum), holders)
