"""Scores of documents."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from muncoda.analytics.document_tree import Tree, cut, document_tree, natural_count
from muncoda.analytics.network_similarity import Likeness, likeness
from muncoda.data.corpus import Value
from muncoda.data.layers import Floats, Integers
from muncoda.errors import NoAnswerError
from muncoda.loader.layers.contexts import contexts
from muncoda.scores.measures import MEASURES, measure_named
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.resampling import repeated
from muncoda.scores.support import Support


class DocumentScores(Multiplex):
    """Arrays by document number. A measure of None is the one in the settings."""

    def measure_name(self, measure: str | None = None) -> str:
        return measure_named(measure or self.settings.measure or "network")

    def similarity_matrix(self, measure: str | None = None) -> Floats:
        """NaN where there is no score."""
        name = self.measure_name(measure)
        return self.remembered(("similarity", name), lambda: MEASURES[name].similarity(self))

    @property
    def layer_scores(self) -> tuple[Floats, Floats, Floats]:
        """L_s, the plain sum of which it is the mean, and coverage."""
        return (
            self.similarity_matrix("ls"),
            self.remembered("ls_sum", lambda: self.computed_layer_scores()[1]),
            self.remembered("coverage", lambda: self.computed_layer_scores()[2]),
        )

    def computed_layer_scores(self) -> tuple[Floats, Floats, Floats]:
        """`layer_scores` from one pass over the layers, for when they are not stored."""
        from muncoda.analytics.layer_similarity import similarity_and_coverage

        return self.remembered(
            "layer_scores", lambda: similarity_and_coverage(self.layers.each, self.projection.maximum)
        )

    def word_counts(self, times: Integers | None = None) -> sparse.csr_array:
        """Documents by words, over the text that pairs are taken from. `times` says how often each sentence counts."""
        if self.settings.context == "title":
            titles = np.bincount(contexts(self.text, self.settings)[1], minlength=len(self.text.offsets) - 1)
            times = titles if times is None else titles * times
        return (self.text if times is None else repeated(self.text, times)).word_counts

    @property
    def likeness(self) -> Likeness:
        """The direct part of the measure `network`, by word and by pair."""
        return self.remembered("likeness", lambda: likeness(self.word_counts(), self.counts.matrix))

    def tree(self, measure: str | None = None) -> Tree:
        """Linkage on 1 - similarity, over the documents that have a score: complete for L_s, and average otherwise."""
        name = self.measure_name(measure)
        tree = self.remembered(
            ("tree", name), lambda: document_tree(self.similarity_matrix(name), MEASURES[name].linkage)
        )
        if not len(tree.documents):
            raise NoAnswerError(f"No document has a score under the measure {name}. Choose another with `measure=`.")
        return tree

    def cluster_labels(self, k: int | None = None, measure: str | None = None) -> Integers:
        """A cut of the tree: from 1, the largest first; 0 for none. k comes from the settings, or else the data."""
        name, asked = self.measure_name(measure), self.settings.clusters if k is None else k

        def labels() -> Integers:
            tree = self.tree(name)
            count = natural_count(tree, self.similarity_matrix(name)) if asked is None else asked
            return cut(tree, count, len(self.names))

        return self.remembered(("clusters", name, asked), labels)

    def positions(self, measure: str | None = None) -> tuple[Floats, float]:
        """Each document's point on the map, NaN without a score; and the map's stress."""
        name = self.measure_name(measure)

        def draw() -> tuple[Floats, float]:
            from muncoda.analytics.document_map import document_map

            return document_map(self.similarity_matrix(name))

        return self.remembered(("positions", name), draw)

    @property
    def support(self) -> Support | None:
        """How sure the tree, clusters and nearest neighbours are. None unless the settings ask for a bootstrap."""

        def resample() -> Support:
            from muncoda.scores.bootstrap import bootstrap

            return bootstrap(self)

        return self.remembered("support", resample) if self.settings.bootstrap else None

    def rows(self, columns: Sequence[str]) -> list[dict[str, Value]]:
        """The metadata, with each document's cluster when that column is asked for."""
        if not any(column.strip().casefold() == "cluster" for column in columns):
            return self.metadata
        labels = self.cluster_labels().tolist()
        return [{**row, "cluster": label} if label else row for row, label in zip(self.metadata, labels, strict=True)]
