"""The basic tables of a network."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from muncoda.data import tables
from muncoda.data.layers import Layer
from muncoda.data.names import CENTRALITIES, Conditions
from muncoda.data.text import named
from muncoda.scores.properties import document_facts, document_scores, use_scores, word_facts, word_scores

if TYPE_CHECKING:
    from muncoda.scores import Scores


def documents(self: Scores, among: Conditions = None) -> pd.DataFrame:
    """What was read, and how each document scores. Its metadata follows these columns.

    name: the file's path below the folder given, without the extension; or the value of `layer_by=`.
    files, pages, sentences, words: its size.
    pairs: the edges of its layer.
    language: as detected.
    coverage: L_s between its layer and the maximum projection; how much of the whole it holds.
    cluster: its group in the tree.
    x, y: its place on the map.
    duplicate_of: an earlier document with the same text.
    warnings: what may distort its scores.
    cluster_support, neighbor_support: after `bootstrap=`, how often its cluster and nearest neighbour came back.
    """
    columns = document_facts(self) | document_scores(self)
    rows = [
        {name: values[d] for name, values in columns.items()} | self.metadata[d]
        for d in np.flatnonzero(self.among(among))
    ]
    return tables.documents_table(rows, self.columns)


def words(self: Scores, document: str | None = None, sort: str = "count", limit: int | None = None) -> pd.DataFrame:
    """The words of the corpus, or of one document.

    word: the commonest spelling.
    stem: what is counted.
    count, documents: its uses, and how many documents use it.
    spellings: all that share the stem.
    cluster: its subject area.
    degree to pagerank: its centralities in the maximum projection, or in the document's layer; null outside it.
    participation: how evenly its edges spread over the layers, from 0 to 1.
    multiplex_pagerank, community: its PageRank and its Leiden community across all layers.
    """
    tables.check_order(sort, tables.word_orders(document is not None))
    facts = word_facts(self)
    if document is None:
        columns = (
            facts | word_scores(self) | {"word": facts["text"], "spellings": list(map(", ".join, facts["spellings"]))}
        )
        table = tables.typed({name: columns[name] for name in tables.WORD_COLUMNS})
    else:
        counts, number = self.text.word_counts, self.document(document)
        own = slice(*counts.indptr[number : number + 2])
        names = {"word": named(facts["text"], counts.indices[own]), "stem": named(facts["stem"], counts.indices[own])}
        scores = {name: values[own] for name, values in use_scores(self).items()}
        table = pd.DataFrame(names | {"count": counts.data[own].astype(int)} | scores)
    return table.sort_values(sort, ascending=False, kind="stable", ignore_index=True).iloc[: tables.check_limit(limit)]


def pairs(
    self: Scores, document: str | None = None, among: Conditions = None, sort: str = "count", limit: int | None = None
) -> pd.DataFrame:
    """The edges of the layers. A layer is a selection: a pair that is not here may still be in the document.

    document: whose layer it is in.
    stem1, stem2, word1, word2: the pair, as it is counted and as it is spelt.
    count: the sentences (or other contexts) that hold both words.
    tf: the edge's weight, K + (1 - K) count / the document's largest count.
    tfidf: tf x log10(M / the documents that have the pair).
    """
    layers, vocabulary, chosen = self.layers, self.text.vocabulary, self.among(among)
    if document is not None:
        chosen = chosen & (np.arange(len(chosen)) == self.document(document))
    edges = np.flatnonzero(chosen[layers.document])
    edges = edges[
        np.argsort(-getattr(layers, tables.check_order(sort, tables.PAIR_ORDERS))[edges], kind="stable")[
            : tables.check_limit(limit)
        ]
    ]
    ends = layers.first[edges], layers.second[edges]
    columns = [
        named(self.names, layers.document[edges]),
        *(named(names, end) for names in (vocabulary.stems, vocabulary.words) for end in ends),
        layers.count[edges].astype(int),
        layers.tf[edges],
        layers.tfidf[edges],
    ]
    return pd.DataFrame(dict(zip(tables.PAIR_COLUMNS, columns, strict=True)))


def similarity(self: Scores, measure: str | None = None, among: Conditions = None) -> pd.DataFrame:
    """How alike the documents are: square, labelled by document. An empty layer has nulls."""
    chosen = self.among(among)
    names = named(self.names, np.flatnonzero(chosen))
    return pd.DataFrame(self.similarity_matrix(measure)[np.ix_(chosen, chosen)], index=names, columns=names)


def closest(
    self: Scores, measure: str | None = None, among: Conditions = None, limit: int | None = None
) -> pd.DataFrame:
    """Every two documents, the most alike first.

    document1, document2: the two.
    similarity: 1 for the same text; null when a layer is empty.
    ls_sum: with the measure ls, the plain sum of equation 8, of which L_s is the mean.
    """
    sums = self.layer_scores[1] if self.measure_name(measure) == "ls" else None
    return tables.similarity_table(self.names, self.similarity_matrix(measure), self.among(among).tolist(), limit, sums)


def clusters(self: Scores, k: int | None = None, measure: str | None = None) -> pd.DataFrame:
    """The tree of documents, cut into groups.

    cluster: numbered from the largest; null for a document with no score.
    support: how often a bootstrap found it again.
    """
    columns: dict[str, list[Any]] = {
        "name": self.names,
        "cluster": [label or None for label in self.cluster_labels(k, measure).tolist()],
    }
    if k is None and measure is None and self.support is not None:
        columns["cluster_support"] = self.support.cluster.tolist()
    return tables.clusters_table(tables.typed(columns))


def word_similarity(self: Scores, layer: str | None = None) -> pd.DataFrame:
    """S for a document's layer, or the projection "max" or "mean": square, labelled by stem."""
    from muncoda.analytics.word_similarity import word_similarity

    graph = self.layer(layer)
    return pd.DataFrame(word_similarity(graph), index=_stems(self, graph), columns=_stems(self, graph), copy=False)


def centralities(self: Scores, layer: str | None = None, measures: Sequence[str] | None = None) -> pd.DataFrame:
    """For a document's layer, or the projection "max" or "mean": a row per stem, and a column per measure."""
    from muncoda.analytics.centrality import centralities

    graph = self.layer(layer)
    wanted = [measures] if isinstance(measures, str) else measures or CENTRALITIES
    return pd.DataFrame(centralities(graph, wanted), index=_stems(self, graph))


def pair_betweenness(self: Scores, layer: str | None = None) -> pd.DataFrame:
    """The word pairs of a layer or projection, by their importance as bridges.

    stem1, stem2, word1, word2: the pair.
    betweenness: the share of all shortest paths that run through it.
    """
    from muncoda.analytics.centrality import edge_betweenness

    graph, vocabulary = self.layer(layer), self.text.vocabulary
    ends = [named(names, end) for names in (vocabulary.stems, vocabulary.words) for end in (graph.first, graph.second)]
    table = pd.DataFrame(
        dict(zip(tables.PAIR_COLUMNS[1:5], ends, strict=True)) | {"betweenness": edge_betweenness(graph)}
    )
    return table.sort_values("betweenness", ascending=False, kind="stable", ignore_index=True)


def _stems(network: Scores, layer: Layer) -> pd.Index:
    return pd.Index(named(network.text.vocabulary.stems, layer.words), name="stem")
