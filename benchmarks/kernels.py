"""Word similarity, L_s and centralities beside the fastest library for each.

Every side is warm and may use all cores. The peers' graphs are built before the clock starts, while our times
include building ours. A sample of layers is evenly spread over their sizes, and its times are added up.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import igraph
import networkit
import numpy as np
import rustworkx
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import muncoda
from benchmarks.timing import Row, best_of
from muncoda.analytics.adjacency import edge_ends
from muncoda.analytics.centrality import all_centralities, centralities
from muncoda.analytics.layer_similarity import layer_similarity
from muncoda.analytics.word_similarity import word_similarity
from muncoda.data.layers import Floats, Layer
from muncoda.network import multiplex_of

LEE = ("degree", "betweenness", "closeness", "eigenvector")


class Graphs(NamedTuple):
    """One layer as each peer holds it. An edge's length is -log of its weight."""

    layer: Layer
    lengths: list[float]
    igraph: Any
    rustworkx: Any
    networkit: Any
    networkit_weighted: Any
    scipy: Any


Peers = dict[str, Callable[[Graphs], Any]]

DISTANCES: Peers = {
    "networkit": lambda graphs: networkit.distance.APSP(graphs.networkit_weighted).run().getDistances(asarray=True),
    "SciPy": lambda graphs: dijkstra(graphs.scipy),
    "igraph": lambda graphs: np.array(graphs.igraph.distances(weights=graphs.lengths)),
}
BETWEENNESS: Peers = {
    "igraph": lambda graphs: _over_pairs(graphs.igraph.betweenness()),
    "rustworkx": lambda graphs: list(rustworkx.betweenness_centrality(graphs.rustworkx).values()),
    "networkit": lambda graphs: networkit.centrality.Betweenness(graphs.networkit, normalized=True).run().scores(),
}
WORD_SIMILARITY: Peers = {
    name: lambda graphs, distances=distances: np.exp(-distances(graphs)) for name, distances in DISTANCES.items()
}


def rows(corpora: Path) -> Iterator[Row]:
    network = muncoda.build_network(muncoda.read(corpora / "climate75"), min_documents=5, min_tfidf=0.4)
    filtered = multiplex_of(network).layers.each
    unfiltered = [multiplex_of(network).counts.layer(document) for document in range(len(filtered))]
    small = _layers(corpora / "un2010s")

    words = _race("Word similarity", _sample(filtered, 5), word_similarity, WORD_SIMILARITY, 1e-4, "10x")
    yield words
    yield _layer_similarity(filtered, words.peer_name)
    yield _race("Betweenness, filtered", _sample(filtered, 5), _betweenness, BETWEENNESS, 1e-9, "15x")
    yield _race("Betweenness, unfiltered", _sample(unfiltered, 5), _betweenness, BETWEENNESS, 1e-9, "15x")
    yield _race("Betweenness, un2010s defaults", _sample(small, 100), _betweenness, BETWEENNESS, 1e-9, "10x")
    for name in ("sotu40", "indc", "un2019"):
        others = _sample(_layers(corpora / name, min_documents=5, min_tfidf=0.4), 5)
        yield _race(f"Betweenness, {name} filtered", others, _betweenness, BETWEENNESS, 1e-9, "15x")
    yield _lee(_sample(unfiltered, 25))


def _layers(folder: Path, **settings: Any) -> Sequence[Layer]:
    return multiplex_of(muncoda.build_network(muncoda.read(folder), **settings)).layers.each


