"""Scores of words."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics import communities, multilayer, subjects
from muncoda.analytics.document_tree import document_tree
from muncoda.data.layers import Floats, Integers
from muncoda.errors import LimitError, NoAnswerError, SettingsError
from muncoda.runtime import limits
from muncoda.runtime.progress import track
from muncoda.scores.multiplex import Multiplex

SHOWN_WORDS = 100
_NAME_WORDS = 3


class WordClusters(NamedTuple):
    """The subject areas. Word w is in the area labels[w], whose name is names[labels[w] - 1]; 0 is none."""

    labels: Integers
    names: list[str]


class WordScores(Multiplex):
    """Arrays by word number."""

    @property
    def layer_centralities(self) -> list[dict[str, Floats]]:
        """Each layer's centralities, over its words."""

        def compute() -> list[dict[str, Floats]]:
            from muncoda.analytics.centrality import all_centralities

            return list(track(all_centralities(self.layers.each), "Scoring words", len(self.layers)))

        return self.remembered("layer_centralities", compute)

    @property
    def word_centralities(self) -> dict[str, Floats]:
        """The centralities of the maximum projection, over its words."""

        def compute() -> dict[str, Floats]:
            from muncoda.analytics.centrality import centralities

            return centralities(self.projection.maximum)

        return self.remembered("word_centralities", compute)

    @property
    def word_clusters(self) -> WordClusters:
        """The subject areas of the projection's words, each named by its central words."""

        def compute() -> WordClusters:
            labels = subjects.subject_areas(self.projection.maximum, self._stretches, self.settings.seed)
            spelled, central = self.text.vocabulary.words, subjects.central_words(self._stretches, labels)
            return WordClusters(labels, [", ".join(spelled[word] for word in own[:_NAME_WORDS]) for own in central])

        return self.remembered("word_clusters", compute)

    @property
    def area_words(self) -> list[Integers]:
        """The words of each subject area, the most central first."""
        labels = self.word_clusters.labels
        return self.remembered("area_words", lambda: subjects.central_words(self._stretches, labels))

    @property
    def _stretches(self) -> sparse.csr_array:
        return self.remembered("stretches", lambda: subjects.stretch_presence(self.text))

    @property
    def participation(self) -> Floats:
        """How evenly each word's edges are spread over the layers; NaN for a word in none."""
        return self._across_layers("participation", np.nan, multilayer.participation)

    @property
    def multiplex_pagerank(self) -> Floats:
        """Each word's PageRank over all layers at once; NaN for a word in none."""
        return self._across_layers("multiplex_pagerank", np.nan, multilayer.multiplex_pagerank)

    @property
    def communities(self) -> Integers:
        """Each word's community across the layers, from 1 with the largest first; 0 for a word in none."""
        seed = self.settings.seed
        return self._across_layers("communities", 0, lambda own, _: communities.multiplex_communities(own, seed))

    def _across_layers(self, key: str, absent: float, measure: Callable[..., np.ndarray]) -> np.ndarray:
        def compute() -> np.ndarray:
            values, words = np.full(len(self.text.vocabulary), absent), self.projection.maximum.words
            if len(words):
                values[words] = measure(multilayer.replicas(self.layers.each), self.usable)
            return values

        return self.remembered(key, compute)

    def word_positions(self, layer: str | None = None, limit: int | None = SHOWN_WORDS) -> tuple[Integers, Floats]:
        """The words of a layer with the greatest strength, in that order, and their classical MDS on 1 - S."""
        from threadpoolctl import threadpool_limits

        from muncoda.analytics.document_map import classical_positions

        words, similarity = self._strongest_words(layer, limit)
        with threadpool_limits(1, "blas"):  # it rounds differently on another number of threads
            return words, classical_positions(1 - similarity)

    def word_tree(self, layer: str | None = None, limit: int | None = SHOWN_WORDS) -> tuple[Integers, Floats]:
        """The words of a layer with the greatest strength, in that order, and their average linkage on 1 - S."""
        words, similarity = self._strongest_words(layer, limit)
        return words, document_tree(similarity, "average").linkage

    def _strongest_words(self, layer: str | None, limit: int | None) -> tuple[Integers, Floats]:
        """The words and S among them. Paths may run through any word of the layer, shown or not."""
        from muncoda.analytics.centrality import centralities
        from muncoda.analytics.word_similarity import word_similarity

        if limit is not None and limit < 2:
            raise SettingsError(f"A tree or map needs two words, so `limit=` must be 2 or more, not {limit}.")
        graph = self.layer(layer)
        if not len(graph):
            raise NoAnswerError("The filter kept no pair of any document. Loosen the filter.")
        chosen = np.argsort(-centralities(graph, ["strength"])["strength"], kind="stable")[:limit]
        if len(chosen) * len(graph.words) > limits.LAYER_WORDS**2:
            raise LimitError(f"{len(chosen):,} words are too many for a tree or map. Give a smaller `limit=`.")
        similarity = word_similarity(graph, chosen)[:, chosen]
        return graph.words[chosen], np.maximum(similarity, similarity.T)
