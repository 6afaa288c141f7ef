"""Totals over the unweighted shortest paths of a layer, from which betweenness and closeness follow."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.adjacency import Adjacency
from muncoda.analytics.kernels.lanes import empty_tile, lane_count
from muncoda.analytics.kernels.shortest_paths import accumulate, search
from muncoda.data.layers import Floats
from muncoda.runtime import parallel

_LANES = lane_count(np.float64)
# Tasks follow from the layer alone, so that sums are taken in one order on any number of cores.
_TASK_ARCS = 200_000
_TASKS = 16


class Geodesics(NamedTuple):
    """Sums over ordered pairs of nodes."""

    reached: Floats  # the nodes that each reaches, itself included
    distance: Floats  # to those nodes
    through_nodes: Floats  # the shares of shortest paths that pass each node
    through_arcs: Floats  # and each arc


def geodesics(graph: Adjacency, nodes: bool = False, arcs: bool = False) -> Geodesics:
    """Search from every node. The paths through nodes and arcs are counted only when asked for."""
    starts = range(0, len(graph), _LANES)
    tasks = min(len(starts), _TASKS, 1 + len(starts) * len(graph.neighbors) // _TASK_ARCS)
    if tasks <= 1:
        return _from_sources(starts, graph, nodes, arcs)
    tasks = 1 << (tasks.bit_length() - 1)  # a power of two divides evenly among most numbers of cores
    results = parallel.threads(_from_sources, [starts[task::tasks] for task in range(tasks)], graph, nodes, arcs)
    totals = next(results)
    for result in results:
        for total, more in zip(totals, result, strict=True):
            total += more
    return totals


def _from_sources(starts: range, graph: Adjacency, nodes: bool, arcs: bool) -> Geodesics:
    n = len(graph)
    totals = Geodesics(np.zeros(n), np.zeros(n), np.zeros(n), np.zeros(len(graph.neighbors) if arcs else 0))
    lists = graph.offsets, graph.neighbors
    marks = np.zeros(n, np.uint64), np.zeros(n, np.uint64)
    most = n * _LANES + 1  # the search writes one visit ahead
    visits = np.empty(most, np.uint32), np.empty(most, np.uint64), np.empty(n + 1, np.int64), np.empty(n, np.int64)
    paths, shares, sums = (empty_tile(n, np.float64) for _ in range(3))
    for start in starts:
        depth = search(*lists, start, min(start + _LANES, n), *marks, *visits, totals.reached, totals.distance)
        if nodes or arcs:
            accumulate(*lists, *visits, depth, paths, shares, sums, totals.through_nodes, totals.through_arcs)
    return totals
