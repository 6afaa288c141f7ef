"""Totals over the unweighted shortest paths of a layer, from which betweenness and closeness follow."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.adjacency import edge_ends
from muncoda.analytics.kernels.cores import fold_trees, unfold_distances
from muncoda.analytics.kernels.lanes import empty_tile, lane_count
from muncoda.analytics.kernels.shortest_paths import from_sources
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.runtime import parallel

_LANES = lane_count(np.float64)
# Tasks follow from the layer alone, so that sums are taken in one order on any number of cores.
_TASK_ARCS = 200_000
_TASKS = 16


class Geodesics(NamedTuple):
    """Sums over ordered pairs of words, in the order of layer.words."""

    reached: Floats  # the words that each reaches, itself included
    distance: Floats  # to those words
    through_words: Floats  # the shares of shortest paths that pass each word
    through_edges: Floats  # and each edge


def geodesics(layer: Layer, words: bool = False, edges: bool = False) -> Geodesics:
    """Search from every word. The paths through words and edges are right only when asked for."""
    n = len(layer.words)
    totals = Geodesics(np.zeros(n), np.zeros(n), np.zeros(n), np.zeros(len(layer)))
    offsets, neighbors, arc_edges, core, weights, folded = fold_trees(*edge_ends(layer), *totals)
    graph = offsets, neighbors, weights.take(core)

    tiles = -(-len(core) // _LANES)
    tasks = min(tiles, _TASKS, 1 + tiles * len(neighbors) // _TASK_ARCS)
    if tasks <= 1:
        sums = _from_sources(0, 1, *graph, words, edges)
    else:
        tasks = 1 << (tasks.bit_length() - 1)  # a power of two divides evenly among most numbers of cores
        results = parallel.threads(_from_sources, range(tasks), tasks, *graph, words, edges)
        sums = next(results)
        for result in results:
            for total, more in zip(sums, result, strict=True):
                total += more

    distance, through_nodes, through_arcs = sums
    totals.distance[core] += distance
    totals.through_words[core] += through_nodes
    if edges:
        np.add.at(totals.through_edges, arc_edges, through_arcs)
    unfold_distances(folded, weights, totals.reached, totals.distance)
    return totals


def _from_sources(
    task: int, tasks: int, offsets: Integers, neighbors: Integers, weights: Floats, words: bool, edges: bool
) -> tuple[Floats, Floats, Floats]:
    n = len(weights)
    sums = np.zeros(n), np.zeros(n), np.zeros(len(neighbors) if edges else 0)
    tile = empty_tile(3 * n + 1, np.float64)
    from_sources(task, tasks, offsets, neighbors, weights, words or edges, tile, *sums)
    return sums
