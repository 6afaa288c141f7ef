"""The sums behind L_s, at a cost that follows the word pairs that layers share, without holding any layer's whole S."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from muncoda.analytics.adjacency import Adjacency, adjacency
from muncoda.analytics.kernels.lanes import empty_tile, lane_count
from muncoda.analytics.kernels.ratios import add_row_ratios, fill_rows
from muncoda.analytics.precision import Precision
from muncoda.data.layers import Floats, Integers, Layer
from muncoda.runtime import parallel
from muncoda.runtime.progress import track

# Bands follow from the layers alone, so that sums are taken in one order on any number of cores.
_FEWEST_BANDS = 8
_BAND_VALUES = 8_000_000


@dataclass(frozen=True, eq=False)
class Stack:
    """Layers end to end. A member is a word in a layer; members run by layer, then by the rank of their word.

    Words are ranked commonest first, and a pair is taken from its commoner word, the source, to its rarer. A block is
    as many ranks as a tile has lanes, and a band is the run of blocks whose similarities one task holds.
    """

    starts: Integers  # layer d has the members, and the nodes, starts[d]:starts[d + 1]
    offsets: Integers
    neighbors: Integers  # counted from the layer's start
    weights: Floats
    precision: Precision
    nodes: Integers  # of each member, counted from the layer's start
    lanes: Integers  # of each member: the place of its rank in its block
    cuts: Integers  # in layer d, block k has the source members cuts[k, d]:cuts[k + 1, d]
    word_starts: Integers  # the word of rank r has the entries word_starts[r]:word_starts[r + 1] of the next two
    word_members: Integers
    word_layers: Integers


def ratio_sums(
    layers: Sequence[Layer], first_layer: int = 0, topics: Iterable[Integers | None] = (None,)
) -> Iterator[tuple[Floats, Integers]]:
    """Compare each layer from first_layer on with every earlier one: for each topic over the word pairs with one of
    its words, and for None over all.

    Gives a row for (1, 0), (2, 0), (2, 1), (3, 0)...: the sum of min(S) / max(S), and the number of pairs connected
    in both. Beside that, the number of pairs connected in each layer.
    """
    graphs = [adjacency(layer) for layer in layers] if any(map(len, layers)) else []
    for topic in topics:
        sums, connected = _no_sums(len(layers), first_layer)
        if graphs:
            stack = _stack(layers, graphs, topic)
            bands = _bands(stack, len(sums))
            results = parallel.spread(_band_sums, bands, stack, first_layer)
            for more_sums, more_connected in track(results, "Comparing layers", len(bands)):
                sums += more_sums
                connected += more_connected
        yield sums, connected


def _stack(layers: Sequence[Layer], graphs: Sequence[Adjacency], topic: Integers | None) -> Stack:
    precision = Precision.reaching(max(graph.halvings for graph in graphs))
    sizes = [len(graph) for graph in graphs]
    owners = np.repeat(np.arange(len(layers)), sizes)

    words = np.concatenate([layer.words for layer in layers])
    spread = np.bincount(words)
    is_source = spread > 0 if topic is None else (spread > 0) & np.isin(np.arange(len(spread)), topic)
    ranked = np.lexsort((-spread, ~is_source))
    ranks = np.argsort(ranked)[words]
    keys = owners * len(ranked) + ranks
    members = np.argsort(keys)
    word_members = np.argsort(ranks[members], kind="stable")

    lanes, sources = lane_count(precision.dtype), int(is_source.sum())
    block_ranks = np.array([*range(0, sources, lanes), sources])
    return Stack(
        starts=np.cumsum([0, *sizes]),
        offsets=np.concatenate([[0], *(np.diff(graph.offsets) for graph in graphs)]).cumsum().astype(np.uint32),
        neighbors=np.concatenate([graph.neighbors for graph in graphs]),
        weights=np.concatenate([precision.encode(graph.weights) for graph in graphs]),
        precision=precision,
        nodes=np.concatenate([graph.nodes for graph in graphs])[members],
        lanes=(ranks[members] % lanes).astype(np.uint8),
        cuts=np.searchsorted(keys[members], block_ranks[:, None] + np.arange(len(layers)) * len(ranked)),
        word_starts=np.concatenate([[0], np.bincount(ranks).cumsum()]),
        word_members=word_members,
        word_layers=owners[word_members],
    )


def _bands(stack: Stack, layer_pairs: int) -> list[tuple[int, int]]:
    """Runs of blocks with about equal numbers of word pairs, enough to be worth a task's table of sums."""
    left = stack.starts[1:] - stack.cuts
    pairs_left = (left * (left - 1) // 2).sum(axis=1)
    before = pairs_left[0] - pairs_left
    size = max(min(_BAND_VALUES, before[-1] // _FEWEST_BANDS), 4 * layer_pairs, 1)
    firsts = np.unique(before[:-1] // size, return_index=True)[1]
    return list(pairwise([*firsts.tolist(), len(before) - 1]))


def _no_sums(layers: int, first_layer: int) -> tuple[Floats, Integers]:
    return np.zeros((sum(range(first_layer, layers)), 2)), np.zeros(layers, np.int64)


def _band_sums(band: tuple[int, int], stack: Stack, first_layer: int) -> tuple[Floats, Integers]:
    """`ratio_sums` over the pairs whose source is in the band."""
    cuts, dtype = stack.cuts[band[0] : band[1] + 1], stack.precision.dtype
    layers, largest = cuts.shape[1], np.diff(stack.starts).max()

    # Rows lie in the order in which they will be compared.
    first_word = band[0] * lane_count(dtype)
    entries = slice(stack.word_starts[first_word], None)
    members, owners = stack.word_members[entries], stack.word_layers[entries]
    lengths = np.minimum(members, cuts[-1][owners]) - cuts[0][owners]
    row_starts = np.empty(len(stack.nodes), np.int64)
    row_starts[members] = lengths.cumsum() - lengths
    rows = np.empty(lengths.sum(), dtype)
    graphs = stack.starts, stack.offsets, stack.neighbors, stack.weights, stack.nodes
    fill_rows(*graphs, cuts, row_starts, empty_tile(largest, dtype), np.empty(largest, np.uint8), rows)

    sums, connected = _no_sums(layers, first_layer)
    by_word = stack.word_starts[first_word:], stack.word_members, stack.word_layers, stack.lanes
    scratch = empty_tile(layers, dtype), np.empty(layers, np.uint64), np.empty(layers, np.uint32)
    add_row_ratios(*by_word, cuts, row_starts, rows, stack.precision.roots, first_layer, *scratch, connected, sums)
    return sums, connected
