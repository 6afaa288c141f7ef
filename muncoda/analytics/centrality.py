"""How central each word and word pair is in a layer, over its n words. Only strength and PageRank use the weights."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from muncoda.analytics.adjacency import adjacency
from muncoda.analytics.geodesics import geodesics
from muncoda.analytics.spectral import eigenvector, pagerank
from muncoda.data.layers import Floats, Layer
from muncoda.errors import NotFoundError
from muncoda.runtime import parallel

MEASURES = ("degree", "betweenness", "closeness", "eigenvector", "strength", "pagerank")

_BATCH_EDGES = 10_000


def centralities(layer: Layer, measures: Sequence[str] = MEASURES) -> dict[str, Floats]:
    """Each measure for the words of the layer, scaled as by Lee (2019).

    Degree is over n - 1, and betweenness over (n - 1)(n - 2) / 2. Closeness is (r / the sum of distances) r / (n - 1)
    for a word that reaches r others (Wasserman and Faust).
    """
    for measure in measures:
        if measure not in MEASURES:
            raise NotFoundError.among("centrality", measure, MEASURES)
    if not len(layer):
        return {measure: np.zeros(0) for measure in measures}
    n = len(layer.words)
    if "betweenness" in measures or "closeness" in measures:
        paths = geodesics(layer, words="betweenness" in measures)
    if not set(measures) <= {"betweenness", "closeness"}:
        graph = adjacency(layer)
    formulas = {
        "degree": lambda: np.diff(graph.offsets)[graph.nodes] / (n - 1),
        "betweenness": lambda: paths.through_words / max(1, (n - 1) * (n - 2)),
        "closeness": lambda: (paths.reached - 1) ** 2 / (paths.distance * (n - 1)),
        "eigenvector": lambda: eigenvector(graph)[graph.nodes],
        "strength": lambda: graph.strength[graph.nodes],
        "pagerank": lambda: pagerank(graph)[graph.nodes],
    }
    return {measure: formulas[measure]() for measure in measures}


def all_centralities(layers: Iterable[Layer], measures: Sequence[str] = MEASURES) -> Iterator[dict[str, Floats]]:
    """The centralities of each layer in turn, spread over the cores or the cluster."""
    return chain.from_iterable(parallel.spread(_batch_centralities, _batches(layers), tuple(measures)))


def edge_betweenness(layer: Layer) -> Floats:
    """The shares of shortest paths that use each edge, over n (n - 1) / 2."""
    if not len(layer):
        return np.zeros(0)
    n = len(layer.words)
    return geodesics(layer, edges=True).through_edges / (n * (n - 1))


def _batches(layers: Iterable[Layer]) -> Iterator[list[Layer]]:
    """Small layers travel together, since a task has a cost of its own."""
    batch: list[Layer] = []
    edges = 0
    for layer in layers:
        batch.append(layer)
        edges += len(layer)
        if edges >= _BATCH_EDGES:
            yield batch
            batch, edges = [], 0
    if batch:
        yield batch


def _batch_centralities(layers: list[Layer], measures: Sequence[str]) -> list[dict[str, Floats]]:
    return [centralities(layer, measures) for layer in layers]
