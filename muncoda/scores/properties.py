"""What is known of each document and word, as columns: the basic tables show it, and the graph stores it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import cluster_labels, map_positions
from muncoda.scores.layers import layer_scores
from muncoda.scores.once import once
from muncoda.scores.words import (
    layer_centralities,
    multiplex_pagerank,
    participation,
    subject_areas,
    word_centralities,
    word_communities,
)

if TYPE_CHECKING:
    from muncoda.scores.multiplex import Multiplex

Columns = dict[str, list[Any]]


def document_facts(multiplex: Multiplex) -> Columns:
    documents, text = multiplex.text.documents, multiplex.text
    return {
        "name": multiplex.names,
        "files": [len(document.files) for document in documents],
        "pages": [sum(file.pages or 0 for file in document.files) or None for document in documents],
        "sentences": np.diff(text.document_offsets).tolist(),
        "words": _lengths(multiplex).tolist(),
        "pairs": np.diff(multiplex.layers.offsets).tolist(),
        "language": [
            ", ".join(sorted({f.language for f in document.files if f.language})) or None for document in documents
        ],
        "duplicate_of": multiplex.cautions.duplicate_of,
        "warnings": multiplex.cautions.by_document,
    }


@once
def _lengths(multiplex: Multiplex) -> Integers:
    """Each document's words. Spaces say nothing of a script that has none, and there the kept words count better."""
    text = multiplex.text
    spaced = [sum(s.count(" ") + 1 for file in own.files for s in file.sentences.text) for own in text.documents]
    return np.maximum(spaced, np.diff(text.offsets[text.document_offsets]))


def document_scores(multiplex: Multiplex) -> Columns:
    positions, support = map_positions(multiplex).points, bootstrap_support(multiplex)
    scores = {"coverage": layer_scores(multiplex).coverage, "x": positions[:, 0], "y": positions[:, 1]}
    if support is not None:
        scores |= {"cluster_support": support.cluster, "neighbor_support": support.neighbor}
    return {name: _or_none(values) for name, values in scores.items()} | {"cluster": _labels(cluster_labels(multiplex))}


def word_facts(multiplex: Multiplex) -> Columns:
    vocabulary, counts = multiplex.text.vocabulary, multiplex.text.word_counts
    return {
        "stem": vocabulary.stems,
        "text": vocabulary.words,
        "spellings": vocabulary.spellings,
        "count": counts.sum(axis=0).tolist(),
        "documents": np.bincount(counts.indices, minlength=len(vocabulary)).tolist(),
    }


def word_scores(multiplex: Multiplex) -> Columns:
    scores = {"participation": participation(multiplex), "multiplex_pagerank": multiplex_pagerank(multiplex)}
    for name, values in word_centralities(multiplex).items():
        scores[name] = np.full(len(multiplex.text.vocabulary), np.nan)
        scores[name][multiplex.projection.maximum.words] = values
    clusters = subject_areas(multiplex)
    return {name: _or_none(values) for name, values in scores.items()} | {
        "cluster": _labels(clusters.labels),
        "subject": [clusters.names[label - 1] if label else None for label in clusters.labels.tolist()],
        "community": _labels(word_communities(multiplex)),
    }


def use_scores(multiplex: Multiplex) -> dict[str, Floats]:
    """The centralities of each entry of `text.word_counts` in its document's layer; NaN outside the layer."""
    counts = multiplex.text.word_counts
    scores = {name: np.full(counts.nnz, np.nan) for name in layer_centralities(multiplex)[0]}
    for document, (layer, own) in enumerate(zip(multiplex.layers.each, layer_centralities(multiplex), strict=True)):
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
