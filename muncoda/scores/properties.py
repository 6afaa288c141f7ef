"""What is known of each document and word, as columns: the basic tables show it, and the graph stores it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from muncoda.data.layers import Floats, Integers

if TYPE_CHECKING:
    from muncoda.scores import Scores
    from muncoda.scores.multiplex import Multiplex

Columns = dict[str, list[Any]]


def document_facts(network: Multiplex) -> Columns:
    documents, text = network.text.documents, network.text
    # Spaces say nothing of a script that has none, and there the kept words are the better count.
    spaced = [sum(s.count(" ") + 1 for file in document.files for s in file.sentences.text) for document in documents]
    return {
        "name": network.names,
        "files": [len(document.files) for document in documents],
        "pages": [sum(file.pages or 0 for file in document.files) or None for document in documents],
        "sentences": np.diff(text.document_offsets).tolist(),
        "words": np.maximum(spaced, np.diff(text.offsets[text.document_offsets])).tolist(),
        "pairs": np.diff(network.layers.offsets).tolist(),
        "language": [
            ", ".join(sorted({f.language for f in document.files if f.language})) or None for document in documents
        ],
        "duplicate_of": network.cautions.duplicate_of,
        "warnings": network.cautions.by_document,
    }


def document_scores(network: Scores) -> Columns:
    positions, support = network.positions()[0], network.support
    scores = {"coverage": network.layer_scores[2], "x": positions[:, 0], "y": positions[:, 1]}
    if support is not None:
        scores |= {"cluster_support": support.cluster, "neighbor_support": support.neighbor}
    return {name: _or_none(values) for name, values in scores.items()} | {"cluster": _labels(network.cluster_labels())}


def word_facts(network: Multiplex) -> Columns:
    vocabulary, counts = network.text.vocabulary, network.text.word_counts
    return {
        "stem": vocabulary.stems,
        "text": vocabulary.words,
        "spellings": vocabulary.spellings,
        "count": counts.sum(axis=0).tolist(),
        "documents": np.bincount(counts.indices, minlength=len(vocabulary)).tolist(),
    }


def word_scores(network: Scores) -> Columns:
    scores = {"participation": network.participation, "multiplex_pagerank": network.multiplex_pagerank}
    for name, values in network.word_centralities.items():
        scores[name] = np.full(len(network.text.vocabulary), np.nan)
        scores[name][network.projection.maximum.words] = values
    clusters = network.word_clusters
    return {name: _or_none(values) for name, values in scores.items()} | {
        "cluster": _labels(clusters.labels),
        "subject": [clusters.names[label - 1] if label else None for label in clusters.labels.tolist()],
        "community": _labels(network.communities),
    }


def use_scores(network: Scores) -> dict[str, Floats]:
    """The centralities of each entry of `text.word_counts` in its document's layer; NaN outside the layer."""
    counts = network.text.word_counts
    scores = {name: np.full(counts.nnz, np.nan) for name in network.layer_centralities[0]}
    for document, (layer, own) in enumerate(zip(network.layers.each, network.layer_centralities, strict=True)):
        start, stop = counts.indptr[document : document + 2]
        used = np.isin(layer.words, counts.indices[start:stop])  # an edge made in Cypher may bring in any word
        entries = start + np.searchsorted(counts.indices[start:stop], layer.words[used])
        for name, values in own.items():
            scores[name][entries] = values[used]
    return scores


def _or_none(values: Floats) -> list[float | None]:
    return [None if value != value else value for value in values.tolist()]


def _labels(labels: Integers) -> list[int | None]:
    return [label or None for label in labels.tolist()]
