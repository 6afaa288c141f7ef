"""Scores of words."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.layers import Floats, Integers
from muncoda.multiplex import Multiplex

SHOWN_WORDS = 100


class WordClusters(NamedTuple):
    """The subject areas. Word w is in the area labels[w], whose name is names[labels[w] - 1]; 0 is none."""

    labels: Integers
    names: list[str]


class WordScores(Multiplex):
    """Arrays by word number."""

    @property
    def layer_centralities(self) -> list[dict[str, Floats]]:
        """Each layer's centralities, over its words."""
        from muncoda.analytics.centrality import all_centralities

        return self.remembered("layer_centralities", lambda: list(all_centralities(self.layers.each)))

    @property
    def word_centralities(self) -> dict[str, Floats]:
        """The centralities of the maximum projection, over its words."""
        from muncoda.analytics.centrality import centralities

        return self.remembered("word_centralities", lambda: centralities(self.projection.maximum))

    @property
    def word_clusters(self) -> WordClusters:
        def compute() -> WordClusters:
            from muncoda.analytics.adjacency import edge_ends
            from muncoda.analytics.communities import by_size, leiden

            layer = self.projection.mean
            labels = np.zeros(len(self.text.vocabulary), int)
            labels[layer.words] = by_size(leiden(*edge_ends(layer), layer.weight, self.settings.seed))
            central = layer.words[np.argsort(-self.word_centralities["strength"], kind="stable")]
            spelled = np.array(self.text.vocabulary.words)[central]
            names = [", ".join(spelled[labels[central] == c][:3]) for c in range(1, labels.max() + 1)]
            return WordClusters(labels, names)

        return self.remembered("word_clusters", compute)

    def _distances(self, layer: str | None, limit: int | None) -> tuple[Integers, Floats]:
        from muncoda.analytics.centrality import centralities
        from muncoda.analytics.word_similarity import word_similarity

        graph = self.layer(layer)
        chosen = np.argsort(-centralities(graph, ["strength"])["strength"], kind="stable")[:limit]
        similarity = word_similarity(graph, chosen)[:, chosen]
        return graph.words[chosen], 1 - np.maximum(similarity, similarity.T)

    def word_positions(self, layer: str | None = None, limit: int | None = SHOWN_WORDS) -> tuple[Integers, Floats]:
        """The most central words of a layer, strongest first, and their classical MDS on 1 - S."""
        words, distances = self._distances(layer, limit)
        centring = np.eye(len(words)) - 1 / len(words)
        values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
        return words, vectors[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0))

    def word_tree(self, layer: str | None = None, limit: int | None = SHOWN_WORDS) -> tuple[Integers, Floats]:
        """The most central words of a layer, strongest first, and their average linkage on 1 - S."""
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial.distance import squareform

        words, distances = self._distances(layer, limit)
        return words, linkage(squareform(distances, checks=False), "average")
