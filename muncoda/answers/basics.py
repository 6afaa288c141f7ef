"""The basic tables of a network."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from muncoda.answers.shared.terms import largest
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.columns import CENTRALITIES, MULTIPLEX_SCORES
from muncoda.data.layers import Integers, Layer
from muncoda.data.names import Conditions
from muncoda.data.tables import ALIKE, typed
from muncoda.data.text import named
from muncoda.errors import NoAnswerError
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import cluster_labels, measure_name, similarity_matrix
from muncoda.scores.layers import layer_scores
from muncoda.scores.matching import spelled, spelled_by_each
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.properties import document_facts, document_scores, use_scores, word_facts, word_scores
from muncoda.scores.theme_rates import cluster_names

_DOCUMENT_COLUMNS = (
    *("name", "files", "pages", "sentences", "words", "pairs", "language"),
    *("coverage", "cluster", "x", "y", "duplicate_of", "warnings"),
)
_SUPPORT_COLUMNS = ("cluster_support", "neighbor_support")
WORD_ORDERS = ("count", "documents", "cluster", *CENTRALITIES, *MULTIPLEX_SCORES)
_WORD_COLUMNS = ("word", "stem", "count", "documents", "spellings", "cluster", *CENTRALITIES, *MULTIPLEX_SCORES)
_PAIR_COLUMNS = ("document", "stem1", "stem2", "word1", "word2", "count", "tf", "tfidf")
PAIR_ORDERS = ("count", "tf", "tfidf")


def documents(multiplex: Multiplex, among: Conditions = None) -> pd.DataFrame:
    """`Network.documents`."""
    columns = document_facts(multiplex) | document_scores(multiplex)
    columns["warnings"] = [" ".join(own) or None for own in columns["warnings"]]
    chosen = np.flatnonzero(documents_among(multiplex, among))
    support = [
        name for name in _SUPPORT_COLUMNS if name in columns and any(columns[name][d] is not None for d in chosen)
    ]
    table = {name: [columns[name][d] for d in chosen] for name in (*_DOCUMENT_COLUMNS, *support)}
    return typed(table | {name: [multiplex.metadata[d].get(name) for d in chosen] for name in multiplex.columns})


def words(
    multiplex: Multiplex, document: str | None = None, sort: str = "count", limit: int | None = None
) -> pd.DataFrame:
    """`Network.words`."""
    check_counts(limit=limit)
    check_choice("order", sort, WORD_ORDERS)
    facts = word_facts(multiplex)
    own_documents = None if document is None else [multiplex.document(document)]
    shown = {
        "word": spelled(multiplex, np.arange(len(multiplex.text.vocabulary)), own_documents),
        "spellings": list(map(", ".join, facts["spellings"])),
    }
    columns = facts | word_scores(multiplex) | shown
    table = typed({name: columns[name] for name in _WORD_COLUMNS})
    if document is not None:
        counts, number = multiplex.text.word_counts, multiplex.document(document)
        own = slice(counts.indptr[number], counts.indptr[number + 1])
        scores = {name: values[own] for name, values in use_scores(multiplex).items()}
        table = table.iloc[counts.indices[own]].assign(count=counts.data[own].astype(int), **scores)
    return table.sort_values(sort, ascending=False, kind="stable", ignore_index=True).iloc[:limit]


def pairs(
    multiplex: Multiplex,
    document: str | None = None,
    among: Conditions = None,
    sort: str = "count",
    limit: int | None = None,
) -> pd.DataFrame:
    """`Network.pairs`."""
    check_counts(limit=limit)
    check_choice("order", sort, PAIR_ORDERS)
    layers, vocabulary, chosen = multiplex.layers, multiplex.text.vocabulary, documents_among(multiplex, among)
    if document is not None:
        chosen = chosen & (np.arange(len(chosen)) == multiplex.document(document))
    edges = np.flatnonzero(chosen[layers.document])
    edges = edges[_descending(getattr(layers, sort)[edges], limit)]
    ends = layers.first[edges], layers.second[edges]
    columns = [
        named(multiplex.names, layers.document[edges]),
        *(named(vocabulary.stems, end) for end in ends),
        *(spelled_by_each(multiplex, end, layers.document[edges]) for end in ends),
        layers.count[edges].astype(int),
        layers.tf[edges],
        layers.tfidf[edges],
    ]
    return pd.DataFrame(dict(zip(_PAIR_COLUMNS, columns, strict=True)))


def similarity(multiplex: Multiplex, measure: str | None = None, among: Conditions = None) -> pd.DataFrame:
    """`Network.similarity`."""
    chosen = documents_among(multiplex, among)
    names = named(multiplex.labels if multiplex.labelling.asked_for else multiplex.names, np.flatnonzero(chosen))
    return pd.DataFrame(similarity_matrix(multiplex, measure)[np.ix_(chosen, chosen)], index=names, columns=names)


def closest(
    multiplex: Multiplex, measure: str | None = None, among: Conditions = None, limit: int | None = None
) -> pd.DataFrame:
    """`Network.closest`."""
    check_counts(limit=limit)
    matrix, chosen = similarity_matrix(multiplex, measure), documents_among(multiplex, among)
    first, second = np.nonzero(np.triu(np.outer(chosen, chosen), 1))
    if not len(first):
        raise NoAnswerError("Only one document meets `among=`, and a similarity needs two. Widen it.")
    order = _descending(matrix[first, second], limit)
    first, second = first[order], second[order]
    table = pd.DataFrame({"document1": named(multiplex.names, first), "document2": named(multiplex.names, second)})
    table["similarity"] = matrix[first, second]
    table["ls_sum"] = (
        layer_scores(multiplex).ls_sum[first, second] if measure_name(multiplex, measure) == "ls" else np.nan
    )
    table.attrs["notes"] = [ALIKE]
    return table


def clusters(multiplex: Multiplex, k: int | None = None, measure: str | None = None) -> pd.DataFrame:
    """`Network.clusters`."""
    check_counts(k=k)
    columns: dict[str, list[Any]] = {
        "document": multiplex.names,
        "cluster": [label or None for label in cluster_labels(multiplex, k, measure).tolist()],
    }
    in_force = k in (None, multiplex.settings.clusters) and measure_name(multiplex, measure) == measure_name(multiplex)
    if in_force and (support := bootstrap_support(multiplex)) is not None:
        columns["support"] = support.cluster.tolist()
    table = typed(columns).reindex(columns=["document", "cluster", "support"])
    table = table.sort_values("cluster", kind="stable", ignore_index=True)
    return table.assign(themes=table["cluster"].map(dict(enumerate(cluster_names(multiplex, k, measure), 1))))


def word_similarity(multiplex: Multiplex, layer: str | None = None, limit: int | None = None) -> pd.DataFrame:
    """`Network.word_similarity`."""
    from muncoda.analytics.word_similarity import word_similarity
    from muncoda.scores.words import strongest_words

    if limit is not None:
        words, similarity = strongest_words(multiplex, layer, limit)
        stems = pd.Index(named(multiplex.text.vocabulary.stems, words), name="stem")
        return pd.DataFrame(similarity, index=stems, columns=stems)
    graph = multiplex.layer(layer)
    return pd.DataFrame(
        word_similarity(graph), index=_stems(multiplex, graph), columns=_stems(multiplex, graph), copy=False
    )


def centralities(multiplex: Multiplex, layer: str | None = None, measures: Sequence[str] | None = None) -> pd.DataFrame:
    """`Network.centralities`."""
    from muncoda.analytics.centrality import centralities

    graph = multiplex.layer(layer)
    wanted = [measures] if isinstance(measures, str) else measures or CENTRALITIES
    return pd.DataFrame(centralities(graph, wanted), index=_stems(multiplex, graph))


def pair_betweenness(multiplex: Multiplex, layer: str | None = None) -> pd.DataFrame:
    """`Network.pair_betweenness`."""
    from muncoda.analytics.centrality import edge_betweenness

    graph, vocabulary = multiplex.layer(layer), multiplex.text.vocabulary
    ends = [named(names, end) for names in (vocabulary.stems, vocabulary.words) for end in (graph.first, graph.second)]
    table = pd.DataFrame(
        dict(zip(("stem1", "stem2", "word1", "word2"), ends, strict=True)) | {"betweenness": edge_betweenness(graph)}
    )
    return table.sort_values("betweenness", ascending=False, kind="stable", ignore_index=True)


def _descending(values: np.ndarray, limit: int | None) -> Integers:
    """The places of the largest values, with those that are missing last."""
    return largest(np.nan_to_num(values, nan=-np.inf), len(values) if limit is None else limit)


def _stems(multiplex: Multiplex, layer: Layer) -> pd.Index:
    return pd.Index(named(multiplex.text.vocabulary.stems, layer.words), name="stem")
