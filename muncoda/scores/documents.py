"""Scores of documents."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from muncoda.analytics.network_similarity import Likeness, likeness
from muncoda.corpus import Value
from muncoda.errors import NoAnswerError, NotFoundError
from muncoda.layers import Floats, Integers
from muncoda.multiplex import Multiplex
from muncoda.scores.measures import MEASURES
from muncoda.scores.support import Support


class Tree(NamedTuple):
    """Leaf i of SciPy's `linkage` is the document documents[i]."""

    documents: Integers
    linkage: Floats


class DocumentScores(Multiplex):
    """Arrays by document number."""

    def measure_name(self, measure: str | None = None) -> str:
        name = measure or self.settings.measure or "network"
        if name not in MEASURES:
            raise NotFoundError.among("measure", name, MEASURES)
        return name

    def similarity_matrix(self, measure: str | None = None) -> Floats:
        name = self.measure_name(measure)
        return self.remembered(("similarity", name), lambda: MEASURES[name](self))

    @property
    def layer_scores(self) -> tuple[Floats, Floats, Floats]:
        def compute() -> tuple[Floats, Floats, Floats]:
            from muncoda.analytics.layer_similarity import similarity_and_coverage

            return similarity_and_coverage(self.layers.each, self.projection.maximum)

        return self.remembered("layer_scores", compute)

    @property
    def likeness(self) -> Likeness:
        return self.remembered("likeness", lambda: likeness(self.counts, len(self.text.vocabulary)))

    def tree(self, measure: str | None = None) -> Tree:
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial.distance import squareform

        matrix = self.similarity_matrix(measure)
        documents = np.flatnonzero(~np.isnan(matrix.diagonal()))
        distances = squareform(1 - matrix[np.ix_(documents, documents)], checks=False)
        return Tree(documents, linkage(distances, "complete" if self.measure_name(measure) == "ls" else "average"))

    def cluster_labels(self, k: int | None = None, measure: str | None = None) -> Integers:
        from scipy.cluster.hierarchy import cut_tree

        tree = self.tree(measure)
        k = k or self.settings.clusters or round((len(tree.documents) / 2) ** 0.5)
        if k > len(tree.documents):
            raise NoAnswerError(f"{len(tree.documents)} documents cannot make {k} clusters.")
        found = cut_tree(tree.linkage, k).ravel()
        labels = np.zeros(len(self.names), int)
        labels[tree.documents] = np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found] + 1
        return labels

    def positions(self, measure: str | None = None) -> tuple[Floats, float]:
        from scipy.spatial.distance import pdist, squareform

        documents = self.tree(measure).documents
        distances = 1 - self.similarity_matrix(measure)[np.ix_(documents, documents)]
        centring = np.eye(len(documents)) - 1 / len(documents)
        values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
        xy = np.full((len(self.names), 2), np.nan)
        xy[documents] = vectors[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0))
        shown = pdist(xy[documents])
        return xy, float(np.linalg.norm(shown - squareform(distances, checks=False)) / np.linalg.norm(shown))

    @property
    def support(self) -> Support | None:
        return self._known.get("support")

    def rows(self, columns: Sequence[str]) -> list[dict[str, Value]]:
        if not any(column.strip().casefold() == "cluster" for column in columns):
            return self.metadata
        labels = self.cluster_labels().tolist()
        return [{**row, "cluster": label} if label else row for row, label in zip(self.metadata, labels, strict=True)]
