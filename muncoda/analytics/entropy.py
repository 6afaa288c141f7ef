"""The von Neumann entropy of layers, and the Jensen-Shannon distance that follows from it."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import cache

import numpy as np

from muncoda.analytics.adjacency import checked_weights
from muncoda.analytics.kernels.determinants import mixture_determinants
from muncoda.analytics.kernels.lanes import ROW_BYTES, empty_tile, lane_count
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.data.text import offsets_of
from muncoda.errors import LimitError
from muncoda.runtime import parallel
from muncoda.runtime.progress import log, track

_LONG_SECONDS = 20
_TILE_BYTES = 2**30


def jensen_shannon(layers: Sequence[Layer]) -> Floats:
    """The distance sqrt(h((p + q) / 2) - (h(p) + h(q)) / 2) between all layers (De Domenico et al., 2015).

    h is the von Neumann entropy of a rescaled Laplacian. The distance is in [0, 1], and NaN for an empty layer.
    """
    distance = np.full((len(layers), len(layers)), np.nan)
    usable = [d for d, layer in enumerate(layers) if layer.weight.any()]
    if usable:
        entropy = mixture_entropies([layers[d] for d in usable])
        own = entropy.diagonal()
        distance[np.ix_(usable, usable)] = np.sqrt(np.clip(entropy - (own[:, None] + own) / 2, 0, 1))
    return distance


def mixture_entropies(layers: Sequence[Layer]) -> Floats:
    """h((p + q) / 2) for every two layers, none of them empty; so h(p) on the diagonal.

    p is a layer's Laplacian over its trace, and h(p) = -tr(p log2 p).
    """
    edges = (
        offsets_of([len(layer) for layer in layers]),
        np.concatenate([np.column_stack([layer.first, layer.second]) for layer in layers], dtype=np.int64),
        np.concatenate([checked_weights(layer) / (2 * layer.weight.sum(dtype=np.float64)) for layer in layers]),
    )
    _announce(len(layers), edges)
    entropy = np.empty((len(layers), len(layers)))
    tasks = [(layer, np.arange(layer + 1)) for layer in range(len(layers))]
    for layer, row in enumerate(track(parallel.spread(_entropies, tasks, edges), "Comparing spectra", len(tasks))):
        entropy[layer, : layer + 1] = entropy[: layer + 1, layer] = row
    return entropy


def _entropies(task: tuple[int, Integers], edges: tuple[Integers, Integers, Floats]) -> Floats:
    """h of the mean of one layer and each of some others."""
    layer, others = task
    shifts, weights, constant = _quadrature()
    logarithms = np.empty((len(others), len(shifts)))
    done = rows = 0
    while done < len(others):
        if rows * ROW_BYTES > _TILE_BYTES:
            raise LimitError("The layers are too dense for the Jensen-Shannon distance. Lower `top_pairs=`.")
        tile = empty_tile(rows + rows // 2, np.float64)
        more, rows = mixture_determinants(*edges, layer, others[done:], shifts[None], tile, logarithms[done:])
        done += more
    return (logarithms * weights).sum(axis=1) + constant


@cache
def _quadrature() -> tuple[Floats, Floats, float]:
    """Shifts t, weights w and c such that -x log2 x = sum(w log(1 + x / t)) + c x on [0, 1], within 1e-10.

    Summed over the eigenvalues, this makes h a sum of determinants, which a sparse matrix gives far sooner than its
    spectrum. The shifts crowd towards 0 as the poles of the best rational approximation do.
    """
    lanes = lane_count(np.float64)
    shifts = 8 * np.exp(6 * (np.sqrt(np.arange(1, lanes + 1)) - np.sqrt(lanes)))
    x = np.concatenate([np.geomspace(1e-17, 0.1, 600), np.linspace(0.1, 1, 100)])
    basis = np.column_stack([np.log1p(x[:, None] / shifts), x])
    scale = basis.max(axis=0)
    weights = np.linalg.lstsq(basis / scale, -x * np.log2(x), rcond=1e-15)[0] / scale
    return shifts, weights[:-1], float(weights[-1])


def _announce(layers: int, edges: tuple[Integers, Integers, Floats]) -> None:
    """Time a few pairs, and warn if all of them will take long."""
    sample = np.linspace(0, layers - 1, min(layers, 8), dtype=int)
    _entropies((0, sample[:1]), edges)  # compiles
    start = time.thread_time()
    _entropies((layers // 2, sample), edges)
    seconds = (time.thread_time() - start) / len(sample) * layers * (layers + 1) / 2 / parallel.workers()
    if seconds > _LONG_SECONDS:
        log.warning(
            f"The Jensen-Shannon distance between {layers:,} layers will take about {seconds / 60:.1f} minutes."
        )
