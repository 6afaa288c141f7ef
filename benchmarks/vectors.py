"""All seven of Lee's vectors on climate75's whole networks, beside igraph's time for the four centralities alone.

igraph's graphs are built before its clock starts, and it uses one core. Its results are checked against ours.
"""

import tracemalloc
import warnings
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

import igraph
import numpy as np
from numpy.testing import assert_allclose

from benchmarks.quality import load
from benchmarks.timing import Row, best_of
from muncoda.analytics.adjacency import edge_ends
from muncoda.network import multiplex_of
from muncoda.runtime import parallel
from muncoda.scores.multiplex import Multiplex, pair_counts
from muncoda.scores.vectors import KINDS, Vectors, document_vectors


def all_vectors(network: Multiplex) -> dict[str, Vectors]:
    """Computed anew, on a copy that has the pair counts."""
    results = network.results.branch()
    fresh = Multiplex(network.settings, network.text, network.layers, network.cautions, network.usable, results)
    return {kind: document_vectors(fresh, kind) for kind in KINDS}


def igraph_seconds(network: Multiplex, ours: dict[str, Vectors]) -> float:
    seconds = 0.0
    for document in range(len(network.names)):
        layer = network.counts.layer(document)
        graph = igraph.Graph(len(layer.words), np.column_stack(edge_ends(layer)).tolist())
        start = perf_counter()
        found = {"degree": graph.degree(), "betweenness": graph.betweenness()}
        graph.closeness()
        graph.eigenvector_centrality()
        seconds += perf_counter() - start
        # igraph defines the other two differently on a network in several parts.
        for kind, values in found.items():
            own = ours[kind].matrix[[document]].toarray()[0, layer.words]
            assert_allclose(own / own.max(), np.divide(values, max(values)), atol=1e-9)
    return seconds


def rows(corpora: Path) -> Iterator[Row]:
    network = multiplex_of(load(corpora, "climate75"))
    pair_counts(network)
    all_vectors(network)
    tracemalloc.start()
    vectors = all_vectors(network)
    megabytes = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # of those parts
        peer = igraph_seconds(network, vectors)
    job, name = "Lee's seven vectors of all 75 documents", "igraph, four centralities"
    seconds = best_of(lambda: all_vectors(network))
    yield Row(f"{job} ({megabytes:,.0f} MB beyond the network)", seconds, name, peer, "10x, within 2 GB")
    with parallel.using(jobs=1):
        yield Row(f"{job}, on one core", best_of(lambda: all_vectors(network)), name, peer, "")
