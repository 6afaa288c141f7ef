"""What the graph should hold: for each kind of node and relationship, a row per element.

A row has the element's keys (`key`, or `start`, `end` and `type`) and its properties.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from muncoda.cypher import schema
from muncoda.cypher.writes import METADATA
from muncoda.data.corpus import File
from muncoda.data.text import named, rows_of
from muncoda.report.exports.graphs import document_links
from muncoda.runtime import parallel
from muncoda.scores import Scores, properties


def files(all_files: Sequence[File], columns: Sequence[str]) -> pd.DataFrame:
    facts = {name: [getattr(file, name) for file in all_files] for name in schema.FILE.facts}
    metadata = _metadata([file.metadata for file in all_files], columns)
    return _frame(key=[file.name for file in all_files], **facts, **metadata)


def sentence_stems(network: Scores, all_files: Sequence[File]) -> dict[str, list[list[str]]]:
    """By file, each sentence's stems. A file that `where=` leaves out has none."""
    text = network.text
    tokens = named(text.vocabulary.stems, text.tokens).tolist()
    stems = [tokens[start:stop] for start, stop in pairwise(text.offsets.tolist())]
    within = {file.name: stems[a:b] for file, (a, b) in zip(text.files, pairwise(text.file_offsets), strict=True)}
    return {file.name: within.get(file.name) or [[]] * len(file.sentences) for file in all_files}


def documents(network: Scores, columns: Sequence[str]) -> pd.DataFrame:
    facts = properties.document_facts(network)
    layers = list(map(schema.layer_type, network.names))
    return _frame(key=facts.pop("name"), layer=layers, **facts, **_metadata(network.metadata, columns))


def words(network: Scores) -> pd.DataFrame:
    facts = properties.word_facts(network)
    return _frame(key=facts.pop("stem"), **facts)


def memberships(network: Scores) -> pd.DataFrame:
    text = network.text
    document = text.sentence_document[np.minimum(text.file_offsets[:-1], len(text.sentences) - 1)]
    offset = text.file_offsets[:-1] - text.document_offsets[document]
    return _frame(start=[file.name for file in text.files], end=named(network.names, document), offset=offset)


def layers(network: Scores, scored: bool) -> pd.DataFrame:
    edges, stems = network.layers, network.text.vocabulary.stems
    rows = _frame(
        start=named(stems, edges.first),
        end=named(stems, edges.second),
        type=named(list(map(schema.layer_type, network.names)), edges.document),
        document=named(network.names, edges.document),
        count=edges.count,
        tf=edges.tf,
        tfidf=edges.tfidf,
    )
    if scored and network.settings.edge_betweenness:
        from muncoda.analytics.centrality import edge_betweenness

        rows["betweenness"] = np.concatenate(list(parallel.spread(edge_betweenness, edges.each)))
    return rows


def projection(network: Scores, scored: bool) -> pd.DataFrame:
    mean, maximum, holders = network.projection
    stems = network.text.vocabulary.stems
    ends = {"start": named(stems, mean.first), "end": named(stems, mean.second)}
    rows = _frame(**ends, mean=mean.weight, max=maximum.weight, documents=holders)
    if scored and network.settings.edge_betweenness:
        from muncoda.analytics.centrality import edge_betweenness

        rows["betweenness"] = edge_betweenness(maximum)
    return rows


def uses(network: Scores, scored: bool) -> pd.DataFrame:
    """`sentences` numbers a document's sentences through its files: IN.offset + Sentence.position."""
    text, counts = network.text, network.text.word_counts
    by_word = text.postings.indices
    by_document = by_word[np.argsort(text.sentence_document[by_word].astype(np.uint16), kind="stable")]
    numbers = (by_document - text.document_offsets[text.sentence_document[by_document]]).tolist()
    sizes = text.sentence_counts.data
    rows = _frame(
        start=named(network.names, rows_of(counts.indptr)),
        end=named(text.vocabulary.stems, counts.indices),
        count=counts.data,
        sentences=[numbers[start:stop] for start, stop in pairwise([0, *np.cumsum(sizes).tolist()])],
    )
    return rows.assign(**properties.use_scores(network)) if scored else rows


def word_scores(network: Scores) -> pd.DataFrame:
    return _frame(key=network.text.vocabulary.stems, **properties.word_scores(network))


def document_scores(network: Scores) -> pd.DataFrame:
    scores = properties.document_scores(network)
    if len(network.names) > schema.FULL_MATRIX:
        for name, matrix in _matrices(network).items():
            if name != "similarity" or network.measure_name() not in ("network", "ls"):
                scores[f"{name}_row"] = [row[document + 1 :].tolist() for document, row in enumerate(matrix)]
    return _frame(key=network.names, **scores)


def close_words(network: Scores) -> pd.DataFrame:
    """One way round only: from a word to each of its closest."""
    from muncoda.analytics.word_similarity import closest_words

    layer = network.projection.maximum
    positions, similarity = network.remembered("closest", lambda: closest_words(layer, schema.CLOSEST_WORDS))
    word, rank = np.nonzero(positions >= 0)
    stems = named(network.text.vocabulary.stems, layer.words)
    return _frame(start=stems[word], end=stems[positions[word, rank]], similarity=similarity[word, rank])


def similar_documents(network: Scores) -> pd.DataFrame:
    matrices = _matrices(network)
    first, second = document_links(matrices["similarity"])
    scores = {name: matrix[first, second] for name, matrix in matrices.items()}
    shared = network.passages.overlap().toarray()[first, second]
    return _frame(
        start=named(network.names, first), end=named(network.names, second), **scores, shared_sentences=shared
    )


def _matrices(network: Scores) -> dict[str, np.ndarray]:
    ls, ls_sum, _ = network.layer_scores
    return {
        "similarity": network.similarity_matrix(),
        "network": network.similarity_matrix("network"),
        "ls": ls,
        "ls_sum": ls_sum,
    }


def _metadata(rows: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> dict[str, Any]:
    """None removes a property that an element had."""
    return {METADATA: [{column: row.get(column) for column in columns} for row in rows]}


def _frame(**columns: Any) -> pd.DataFrame:
    """Lists stay Python's own values, which is how they are sent."""
    series = {name: pd.Series(values, dtype=getattr(values, "dtype", object)) for name, values in columns.items()}
    return pd.DataFrame(series, copy=False)
