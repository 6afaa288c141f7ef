"""How far two layers agree on which words are central."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from muncoda.analytics.kernels.ranks import correlate_earlier
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.data.text import offsets_of
from muncoda.runtime import parallel


def rank_correlations(layers: Sequence[Layer], centralities: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Kendall's tau-b and Spearman's rho between all layers, over the words of either, with 0 for an absent word.

    NaN for an empty layer, and where one side's values are all equal. Two such sides have the same ranking, and get 1.
    """
    ranked = [np.unique(np.append(values, 0), return_inverse=True)[1][:-1] for values in centralities]
    heights = np.array([own.max(initial=0) + 1 for own in ranked])
    sizes = np.array([np.bincount(own, minlength=heights.max()) for own in ranked])
    words = np.concatenate([layer.words for layer in layers])
    arrays = offsets_of([len(own) for own in ranked]), words, np.concatenate(ranked).astype(np.int32), sizes, heights
    matrices = np.ones((2, len(layers), len(layers)))
    for layer, results in enumerate(parallel.threads(_with_earlier, range(len(layers)), arrays, words.max(initial=0))):
        matrices[:, layer, :layer] = matrices[:, :layer, layer] = results
    empty = np.array([not len(layer) for layer in layers])
    matrices[:, empty] = matrices[:, :, empty] = np.nan
    return matrices[0], matrices[1]


def _with_earlier(layer: int, arrays: tuple[Integers, ...], last_word: int) -> Floats:
    offsets, words, levels, sizes, heights = arrays
    own, results = np.full(last_word + 1, -1, np.int32), np.empty((2, layer))
    own[words[offsets[layer] : offsets[layer + 1]]] = levels[offsets[layer] : offsets[layer + 1]]
    table, margins = np.empty(heights[layer] * heights.max(), np.int64), np.empty((3, heights.max()), np.int64)
    correlate_earlier(layer, offsets, words, levels, sizes, heights, own, table, margins, results)
    return results