def _sample(layers: Sequence[Layer], number: int) -> list[Layer]:
    by_size = sorted(layers, key=len)
    return [by_size[(2 * place + 1) * len(layers) // (2 * number)] for place in range(number)]


def _graphs(layer: Layer) -> Graphs:
    n = len(layer.words)
    first, second = (ends.astype(np.int32) for ends in edge_ends(layer))
    edges = list(zip(first.tolist(), second.tolist(), strict=True))
    lengths = np.maximum(-np.log(layer.weight, dtype=np.float64), 1e-300)  # some peers read 0 as no edge
    rust = rustworkx.PyGraph()
    rust.add_nodes_from(range(n))
    rust.add_edges_from_no_data(edges)
    plain, weighted = networkit.Graph(n), networkit.Graph(n, weighted=True)
    for edge, length in zip(edges, lengths.tolist(), strict=True):
        plain.addEdge(*edge)
        weighted.addEdge(*edge, length)
    upper = csr_array((lengths, (first, second)), shape=(n, n))
    return Graphs(layer, lengths.tolist(), igraph.Graph(n, edges), rust, plain, weighted, upper + upper.T)


def _race(
    job: str, layers: list[Layer], ours: Callable[[Layer], Floats], peers: Peers, tolerance: float, target: str
) -> Row:
    """Our time for these layers beside the fastest peer's, once all have given the same answers."""
    graphs = [_graphs(layer) for layer in layers]
    for each in graphs:
        answer = ours(each.layer)
        for name, peer in peers.items():
            assert_allclose(answer, peer(each), rtol=tolerance, err_msg=name)
    times = {name: best_of(lambda peer=peer: [peer(each) for each in graphs], 2) for name, peer in peers.items()}
    fastest = min(times, key=times.__getitem__)
    seconds = best_of(lambda: [ours(layer) for layer in layers], 2)
    return Row(f"{job}, {len(layers)} layers one at a time", seconds, fastest, times[fastest], target)


def _betweenness(layer: Layer) -> Floats:
    return centralities(layer, ["betweenness"])["betweenness"]


def _over_pairs(paths: list[float]) -> Floats:
    return np.array(paths) / ((len(paths) - 1) * (len(paths) - 2) / 2)


def _layer_similarity(layers: list[Layer], peer_name: str) -> Row:
    graphs = [_graphs(layer) for layer in layers]
    table = np.eye(len(layers))

    def peer() -> None:
        similarities = [WORD_SIMILARITY[peer_name](each).astype(np.float32) for each in graphs]
        connected = [np.count_nonzero(matrix) - len(matrix) for matrix in similarities]
        for a, b in combinations(range(len(layers)), 2):
            shared, in_a, in_b = np.intersect1d(layers[a].words, layers[b].words, True, return_indices=True)
            x, y = similarities[a].take(in_a, 0).take(in_a, 1), similarities[b].take(in_b, 0).take(in_b, 1)
            low, high = np.minimum(x, y), np.maximum(x, y, out=x)
            both = low > 0
            total = np.divide(low, high, out=low, where=both).sum() - len(shared)
            either = connected[a] + connected[b] - (np.count_nonzero(both) - len(shared))
            table[a, b] = table[b, a] = total / either

    peer_seconds = best_of(peer, 2)
    assert_allclose(layer_similarity(layers)[0], table, rtol=1e-4)
    seconds = best_of(lambda: layer_similarity(layers), 2)
    return Row(f"L_s of all {len(layers)} layers", seconds, f"{peer_name} and NumPy", peer_seconds, "20x")


def _lee(layers: list[Layer]) -> Row:
    graphs = [_graphs(layer).igraph for layer in layers]
    answers: list[list[Floats]] = []

    def peer() -> None:
        for graph in graphs:
            others, parts = graph.vcount() - 1, graph.connected_components()
            reached = np.array(parts.sizes())[parts.membership] - 1
            # igraph leaves the eigenvector of a disconnected graph undefined, so it gets the largest part.
            largest = max(parts, key=len)
            vector = np.zeros(graph.vcount())
            vector[largest] = graph.subgraph(largest).eigenvector_centrality()
            degree, closeness = np.array(graph.degree()) / others, graph.closeness() * reached / others
            answers.append([degree, _over_pairs(graph.betweenness()), closeness, vector / np.linalg.norm(vector)])

    peer_seconds = best_of(peer, 1)
    for ours, theirs in zip(all_centralities(layers, LEE), answers, strict=True):
        assert_allclose(list(ours.values()), theirs, rtol=1e-6, atol=1e-12)
    seconds = best_of(lambda: list(all_centralities(layers, LEE)), 1)
    return Row(f"Lee's four centralities, {len(layers)} unfiltered layers", seconds, "igraph", peer_seconds, "10x")
