"""Lee's document vectors for a network, each kind computed once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.analytics import vectors
from muncoda.analytics.vectors import KINDS, TIE_WEIGHT
from muncoda.data.layers import Integers
from muncoda.errors import NotFoundError, SettingsError
from muncoda.loader.words.lookup import Lookup
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once

__all__ = ["KINDS", "Vectors", "document_vectors", "feature_names", "kind_named", "listed_words"]


class Vectors(NamedTuple):
    """A row per document. `columns` holds each column's word number, or for tie weights a row of two."""

    matrix: sparse.csr_array
    columns: Integers


def kind_named(kind: str) -> str:
    """The kind of vector that a user means, however its name is joined."""
    letters = "".join(filter(str.isalnum, str(kind).lower()))
    for known in KINDS:
        if letters == known.replace("-", ""):
            return known
    raise NotFoundError.among("kind of vector", str(kind), KINDS)


def listed_words(lookup: Lookup, typed: str | Sequence[str] | None) -> Integers | None:
    """The numbers of words given as a list, or as a text with commas, ascending. None when none is given."""
    given = [typed] if isinstance(typed, str) else [] if typed is None else typed
    words = [word for one in given for part in str(one).split(",") if part.strip() for word in lookup.words(part)]
    return np.unique(words) if words else None


def feature_names(columns: Integers, names: Sequence[str]) -> np.ndarray:
    """Each column's word, or its two words joined by a plus sign."""
    named = np.array(names, object)[columns]
    return named if columns.ndim == 1 else named[:, 0] + " + " + named[:, 1]


def document_vectors(multiplex: Multiplex, kind: str, words: Sequence[int] | Integers | None = None) -> Vectors:
    """Vectors from each document's whole network, before the filter.

    `words` keeps the columns of these word numbers; for tie weights, of the pairs among them that some document has.
    """
    kind = kind_named(kind)
    if kind == TIE_WEIGHT:
        if words is None:
            return _frequent_tie_weights(multiplex)
        return _tie_weights(multiplex, np.unique(words))
    matrix = _word_vectors(multiplex, kind)
    if words is None:
        return Vectors(matrix, np.arange(matrix.shape[1]))
    return Vectors(matrix[:, np.unique(words)], np.unique(words))


@once
def _word_vectors(multiplex: Multiplex, kind: str) -> sparse.csr_array:
    word_counts = multiplex.text.word_counts
    if kind == "tf":
        return vectors.tfidf_vectors(word_counts, np.ones(word_counts.shape[1]))
    if kind == "tfidf":
        return vectors.tfidf_vectors(word_counts, vectors.inverse_document_frequency(word_counts))
    # One pass over the shortest paths gives both of the first two, and one adjacency matrix both of the others.
    together = ("betweenness", "closeness") if kind in ("betweenness", "closeness") else ("degree", "eigenvector")
    return _centrality_vectors(multiplex, together)[kind]


@once
def _centrality_vectors(multiplex: Multiplex, kinds: tuple[str, ...]) -> dict[str, sparse.csr_array]:
    return vectors.centrality_vectors(multiplex.counts, multiplex.text.word_counts, kinds)


@once
def _frequent_tie_weights(multiplex: Multiplex) -> Vectors:
    return _tie_weights(multiplex, vectors.frequent_words(multiplex.text.word_counts))


def _tie_weights(multiplex: Multiplex, words: Integers) -> Vectors:
    if len(words) < 2:
        raise SettingsError("Tie weights join words, so they need at least two. Give another `words=`.")
    counts = multiplex.counts
    pairs = vectors.pairs_among(counts, words)
    matrix = vectors.tie_weight_vectors(counts.matrix[:, pairs], multiplex.text.word_counts)
    return Vectors(matrix, np.column_stack([counts.first[pairs], counts.second[pairs]]))
