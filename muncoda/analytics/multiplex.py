"""Many layers in one set of arrays, and the sums behind L_s, found without holding any layer's whole S."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from muncoda import parallel
from muncoda.analytics.adjacency import adjacency
from muncoda.analytics.kernels.lanes import empty_tile, lane_count
from muncoda.analytics.kernels.ratios import add_row_ratios, similarity_rows
from muncoda.analytics.precision import Precision
from muncoda.layers import Floats, Integers, Layer
from muncoda.progress import track

_TASKS = 16  # fixed, so that sums are taken in one order on any number of cores


@dataclass(frozen=True, eq=False)
class Multiplex:
    """The layers' neighbour lists end to end, and their nodes listed again by word, as slots.

    Words are ranked, commonest first. A pair is taken from its commoner word, which is a lane of a tile, to its rarer,
    which is a row: lanes are then mostly in use, and a row is compared only among the layers that have its word.
    """

    starts: Integers  # layer d has the nodes starts[d]:starts[d + 1]
    offsets: Integers
    neighbors: Integers  # counted from the layer's start
    weights: Floats
    precision: Precision
    slots: Integers  # of each node
    word_slots: Integers  # the word of rank r has the slots word_slots[r]:word_slots[r + 1]
    slot_layers: Integers
    slot_nodes: Integers  # counted from the layer's start
    sources: int  # only pairs with a word of lower rank count


def multiplex(layers: Sequence[Layer], topic: Integers | None = None) -> Multiplex:
    """One or more layers, set up for all word pairs or for those with a topic word."""
    graphs = [adjacency(layer) for layer in layers]
    precision = Precision.reaching(max(graph.halvings for graph in graphs))
    sizes = [len(graph) for graph in graphs]
    starts = np.cumsum([0, *sizes])
    degrees = np.concatenate([[0], *(np.diff(graph.offsets) for graph in graphs)])

    words = np.concatenate([layer.words[graph.positions] for layer, graph in zip(layers, graphs, strict=True)])
    spread = np.bincount(words)
    is_source = spread > 0
    if topic is not None:
        is_source &= np.isin(np.arange(len(spread)), topic)
    ranked = np.lexsort((-spread, ~is_source))
    slot_nodes = np.argsort(_inverse(ranked)[words], kind="stable")
    slot_layers = np.repeat(np.arange(len(layers)), sizes)[slot_nodes]
    return Multiplex(
        starts=starts,
        offsets=degrees.cumsum().astype(np.uint32),
        neighbors=np.concatenate([graph.neighbors for graph in graphs]),
        weights=np.concatenate([precision.encode(graph.weights) for graph in graphs]),
        precision=precision,
        slots=_inverse(slot_nodes),
        word_slots=np.concatenate([[0], spread[ranked[: np.count_nonzero(spread)]].cumsum()]),
        slot_layers=slot_layers,
        slot_nodes=slot_nodes - starts[slot_layers],
        sources=int(is_source.sum()),
    )


def ratio_sums(network: Multiplex, first_layer: int = 0) -> tuple[Floats, Integers]:
    """Compare each layer from first_layer on with every earlier one, in the order (1, 0), (2, 0), (2, 1), (3, 0)...

    Gives a row for each: the sum of min(S) / max(S), and the number of word pairs connected in both.
    Beside that, the number of word pairs connected in each layer.
    """
    blocks = range(0, network.sources, lane_count(network.precision.dtype))
    tasks = [blocks[task::_TASKS] for task in range(min(_TASKS, len(blocks)))]
    sums, connected = _no_sums(network, first_layer)
    results = parallel.spread(_block_sums, tasks, network, first_layer)
    for more_sums, more_connected in track(results, "Comparing layers", len(tasks)):
        sums += more_sums
        connected += more_connected
    return sums, connected


def _no_sums(network: Multiplex, first_layer: int) -> tuple[Floats, Integers]:
    layers = len(network.starts) - 1
    return np.zeros((sum(range(first_layer, layers)), 2)), np.zeros(layers, np.int64)


def _block_sums(blocks: range, network: Multiplex, first_layer: int) -> tuple[Floats, Integers]:
    """`ratio_sums` over the source words of some tiles, each given by its first rank."""
    sums, connected = _no_sums(network, first_layer)
    dtype, layers = network.precision.dtype, len(connected)
    lanes, largest = lane_count(dtype), np.diff(network.starts).max()
    tile, stale = empty_tile(largest, dtype), np.zeros(largest, np.uint8)
    rows = empty_tile(len(network.slots) - network.word_slots[blocks[0]], dtype)
    held = empty_tile(2 * layers, dtype), np.empty(layers, np.uint64), np.empty(layers, np.uint32)
    graphs = network.starts, network.offsets, network.neighbors, network.weights, network.slots
    for rank in blocks:
        bounds = network.word_slots[rank : min(rank + lanes, network.sources) + 1]
        first, chosen = bounds[0], slice(bounds[0], bounds[-1])
        sources = np.full((layers, lanes), -1, np.int64)
        slot_lanes = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        sources[network.slot_layers[chosen], slot_lanes] = network.slot_nodes[chosen]
        present = np.zeros(len(network.slots) - first, np.uint8)
        similarity_rows(*graphs, sources, first, tile, stale, rows, present)
        by_word = network.word_slots[rank:] - first, network.slot_layers[first:], rows, present
        add_row_ratios(*by_word, network.precision.roots, first_layer, *held, connected, sums)
    return sums, connected


def _inverse(order: Integers) -> Integers:
    inverse = np.empty_like(order)
    inverse[order] = np.arange(len(order))
    return inverse
