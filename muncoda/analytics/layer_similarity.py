"""How alike two layers are: the mean of min / max over the word pairs where either is above 0 (MUNCoDA, equation 8).

An empty layer has no such mean, and gets NaN.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from muncoda.analytics.adjacency import checked_weights
from muncoda.analytics.kernels.ratios import add_edge_ratios
from muncoda.analytics.shared_pairs import ratio_sums
from muncoda.data.layers import Floats, Integers, Layer


def layer_similarity(layers: Sequence[Layer]) -> tuple[Floats, Floats]:
    """L_s between all layers, on their word similarities; and the plain sum of which it is the mean."""
    return _matrices(*next(ratio_sums(layers)))


def coverage(layers: Sequence[Layer], projection: Layer) -> Floats:
    """L_s between each layer and the projection."""
    return next(_against_projection(layers, projection, [None]))


def similarity_and_coverage(layers: Sequence[Layer], projection: Layer) -> tuple[Floats, Floats, Floats]:
    """L_s, its plain sum, and coverage, from one pass over the word similarities."""
    means, sums = layer_similarity([*layers, projection])
    return means[:-1, :-1], sums[:-1, :-1], means[-1, :-1]


def topic_depths(
    layers: Sequence[Layer], projection: Layer, topics: Iterable[Integers | Sequence[int]]
) -> Iterator[Floats]:
    """For each topic, coverage over the word pairs that hold one of its words. NaN when no such pair is connected."""
    return _against_projection(layers, projection, (np.asarray(words, np.int64) for words in topics))


def edge_overlap(layers: Sequence[Layer]) -> Floats:
    """L_s's formula on the edge weights themselves, without paths."""
    pairs = np.concatenate([layer.first.astype(np.int64) << 32 | layer.second.astype(np.int64) for layer in layers])
    weights = np.concatenate([checked_weights(layer) for layer in layers])
    owners = np.repeat(np.arange(len(layers)), [len(layer) for layer in layers])
    order = np.argsort(pairs, kind="stable")
    order = order[weights[order] > 0]
    sums = np.zeros((sum(range(len(layers))), 2))
    add_edge_ratios(pairs[order], owners[order], weights[order], sums)
    return _matrices(sums, np.bincount(owners[order], minlength=len(layers)))[0]


def _against_projection(
    layers: Sequence[Layer], projection: Layer, topics: Iterable[Integers | None]
) -> Iterator[Floats]:
    empty = [not layer.weight.any() for layer in layers]
    for sums, connected in ratio_sums([*layers, projection], len(layers), topics):
        yield np.where(empty, np.nan, _mean(sums, connected[:-1] + connected[-1]))


def _mean(sums: Floats, pairs: Integers) -> Floats:
    """`pairs` adds up those of the two layers, so it counts twice what they share."""
    with np.errstate(invalid="ignore"):
        return np.minimum(sums[:, 0] / (pairs - sums[:, 1]), 1)


def _matrices(sums: Floats, pairs: Integers) -> tuple[Floats, Floats]:
    """The square tables of means and of sums, from the rows of `ratio_sums` and each layer's number of pairs."""
    means, totals = np.eye(len(pairs)), np.diag(pairs.astype(np.float64))
    start = 0
    for layer in range(1, len(pairs)):
        earlier = sums[start : start + layer]
        means[layer, :layer] = means[:layer, layer] = _mean(earlier, pairs[:layer] + pairs[layer])
        totals[layer, :layer] = totals[:layer, layer] = earlier[:, 0]
        start += layer
    for table in (means, totals):
        table[pairs == 0] = table[:, pairs == 0] = np.nan
    return means, totals
