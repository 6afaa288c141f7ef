"""Documents as vectors (Lee, 2019)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from muncoda.data.arguments import check_counts
from muncoda.data.text import rows_of
from muncoda.errors import listing
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.vectors import Vectors, document_vectors, feature_names, listed_words


class LabelledVectors(NamedTuple):
    """A sparse matrix of documents by features. A feature is a stem, or for tie weights two, as in "appl + banana"."""

    matrix: sparse.csr_array
    documents: pd.Index
    features: pd.Index

    def __repr__(self) -> str:
        documents, features = self.matrix.shape
        return f"<Vectors of {documents:,} documents by {features:,} features; {self.matrix.nnz:,} are not 0>"

    def to_frame(self) -> pd.DataFrame:
        """As a sparse DataFrame. pandas keeps each column apart, which is slow for the pairs of a large corpus."""
        accessor: Any = pd.DataFrame.sparse
        # Some releases of pandas leave the entries that are not stored as NaN.
        return accessor.from_spmatrix(self.matrix, self.documents, self.features).fillna(0)


def vectors(multiplex: Multiplex, kind: str = "tfidf", words: str | Sequence[str] | None = None) -> LabelledVectors:
    """`Network.vectors`."""
    matrix, columns = _chosen(multiplex, kind, words)
    features = pd.Index(feature_names(columns, multiplex.text.vocabulary.stems), name="feature")
    names = multiplex.labels if multiplex.labelling.asked_for else multiplex.names
    return LabelledVectors(matrix.copy(), pd.Index(names, name="document"), features)


def vector_table(
    multiplex: Multiplex,
    kind: str = "tfidf",
    words: str | Sequence[str] | None = None,
    document: str | None = None,
    limit: int | None = None,
) -> pd.DataFrame:
    """`Network.vector_table`."""
    check_counts(limit=limit)
    chosen = list(range(len(multiplex.names))) if document is None else [multiplex.document(document)]
    matrix, columns = _chosen(multiplex, kind, words)
    matrix, names = matrix[chosen], np.array(multiplex.names, object)[chosen]
    rows = rows_of(matrix.indptr)
    entries = np.lexsort((-matrix.data, rows))
    if limit is not None:
        entries = entries[np.arange(len(rows)) - matrix.indptr[rows] < limit]
    used, feature = np.unique(matrix.indices[entries], return_inverse=True)
    features = feature_names(columns[used], multiplex.text.vocabulary.words)[feature]
    table = pd.DataFrame({"document": names[rows[entries]], "feature": features, "value": matrix.data[entries]})
    empty = names[np.diff(matrix.indptr) == 0].tolist()
    table.attrs["notes"] = [f"These documents' vectors are 0 throughout: {listing(empty)}."] if empty else []
    return table


def _chosen(multiplex: Multiplex, kind: str, words: str | Sequence[str] | None) -> Vectors:
    return document_vectors(multiplex, kind, listed_words(multiplex.lookup, words))
