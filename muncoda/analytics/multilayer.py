"""Measures that take all layers at once."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from muncoda.layers import Floats, Layer


def jensen_shannon(layers: Sequence[Layer]) -> Floats:
    """The Jensen-Shannon distance between all layers (De Domenico et al., 2015), in [0, 1]; NaN for an empty layer."""
    usable = [d for d, layer in enumerate(layers) if layer.weight.any()]
    distance = np.full((len(layers), len(layers)), np.nan)
    distance[usable, usable] = 0
    own = {d: _entropy([layers[d]]) for d in usable}
    for a, b in combinations(usable, 2):
        divergence = _entropy([layers[a], layers[b]]) - (own[a] + own[b]) / 2
        distance[a, b] = distance[b, a] = np.sqrt(np.clip(divergence, 0, 1))
    return distance


def _entropy(layers: list[Layer]) -> float:
    words = np.unique(np.concatenate([layer.words for layer in layers]))
    density = np.zeros((len(words), len(words)))
    for layer in layers:
        ends = np.searchsorted(words, layer.first), np.searchsorted(words, layer.second)
        density[ends] -= layer.weight / (2 * layer.weight.sum() * len(layers))
    density += density.T
    np.fill_diagonal(density, -density.sum(axis=1))
    values = np.linalg.eigvalsh(density)
    values = values[values > 0]
    return float(-(values * np.log2(values)).sum())
