"""Lee's two ways of clustering, for any vector kind or measure, over chosen documents."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.document_tree import Tree, document_tree
from muncoda.analytics.evaluation import k_means
from muncoda.data.layers import Floats, Integers
from muncoda.errors import NoAnswerError
from muncoda.scores.documents import similarity_matrix
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.vectors import KINDS, document_vectors, kind_named


class ScoreCurve(NamedTuple):
    """As in Lee's Figure 3."""

    clusters: Integers
    scores: Floats  # minus the sum of squared distances to the centres


def originals(multiplex: Multiplex) -> np.ndarray:
    """By document: whether it is no exact duplicate of an earlier one."""
    return np.array([first is None for first in multiplex.cautions.duplicate_of])


def scored(multiplex: Multiplex, measure: str, wanted: np.ndarray) -> Integers:
    """The wanted documents that have a score."""
    return np.flatnonzero(wanted & ~np.isnan(similarity_matrix(multiplex, measure).diagonal()))


def products(multiplex: Multiplex, measure: str, documents: Integers) -> Floats:
    """The dot products of documents' vectors. A measure without vectors counts as the cosine of some of length 1."""
    similarity = np.nan_to_num(similarity_matrix(multiplex, measure)[np.ix_(documents, documents)].astype(np.float64))
    if measure not in KINDS:
        return similarity
    lengths = np.sqrt(document_vectors(multiplex, measure).matrix.power(2).sum(axis=1))[documents]
    return similarity * np.outer(lengths, lengths)


def score_curve(multiplex: Multiplex, kind: str, most: int = 10) -> ScoreCurve:
    """The k-means score of one kind of vector, for 1 to `most` clusters. Duplicates are left out."""
    kind = kind_named(kind)
    documents = scored(multiplex, kind, originals(multiplex))
    if not len(documents):
        raise NoAnswerError(f"Every document's {kind} vector is 0, so there is nothing to cluster.")
    numbers = np.arange(1, min(most, len(documents)) + 1)
    found = k_means(products(multiplex, kind, documents), numbers.tolist(), multiplex.settings.seed)
    return ScoreCurve(numbers, np.array([score for _, score in found]))


def average_tree(multiplex: Multiplex, measure: str, wanted: np.ndarray | None = None) -> Tree:
    """Average linkage on 1 - similarity, as in Lee's Figure 4; by default over all documents but the duplicates."""
    documents = scored(multiplex, measure, originals(multiplex) if wanted is None else wanted)
    similarity = similarity_matrix(multiplex, measure)[np.ix_(documents, documents)]
    return Tree(documents, document_tree(similarity, "average").linkage)
