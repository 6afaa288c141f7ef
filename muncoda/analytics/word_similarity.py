"""Word similarity S(i, j): the largest product of weights over the paths from i to j (MUNCoDA, equation 7)."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from muncoda.analytics.adjacency import Adjacency, adjacency, checked_weights, edge_ends
from muncoda.analytics.kernels.lanes import empty_tile, lane_count
from muncoda.analytics.kernels.products import largest_in_lanes, strongest_products
from muncoda.analytics.precision import Precision
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.errors import LimitError
from muncoda.runtime import limits, parallel

_TASK_ARCS = 200_000  # swept by one task at least, or handing it to a thread costs more than it saves
_TASKS = 64
_STEP_COST = 1e-13  # of equally strong paths, the one with the fewest steps wins


def word_similarity(layer: Layer, sources: Integers | Sequence[int] | None = None) -> Floats:
    """S from each source (a position in layer.words; all by default) to every word: 1 to itself, 0 with no path."""
    n = len(layer.words)
    if sources is None and n > limits.LAYER_WORDS:
        raise LimitError(
            f"The layer has {n:,} words, and a whole word similarity matrix may have {limits.LAYER_WORDS:,}. "
            "Keep fewer pairs with `top_pairs=` or `min_documents=`."
        )
    graph = adjacency(layer)
    precision = Precision.reaching(graph.halvings)
    nodes = graph.nodes if sources is None else graph.nodes[np.asarray(sources, np.intp)]
    similarity = np.empty((len(nodes), n))

    def write_rows(rows: slice, tile: Floats) -> None:
        similarity[rows] = precision.decode(tile[graph.nodes, : rows.stop - rows.start]).T

    def write_mirrored(rows: slice, tile: Floats) -> None:
        # A product rounds differently from its two ends, so one of them serves for both.
        size = rows.stop - rows.start
        below = precision.decode(tile[graph.nodes[rows.start :], :size])
        below[:size] = np.maximum(below[:size], below[:size].T)
        similarity[rows.start :, rows] = below
        similarity[rows, rows.start :] = below.T

    _each_tile(graph, precision, nodes, write_mirrored if sources is None else write_rows)
    return similarity


def closest_words(layer: Layer, k: int) -> tuple[Integers, Floats]:
    """For each word, the positions of the k other words with the largest S, and that S; -1 and 0 past those it reaches.

    Ties go to the word with the greater strength, then to the earlier one.
    """
    graph = adjacency(layer)
    precision = Precision.reaching(graph.halvings)
    n = len(graph)
    positions, similarities = np.full((n, k), -1, np.int64), np.zeros((n, k))
    strongest_first = np.lexsort((graph.positions, -graph.strength))

    def write_closest(sources: slice, tile: Floats) -> None:
        np.fill_diagonal(tile[sources], 0)
        values = empty_tile(k, precision.dtype)
        values[:] = 0
        nodes = np.zeros(values.shape, np.int64)
        largest_in_lanes(tile, strongest_first, nodes, values)
        rows = graph.positions[sources]
        positions[rows] = np.where(values > 0, graph.positions[nodes], -1).T[: len(rows)]
        similarities[rows] = precision.decode(values).T[: len(rows)]

    if k > 0:
        _each_tile(graph, precision, np.arange(n), write_closest)
    return positions, similarities


def strongest_path(layer: Layer, source: int, target: int) -> list[int]:
    """The positions along the path that gives S(source, target), both ends included; empty when there is none."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import dijkstra

    n = len(layer.words)
    weights = checked_weights(layer)
    carries = weights > 0
    ends = tuple(end[carries].astype(np.int32) for end in edge_ends(layer))
    lengths = csr_array((_STEP_COST - np.log(weights[carries]), ends), shape=(n, n))
    distance, onward = dijkstra(lengths, directed=False, indices=target, return_predecessors=True)
    if distance[source] == np.inf:
        return []
    path = [int(source)]
    while onward[path[-1]] >= 0:
        path.append(int(onward[path[-1]]))
    return path


def _each_tile(graph: Adjacency, precision: Precision, sources: Integers, use: Callable[[slice, Floats], None]) -> None:
    """Call use(a slice of the source nodes, their tile) until all are done, from several threads."""
    lanes = lane_count(precision.dtype)
    weights = precision.encode(graph.weights)
    sources = sources.astype(np.uint32)
    starts = range(0, len(sources), lanes)
    tasks = min(len(starts), _TASKS, 1 + len(starts) * len(weights) // _TASK_ARCS)

    def run(task: int) -> None:
        tile, stale = empty_tile(len(graph), precision.dtype), np.empty(len(graph), np.uint8)
        for start in starts[task::tasks]:
            chosen = slice(start, min(start + lanes, len(sources)))
            strongest_products(graph.offsets, graph.neighbors, weights, sources[chosen], tile, stale)
            use(chosen, tile)

    list(parallel.threads(run, range(tasks)) if tasks > 1 else map(run, range(tasks)))
